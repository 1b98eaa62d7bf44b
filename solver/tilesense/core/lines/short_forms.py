"""What the short forms of both games share."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tilesense.core import text, vocabulary
from tilesense.core.errors import NotationError
from tilesense.core.lines.moves import is_me
from tilesense.core.messages import Quoted, message, sentences

COMMANDS = ("undo", "why", "show", "help", "quit")
COMMON_HELP = message(
    "prompt-help",
    """\
why [WHAT]      the steps behind the advice, or behind a tile or place
undo            take the last entry back
show, quit      show the position again; leave (every move is already saved)
Put a name first to say whose move it is. A game file's full moves work too.""",
)


def leading_name(typed: str, names: Sequence[str]) -> tuple[str | None, str]:
    """The player that a line starts with, if any, and the rest of it."""
    spellings = {name: name for name in names}
    if "me" in names:
        spellings |= {word: "me" for word in vocabulary.meanings("player") if is_me(word, names)}
    for spelling in sorted(spellings, key=len, reverse=True):
        if match := re.match(rf"{re.escape(spelling)}(?::? |:|$)", typed, re.IGNORECASE):
            return spellings[spelling], typed[match.end() :].strip()
    return None, typed


def not_understood(typed: str, verbs: Sequence[str]) -> NotationError:
    words = [word for word in typed.casefold().split()[:2] if len(word) > 2]
    hints = [hint for word in words if (hint := text.suggestion(word, [*COMMANDS, *verbs]))]
    refusal = message("not-a-short-move", "{words} is not a move.", words=Quoted(typed))
    return NotationError(sentences(refusal, *hints[:1], message("see-prompt-help", "Type 'help' for the forms.")))

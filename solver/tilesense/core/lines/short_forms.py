"""What both games' short forms of moves share. People type those at a prompt."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from tilesense.core import text, vocabulary
from tilesense.core.errors import NotationError
from tilesense.core.lines.moves import is_me, with_english_verb
from tilesense.core.messages import Quoted, message, sentences

PROMPT_COMMANDS = ("undo", "why", "show", "help", "quit")


def leading_name(typed: str, names: Sequence[str]) -> tuple[str | None, str]:
    """The player that a line starts with, if any, and the rest of it."""
    spellings = {name: name for name in names}
    if "me" in names:
        spellings |= {word: "me" for word in vocabulary.meanings("player") if is_me(word, names)}
    for spelling in sorted(spellings, key=len, reverse=True):
        if match := re.match(rf"{re.escape(spelling)}(?::? |:|$)", typed, re.IGNORECASE):
            return spellings[spelling], typed[match.end() :].strip()
    return None, typed


def own_verb_and_rest(typed: str, verbs: Mapping[str, str]) -> tuple[str | None, str]:
    """Of a move that can only be the user's, and may leave out its verb."""
    _, body = leading_name(with_english_verb(typed, ["me"], verbs), ["me"])
    word, _, rest = body.casefold().partition(" ")
    return (verbs[word], rest) if word in verbs else (None, body.casefold())


def not_understood(typed: str, verbs: Sequence[str]) -> NotationError:
    words = [word for word in typed.casefold().split()[:2] if len(word) > 2]
    hints = [hint for word in words if (hint := text.suggestion(word, [*PROMPT_COMMANDS, *verbs]))]
    refusal = message("not-a-short-move", "{words} is not a move.", words=Quoted(typed))
    return NotationError(sentences(refusal, *hints[:1], message("see-prompt-help", "Type 'help' for the forms.")))

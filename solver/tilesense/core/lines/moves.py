"""What a move looks like in both games: a player, a verb, and what follows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tilesense.core import text
from tilesense.core.errors import NotationError
from tilesense.core.lines.sheet import LIST_MARK
from tilesense.core.messages import Message, Quoted, message, sentences


class MoveWords(NamedTuple):
    """`player` is as typed, `verb` in its usual spelling, and `rest` in lower case."""

    player: str
    verb: str
    rest: str


def split_move(line: str, names: Sequence[str], verbs: Mapping[str, str], forms: Message) -> MoveWords:
    """`verbs` maps each spelling to the usual one. `forms` tells someone who typed no move what moves there are."""
    words = LIST_MARK.sub("", line).replace(":", " ").split()
    lower = [word.casefold() for word in words]
    verb_places = [at for at in range(1, len(words)) if lower[at] in verbs]
    if not verb_places:
        no_move = message("not-a-move", "{line} is not a move.", line=Quoted(line))
        raise NotationError(sentences(no_move, _meant_verb(lower, verbs), forms), about=[line])
    # A name may hold a verb, so the verb that follows a known name comes first.
    known = {name.casefold() for name in names}
    at = next((at for at in verb_places if " ".join(lower[:at]) in known), verb_places[0])
    return MoveWords(" ".join(words[:at]), verbs[lower[at]], " ".join(lower[at + 1 :]))


def _meant_verb(words: Sequence[str], verbs: Mapping[str, str]) -> Message | None:
    """The verb is the second word, or the third after a name of two words."""
    for word in words[1:3]:
        if suggestion := text.suggestion(word, dict.fromkeys(verbs.values())):
            return suggestion
    return None

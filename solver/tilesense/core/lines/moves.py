"""What a move looks like in both games: a player, a verb, and what follows."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tilesense.core import text, vocabulary
from tilesense.core.errors import NotationError
from tilesense.core.lines.parsed_file import LIST_MARK
from tilesense.core.messages import Message, Quoted, message, sentences

_DOUBT_MARK = "?"


class MoveWords(NamedTuple):
    """`player` is as typed, `verb` in its usual spelling, and `rest` in lower case."""

    player: str
    verb: str
    rest: str


def is_in_doubt(line: str) -> bool:
    """Whether a mend has marked this move, because it could not tell how the move goes now."""
    return line.startswith(_DOUBT_MARK)


def in_doubt(line: str) -> str:
    return f"{_DOUBT_MARK} {out_of_doubt(line)}"


def out_of_doubt(line: str) -> str:
    return line.removeprefix(_DOUBT_MARK).lstrip()


def split_move(line: str, names: Sequence[str], verbs: Mapping[str, str], forms: Message) -> MoveWords:
    """`verbs` maps each spelling to the usual one. `forms` tells someone who typed no move what moves there are."""
    if is_in_doubt(line):
        raise NotationError(
            message("move-in-doubt", "This move may have changed with an earlier one. Check it, and remove its '?'.")
        )
    sentence = re.sub(r"(?<=[^. ])[.!]$", "", LIST_MARK.sub("", line))
    words = with_english_verb(sentence, names, verbs).replace(":", " ").split()
    lower = [word.casefold() for word in words]
    verb_places = [at for at in range(1, len(words)) if lower[at] in verbs]
    if not verb_places:
        no_move = message("not-a-move", "{line} is not a move.", line=Quoted(line))
        raise NotationError(sentences(no_move, _meant_verb(lower, verbs), forms), about=[line])
    # A name may hold a verb, so the verb that follows the longest known name comes first.
    known = {name.casefold() for name in names}
    at = next((at for at in reversed(verb_places) if " ".join(lower[:at]) in known), verb_places[0])
    return MoveWords(" ".join(words[:at]), verbs[lower[at]], " ".join(lower[at + 1 :]))


def with_english_verb(line: str, names: Sequence[str], verbs: Mapping[str, str]) -> str:
    """Chinese has no spaces, so its verb is looked for right after a known name, and otherwise where it first comes."""
    if line.isascii() or any(word in verbs and word.isascii() for word in line.casefold().replace(":", " ").split()):
        return line
    verb = vocabulary.any_of(spelling for spelling in verbs if not spelling.isascii())
    for player in (vocabulary.any_of([*names, *vocabulary.meanings("player")]), ".*?"):
        if match := re.match(f"({player})[ :]*({verb})了?", line, re.IGNORECASE):
            return f"{match[1]} {verbs[match[2]]} {line[match.end() :]}".strip()
    return line


def is_me(name: str, names: Sequence[str]) -> bool:
    """'I' and 'you' are the user, unless another player is called that."""
    key = name.casefold()
    return key == "me" or (key in vocabulary.meanings("player") and key not in map(str.casefold, names))


def is_more_than_a_name(words: str) -> bool:
    """Whether the words before a verb hold more than its player, as 'then I' and 'ann also' do."""
    words = words.casefold()
    aside = vocabulary.pattern("aside", "then", "also")
    if re.match(vocabulary.pattern("aside", "then"), words) or re.search(f".{aside}$", words):
        return True
    if re.match(vocabulary.pattern("aside", "我的"), words):
        return False
    return bool(re.search(r"(?<![^ ])(?:i|me|you|we)(?![^ '’])|^[我你]|[我你]$", words))


def _meant_verb(words: Sequence[str], verbs: Mapping[str, str]) -> Message | None:
    """The verb is the second word, or the third after a name of two words."""
    for word in words[1:3]:
        if suggestion := text.suggestion(word, dict.fromkeys(verbs.values())):
            return suggestion
    return None

"""An answer as it comes in a chat, or as it is copied from what Tilesense prints."""

from __future__ import annotations

import itertools
import re

from tilesense.core import vocabulary
from tilesense.core.errors import NotationError
from tilesense.core.messages import Message, message
from tilesense.rummikub.notation.melds import read_melds
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld

_CHAT = re.compile(
    rf"^(?:{vocabulary.pattern('chat', 'lead-in')}[ :,]*)+|{vocabulary.pattern('chat', 'unchanged')}[.!]?"
    rf"|[ ,]*{vocabulary.pattern('chat', 'closing')}[?.]?$"
)
_DRAWN_TILE = r"\[[+~]?((?:j=)?[a-z][0-9]{0,2})\]"
_DRAWN_MELD = re.compile(rf"(?:\b[a-z] )?((?:{_DRAWN_TILE} ?){{2,}})")
"""As the terminal draws one, with its letter and its marks: 'C [+r6] [r7] [r8]'."""


def how_to_answer(position: Position) -> Message:
    return message(
        "rummikub-how-to-answer", 'Give each meld that you make, as in "red 4 5 6, black 7 blue 7 orange 7".'
    )


def names_in_answers(position: Position) -> list[str]:
    """An answer is only melds."""
    return []


def is_no_play(value: str) -> bool:
    """'No play: draw a tile' says so twice."""
    return all(vocabulary.means(part, "reply", "no play", "none") for part in re.split("[:,]", value))


def read_answer(value: str, rules: Rules) -> list[Meld]:
    """The tiles as the writer has grouped them. Which melds those make is settled when the answer is judged."""
    value = _CHAT.sub(",", value.casefold())
    value = _DRAWN_MELD.sub(lambda meld: f"; {' '.join(re.findall(_DRAWN_TILE, meld[1]))};", value)
    return read_melds(_with_whole_melds_parted(value, rules), rules, may_be_loose=True)


def _with_whole_melds_parted(value: str, rules: Rules) -> str:
    """'r7-9 r10-12' is two melds, though their tiles would also make one."""
    words = value.split()
    parted = words[:1]
    for left, right in itertools.pairwise(words):
        if _is_a_meld(left, rules) and _is_a_meld(right, rules):
            parted.append(";")
        parted.append(right)
    return " ".join(parted)


def _is_a_meld(word: str, rules: Rules) -> bool:
    try:
        melds = read_melds(word, rules)
    except NotationError:
        return False
    return len(melds) == 1 and bool(readings(melds[0], rules))

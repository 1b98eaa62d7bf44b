"""Each game's claim on a text that does not name its game.

They stand outside the games, so that a text imports only the game that wins it.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from enum import IntEnum, auto
from typing import NamedTuple

from tilesense.core import GameName, text, vocabulary
from tilesense.core.lines import Line, ParsedFile

_RUMMIKUB_KEYS = ("table", "rack", "loose", "opened")
_DAVINCI_KEYS = ("me", "drawn", "miss", "can-stop")
_DAVINCI_TILE = re.compile(rf"\?|{vocabulary.pattern('colour', 'white')}|\bw[0-9-]|[0-9]w\b|\b[bw]*(bw|wb|ww)[bw]*\b")
_RUMMIKUB_TILE = re.compile(rf"\b[roy][0-9]|[0-9][roy]\b|\bj\b|{vocabulary.pattern('colour', 'red', 'blue', 'orange')}")
_ONLY_IN_A_ROW = re.compile(r"(?:\b[bw]|[黑白]) ?\?|\bw[0-9]|白[0-9]")
_LINES_SEARCHED_FOR_TYPOS = 50


class Strength(IntEnum):
    NONE = auto()
    FITS = auto()
    LIKELY = auto()
    CERTAIN = auto()


class Claim(NamedTuple):
    own_key: str
    """Of the line with the user's tiles."""
    key_line: Callable[[ParsedFile], Line | None]
    """The first line with a key that only this game has. It counts for more than any tiles."""
    by_tiles: Callable[[ParsedFile], Strength]


def _davinci_key_line(parsed: ParsedFile) -> Line | None:
    return next((line for line in parsed.header if line.key in _DAVINCI_KEYS), None)


def _davinci_tiles(parsed: ParsedFile) -> Strength:
    """Any key may be a player's name, so every text fits. The reader of rows then says what is wrong with it."""
    return Strength.CERTAIN if _DAVINCI_TILE.search(_values(parsed)) else Strength.FITS


def _rummikub_key_line(parsed: ParsedFile) -> Line | None:
    return next((line for line in parsed.header if line.key in _RUMMIKUB_KEYS and not is_a_row(line, parsed)), None)


def _rummikub_tiles(parsed: ParsedFile) -> Strength:
    """Never certain, because one such tile may be a slip in a row."""
    has_misspelt_key = any(
        text.closest(line.key or line.value.split()[0], _RUMMIKUB_KEYS)
        for line in parsed.header[:_LINES_SEARCHED_FOR_TYPOS]
        if line.key or line.value
    )
    return Strength.LIKELY if has_misspelt_key or _RUMMIKUB_TILE.search(_values(parsed)) else Strength.NONE


CLAIMS: dict[GameName, Claim] = {
    "davinci": Claim("me", _davinci_key_line, _davinci_tiles),
    "rummikub": Claim("rack", _rummikub_key_line, _rummikub_tiles),
}


def is_a_row(line: Line, parsed: ParsedFile) -> bool:
    """'My hand:' is also said of a Da Vinci Code row."""
    if line.key != "rack" or line.name.casefold() == "rack" or parsed.find("me"):
        return False
    has_rows = any(each.key and _ONLY_IN_A_ROW.search(each.value.casefold()) for each in parsed.header)
    return has_rows and not _RUMMIKUB_TILE.search(line.value.casefold())


def _values(parsed: ParsedFile) -> str:
    return " ".join(line.value for line in parsed.header).casefold()

"""Colours, numbers and tiles."""

from __future__ import annotations

from enum import StrEnum
from typing import Any

from tilesense.core import limits
from tilesense.core.errors import NotationError
from tilesense.core.messages import Quoted, message


class Colour(StrEnum):
    BLACK = "black"
    WHITE = "white"

    @property
    def letter(self) -> str:
        return self[0]


BLACK, WHITE = Colour.BLACK, Colour.WHITE
COLOURS = (BLACK, WHITE)

DASH = 99
"""The number of a dash tile, and what a player names to guess one."""


class Number(int):
    """A number that shows as it is written on a tile, which for a dash is '-'."""

    def __str__(self) -> str:
        return "-" if self == DASH else f"{self:d}"


class Tile(int):
    """One tile, such as `Tile('b5')`. Each exists once.

    Tiles sort by number, with black first and the dashes last. Their order in a row is `Rules.rank`.
    """

    colour: Colour
    number: int
    is_dash: bool
    _name: str

    def __new__(cls, name: str) -> Tile:
        if name not in _BY_NAME:
            unknown = message("davinci-no-such-tile", "There is no tile {word}. Write b5, w5 or b-.", word=Quoted(name))
            raise NotationError(unknown, about=[name])
        return _BY_NAME[name]

    @staticmethod
    def of(colour: Colour, number: int) -> Tile:
        return _BY_FACE[colour, number]

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(name)

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return self._name

    def __format__(self, spec: str) -> str:
        return format(self._name, spec)

    def __repr__(self) -> str:
        return f"Tile({self._name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Tile, (self._name,)


def _new_tile(colour: Colour, number: int) -> Tile:
    tile = int.__new__(Tile, 2 * number + COLOURS.index(colour))
    vars(tile).update(colour=colour, number=number, is_dash=number == DASH, _name=f"{colour.letter}{Number(number)}")
    return tile


_BY_FACE = {
    (colour, number): _new_tile(colour, number)
    for number in (*range(limits.HIGHEST_DAVINCI_NUMBER + 1), DASH)
    for colour in COLOURS
}
_BY_NAME = {str(tile): tile for tile in _BY_FACE.values()}

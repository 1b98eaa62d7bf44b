"""Tiles, and the rows that they lie in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NoReturn

from tilesense.core.errors import NotationError
from tilesense.rummikub.rules import refusals

COLOUR_LETTERS = "kborgpcm"
_JOKER_RANK = 1000


class Colour(IntEnum):
    """`WILD` is the colour of a joker that stands for nothing yet."""

    WILD = -1
    BLACK = 0
    BLUE = 1
    ORANGE = 2
    RED = 3
    GREEN = 4
    PURPLE = 5
    CYAN = 6
    MAGENTA = 7

    @property
    def letter(self) -> str:
        return "j" if self is Colour.WILD else COLOUR_LETTERS[self]

    def __str__(self) -> str:
        return self.name.lower()


class Tile(int):
    """A tile such as `Tile('r7')`, a joker `Tile('j')`, or a joker with its meaning, `Tile('j=r7')`.

    Tiles sort by colour, then by number, with jokers last. They are integers underneath only so that sorting and
    counting them is fast, and each exists once.
    """

    name: str
    colour: Colour
    number: int
    """For a joker, that of the tile that it stands for, or else 0."""
    is_joker: bool
    face: Tile
    """The plain tile that it shows or stands for."""
    bare: Tile
    """The tile as an object in the hand, where a joker is just a joker."""
    as_joker: Tile
    """A joker that stands for this face."""

    def __new__(cls, name: str) -> Tile:
        if name == "j":
            return JOKER
        match = re.fullmatch(f"(j=)?([{COLOUR_LETTERS}])([1-9][0-9]?)", name)
        if match is None:
            raise NotationError(refusals.not_a_tile_name(name), about=[name])
        face = cls.of(Colour(COLOUR_LETTERS.index(match[2])), int(match[3]))
        return face.as_joker if match[1] else face

    @staticmethod
    def of(colour: Colour, number: int) -> Tile:
        return _FACES.get((colour, number)) or _FACES.setdefault((colour, number), _new_face(colour, number))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Tile({self.name!r})"

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(name)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tile, (self.name,)


def _new_face(colour: Colour, number: int) -> Tile:
    rank = 100 * colour + number
    face, joker = int.__new__(Tile, rank), int.__new__(Tile, _JOKER_RANK + rank)
    shared = {"colour": colour, "number": number, "face": face, "as_joker": joker}
    vars(face).update(shared, name=f"{colour.letter}{number}", is_joker=False, bare=face)
    vars(joker).update(shared, name=f"j={face.name}", is_joker=True, bare=JOKER)
    return face


_FACES: dict[tuple[Colour, int], Tile] = {}
JOKER: Tile = int.__new__(Tile, _JOKER_RANK)
vars(JOKER).update(name="j", colour=Colour.WILD, number=0, is_joker=True, face=JOKER, bare=JOKER, as_joker=JOKER)


class Tiles(tuple[Tile, ...]):
    """Tiles in a row. They print one by one."""

    __slots__ = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([tile.name for tile in self])

    def __str__(self) -> str:
        return " ".join(self.names)


class Meld(Tiles):
    """Tiles that lie together. On a table a meld is legal and in order, and each joker has its meaning."""

    __slots__ = ()

    @property
    def is_run(self) -> bool:
        return self[0].colour == self[1].colour

    @property
    def value(self) -> int:
        """Its worth in an opening, where a joker counts as the tile that it stands for."""
        return sum([tile.number for tile in self])

    @property
    def has_joker(self) -> bool:
        return max(self).is_joker

    @property
    def real_tiles(self) -> list[Tile]:
        return [tile for tile in self if not tile.is_joker]

    @property
    def jokers(self) -> list[Tile]:
        return [tile for tile in self if tile.is_joker]

    @property
    def is_plain_stretch(self) -> bool:
        """Three or more tiles that a player names by their ends, as in r4-8."""
        if len(self) < 3 or self.has_joker:
            return False
        first = self[0]
        return all(tile.colour == first.colour and tile.number == first.number + at for at, tile in enumerate(self))

    def __str__(self) -> str:
        return f"{self[0]}-{self[-1].number}" if self.is_plain_stretch else " ".join(self.names)


def bare(tiles: Iterable[Tile]) -> list[Tile]:
    return [tile.bare for tile in tiles]


def stock(*rows: Iterable[Tile]) -> Counter[Tile]:
    """How many of each tile the rows hold, whatever their jokers stand for."""
    return Counter([tile.bare for row in rows for tile in row])


def in_order(tiles: Counter[Tile]) -> Tiles:
    return Tiles(sorted(tiles.elements()))


def value_of(melds: Iterable[Meld]) -> int:
    return sum(meld.value for meld in melds)

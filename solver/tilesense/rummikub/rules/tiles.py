"""Tiles and rules.

A face is the integer 100 * colour + number. A joker is `JOKER`, plus the face that it stands for once that is known.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from functools import cache, cached_property

JOKER = 1000
COLOUR_LETTERS = "kborgpcm"
COLOUR_NAMES = ("black", "blue", "orange", "red", "green", "purple", "cyan", "magenta")

Meld = tuple[int, ...]


def face(colour: int, number: int) -> int:
    return 100 * colour + number


def face_of(tile: int) -> int:
    """The face that a tile shows or stands for; 0 for a joker with no meaning."""
    return tile % JOKER


def colour_of(tile: int) -> int:
    return tile % JOKER // 100


def number_of(tile: int) -> int:
    return tile % 100


def is_joker(tile: int) -> bool:
    return tile >= JOKER


def bare(tiles: Iterable[int]) -> list[int]:
    """The tiles as objects in the hand: a joker is just a joker."""
    return [tile if tile < JOKER else JOKER for tile in tiles]


def stock(*melds: Iterable[int]) -> Counter[int]:
    return Counter([tile if tile < JOKER else JOKER for meld in melds for tile in meld])


@cache
def tile_name(tile: int) -> str:
    if tile == JOKER:
        return "j"
    return "j=" * is_joker(tile) + f"{COLOUR_LETTERS[colour_of(tile)]}{number_of(tile)}"


def bare_name(name: str) -> str:
    """A tile's name without a joker's meaning."""
    return name.partition("=")[0]


def names(tiles: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(tile_name, tiles))


def spelt(tiles: Iterable[int]) -> str:
    return " ".join(names(tiles))


@dataclass(frozen=True)
class Rules:
    lowest: int = 1
    highest: int = 13
    colours: int = 4
    copies: int = 2
    jokers: int = 2
    min_meld: int = 3
    opening: int = 30
    joker_penalty: int = 30
    table_on_opening: bool = False
    locked_jokers: bool = False
    wrap: bool = False

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Worked out once, because every cache has the rules in its key."""
        return hash(astuple(self))

    @cached_property
    def faces(self) -> tuple[int, ...]:
        numbers = range(self.lowest, self.highest + 1)
        return tuple(face(colour, number) for colour in range(self.colours) for number in numbers)

    @cached_property
    def ladders(self) -> tuple[Meld, ...]:
        """For each colour, the longest run. Every run is a stretch of it."""
        numbers = [*range(self.lowest, self.highest + 1), *[self.lowest] * (self.wrap and self.highest > self.lowest)]
        return tuple(tuple(face(colour, number) for number in numbers) for colour in range(self.colours))

    @cached_property
    def max_meld(self) -> int:
        return max(self.colours, len(self.ladders[0]))

    def copies_of(self, tile: int) -> int:
        return self.jokers if is_joker(tile) else self.copies

    def points(self, tiles: Iterable[int]) -> int:
        """What these tiles cost on a rack."""
        return sum(self.joker_penalty if is_joker(tile) else number_of(tile) for tile in tiles)

    def __str__(self) -> str:
        options = [] if (self.lowest, self.highest) == (1, 13) else [f"numbers={self.lowest}-{self.highest}"]
        for option in fields(self)[2:]:
            value, name = getattr(self, option.name), option.name.replace("_", "-")
            if value != option.default:
                options.append(name if value is True else f"{name}={value}")
        return " ".join(options)


STANDARD = Rules()

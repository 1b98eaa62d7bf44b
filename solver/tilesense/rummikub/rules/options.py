"""The tile set and the house rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from functools import cached_property

from tilesense.rummikub.rules.tiles import JOKER, Colour, Meld, Tile

DEALT_TILES = 14
PENALTY_TILES = 3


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
    no_joker_opening: bool = False

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Worked out once, because every cache has the rules in its key."""
        return hash(astuple(self))

    @property
    def numbers(self) -> range:
        return range(self.lowest, self.highest + 1)

    @cached_property
    def palette(self) -> tuple[Colour, ...]:
        return tuple(Colour(colour) for colour in range(self.colours))

    @cached_property
    def faces(self) -> tuple[Tile, ...]:
        return tuple(Tile.of(colour, number) for colour in self.palette for number in self.numbers)

    @property
    def all_tiles(self) -> Counter[Tile]:
        return +Counter({tile: self.copies_of(tile) for tile in (*self.faces, JOKER)})

    @cached_property
    def ladders(self) -> tuple[Meld, ...]:
        """For each colour, the longest run. Every run is a stretch of it."""
        numbers = list(self.numbers)
        if self.wrap and self.highest > self.lowest:
            numbers.append(self.lowest)
        return tuple(Meld(Tile.of(colour, number) for number in numbers) for colour in self.palette)

    def full_group(self, number: int) -> list[Tile]:
        return [Tile.of(colour, number) for colour in self.palette]

    @cached_property
    def longest_run(self) -> int:
        return len(self.ladders[0])

    @cached_property
    def max_meld(self) -> int:
        return max(self.colours, self.longest_run)

    @property
    def most_players(self) -> int:
        return 6 if self.copies > 2 else 4

    def copies_of(self, tile: Tile) -> int:
        return self.jokers if tile.is_joker else self.copies

    def points(self, tiles: Iterable[Tile]) -> int:
        """What these tiles cost on a rack."""
        return sum(self.joker_penalty if tile.is_joker else tile.number for tile in tiles)

    def fit_to_open(self, tiles: Counter[Tile]) -> Counter[Tile]:
        """Those of the tiles that the opening melds may hold."""
        if self.no_joker_opening:
            return Counter({tile: count for tile, count in tiles.items() if not tile.is_joker})
        return tiles

    def __str__(self) -> str:
        """The options that differ from the standard game."""
        options = []
        if self.numbers != STANDARD.numbers:
            options.append(f"numbers={self.lowest}-{self.highest}")
        for option in fields(self):
            value, name = getattr(self, option.name), option.name.replace("_", "-")
            if value != option.default and name not in ("lowest", "highest"):
                options.append(name if value is True else f"{name}={value}")
        return " ".join(options)


STANDARD = Rules()

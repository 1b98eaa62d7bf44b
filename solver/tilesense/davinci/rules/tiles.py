"""Tiles and rules. A tile is an integer that sorts as a row does: b0 < w0 < b1 < ..., and the dashes last."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

BLACK, WHITE = 0, 1
COLOUR_LETTERS = "bw"
COLOUR_NAMES = ("black", "white")
DASH = 99
"""The number of a dash tile."""


def tile_of(colour: int, number: int) -> int:
    return 2 * number + colour


def colour_of(tile: int) -> int:
    return tile & 1


def number_of(tile: int) -> int:
    return tile >> 1


def is_dash(tile: int) -> bool:
    return tile >> 1 == DASH


def number_name(number: int) -> str:
    return "-" if number == DASH else str(number)


def tile_name(tile: int) -> str:
    return COLOUR_LETTERS[colour_of(tile)] + number_name(number_of(tile))


def tile_names(tiles: Iterable[int]) -> list[str]:
    return [tile_name(tile) for tile in sorted(tiles)]


@dataclass(frozen=True)
class Rules:
    lowest: int = 0
    highest: int = 11
    dashes: bool = False
    choose_colour: bool = False
    no_bluff: bool = False

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        return (*range(self.lowest, self.highest + 1), *[DASH] * self.dashes)

    @cached_property
    def tiles(self) -> tuple[int, ...]:
        return tuple(tile_of(colour, number) for number in self.numbers for colour in (BLACK, WHITE))

    def __str__(self) -> str:
        options = {
            f"numbers={self.lowest}-{self.highest}": (self.lowest, self.highest) != (0, 11),
            "dashes": self.dashes,
            "choose-colour": self.choose_colour,
            "no-bluff": self.no_bluff,
        }
        return " ".join(option for option, chosen in options.items() if chosen)

"""The rule options, and what follows from each."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

from tilesense.core.display import Written
from tilesense.davinci.rules.tiles import BLACK, DASH, WHITE, Colour, Tile

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4


def deal_size(players: int) -> int:
    return 4 if players < MOST_PLAYERS else 3


@dataclass(frozen=True)
class Rules(Written):
    lowest: int = 0
    highest: int = 11
    dashes: bool = False
    choose_colour: bool = False
    no_bluff: bool = False
    no_dash_in_deal: bool = False
    white_first: bool = False

    @property
    def most_players(self) -> int:
        return MOST_PLAYERS

    @property
    def tie_order(self) -> tuple[Colour, Colour]:
        """The order in which two equal numbers stand."""
        return (WHITE, BLACK) if self.white_first else (BLACK, WHITE)

    def deal_weight(self, players: int, tiles: int, dashes: int) -> float:
        """How well the deal allows so many dashes among the tiles that a row starts with.

        In a row that is longer than the deal, nobody knows which tiles were dealt. The weight is then the share of
        those choices that hold no dash.
        """
        if not self.no_dash_in_deal:
            return 1.0
        dealt = min(tiles, deal_size(players))
        return math.comb(max(tiles - dashes, 0), dealt) / math.comb(tiles, dealt)

    def next_dash_weight(self, players: int, tiles: int, dashes: int) -> float:
        """The factor by which one more dash changes `deal_weight`. It is 0 where no more fit."""
        after = self.deal_weight(players, tiles, dashes + 1)
        return after / self.deal_weight(players, tiles, dashes) if after else 0.0

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        numbers = tuple(range(self.lowest, self.highest + 1))
        return (*numbers, DASH) if self.dashes else numbers

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        """The whole set as a row would hold it, with the dashes last."""
        return tuple(Tile.of(colour, number) for number in self.numbers for colour in self.tie_order)

    @cached_property
    def numbered_tiles(self) -> tuple[Tile, ...]:
        return tuple(tile for tile in self.tiles if not tile.is_dash)

    @cached_property
    def dash_tiles(self) -> tuple[Tile, ...]:
        return self.tiles[len(self.numbered_tiles) :]

    @cached_property
    def rank(self) -> dict[Tile, int]:
        """Each tile's index in `tiles`. Along a row, the ranks of the numbered tiles ascend."""
        return {tile: rank for rank, tile in enumerate(self.tiles)}

"""Shuffle the set and deal the rows."""

from __future__ import annotations

import random
from typing import NamedTuple

from tilesense.davinci.rules import refusals
from tilesense.davinci.rules.options import FEWEST_PLAYERS, MOST_PLAYERS, Rules, deal_size
from tilesense.davinci.rules.tiles import Tile


class Deal(NamedTuple):
    """Each hand is in row order, and the bag in the order of drawing."""

    hands: tuple[tuple[Tile, ...], ...]
    bag: tuple[Tile, ...]


def shuffled_deal(players: int, rules: Rules, rng: random.Random) -> Deal:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise refusals.player_count(players)
    size = deal_size(players)
    kept_back = rules.dash_tiles if rules.no_dash_in_deal else ()
    tiles = [tile for tile in rules.tiles if tile not in kept_back]
    if len(tiles) < players * size:
        raise refusals.too_few_tiles(players * size, len(tiles))
    pile = rng.sample(tiles, len(tiles))
    hands = tuple(as_row([pile.pop() for _ in range(size)], rules, rng) for _ in range(players))
    for dash in kept_back:
        pile.insert(rng.randint(0, len(pile)), dash)
    return Deal(hands, tuple(reversed(pile)))


def as_row(tiles: list[Tile], rules: Rules, rng: random.Random) -> tuple[Tile, ...]:
    """A dash goes to each place with equal chance, as the odds assume."""
    row = [tile for tile in rules.numbered_tiles if tile in tiles]
    for dash in rules.dash_tiles:
        if dash in tiles:
            row.insert(rng.randint(0, len(row)), dash)
    return tuple(row)

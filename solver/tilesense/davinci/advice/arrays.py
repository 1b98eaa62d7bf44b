"""Tiles as arrays. Throughout the advice, a tile is its rank: its index in `Rules.tiles`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.rows import Row

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

_HASH_PRIME = 1_000_003


class Hands(NamedTuple):
    """The different hands that a player has over many layouts."""

    holds: Floats
    """`holds[tile, hand]` is 1 where the hand has the tile."""
    of_layout: Ints


def distinct_hands(rules: Rules, tiles: Ints) -> Hands:
    """`tiles[layout]` are the player's tiles in that layout."""
    keys = np.zeros(len(tiles), dtype=np.int64)
    for place in tiles.T:
        keys = keys * _HASH_PRIME + place
    _, first, of_layout = np.unique(keys, return_index=True, return_inverse=True)
    holds = np.zeros((len(rules.tiles), len(first)))
    holds[tiles[first].T, np.arange(len(first))] = 1
    return Hands(holds, of_layout)


def not_face_up(rules: Rules, rows: Sequence[Row]) -> Floats:
    """A column with 1 for each tile that is not face up."""
    shown = [place.tile for row in rows for place in row.places if place.face_up]
    mask = np.ones((len(rules.tiles), 1))
    mask[[rules.rank[tile] for tile in shown if tile is not None]] = 0
    return mask


def number_indices(tiles: Ints) -> Ints:
    """Each tile's index in `Rules.numbers`. The two tiles of a number are neighbours in rank."""
    return tiles // 2

"""How one row looks to an opponent, for many possible hands of that opponent at once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tilesense.davinci.rules.position import Miss, Row
from tilesense.davinci.rules.tiles import Rules, is_dash

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


def column(rules: Rules, tile: int) -> int:
    """A tile's index in `rules.tiles`."""
    return len(rules.tiles) - 2 + tile % 2 if is_dash(tile) else tile - 2 * rules.lowest


def unseen(rules: Rules, rows: Sequence[Row]) -> Floats:
    """1 for each tile that is not face up."""
    mask = np.ones(len(rules.tiles))
    mask[[column(rules, p.tile) for row in rows for p in row.places if p.face_up and p.tile is not None]] = 0
    return mask


@cache
def _lower(size: int) -> Floats:
    return np.tri(size + 1, size, -1)


class Sight:
    """The sweep for a single row. `free[tile, hand]` is 1 where that hand leaves the tile for this row.

    `total[hand]` weighs the row's layouts, and `chances[place, tile, hand]` are the odds of its hidden places.
    """

    def __init__(self, rules: Rules, rows: Sequence[Row], index: int, misses: Sequence[Miss], free: Floats) -> None:
        row = rows[index]
        self.hidden = row.hidden
        self.dash_weight = 1 / len(row.places)
        ranked = len(rules.tiles) - 2 * rules.dashes
        allowed = _domains(rules, row, index, misses)[:, :, None] * free
        allowed[:, ranked:] *= self.dash_weight
        lower = _lower(ranked)
        dashes = (0, 1) if rules.dashes else ()

        # behind[place][dashes used][tile]: the ways to fill the earlier places with numbers below that tile.
        behind: list[dict[int, Floats]] = [{0: np.ones((ranked + 1, free.shape[1]))}]
        for here in allowed:
            after = {used: lower @ (ways[:ranked] * here[:ranked]) for used, ways in behind[-1].items()}
            for used, ways in behind[-1].items():
                for dash in dashes:
                    if not used >> dash & 1:
                        after[used | 1 << dash] = after.get(used | 1 << dash, 0) + ways * here[ranked + dash]
            behind.append(after)
        self.total: Floats = np.sum([ways[ranked] for ways in behind[-1].values()], axis=0)

        finish = np.zeros((ranked + 1, free.shape[1]))
        finish[ranked] = 1 / np.maximum(self.total, 1e-300)
        ahead = dict.fromkeys(behind[-1], finish)
        self.chances: Floats = np.zeros_like(allowed)
        for at in reversed(range(len(allowed))):
            here, before = allowed[at], {}
            for used, ways in behind[at].items():
                onward = np.zeros_like(finish)
                onward[:ranked] = (lower.T @ ahead[used]) * here[:ranked]
                self.chances[at, :ranked] += ways[:ranked] * onward[:ranked]
                for dash in dashes:
                    if not used >> dash & 1:
                        through = ahead[used | 1 << dash] * here[ranked + dash]
                        self.chances[at, ranked + dash] += (ways * through).sum(axis=0)
                        onward += through
                before[used] = onward
            ahead = before


def _domains(rules: Rules, row: Row, index: int, misses: Sequence[Miss]) -> Floats:
    ranked = len(rules.tiles) - 2 * rules.dashes
    hidden = row.hidden
    domains = np.ones((len(hidden), len(rules.tiles)))
    passed = 0
    for place in row.places:
        if not place.face_up:
            if place.colour is not None:
                domains[passed, 1 - place.colour :: 2] = 0
            passed += 1
        elif place.tile is not None and not is_dash(place.tile):
            domains[:passed, column(rules, place.tile) : ranked] = 0
            domains[passed:, : column(rules, place.tile)] = 0
    for miss in misses:
        if miss.slot.row == index and miss.slot.place in hidden:
            first = column(rules, 2 * miss.number)
            domains[hidden.index(miss.slot.place), first : first + 2] = 0
    return domains


def distinct_hands(rules: Rules, columns: Ints) -> tuple[Floats, Ints]:
    """From each layout's tile columns to `held[tile, hand]`, and the hand of each layout."""
    keys = np.zeros(len(columns), dtype=np.int64)
    for tiles in columns.T:
        keys = keys * 1_000_003 + tiles
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    held = np.zeros((len(rules.tiles), len(first)))
    held[columns[first].T, np.arange(len(first))] = 1
    return held, which

"""Layouts with weights: all of them when there are few, and an even, seeded sample when there are many."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tilesense.davinci.advice.arrays import Floats, Ints
from tilesense.davinci.advice.listing import layouts_numbered
from tilesense.davinci.advice.reading import likelihood
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.solve.odds import Chances, Odds
from tilesense.davinci.solve.places import all_places

_MOST_READ = 10_000
_MOST_SEARCHED = 1_200


@dataclass(frozen=True)
class Beliefs:
    """`layouts[n, k]` is the tile at `slots[k]`."""

    slots: Sequence[Slot]
    layouts: Ints
    priors: Floats
    """Each layout's weight on facts alone, to any scale."""
    weights: Floats
    """Once the guesses are read. They add up to 1 over the layouts listed."""
    chances: Floats
    """Each layout's own chance, which is smaller than its weight when it stands in for others."""
    complete: bool

    def tiles_at(self, slot: Slot) -> Ints:
        return self.layouts[:, self.slots.index(slot)]

    def without(self, tile: int) -> Ints:
        """The layouts that leave this tile in the bag."""
        return np.flatnonzero((self.layouts != tile).all(axis=1))

    def where(self, kept: Ints) -> Beliefs:
        mass = self.weights[kept].sum()
        weights, chances = self.weights[kept] / mass, self.chances[kept] / mass
        return Beliefs(self.slots, self.layouts[kept], self.priors[kept], weights, chances, self.complete)

    def thinned(self) -> Beliefs:
        """Few enough layouts to search, each kept in proportion to its weight."""
        if len(self.weights) <= _MOST_SEARCHED:
            return self
        order = np.random.default_rng(0).permutation(len(self.weights))
        marks = (np.arange(_MOST_SEARCHED) + 0.5) / _MOST_SEARCHED
        kept, times = np.unique(order[np.searchsorted(np.cumsum(self.weights[order]), marks)], return_counts=True)
        weights = times / _MOST_SEARCHED
        return Beliefs(self.slots, self.layouts[kept], self.priors[kept], weights, self.chances[kept], complete=False)


def beliefs_of(position: Position, odds: Odds) -> Beliefs:
    slots = [slot for slot, place in all_places(position).items() if place.tile is None]
    total = sum(sweep.layouts for sweep in odds.sweeps)
    listings = [
        layouts_numbered(position.rules, sweep, slots, _spread_over(sweep.layouts, total)) for sweep in odds.sweeps
    ]
    layouts = np.concatenate([listing.layouts for listing in listings])
    priors = np.concatenate([listing.weights for listing in listings])
    weights = priors * likelihood(position, slots, layouts)
    weights /= weights.sum()
    return Beliefs(slots, layouts, priors, weights, weights * (len(weights) / total), complete=total <= _MOST_READ)


def _spread_over(layouts: int, total: int) -> Floats:
    """The numbers of the layouts to take from one sweep: all, or one from each of many equal stretches."""
    if total <= _MOST_READ:
        return np.arange(layouts, dtype=float) + 0.5
    size = max(1, _MOST_READ * layouts // total)
    return (np.arange(size) + np.random.default_rng(0).random(size)) * (layouts / size)


def read_odds(position: Position, odds: Odds, beliefs: Beliefs) -> Chances:
    """The odds once the guesses are read. They scale the exact odds, so sampling noise cannot pass for evidence."""
    rank, priors = position.rules.rank, beliefs.priors / beliefs.priors.sum()
    read = {}
    for slot, exact in odds.chances.items():
        tiles = beliefs.tiles_at(slot)
        before, after = np.bincount(tiles, priors, len(rank)), np.bincount(tiles, beliefs.weights, len(rank))
        shift = (after + 1e-12) / (before + 1e-12)
        scaled = {tile: chance * float(shift[rank[tile]]) for tile, chance in exact.items()}
        whole = sum(scaled.values())
        read[slot] = {tile: round(chance / whole, 10) for tile, chance in scaled.items()}
    return read

"""Layouts with weights: all of them when there are few, and an even, seeded sample when there are many."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tilesense.davinci.advice.arrays import Floats, Ints
from tilesense.davinci.advice.listing import listing_of
from tilesense.davinci.advice.plan import Named
from tilesense.davinci.advice.reading import read_guesses
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.solve.odds import Chances, Odds
from tilesense.davinci.solve.places import all_places

_MOST_READ = 10_000
_MOST_SEARCHED = 1_200
_UNREADABLE = 0.02
"""The chance that no style fits, and the facts are all there is. So a reading never makes anything certain."""
_SELDOM_ATTENTIVE = 0.12


@dataclass(frozen=True)
class Beliefs:
    """`layouts[n, k]` is the tile at `slots[k]`."""

    slots: Sequence[Slot]
    layouts: Ints
    priors: Floats
    """Each layout's weight on facts alone."""
    weights: Floats
    """Once the guesses are read. They add up to 1 over the layouts listed."""
    chances: Floats
    """Each layout's own chance, which is smaller than its weight when it stands in for others."""
    complete: bool
    attentive: Mapping[int, float]
    """For each opponent who is still in, the chance that their style is attentive."""
    weaker: Collection[int]
    """Those who have shown that they play worse than the advice."""
    evidence: Sequence[tuple[Named, Floats]]
    """As in `Reading`. A part of the layouts has none."""

    def tiles_at(self, slot: Slot) -> Ints:
        return self.layouts[:, self.slots.index(slot)]

    def without(self, tile: int) -> Ints:
        """The layouts that leave this tile in the bag."""
        return np.flatnonzero((self.layouts != tile).all(axis=1))

    def where(self, kept: Ints) -> Beliefs:
        mass = self.weights[kept].sum()
        return self._only(kept, self.weights[kept] / mass, self.chances[kept] / mass)

    def picked(self, count: int) -> Ints:
        """So many layouts, each in proportion to its weight. A heavy one comes up several times."""
        order = np.random.default_rng(0).permutation(len(self.weights))
        picked: Ints = order[np.searchsorted(np.cumsum(self.weights[order]), (np.arange(count) + 0.5) / count)]
        return picked

    def thinned(self) -> Beliefs:
        """Few enough layouts to search."""
        if len(self.weights) <= _MOST_SEARCHED:
            return self
        kept, times = np.unique(self.picked(_MOST_SEARCHED), return_counts=True)
        return replace(self._only(kept, times / _MOST_SEARCHED, self.chances[kept]), complete=False)

    def _only(self, kept: Ints, weights: Floats, chances: Floats) -> Beliefs:
        layouts, priors = self.layouts[kept], self.priors[kept]
        return replace(self, layouts=layouts, priors=priors, weights=weights, chances=chances, evidence=())


def beliefs_of(position: Position, odds: Odds) -> Beliefs:
    slots = [slot for slot, place in all_places(position).items() if place.tile is None]
    total = sum(sweep.layouts for sweep in odds.sweeps)
    layouts, priors = listing_of(position.rules, odds.sweeps, slots, _MOST_READ)
    reading = read_guesses(position, slots, layouts)
    priors /= priors.sum()
    read = priors * reading.likelihood / (priors @ reading.likelihood)
    weights = (1 - _UNREADABLE) * read + _UNREADABLE * priors
    chances = weights * (len(weights) / total)
    attentive = {player: float(read @ chance) for player, chance in reading.attentive.items()}
    weaker = [player for player, chance in attentive.items() if chance < _SELDOM_ATTENTIVE]
    return Beliefs(slots, layouts, priors, weights, chances, total <= _MOST_READ, attentive, weaker, reading.evidence)


def read_odds(position: Position, odds: Odds, beliefs: Beliefs) -> Chances:
    """The odds once the guesses are read. They scale the exact odds, so sampling noise cannot pass for evidence."""
    rank, priors = position.rules.rank, beliefs.priors
    read = {}
    for slot, exact in odds.chances.items():
        tiles = beliefs.tiles_at(slot)
        before, after = np.bincount(tiles, priors, len(rank)), np.bincount(tiles, beliefs.weights, len(rank))
        shift = (after + 1e-12) / (before + 1e-12)
        scaled = {tile: chance * float(shift[rank[tile]]) for tile, chance in exact.items()}
        whole = sum(scaled.values())
        read[slot] = {tile: round(chance / whole, 10) for tile, chance in scaled.items()}
    return read

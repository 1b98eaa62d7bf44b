"""Layouts with weights: all of them when there are few, and an even, seeded sample when there are many."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tilesense.davinci.advice.reading import likelihood
from tilesense.davinci.advice.sight import Floats, Ints, column
from tilesense.davinci.rules.position import Position, Slot
from tilesense.davinci.solve.facts import all_places
from tilesense.davinci.solve.sweep import Odds, Sweep

_MOST_READ = 10_000
_MOST_SEARCHED = 1_200


@dataclass(frozen=True)
class Beliefs:
    """`layouts[n, k]` is the tile column at `slots[k]`.

    `weights` add up to 1 over the layouts listed. `chances` are each layout's own chance, which is smaller than
    its weight when it stands in for others.
    """

    slots: Sequence[Slot]
    layouts: Ints
    weights: Floats
    chances: Floats
    complete: bool

    def where(self, kept: Ints) -> Beliefs:
        mass = self.weights[kept].sum()
        return Beliefs(
            self.slots, self.layouts[kept], self.weights[kept] / mass, self.chances[kept] / mass, self.complete
        )

    def thinned(self) -> Beliefs:
        """Few enough layouts to search, each kept in proportion to its weight."""
        if len(self.weights) <= _MOST_SEARCHED:
            return self
        order = np.random.default_rng(0).permutation(len(self.weights))
        marks = (np.arange(_MOST_SEARCHED) + 0.5) / _MOST_SEARCHED
        kept, times = np.unique(order[np.searchsorted(np.cumsum(self.weights[order]), marks)], return_counts=True)
        return Beliefs(self.slots, self.layouts[kept], times / _MOST_SEARCHED, self.chances[kept], complete=False)


def beliefs_of(position: Position, sweeps: Sequence[Sweep], odds: Odds) -> tuple[Beliefs, dict[Slot, dict[int, float]]]:
    """The weighted layouts, and the odds once the guesses are read."""
    slots = [slot for slot, place in all_places(position).items() if place.tile is None]
    total = sum(sweep.layouts for sweep in sweeps)
    complete = total <= _MOST_READ
    parts, priors = [], []
    for sweep in sweeps:
        size = sweep.layouts if complete else max(1, _MOST_READ * sweep.layouts // total)
        offsets = np.full(size, 0.5) if complete else np.random.default_rng(0).random(size)
        part, prior = _unrank(position, sweep, slots, (np.arange(size) + offsets) * (sweep.layouts / size))
        parts.append(part)
        priors.append(prior)
    layouts, prior = np.concatenate(parts), np.concatenate(priors)
    weights = prior * likelihood(position, slots, layouts)
    weights /= weights.sum()

    # The reading scales the exact odds, so that sampling noise cannot show up as evidence.
    read = {}
    for slot, exact in odds.chances.items():
        tiles, size = layouts[:, slots.index(slot)], len(position.rules.tiles)
        before, after = np.bincount(tiles, prior / prior.sum(), size), np.bincount(tiles, weights, size)
        shift = (after + 1e-12) / (before + 1e-12)
        scaled = {tile: chance * float(shift[column(position.rules, tile)]) for tile, chance in exact.items()}
        read[slot] = {tile: round(chance / sum(scaled.values()), 10) for tile, chance in scaled.items()}
    return Beliefs(slots, layouts, weights, weights * (len(weights) / total), complete), read


def _unrank(position: Position, sweep: Sweep, slots: Sequence[Slot], ranks: Floats) -> tuple[Ints, Floats]:
    """The layouts at these ranks among the sweep's paths, and their dash weights."""
    index = {slot: at for at, slot in enumerate(slots)}
    layouts = np.zeros((len(ranks), len(slots) + 1), dtype=np.intp)
    weights, states, every = np.ones(len(ranks)), np.zeros(len(ranks), dtype=np.intp), np.arange(len(ranks))
    for edges, paths in zip(sweep.stages, sweep.paths[1:], strict=True):
        sources = np.array([edge[0] for edge in edges])
        targets = np.array([edge[1] for edge in edges])
        starts = np.concatenate([[0], np.cumsum(np.array(paths, dtype=float)[targets])])
        every_state = np.arange(sources[-1] + 2)
        firsts = np.searchsorted(sources, every_state)
        ranks = ranks + starts[firsts[states]]
        taken = np.clip(np.searchsorted(starts, ranks, "right") - 1, firsts[states], firsts[states + 1] - 1)
        ranks, states = ranks - starts[taken], targets[taken]
        if position.rules.dashes:
            weights *= np.array([edge[2] for edge in edges])[taken]
        for depth in range(max(len(edge[3]) for edge in edges)):
            # An edge that places nothing writes to the spare last column.
            placed = np.array(
                [
                    (index[pairs[depth][0]], column(position.rules, pairs[depth][1])) if depth < len(pairs) else (-1, 0)
                    for *_, pairs in edges
                ]
            )
            layouts[every, placed[taken, 0]] = placed[taken, 1]
    return layouts[:, :-1], weights

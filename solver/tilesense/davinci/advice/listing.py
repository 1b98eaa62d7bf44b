"""Layouts by their number among a sweep's paths, many at a time."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tilesense.core.deadline import check_time
from tilesense.davinci.advice.arrays import Floats, Ints
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.solve.sweep import Edge, Sweep

_SPARE_COLUMN = -1
"""An edge that places nothing writes here, which is quicker than leaving it out."""


class Listing(NamedTuple):
    """`layouts[n, k]` is the tile at the k-th slot, and `weights[n]` the layout's weight in the exact odds."""

    layouts: Ints
    weights: Floats


class _Walkers(NamedTuple):
    """For each layout wanted: the state that it has got to, and its number among the paths from there."""

    states: Ints
    numbers: Floats


def listing_of(rules: Rules, sweeps: Sequence[Sweep], slots: Sequence[Slot], most: int) -> Listing:
    """All the layouts, or an even, seeded sample of them when there are more than `most`."""
    total = sum(sweep.layouts for sweep in sweeps)
    listings = [_layouts_numbered(rules, sweep, slots, _spread_over(sweep.layouts, total, most)) for sweep in sweeps]
    return Listing(*map(np.concatenate, zip(*listings, strict=True)))


def _spread_over(layouts: int, total: int, most: int) -> Floats:
    """The numbers of the layouts to take from one sweep: all, or one from each of many equal stretches."""
    if total <= most:
        return np.arange(layouts, dtype=float) + 0.5
    size = max(1, most * layouts // total)
    return (np.arange(size) + np.random.default_rng(0).random(size)) * (layouts / size)


def _layouts_numbered(rules: Rules, sweep: Sweep, slots: Sequence[Slot], numbers: Floats) -> Listing:
    column = {slot: index for index, slot in enumerate(slots)}
    layouts = np.zeros((len(numbers), len(slots) + 1), dtype=np.intp)
    weights, every_layout = np.ones(len(numbers)), np.arange(len(numbers))
    walkers = _Walkers(np.zeros(len(numbers), dtype=np.intp), numbers)
    for edges, paths in zip(sweep.stages, sweep.paths[1:], strict=True):
        check_time()
        taken, walkers = _step(walkers, edges, paths)
        if rules.dashes:
            weights *= np.array([edge.fill.weight for edge in edges])[taken]
        placed = [edge.fill.pairs for edge in edges]
        for nth in range(max(map(len, placed))):
            columns = np.array([column[pairs[nth].slot] if nth < len(pairs) else _SPARE_COLUMN for pairs in placed])
            tiles = np.array([rules.rank[pairs[nth].tile] if nth < len(pairs) else 0 for pairs in placed])
            layouts[every_layout, columns[taken]] = tiles[taken]
    return Listing(layouts[:, :_SPARE_COLUMN], weights)


def _step(walkers: _Walkers, edges: list[Edge], paths: list[int]) -> tuple[Ints, _Walkers]:
    """The edge that each walker takes. Edges are in order of source, and each covers a number for each path."""
    sources = np.array([edge.source for edge in edges])
    targets = np.array([edge.target for edge in edges])
    edge_starts = np.array([0, *itertools.accumulate(paths[edge.target] for edge in edges)], dtype=float)
    first_edges = sources.searchsorted(np.arange(edges[-1].source + 2))
    first, last = first_edges[walkers.states], first_edges[1:][walkers.states] - 1
    numbers = walkers.numbers + edge_starts[first]
    # Huge counts lose digits as floats, so the edge is held to those of the walker's own state.
    taken = np.minimum(np.maximum(edge_starts[1:].searchsorted(numbers, "right"), first), last)
    return taken, _Walkers(targets[taken], numbers - edge_starts[taken])

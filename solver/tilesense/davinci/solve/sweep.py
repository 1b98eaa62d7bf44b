"""Exact counts and odds, without listing layouts.

The sweep goes through the tiles in rank order. Its state is how many open places of each row are filled, and
each tile goes to some row's next place or stays in the bag. A dash has no rank, so it is placed the moment that
a row's pointer reaches its place. Every layout is then exactly one path through the stages.
"""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tilesense.core import limits
from tilesense.core.errors import LimitError
from tilesense.davinci.rules.position import Position, Slot
from tilesense.davinci.rules.tiles import BLACK, DASH, WHITE, colour_of, is_dash, number_of, tile_of
from tilesense.davinci.solve.facts import Pair, all_places, all_rows, bluffs

Domains = dict[Slot, list[int]]
Dashes = tuple[int, int]
"""The row that holds the black dash, and the white one."""
State = tuple[tuple[int, ...], Dashes]
Edge = tuple[int, int, float, tuple[Pair, ...]]
"""From a state, to a state of the next stage, with a weight and the tiles placed on the way."""

_UNPLACED, _ELSEWHERE = -1, -2


@dataclass(frozen=True)
class Odds:
    layouts: int
    chances: dict[Slot, dict[int, float]]


class Sweep:
    """The stages for one set of domains. `ahead[k][s]` is the weight of all ways to finish from a state."""

    def __init__(self, position: Position, domains: Domains, spare: int | None = None) -> None:
        """With `spare`, keep only the layouts that leave no tile of that colour in the bag."""
        rows = all_rows(position)
        self._domains = {slot: set(tiles) for slot, tiles in domains.items()}
        self._open = [[slot for slot in domains if slot.row == row] for row in range(len(rows))]
        self._last = [
            [max((t for t in domains[slot] if not is_dash(t)), default=-1) for slot in row] + [2 * DASH]
            for row in self._open
        ]
        self._lengths = [len(row) for row in rows]
        known = {place.tile: slot.row for slot, place in all_places(position).items() if place.tile is not None}
        free = [tile for tile in position.rules.tiles if tile not in known and not is_dash(tile)]
        self._has_dashes = any(is_dash(tile) for tiles in domains.values() for tile in tiles)
        self._check_size(len(free))

        self.stages: list[list[Edge]] = []
        black, white = (known.get(tile_of(colour, DASH), _UNPLACED) for colour in (BLACK, WHITE))
        self._states: list[State] = [((0,) * len(rows), (black, white))]
        for row in range(len(rows)) if self._has_dashes else ():
            self._lead_with_dashes(row)
        for tile in free:
            self._deal(tile, may_stay=colour_of(tile) != spare)
        self._count_back(spare if position.rules.dashes else None)

    def _check_size(self, tiles: int) -> None:
        dash_states = 2 * sum(map(bool, self._open)) + 2 if self._has_dashes else 1
        if math.prod(len(row) + 1 for row in self._open) * dash_states * tiles > limits.SWEEP_CELLS:
            raise LimitError("There are too many hidden tiles to count exactly. Use fewer rows or a smaller range.")

    def _dash_runs(self, row: int, at: int, dashes: Dashes) -> Iterator[tuple[int, Dashes, float, tuple[Pair, ...]]]:
        """The ways to fill a row's next places with no dash, one or both."""
        yield at, dashes, 1.0, ()
        if not self._has_dashes or at == len(self._open[row]):
            return
        slot = self._open[row][at]
        for colour in (BLACK, WHITE):
            dash, other = tile_of(colour, DASH), dashes[1 - colour]
            if dashes[colour] == _UNPLACED and dash in self._domains[slot]:
                weight = 1 / (self._lengths[row] - (other == row))
                placed = (row, other) if colour == BLACK else (other, row)
                placed = placed if other == _UNPLACED else (_ELSEWHERE, _ELSEWHERE)
                for end, after, more, pairs in self._dash_runs(row, at + 1, placed):
                    yield end, after, weight * more, ((slot, dash), *pairs)

    def _lead_with_dashes(self, row: int) -> None:
        index: dict[State, int] = {}
        edges: list[Edge] = []
        for source, (filled, dashes) in enumerate(self._states):
            for end, after, weight, pairs in self._dash_runs(row, 0, dashes):
                state = ((*filled[:row], end, *filled[row + 1 :]), after)
                edges.append((source, index.setdefault(state, len(index)), weight, pairs))
        self.stages.append(edges)
        self._states = list(index)

    def _deal(self, tile: int, may_stay: bool) -> None:
        index: dict[State, int] = {}
        edges: list[Edge] = []
        rows = [row for row, slots in enumerate(self._open) if slots]
        runs: dict[tuple[int, int, Dashes], list[tuple[int, Dashes, float, tuple[Pair, ...]]]] = {}
        for source, state in enumerate(self._states):
            filled, dashes = state
            # A row whose next place can take no later tile must take this one.
            urgent = [row for row in rows if self._last[row][filled[row]] <= tile]
            if not urgent and may_stay:
                edges.append((source, index.setdefault(state, len(index)), 1.0, ()))
            for row in (urgent or rows) if len(urgent) < 2 else ():
                key = row, filled[row], dashes
                if key not in runs:
                    runs[key] = list(self._takes(tile, *key))
                for end, after, weight, pairs in runs[key]:
                    reached = ((*filled[:row], end, *filled[row + 1 :]), after)
                    edges.append((source, index.setdefault(reached, len(index)), weight, pairs))
        self.stages.append(edges)
        self._states = list(index)

    def _takes(
        self, tile: int, row: int, at: int, dashes: Dashes
    ) -> Iterator[tuple[int, Dashes, float, tuple[Pair, ...]]]:
        if at < len(self._open[row]) and tile in self._domains[self._open[row][at]]:
            for end, after, weight, pairs in self._dash_runs(row, at + 1, dashes):
                yield end, after, weight, ((self._open[row][at], tile), *pairs)

    def _count_back(self, needed_dash: int | None) -> None:
        full = tuple(len(row) for row in self._open)
        counts = [
            int(filled == full and (needed_dash is None or dashes[needed_dash] != _UNPLACED))
            for filled, dashes in self._states
        ]
        self.ahead = [[float(count) for count in counts]]
        self.paths = [counts]
        for stage in range(len(self.stages) - 1, -1, -1):
            size = 1 + max((edge[1] for edge in self.stages[stage - 1]), default=0) if stage else 1
            later, later_paths = self.ahead[0], self.paths[0]
            weights, counts = [0.0] * size, [0] * size
            self.stages[stage] = [edge for edge in self.stages[stage] if later_paths[edge[1]]]
            for source, target, weight, _ in self.stages[stage]:
                weights[source] += weight * later[target]
                counts[source] += later_paths[target]
            self.ahead.insert(0, weights)
            self.paths.insert(0, counts)
        self.layouts, self.weight = self.paths[0][0], self.ahead[0][0]

    def add_weights(self, totals: dict[Pair, float]) -> None:
        """Add the weight of the layouts in which each pair holds."""
        behind = [1.0]
        for edges, ahead in zip(self.stages, self.ahead[1:], strict=True):
            reached = [0.0] * len(ahead)
            for source, target, weight, pairs in edges:
                flow = behind[source] * weight
                reached[target] += flow
                for pair in pairs:
                    totals[pair] += flow * ahead[target]
            behind = reached


def domain_cases(position: Position) -> Iterator[Domains]:
    """The tiles that each open place allows on its own, in cases that share no layout.

    There is one case, unless no-bluff makes a guess's meaning hang on a colour that is not known. There is
    none when the known tiles already break a rule.
    """
    places = all_places(position)
    known = [place.tile for place in places.values() if place.tile is not None]
    if len(set(known)) < len(known):
        return
    free = [tile for tile in position.rules.tiles if tile not in known]
    domains: Domains = {}
    for row, row_places in enumerate(all_rows(position)):
        ranked = [(at, p.tile) for at, p in enumerate(row_places) if p.tile is not None and not is_dash(p.tile)]
        if any(left[1] > right[1] for left, right in itertools.pairwise(ranked)):
            return
        for at, place in enumerate(row_places):
            if place.tile is None:
                low = max((tile for where, tile in ranked if where < at), default=-1)
                high = min((tile for where, tile in ranked if where > at), default=2 * DASH)
                domains[Slot(row, at)] = [t for t in free if (low < t < high or is_dash(t)) and place.fits(t)]
    for miss in position.misses:
        if places[miss.slot].number == miss.number:
            return
        if miss.slot in domains:
            domains[miss.slot] = [tile for tile in domains[miss.slot] if number_of(tile) != miss.number]
    telling = [miss for miss in position.misses if miss.by is not None] if position.rules.no_bluff else []
    bans = [ban for miss in telling for ban in bluffs(position, miss)]
    unknown = sorted({miss.slot for miss in telling if places[miss.slot].colour is None})
    if len(unknown) > 6:
        raise LimitError("With no-bluff, at most 6 missed places can be of unknown colour. Give their colours.")
    for colours in itertools.product((BLACK, WHITE), repeat=len(unknown)):
        chosen = dict(zip(unknown, colours, strict=True))
        banned = {ban[0] for ban in bans if len(ban) == 1 or chosen[ban[1][0]] == colour_of(ban[1][1])}
        if not any(places[slot].tile == tile for slot, tile in banned):
            yield {
                slot: [t for t in tiles if (slot, t) not in banned and chosen.get(slot) in (None, colour_of(t))]
                for slot, tiles in domains.items()
            }


def sweeps_of(position: Position) -> list[Sweep]:
    """One sweep for each case that has a layout."""
    return [sweep for domains in domain_cases(position) if (sweep := Sweep(position, domains)).layouts]


def odds_of(position: Position, sweeps: Sequence[Sweep] | None = None) -> Odds:
    sweeps = sweeps_of(position) if sweeps is None else sweeps
    totals: dict[Pair, float] = defaultdict(float)
    for sweep in sweeps:
        sweep.add_weights(totals)
    whole = sum(sweep.weight for sweep in sweeps)
    chances: dict[Slot, dict[int, float]] = {slot: {} for slot in position.open_slots}
    for (slot, tile), weight in sorted(totals.items()):
        if slot in chances:
            # Rounding removes float noise, so that equal chances compare equal.
            chances[slot][tile] = float(f"{weight / whole:.12g}")
    layouts = sum(sweep.layouts for sweep in sweeps)
    return Odds(_layouts_of_rows(position) if position.held and layouts else layouts, chances)


def _layouts_of_rows(position: Position) -> int:
    """An opponent's drawn tile is in no row yet: count the layouts that leave some tile for it."""
    assert position.held is not None
    layouts = 0
    for case in domain_cases(position):
        domains = {slot: tiles for slot, tiles in case.items() if slot.row < len(position.rows)}
        layouts += Sweep(position, domains).layouts - Sweep(position, domains, position.held.colour).layouts
    return layouts

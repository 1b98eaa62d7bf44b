"""Exact counts and weights, without listing layouts.

The sweep goes through the tiles in rank order. Its state is how many open places of each row are filled, and
each tile goes to some row's next place or stays in the bag. A dash has no rank, so it is placed the moment that
a row's pointer reaches its place. Every layout is then exactly one path through the stages.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tilesense.core import limits
from tilesense.core.deadline import check_time
from tilesense.core.errors import LimitError
from tilesense.core.messages import message
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import Colour, Tile
from tilesense.davinci.solve.domains import Domains, domain_cases
from tilesense.davinci.solve.places import Layout, Pair, all_places, all_rows, known_tiles


class _Seat(NamedTuple):
    """As much about where a dash stands as the weight of the other dash depends on."""

    row: int
    limited_by_deal: bool


_Seats = tuple[_Seat | None, ...]
"""The seat of each dash of the set, or None while it is not placed."""

_ELSEWHERE = _Seat(-1, limited_by_deal=False)
"""Once both dashes are placed their seats no longer matter, and forgetting them merges states."""

_States = dict[tuple[tuple[int, ...], _Seats], int]
"""The index of each state: how many open places of each row are filled, and the seats.

A state is a plain tuple because one is made for every edge.
"""


class Fill(NamedTuple):
    """Tiles that go into a row's next places. After them, `filled` of its open places are full."""

    pairs: tuple[Pair, ...]
    weight: float
    filled: int
    seats: _Seats


@dataclass(slots=True)
class Edge:
    """From a state to a state of the next stage, each given by its index."""

    source: int
    target: int
    fill: Fill


_NOTHING = Fill((), 1.0, 0, ())


class Sweep:
    """The stages for one set of domains.

    From state `s` before stage `k`, there are `paths[k][s]` ways to finish, which together weigh `ahead[k][s]`.
    """

    def __init__(self, position: Position, domains: Domains, exhausted: Colour | None = None) -> None:
        """With `exhausted`, keep only the layouts that leave no tile of that colour in the bag."""
        self._position, self._rules, self._rows = position, position.rules, all_rows(position)
        self._domains = {slot: set(tiles) for slot, tiles in domains.items()}
        self._open = [[slot for slot in domains if slot.row == row] for row in range(len(self._rows))]
        self._last_chance = [self._last_chances(slots) for slots in self._open]
        self._has_dashes = any(dash in tiles for tiles in self._domains.values() for dash in self._rules.dash_tiles)
        known = known_tiles(all_places(position))
        free = [tile for tile in self._rules.numbered_tiles if tile not in known]
        self._check_size(len(free))

        seats = tuple(self._seat(known[dash]) if dash in known else None for dash in self._rules.dash_tiles)
        self._states: _States = {(tuple(0 for _ in self._rows), seats): 0}
        self._sizes: list[int] = []
        self.stages: list[list[Edge]] = []
        if self._has_dashes:
            for row in range(len(self._rows)):
                self._lead_with_dashes(row)
        for tile in free:
            self._deal(tile, may_stay=tile.colour != exhausted)
        self._count_back(exhausted)

    def _last_chances(self, slots: list[Slot]) -> list[int]:
        """For each count of filled places, the highest rank that the next place can take. A full row needs none."""
        rank = self._rules.rank
        highest = [max((rank[tile] for tile in self._domains[slot] if not tile.is_dash), default=-1) for slot in slots]
        return [*highest, len(rank)]

    def _check_size(self, tiles: int) -> None:
        open_rows = [slots for slots in self._open if slots]
        dash_states = 2 * len(open_rows) + 2 if self._has_dashes else 1
        if math.prod(len(slots) + 1 for slots in open_rows) * dash_states * tiles > limits.SWEEP_CELLS:
            raise LimitError(
                message(
                    "davinci-too-many-hidden",
                    "There are too many hidden tiles to count exactly. Use fewer rows or a smaller range.",
                )
            )

    def _seat(self, slot: Slot) -> _Seat:
        is_late = self._rows[slot.row].places[slot.place].late
        return _Seat(slot.row, limited_by_deal=self._rules.no_dash_in_deal and not is_late)

    def _dash_weight(self, seat: _Seat, other: _Seat | None) -> float:
        """An owner puts a dash in each place with equal chance, but the deal may speak against the dash."""
        row = self._rows[seat.row]
        shares_row = other is not None and other.row == seat.row
        weight = 1 / (len(row.places) - 1 if shares_row else len(row.places))
        if seat.limited_by_deal:
            dashes_so_far = 1 if other == seat else 0
            weight *= self._rules.next_dash_weight(len(self._position.rows), len(row.early), dashes_so_far)
        return weight

    def _dash_fills(self, row: int, filled: int, seats: _Seats) -> Iterator[Fill]:
        """The ways to fill a row's next places with no dash, one or both."""
        yield Fill((), 1.0, filled, seats)
        if not self._has_dashes or filled == len(self._open[row]):
            return
        slot = self._open[row][filled]
        for index, dash in enumerate(self._rules.dash_tiles):
            if seats[index] is not None or dash not in self._domains[slot]:
                continue
            seat, other = self._seat(slot), seats[1 - index]
            weight = self._dash_weight(seat, other)
            if not weight:
                continue
            seated = (*seats[:index], seat, *seats[index + 1 :]) if other is None else (_ELSEWHERE, _ELSEWHERE)
            for rest in self._dash_fills(row, filled + 1, seated):
                yield Fill((Pair(slot, dash), *rest.pairs), weight * rest.weight, rest.filled, rest.seats)

    def _fills(self, tile: Tile, row: int, filled: int, seats: _Seats) -> list[Fill]:
        """The ways in which a row's next place takes the tile, with any dashes right after it."""
        slots = self._open[row]
        if filled == len(slots) or tile not in self._domains[slots[filled]]:
            return []
        pair = Pair(slots[filled], tile)
        return [
            Fill((pair, *rest.pairs), rest.weight, rest.filled, rest.seats)
            for rest in self._dash_fills(row, filled + 1, seats)
        ]

    def _lead_with_dashes(self, row: int) -> None:
        """A stage for the dashes that stand before any number of the row."""
        reached: _States = {}
        edges = []
        for (filled, seats), source in self._states.items():
            for fill in self._dash_fills(row, 0, seats):
                state = (*filled[:row], fill.filled, *filled[row + 1 :]), fill.seats
                edges.append(Edge(source, reached.setdefault(state, len(reached)), fill))
        self._add_stage(edges, reached)

    def _deal(self, tile: Tile, may_stay: bool) -> None:
        """A stage for one numbered tile."""
        reached: _States = {}
        edges = []
        rank, last_chance = self._rules.rank[tile], self._last_chance
        rows = [row for row, slots in enumerate(self._open) if slots]
        fills: dict[tuple[int, int, _Seats], list[Fill]] = {}
        for state, source in self._states.items():
            check_time()
            filled, seats = state
            # A row whose next place can take no later tile must take this one.
            urgent = [row for row in rows if last_chance[row][filled[row]] <= rank]
            if len(urgent) > 1:
                continue
            if may_stay and not urgent:
                edges.append(Edge(source, reached.setdefault(state, len(reached)), _NOTHING))
            for row in urgent or rows:
                key = row, filled[row], seats
                ways = fills.get(key)
                if ways is None:
                    ways = fills[key] = self._fills(tile, *key)
                for fill in ways:
                    after = list(filled)
                    after[row] = fill.filled
                    edges.append(Edge(source, reached.setdefault((tuple(after), fill.seats), len(reached)), fill))
        self._add_stage(edges, reached)

    def _add_stage(self, edges: list[Edge], reached: _States) -> None:
        self.stages.append(edges)
        self._sizes.append(len(self._states))
        self._states = reached

    def _count_back(self, exhausted: Colour | None) -> None:
        """Fill in `paths` and `ahead`, and drop the edges that lead to no layout."""
        full = tuple(len(slots) for slots in self._open)
        needed = [index for index, dash in enumerate(self._rules.dash_tiles) if dash.colour == exhausted]
        counts = [
            1 if filled == full and all(seats[index] is not None for index in needed) else 0
            for filled, seats in self._states
        ]
        self.paths, self.ahead = [counts], [[float(count) for count in counts]]
        for stage in reversed(range(len(self.stages))):
            check_time()
            later_counts, later_weights = self.paths[0], self.ahead[0]
            counts, weights = [0] * self._sizes[stage], [0.0] * self._sizes[stage]
            self.stages[stage] = [edge for edge in self.stages[stage] if later_counts[edge.target]]
            for edge in self.stages[stage]:
                counts[edge.source] += later_counts[edge.target]
                weights[edge.source] += edge.fill.weight * later_weights[edge.target]
            self.paths.insert(0, counts)
            self.ahead.insert(0, weights)
        self.layouts, self.weight = self.paths[0][0], self.ahead[0][0]

    def first_layout(self) -> dict[Slot, Tile]:
        """There must be one."""
        layout = {slot: tile for tile, slot in known_tiles(all_places(self._position)).items()}
        state = 0
        for edges in self.stages:
            edge = next(edge for edge in edges if edge.source == state)
            layout.update(edge.fill.pairs)
            state = edge.target
        return layout

    def add_weights(self, totals: dict[Pair, float]) -> None:
        """Add the weight of the layouts in which each pair holds."""
        behind = [1.0]
        for edges, ahead in zip(self.stages, self.ahead[1:], strict=True):
            check_time()
            reached = [0.0] * len(ahead)
            for edge in edges:
                flow = behind[edge.source] * edge.fill.weight
                reached[edge.target] += flow
                for pair in edge.fill.pairs:
                    totals[pair] += flow * ahead[edge.target]
            behind = reached


def sweeps_of(position: Position) -> list[Sweep]:
    """One sweep for each case that has a layout."""
    return [sweep for domains in domain_cases(position) if (sweep := Sweep(position, domains)).layouts]


def is_possible(position: Position) -> bool:
    return bool(sweeps_of(position))


def layout_without(position: Position, banned: Collection[Pair]) -> Layout | None:
    """A layout that has none of these pairs."""
    if any(Pair(slot, tile) in banned for tile, slot in known_tiles(all_places(position)).items()):
        return None
    for case in domain_cases(position):
        domains = {slot: [tile for tile in tiles if Pair(slot, tile) not in banned] for slot, tiles in case.items()}
        if (sweep := Sweep(position, domains)).layouts:
            return sweep.first_layout()
    return None

"""How one row looks to an opponent, for many possible hands of that opponent at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tilesense.core.deadline import check_time
from tilesense.davinci.advice.arrays import Floats
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Miss
from tilesense.davinci.rules.rows import Row
from tilesense.davinci.rules.tiles import COLOURS, Tile


class _Dashes(NamedTuple):
    """The dashes that a layout has placed so far, and how many of the row's the deal has to account for."""

    placed: frozenset[Tile]
    early: int


class _DashStep(NamedTuple):
    """A dash goes into a place. `weight[hand]` is 0 where it cannot."""

    rank: int
    after: _Dashes
    weight: Floats


class Sight:
    """The sweep for a single row. `free[tile, hand]` is 1 where that hand leaves the tile for this row.

    `total[hand]` weighs the row's layouts, and `chances[place, tile, hand]` are the odds of its hidden places.
    """

    def __init__(self, rules: Rules, rows: Sequence[Row], index: int, misses: Sequence[Miss], free: Floats) -> None:
        self._rules, self._players, self._row = rules, len(rows), rows[index]
        self.hidden, self._numbered = self._row.hidden, len(rules.numbered_tiles)
        self._dash_weight = 1 / len(self._row.places)
        self._fitting = self._domains(index, misses)[:, :, None] * free
        self._fitting[:, self._numbered :] *= self._dash_weight
        behind = self._forwards(hands=free.shape[1])
        self.total: Floats = np.sum([ways[self._numbered] for ways in behind[-1].values()], axis=0)
        self.chances = self._backwards(behind)

    def true_weight(self) -> float:
        """The weight that the row's real layout has in `total`. Only its owner can know this."""
        weight, early = 1.0, self._face_up_early_dashes()
        for at in self.hidden:
            place = self._row.places[at]
            if place.tile in self._rules.dash_tiles:
                weight *= self._dash_weight
                if not place.late:
                    weight *= self._deal_factor(early)
                    early += 1
        return weight

    def _domains(self, index: int, misses: Sequence[Miss]) -> Floats:
        """1 where a hidden place can hold a tile, going by its colour, the face-up tiles of the row and the misses."""
        rules = self._rules
        domains = np.ones((len(self.hidden), len(rules.tiles)))
        passed = 0
        for place in self._row.places:
            if not place.face_up:
                if place.colour is not None:
                    other_colour = 1 - rules.tie_order.index(place.colour)
                    domains[passed, other_colour::2] = 0
                passed += 1
            elif (tile := place.tile) is not None and not tile.is_dash:
                domains[:passed, rules.rank[tile] : self._numbered] = 0
                domains[passed:, : rules.rank[tile]] = 0
        for miss in misses:
            if miss.slot.row == index and miss.slot.place in self.hidden:
                for colour in COLOURS:
                    domains[self.hidden.index(miss.slot.place), rules.rank[Tile.of(colour, miss.number)]] = 0
        return domains

    def _face_up_early_dashes(self) -> int:
        if not self._rules.no_dash_in_deal:
            return 0
        shown = [place.tile for place in self._row.places if place.face_up and not place.late]
        return len([dash for dash in self._rules.dash_tiles if dash in shown])

    def _deal_factor(self, early_dashes: int) -> float:
        return self._rules.next_dash_weight(self._players, len(self._row.early), early_dashes)

    def _dash_steps(self, at: int, dashes: _Dashes) -> Iterator[_DashStep]:
        for dash in self._rules.dash_tiles:
            if dash in dashes.placed:
                continue
            rank, early = self._rules.rank[dash], dashes.early
            weight = self._fitting[at, rank]
            if self._rules.no_dash_in_deal and not self._row.places[self.hidden[at]].late:
                weight, early = weight * self._deal_factor(early), early + 1
            yield _DashStep(rank, _Dashes(dashes.placed | {dash}, early), weight)

    def _forwards(self, hands: int) -> list[dict[_Dashes, Floats]]:
        """`behind[place][dashes][tile, hand]`: the ways to fill the earlier places with numbers below that tile."""
        numbered, below = self._numbered, _below(self._numbered)
        behind = [{_Dashes(frozenset(), self._face_up_early_dashes()): np.ones((numbered + 1, hands))}]
        for at, here in enumerate(self._fitting):
            check_time()
            after = {dashes: below @ (ways[:numbered] * here[:numbered]) for dashes, ways in behind[-1].items()}
            for dashes, ways in behind[-1].items():
                for step in self._dash_steps(at, dashes):
                    after[step.after] = after.get(step.after, 0) + ways * step.weight
            behind.append(after)
        return behind

    def _backwards(self, behind: list[dict[_Dashes, Floats]]) -> Floats:
        """A tile's chance is the ways to get to it, times the ways to go on from it, over the total."""
        numbered, below = self._numbered, _below(self._numbered)
        finish = np.zeros((numbered + 1, len(self.total)))
        finish[numbered] = 1 / np.maximum(self.total, 1e-300)
        ahead = dict.fromkeys(behind[-1], finish)
        chances = np.zeros_like(self._fitting)
        for at in reversed(range(len(self._fitting))):
            check_time()
            before = {}
            for dashes, ways in behind[at].items():
                onward = np.zeros(finish.shape)
                onward[:numbered] = (below.T @ ahead[dashes]) * self._fitting[at, :numbered]
                chances[at, :numbered] += ways[:numbered] * onward[:numbered]
                for step in self._dash_steps(at, dashes):
                    through = ahead[step.after] * step.weight
                    chances[at, step.rank] += (ways * through).sum(axis=0)
                    onward += through
                before[dashes] = onward
            ahead = before
        return chances


@cache
def _below(size: int) -> Floats:
    """Multiplying by this adds up, for each rank, what lies below it. The extra last row adds up everything."""
    return np.tri(size + 1, size, -1)

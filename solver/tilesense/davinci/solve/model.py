"""The CP-SAT model, which is the authority on what is possible: a Boolean for each place and tile."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence

from tilesense.core.engine import Model, Solution, negated
from tilesense.core.errors import SolverError
from tilesense.davinci.rules.position import Layout, Position, Slot
from tilesense.davinci.rules.tiles import is_dash
from tilesense.davinci.solve.facts import Fact, Pair, all_rows, domains_under


class DisagreementError(SolverError):
    def __init__(self, message: str = "CP-SAT and the counting sweep disagree, which is a fault in Tilesense.") -> None:
        super().__init__(message)


class LayoutModel:
    """`fixed` facts always hold. Each of the `doubted` ones holds only while its switch is assumed."""

    def __init__(self, position: Position, fixed: Sequence[Fact], doubted: Sequence[Fact] = ()) -> None:
        # The LP sees at once that more places than tiles cannot be filled; clause learning alone does not.
        self._model = Model(linearization_level=2 if doubted else 1, cut_level=0)
        self._position = position
        self._domains = domains_under(position, fixed)
        self._is = {(slot, tile): self._model.boolean() for slot, tiles in self._domains.items() for tile in tiles}
        self._switches = [self._model.boolean() for _ in doubted]
        self._one_tile_in_each_place()
        self._each_tile_at_most_once()
        self._rows_ascend()
        for fact in fixed:
            self._holds(fact, [])
        for fact, switch in zip(doubted, self._switches, strict=True):
            self._holds(fact, [negated(switch)])

    def _one_tile_in_each_place(self) -> None:
        for slot, tiles in self._domains.items():
            self._model.equal({self._is[slot, tile]: 1 for tile in tiles}, 1)

    def _each_tile_at_most_once(self) -> None:
        for tile in self._position.rules.tiles:
            self._model.at_most_one_of(self._is[slot, tile] for slot in self._domains if (slot, tile) in self._is)

    def _rows_ascend(self) -> None:
        # Up to two dashes can stand between one number and the next.
        reach = 3 if self._position.rules.dashes else 1
        for row, places in enumerate(all_rows(self._position)):
            for first, second in itertools.combinations(range(len(places)), 2):
                if second - first <= reach:
                    self._ascend(Slot(row, first), Slot(row, second))

    def _ascend(self, left: Slot, right: Slot) -> None:
        """For any rank, the left tile cannot be at or above it while the right one is at or below it."""
        lefts, rights = ([tile for tile in self._domains[slot] if not is_dash(tile)] for slot in (left, right))
        for rank in lefts:
            below = [self._is[right, tile] for tile in rights if tile <= rank]
            if below:
                self._model.at_most_one_of([*(self._is[left, tile] for tile in lefts if tile >= rank), *below])

    def _holds(self, fact: Fact, unless: list[int]) -> None:
        for ban in fact.bans:
            if all(pair in self._is for pair in ban):
                self._model.any_of([*unless, *(negated(self._is[pair]) for pair in ban)])

    def _layout(self, solution: Solution) -> Layout:
        return {slot: tile for (slot, tile), variable in self._is.items() if solution.values[variable]}

    def find(self, assuming: Iterable[int] = ()) -> Layout | None:
        """A layout in which the doubted facts with these indices hold."""
        self._model.maximise()
        solution = self._model.solve([self._switches[index] for index in assuming])
        return None if solution is None else self._layout(solution)

    def core(self) -> list[int]:
        """After a failed `find`: the doubted facts that were enough to make it fail."""
        return [index for index, switch in enumerate(self._switches) if switch in self._model.core]

    def require_any(self, pairs: Iterable[Pair]) -> None:
        self._model.any_of(self._is[pair] for pair in pairs if pair in self._is)

    def exclude(self, layout: Layout, slots: Iterable[Slot]) -> None:
        self._model.any_of(negated(self._is[slot, layout[slot]]) for slot in slots)

    def candidates(self) -> dict[Slot, list[int]] | None:
        """Every tile that each open place can be, or None if there is no layout. This uses the model up."""
        slots = self._position.open_slots
        unseen = [(slot, tile) for slot in slots for tile in self._domains[slot]]
        seen: set[Pair] = set()
        while (layout := self.find()) is not None:
            seen.update(layout.items())
            unseen = [pair for pair in unseen if pair not in seen]
            if not unseen:
                break
            self.require_any(unseen)
            self._model.prefer([self._is[pair] for pair in unseen])
        return {slot: [t for t in self._domains[slot] if (slot, t) in seen] for slot in slots} if seen else None

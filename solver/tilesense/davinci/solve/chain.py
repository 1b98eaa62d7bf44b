"""The shortest part of the deductions that rules out some tiles."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from tilesense.core.deadline import check_time
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve.deductions import Reasoner
from tilesense.davinci.solve.places import Pair
from tilesense.davinci.solve.reasons import Deduction, NoLayout


def chain(position: Position, goals: Iterable[Pair]) -> list[Deduction]:
    """Steps that rule out these pairs, which must all be impossible."""
    goals = list(goals)
    reasoner = Reasoner(position)
    reasoner.run()
    for goal in goals:
        if goal.tile in reasoner.left[goal.slot]:
            reasoner.apply(Deduction(goal.slot, (goal.tile,), NoLayout()))
    needed = _needed(reasoner, goals)
    steps: list[Deduction] = []
    for index in _in_reading_order(reasoner, needed):
        step, tiles = reasoner.steps[index], needed[index]
        if steps and (steps[-1].slot, steps[-1].reason) == (step.slot, step.reason):
            tiles = tiles.union(steps.pop().tiles)
        steps.append(Deduction(step.slot, tuple(sorted(tiles, key=position.rules.rank.__getitem__)), step.reason))
    return steps


def _needed(reasoner: Reasoner, goals: list[Pair]) -> dict[int, set[Tile]]:
    """For each step that the goals rest on, the tiles that it is needed for."""
    needed: dict[int, set[Tile]] = {}
    wanted = list(goals)
    while wanted:
        check_time()
        slot, tile = wanted.pop()
        step = reasoner.why[slot][tile]
        if tile not in needed.setdefault(step, set()):
            needed[step].add(tile)
            wanted += reasoner.rests_on(step, tile)
    return needed


def _in_reading_order(reasoner: Reasoner, needed: Mapping[int, set[Tile]]) -> list[int]:
    """Each step right after those that it rests on, so that the reader stays with one place for as long as possible."""
    order: list[int] = []

    def visit(step: int) -> None:
        if step in order:
            return
        premises = [pair for tile in needed[step] for pair in reasoner.rests_on(step, tile)]
        for earlier in sorted({reasoner.why[pair.slot][pair.tile] for pair in premises}):
            visit(earlier)
        order.append(step)

    for step in sorted(needed):
        visit(step)
    return order

"""Why a position is impossible: a smallest set of its facts that cannot hold together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tilesense.core.cpsat import Model
from tilesense.core.deadline import OutOfTimeError, check_time, time_limit
from tilesense.core.linear import total
from tilesense.davinci.rules.edits import with_rows
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Row, Slot
from tilesense.davinci.solve.domains import descends
from tilesense.davinci.solve.facts import Fact
from tilesense.davinci.solve.model import LayoutModel, disagreement, is_too_large
from tilesense.davinci.solve.sweep import is_possible

_SECONDS_WHEN_LARGE = 1.0


def smallest_conflict(
    position: Position, doubted: Sequence[Fact], fixed: Sequence[Fact] = (), rounds: int = 150
) -> list[Fact]:
    """The fewest of the doubted facts that leave no layout. Together they must leave none.

    A large position gets only a moment to narrow them down, so its answer may have facts to spare.
    """
    conflict = list(doubted)
    try:
        with time_limit(_SECONDS_WHEN_LARGE if is_too_large(position) else None):
            for smaller in _ever_smaller(position, doubted, fixed, rounds):
                conflict = [doubted[index] for index in smaller]
    except OutOfTimeError:
        if not is_too_large(position):
            raise
        check_time()
    return conflict


def _ever_smaller(
    position: Position, doubted: Sequence[Fact], fixed: Sequence[Fact], rounds: int
) -> Iterator[list[int]]:
    """A conflict with no fact to spare, and then a smaller one if `rounds` solves find it.

    Every layout breaks some fact of a conflict. So the smallest set that meets each layout's broken facts is a
    smallest conflict as soon as it has no layout.
    """
    model = LayoutModel(position, fixed, doubted)
    conflict = _with_none_to_spare(model, len(doubted))
    yield conflict
    if not conflict:
        return
    chooser = Model()
    is_chosen = [chooser.boolean() for _ in doubted]
    chooser.at_most(total(is_chosen), len(conflict) - 1)
    chooser.maximise(-total(is_chosen))
    while rounds > 0 and (choice := chooser.solve()):
        trial = [index for index, variable in enumerate(is_chosen) if choice[variable]]
        layout = model.find(trial)
        if layout is None:
            yield trial
            return
        # A layout that keeps as many facts as it can says the most about where the conflict lies.
        for index, fact in enumerate(doubted):
            check_time()
            if fact.is_broken_by(layout):
                kept = [at for at, other in enumerate(doubted) if not other.is_broken_by(layout)]
                layout = model.find([*kept, index]) or layout
                rounds -= 1
        chooser.any_of(is_chosen[index] for index, fact in enumerate(doubted) if fact.is_broken_by(layout))


def _with_none_to_spare(model: LayoutModel, facts: int) -> list[int]:
    """A conflict from which no single fact can be dropped."""
    if model.find(range(facts)) is not None:
        raise disagreement()
    conflict = model.blamed()
    for index in list(conflict):
        if index in conflict and model.find(at for at in conflict if at != index) is None:
            conflict = model.blamed()
    return conflict


def is_due_to_the_deal(position: Position, conflict: Sequence[Fact]) -> bool:
    """Whether the facts would hold together if dashes could be dealt."""
    if not position.rules.no_dash_in_deal or is_too_large(position):
        return False
    lenient = replace(position, rules=replace(position.rules, no_dash_in_deal=False))
    return LayoutModel(lenient, conflict).find() is not None


def rows_that_fit_backwards(position: Position) -> list[Row]:
    """Rows, turned round, that make the position possible. Across a table, a row is seen highest first."""
    rows = range(len(position.rows))
    descending = [row for row in rows if descends(position.rows[row], position.rules)]
    opponents = [row for row in rows if row != position.me]
    for trial in (*([row] for row in rows), descending, opponents):
        mirrored = _mirrored(position, trial)
        if trial and is_possible(mirrored):
            return [mirrored.rows[row] for row in trial]
    return []


def _mirrored(position: Position, rows: Sequence[int]) -> Position:
    def flipped(slot: Slot) -> Slot:
        if slot.row not in rows:
            return slot
        return Slot(slot.row, len(position.rows[slot.row].places) - 1 - slot.place)

    turned = (replace(row, places=row.places[::-1]) if at in rows else row for at, row in enumerate(position.rows))
    misses = tuple(replace(miss, slot=flipped(miss.slot)) for miss in position.misses)
    return replace(with_rows(position, turned), misses=misses)

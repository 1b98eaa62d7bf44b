"""Why a claim is impossible: a smallest set of facts or claims that cannot hold together, found by CP-SAT."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tilesense.core.cpsat import Model
from tilesense.core.deadline import OutOfTimeError, check_time, time_limit
from tilesense.core.linear import total
from tilesense.davinci.rules.position import Position
from tilesense.davinci.solve.facts import Fact
from tilesense.davinci.solve.model import LayoutModel, disagreement, is_too_large

_SECONDS_WHEN_LARGE = 1.0
_MOST_ROUNDS = 150


def smallest_conflict(position: Position, doubted: Sequence[Fact], fixed: Sequence[Fact] = ()) -> list[Fact]:
    """The fewest of the doubted facts that leave no layout. Together they must leave none.

    A large position gets only a moment to narrow them down, so its answer may have facts to spare.
    """
    conflict = list(doubted)
    try:
        with time_limit(_SECONDS_WHEN_LARGE if is_too_large(position) else None):
            for smaller in _ever_smaller(position, doubted, fixed):
                conflict = [doubted[index] for index in smaller]
    except OutOfTimeError:
        if not is_too_large(position):
            raise
        check_time()
    return conflict


def _ever_smaller(position: Position, doubted: Sequence[Fact], fixed: Sequence[Fact]) -> Iterator[list[int]]:
    """A conflict with no fact to spare, and then a smaller one if `_MOST_ROUNDS` solves find it.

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
    rounds = _MOST_ROUNDS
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

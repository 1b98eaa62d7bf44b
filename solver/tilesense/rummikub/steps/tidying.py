"""The model cuts runs, and gives jokers their meanings, in any way that is as good. People want the least handiwork."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from tilesense.core.deadline import OutOfTimeError, check_time
from tilesense.rummikub.rules.legality import IllegalPlayError, judge
from tilesense.rummikub.rules.melds import readings, rereadings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, stock, value_of
from tilesense.rummikub.steps.tile_assignment import TileAssignment


class Change(NamedTuple):
    """Other melds for the same tiles."""

    old: tuple[Meld, ...]
    new: tuple[Meld, ...]

    def made_to(self, table: Sequence[Meld]) -> list[Meld]:
        rest = list(table)
        for meld in self.old:
            rest.remove(meld)
        return [*rest, *self.new]


class _Effort(NamedTuple):
    """What a play asks of the hands, worst first."""

    melds_broken: int
    tiles_moved: int
    steps: int
    tiles_shifted: int


def easiest(assignment: TileAssignment) -> TileAssignment:
    """Join runs, cut them or read jokers otherwise, for as long as that saves effort and there is time."""
    if not assignment.position.may_use_table and not assignment.position.loose:
        return assignment
    tried: set[Change] = set()
    with suppress(OutOfTimeError):
        while easier := _easier(assignment, tried):
            assignment = easier
    return assignment


def _easier(assignment: TileAssignment, tried: set[Change]) -> TileAssignment | None:
    """After the first change that saves effort, of those that have not been tried."""
    effort = None
    for change in _changes(assignment):
        if change not in tried:
            check_time()
            tried.add(change)
            effort, trial = effort or _effort(assignment), _changed(assignment, change)
            if trial and _effort(trial) < effort:
                return trial
    return None


def _changes(assignment: TileAssignment) -> Iterator[Change]:
    yield from _other_readings(assignment)
    yield from (join for join in joins(assignment.table, assignment.position) if not _lie_apart(join.old, assignment))
    yield from _cuts(assignment)


def _lie_apart(runs: Sequence[Meld], assignment: TileAssignment) -> bool:
    """Whether each grows in a place of its own, so that joining them would only move tiles."""
    homes = [home for home, meld in enumerate(assignment.table) if meld in runs]
    places = {assignment.bases[home][0].pile for home in homes if home in assignment.bases}
    return len(places) == len(homes)


def _changed(assignment: TileAssignment, change: Change) -> TileAssignment | None:
    """None if it would offend a locked joker or spoil the opening."""
    position, table = assignment.position, change.made_to(assignment.table)
    try:
        return TileAssignment(
            position, table, judge(position, table, lambda _: assignment.ruling.opening, must_play=False)
        )
    except IllegalPlayError:
        return None


def _effort(assignment: TileAssignment) -> _Effort:
    moved = sum(marks.count("moved") for marks in assignment.marks)
    shifted = sum(_shifted(assignment, home) for home in assignment.bases)
    return _Effort(len(assignment.broken), moved, assignment.step_count, shifted)


def _shifted(assignment: TileAssignment, home: int) -> int:
    """Of the tiles that stay in a meld, the jokers that change their meaning and the tiles that change their order."""
    base, meld = assignment.bases[home], assignment.table[home]
    reread = sum(piece.tile is not meld[piece.at] for piece in base)
    return reread + sum(left.at > right.at for left, right in itertools.pairwise(base))


def _other_readings(assignment: TileAssignment) -> Iterator[Change]:
    for home in assignment.bases:
        meld = assignment.table[home]
        if (meld.has_joker or assignment.position.rules.wrap) and _shifted(assignment, home):
            for reading in rereadings(meld, assignment.position.rules):
                yield Change((meld,), (reading,))


def _cuts(assignment: TileAssignment) -> Iterator[Change]:
    """A long run may be two, where tiles were brought to it that could stay together where they lay."""
    shortest = assignment.position.rules.min_meld
    for home, marks in zip(assignment.order, assignment.marks, strict=True):
        run = assignment.table[home]
        if marks.count("moved") > 1 and run.is_run:
            for at in range(shortest, len(run) - shortest + 1):
                yield Change((run,), (Meld(run[:at]), Meld(run[at:])))


def joins(table: Sequence[Meld], position: Position) -> Iterator[Change]:
    """Each pair of runs that meet, unless both were there before."""
    starting: dict[tuple[int, int], list[Meld]] = {}
    for meld in table:
        starting.setdefault((meld[0].colour, meld[0].number), []).append(meld)
    for low in table:
        for high in starting.get((low[-1].colour, low[-1].number + 1), ()):
            untouched = low in position.table and high in position.table
            if not untouched and _runs_meet(low, high, position.rules):
                yield Change((low, high), (Meld(low + high),))


def _runs_meet(low: Meld, high: Meld, rules: Rules) -> bool:
    follows = high[0].colour == low[-1].colour and high[0].number == low[-1].number + 1
    return follows and low.is_run and high.is_run and low + high in readings(low + high, rules)


def plain_opening(position: Position, table: Sequence[Meld], opening: Sequence[Meld]) -> list[Meld]:
    """The opening in as few melds as can be. Where the finished table shows one, it is not one that is then rebuilt."""
    rules = position.rules
    if rules.locked_jokers or not (position.may_use_table or position.loose):
        return _joined(opening, rules)
    spare, melds = rules.fit_to_open(stock(*table) - position.on_table), []
    for meld in sorted(table, key=lambda meld: -meld.value):
        if meld not in position.table and stock(meld) <= spare:
            spare -= stock(meld)
            melds.append(meld)
    return _joined(melds if melds and value_of(melds) >= rules.opening else opening, rules)


def _joined(melds: Sequence[Meld], rules: Rules) -> list[Meld]:
    """Runs first, each joined as far as it goes, and then groups."""
    joined: list[Meld] = []
    for run in sorted((meld for meld in melds if meld.is_run), key=lambda run: run[0].face):
        low = next((at for at, earlier in enumerate(joined) if _runs_meet(earlier, run, rules)), None)
        if low is None:
            joined.append(run)
        else:
            joined[low] = Meld(joined[low] + run)
    return joined + sorted((meld for meld in melds if not meld.is_run), key=lambda group: group[0].number)

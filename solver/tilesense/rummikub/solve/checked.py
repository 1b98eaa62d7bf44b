"""From a table that the solver proposes to a play that has passed the rule checker, with its steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tilesense.core.errors import SolverError
from tilesense.core.messages import message
from tilesense.rummikub.rules.legality import IllegalPlayError, Ruling, judge
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tiles, in_order, stock, value_of
from tilesense.rummikub.rules.unbroken import whole_melds
from tilesense.rummikub.solve.planner import plan
from tilesense.rummikub.solve.search import Found
from tilesense.rummikub.solve.steps import Plan

Join = tuple[Meld, Meld]


@dataclass(frozen=True)
class CheckedPlay:
    """A legal play, or a draw when `played` is empty. `broken` lists the table melds that it breaks."""

    position: Position
    played: Tiles
    plan: Plan
    broken: tuple[Meld, ...]
    opening_points: int | None
    optimal: bool

    @property
    def goes_out(self) -> bool:
        return 0 < len(self.played) == len(self.position.rack)


def verified(position: Position, found: Found) -> Ruling:
    try:
        return judge(position, found.table, lambda _: found.opening, must_play=False)
    except IllegalPlayError as error:
        raise SolverError(
            message(
                "play-failed-check",
                "The solver's play failed the rule check, which is a fault in Tilesense: {reason}",
                reason=error.reason,
            )
        ) from None


def checked_play(position: Position, found: Found, *, tidy: bool = True) -> CheckedPlay:
    """With `tidy` it has steps, and runs that the model cut are joined again if that adds no step."""
    if not tidy:
        return _checked(position, found, with_steps=False)
    found = replace(found, opening=_joined(found.opening, position.rules))
    if not position.may_use_table and not position.loose:
        return _checked(position, replace(found, table=[*position.table, *found.opening]))
    found = _with_plain_opening(position, found)
    best = _checked(position, found)
    refused: set[Join] = set()
    while position.may_use_table and (join := next(_joins(found.table, position, refused), None)):
        joined = replace(found, table=_after_join(found.table, join))
        trial = _checked(position, joined)
        if _effort(trial) <= _effort(best):
            found, best = joined, trial
        else:
            refused.add(join)
    return best


def _checked(position: Position, found: Found, *, with_steps: bool = True) -> CheckedPlay:
    ruling, whole = verified(position, found), whole_melds(position.table, found.table)
    return CheckedPlay(
        position,
        played=in_order(ruling.played),
        plan=plan(position, found.table, ruling, whole) if with_steps else Plan(tuple(found.table)),
        broken=tuple(meld for index, meld in enumerate(position.table) if index not in whole),
        opening_points=value_of(ruling.opening) if ruling.opening else None,
        optimal=found.optimal,
    )


def _effort(play: CheckedPlay) -> tuple[int, int]:
    return len(play.broken), len(play.plan.steps)


def _runs_meet(low: Meld, high: Meld, rules: Rules) -> bool:
    follows = high[0].colour == low[-1].colour and high[0].number == low[-1].number + 1
    return follows and low.is_run and high.is_run and low + high in readings(low + high, rules)


def _joins(table: Sequence[Meld], position: Position, refused: set[Join]) -> Iterator[Join]:
    starting: dict[tuple[int, int], list[Meld]] = {}
    for meld in table:
        starting.setdefault((meld[0].colour, meld[0].number), []).append(meld)
    for low in table:
        for high in starting.get((low[-1].colour, low[-1].number + 1), ()):
            untouched = low in position.table and high in position.table
            if not untouched and (low, high) not in refused and _runs_meet(low, high, position.rules):
                yield low, high


def _after_join(table: Sequence[Meld], join: Join) -> list[Meld]:
    low, high = join
    rest = list(table)
    rest.remove(low)
    rest.remove(high)
    return [*rest, Meld(low + high)]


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


def _with_plain_opening(position: Position, found: Found) -> Found:
    """Where the finished table shows a sufficient opening, lay that down, not one that is then rebuilt."""
    rules = position.rules
    if position.opened or not found.opening or rules.locked_jokers:
        return found
    spare, melds = rules.fit_to_open(stock(*found.table) - position.on_table), []
    for meld in sorted(found.table, key=lambda meld: -meld.value):
        if meld not in position.table and stock(meld) <= spare:
            spare -= stock(meld)
            melds.append(meld)
    if melds and value_of(melds) >= rules.opening:
        return replace(found, opening=_joined(melds, rules))
    return found

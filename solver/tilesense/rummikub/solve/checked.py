"""From a table that the solver proposes to a play that has passed the rule checker, with its steps."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tilesense.core.deadline import overtime
from tilesense.core.errors import SolverError
from tilesense.core.messages import message
from tilesense.rummikub.rules.legality import IllegalPlayError, Ruling, judge
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tiles, in_order, value_of
from tilesense.rummikub.rules.unbroken import whole_melds
from tilesense.rummikub.solve.search import Proposal
from tilesense.rummikub.steps.plan import Plan
from tilesense.rummikub.steps.planner import plan
from tilesense.rummikub.steps.tidying import easiest, plain_opening
from tilesense.rummikub.steps.tile_assignment import TileAssignment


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


def verified(position: Position, found: Proposal) -> Ruling:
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


def with_plain_opening(position: Position, found: Proposal) -> Proposal:
    if not found.opening:
        return found
    opening = plain_opening(position, found.table, found.opening)
    table = found.table if position.may_use_table or position.loose else [*position.table, *opening]
    return replace(found, table=table, opening=opening)


def checked_assignment(position: Position, found: Proposal) -> TileAssignment:
    return TileAssignment(position, found.table, verified(position, found))


def checked_play(position: Position, found: Proposal, *, tidy: bool = True) -> CheckedPlay:
    """With `tidy` it has steps, and of the tables that lay these melds it takes the easiest to make."""
    if not tidy:
        with overtime():
            ruling, whole = verified(position, found), whole_melds(position.table, found.table)
        broken = tuple(meld for index, meld in enumerate(position.table) if index not in whole)
        return _play(position, ruling, Plan(tuple(found.table)), broken, found.optimal)
    with overtime():
        if found.table == position.table:
            return _play(position, verified(position, found), Plan.without_steps(position.table), (), found.optimal)
        assignment = checked_assignment(position, with_plain_opening(position, found))
    assignment = easiest(assignment)
    with overtime():
        return _play(position, assignment.ruling, plan(assignment), assignment.broken, found.optimal)


def _play(position: Position, ruling: Ruling, steps: Plan, broken: tuple[Meld, ...], optimal: bool) -> CheckedPlay:
    opening_points = value_of(ruling.opening) if ruling.opening else None
    return CheckedPlay(position, in_order(ruling.played), steps, broken, opening_points, optimal)

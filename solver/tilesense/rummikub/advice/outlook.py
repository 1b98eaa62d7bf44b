"""What a player can see of the race to go out, once a turn is over."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilesense.rummikub.rules.moves import ME, Draw, Lay, NewRound, Pass, Turn
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.progress import Seat
from tilesense.rummikub.rules.tiles import JOKER, Tile

ASSUMED_RACK = 10
"""The tiles of an opponent whose count is not known."""


class Rival(NamedTuple):
    """`lays` counts their plays in this round, and `waits` the turns that they have gone without one since."""

    tiles: int
    opened: bool
    lays: int = 0
    waits: int = 0


class Fit(NamedTuple):
    """How well the rack fits the table now.

    No play could lay the `stuck` tiles, even after an opening. The `awkward` ones are barred by the user's choices.
    """

    stuck: int
    awkward: int
    most_broken: int | None


@dataclass(frozen=True)
class Outlook:
    """`fresh` counts the tiles that the rivals have laid since the user's last turn, and `laid` the user's own now."""

    rivals: tuple[Rival, ...]
    fit: Fit
    from_the_start: bool
    turns_seen: int
    pool: int
    table: int
    fresh: int
    laid: int
    drew: bool
    rack: int
    points: int
    jokers: int
    opened: bool


def counts_are_known(position: Position) -> bool:
    others = [seat for seat in position.progress.seats if seat.name != ME]
    return bool(others) and all(seat.tiles is not None for seat in others)


def rivals_in(position: Position) -> tuple[Rival, ...]:
    turns = _turns_of_this_round(position)
    rivals = tuple(_rival(position, seat, turns) for seat in position.progress.seats if seat.name != ME)
    return rivals or (Rival(ASSUMED_RACK, bool(position.on_table)),)


def _rival(position: Position, seat: Seat, turns: list[Turn]) -> Rival:
    lays = waits = 0
    for turn in turns:
        if turn.player == seat.name:
            lays, waits = (lays + 1, 0) if isinstance(turn, Lay) else (lays, waits + 1)
    opened = seat.has_laid or (bool(position.on_table) and not position.progress.from_the_start)
    return Rival(seat.tiles or ASSUMED_RACK, opened, lays, waits)


def _turns_of_this_round(position: Position) -> list[Turn]:
    turns: list[Turn] = []
    for entry in position.history.entries if position.history else ():
        if isinstance(entry, NewRound):
            turns.clear()
        elif isinstance(entry, Lay | Draw | Pass):
            turns.append(entry)
    return turns


def _laid_since_my_turn(turns: list[Turn]) -> int:
    laid = 0
    for turn in reversed(turns):
        if turn.player == ME:
            break
        if isinstance(turn, Lay):
            laid += len(turn.tiles)
    return laid


def pool_of(position: Position) -> int:
    """The count, or what the assumed racks leave."""
    if position.pool is not None:
        return position.pool
    return max(0, position.unseen.total() - sum(rival.tiles for rival in rivals_in(position)))


def outlook_after(position: Position, played: Sequence[Tile], fit: Fit) -> Outlook:
    """Playing nothing is a draw, or a pass."""
    turns, pool = _turns_of_this_round(position), pool_of(position)
    left = Counter(position.rack) - Counter(played)
    drew = not played and pool > 0
    return Outlook(
        rivals_in(position),
        fit,
        from_the_start=position.progress.from_the_start,
        turns_seen=len(turns),
        pool=pool - drew,
        table=position.on_table.total() + len(played),
        fresh=_laid_since_my_turn(turns),
        laid=len(played),
        drew=drew,
        rack=left.total() + drew,
        points=position.rules.points(left.elements()),
        jokers=left[JOKER],
        opened=position.opened or bool(played),
    )

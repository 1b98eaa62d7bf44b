"""What the opponents' play has shown. Each is taken to play as well as the advice, until they prove hasty."""

from __future__ import annotations

from typing import NamedTuple

from tilesense.rummikub.rules.moves import ME, Draw, Lay, Move, NewRound, Pass
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.progress import Seat

ASSUMED_RACK = 10
"""The tiles of an opponent whose count is not known."""
_BIG_OPENING = 9


class Rival(NamedTuple):
    """`lays` counts their plays in this round, and `waits` the turns that they have gone without one since.

    A `hasty` one has laid more than an opening while there were tiles to draw. `name` is empty if none was given.
    """

    tiles: int
    opened: bool
    lays: int
    waits: int
    hasty: bool
    name: str


def counts_are_known(position: Position) -> bool:
    return all(seat.tiles is not None for seat in _other_seats(position))


def pool_of(position: Position) -> int:
    """The count, or what the assumed racks leave. Nobody passes while there are tiles to draw."""
    if position.pool is not None:
        return position.pool
    if any(isinstance(turn, Pass) for turn in turns_of_this_round(position)):
        return 0
    return max(0, position.unseen.total() - sum(seat.tiles or ASSUMED_RACK for seat in _other_seats(position)))


def rivals_in(position: Position) -> tuple[Rival, ...]:
    turns, seats, pool = turns_of_this_round(position), _other_seats(position), pool_of(position)
    last_draw = max((at for at, turn in enumerate(turns) if isinstance(turn, Draw)), default=0)
    early_turns = turns if pool else turns[:last_draw]
    # Someone who only opens and draws has had their share of all that has left the pool.
    least_if_waiting = (position.rules.all_tiles.total() - pool) / (len(seats) + 1) - _BIG_OPENING
    rivals = []
    for seat in seats:
        tiles = seat.tiles or (ASSUMED_RACK if pool else max(1, position.unseen.total() // len(seats)))
        opened = seat.has_laid or (bool(position.on_table) and not position.progress.from_the_start)
        early_lays, _ = _lays_and_waits(seat.name, early_turns)
        hasty = early_lays > 1 or (opened and pool > 0 and tiles < least_if_waiting)
        rivals.append(Rival(tiles, opened, *_lays_and_waits(seat.name, turns), hasty, seat.name))
    return tuple(rivals)


def turns_of_this_round(position: Position) -> list[Move]:
    turns: list[Move] = []
    for entry in position.history.entries if position.history else ():
        if isinstance(entry, NewRound):
            turns.clear()
        elif isinstance(entry, Move):
            turns.append(entry)
    return turns


def _other_seats(position: Position) -> list[Seat]:
    """Where nobody is named, there is taken to be one opponent."""
    return [seat for seat in position.progress.seats if seat.name != ME] or [Seat("")]


def _lays_and_waits(name: str, turns: list[Move]) -> tuple[int, int]:
    lays = waits = 0
    for turn in turns:
        if turn.player == name:
            lays, waits = (lays + 1, 0) if isinstance(turn, Lay) else (lays, waits + 1)
    return lays, waits

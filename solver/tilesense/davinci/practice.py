"""Da Vinci Code's part in a game against the computer."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

from tilesense.core.messages import Listed
from tilesense.core.results import Level
from tilesense.davinci.analysis import analyse
from tilesense.davinci.players import Rival, any_possible_guess
from tilesense.davinci.rules.choices import miss_places, stop_places
from tilesense.davinci.rules.moves import Draw, Drew, Hit, Missed, Move, RecordedMove, Stopped
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Spot

_STOPS_UNDER = 0.5


def computer_move(position: Position, level: Level, rng: random.Random) -> Move:
    if level == "easy":
        return any_possible_guess(position, rng)
    if level == "medium":
        return Rival(stops_under=_STOPS_UNDER)(position, rng)
    return analyse(position).move


def entries_in(position: Position) -> Sequence[RecordedMove]:
    return () if position.history is None else position.history.moves


def is_forced(entry: RecordedMove, position: Position) -> bool:
    return isinstance(entry, Drew) and not position.rules.choose_colour


def for_the_dealt_game(entry: RecordedMove, user: str) -> RecordedMove | Draw:
    if isinstance(entry, Drew) and entry.tile.colour is not None:
        return Draw(entry.tile.colour)
    if isinstance(entry, Hit | Missed) and entry.target.player == ME:
        return replace(entry, target=Spot(user, entry.target.place))
    return entry


def unshown_tiles(position: Position) -> Listed | None:
    hidden = [place.tile for slot, place in position.slots() if slot.row == position.me and not place.face_up]
    return Listed(hidden, "plain") if hidden else None


def places_to_choose(position: Position, outcome: object) -> list[int]:
    """Where the user's move can leave their own tile. A guess leaves one only if it misses."""
    if isinstance(outcome, Missed):
        return miss_places(position)
    return stop_places(position) if isinstance(outcome, Stopped) else []

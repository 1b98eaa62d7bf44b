"""What is still to be asked about a Da Vinci Code move, and the move once it is whole."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from tilesense import davinci
from tilesense.davinci import ME, Hit, Missed, Position, RecordedMove, Stopped
from tilesense_page.state import Entry

Question = Literal["draw", "place", "number", "outcome", "shown", "gap"]


def move_so_far(position: Position, player: str, entry: Entry) -> Missed | Stopped:
    """The end of the turn, without the place of its tile."""
    if entry.verb == "stops":
        return Stopped(player)
    shown = davinci.read_place(entry.shown, position.rules) if entry.shown else None
    hit = as_hit(position, player, entry)
    return Missed(player, hit.target, hit.number, shown)


def as_hit(position: Position, player: str, entry: Entry) -> Hit:
    spot = position.spot(davinci.read_slot(entry.place or "", position.rows))
    return Hit(player, spot, davinci.read_number(entry.number or "", position.rules))


def next_question(position: Position, player: str, entry: Entry) -> Question | RecordedMove:
    if position.must_draw:
        return "draw"
    if entry.verb != "stops":
        if entry.place is None:
            return "place"
        if entry.number is None:
            return "number"
        hit = as_hit(position, player, entry)
        known = position[position.slot(hit.target)].number
        # Only a tile that the user does not know needs the question whether the guess hit.
        if known == hit.number:
            return hit
        if known is None and entry.verb is None:
            return "outcome"
        if player != ME and entry.shown is None:
            return "shown"
    return _ending(position, move_so_far(position, player, entry))


def _ending(position: Position, move: Missed | Stopped) -> Question | RecordedMove:
    """An opponent's place is asked even where only one fits, since that is how a mirrored row comes to light."""
    if isinstance(move, Stopped) and not position.holds_tile:
        return move
    if move.player != ME:
        return "gap"
    endings = davinci.possible_endings(position, move)
    if len(endings) > 1:
        return "gap"
    return endings[0] if endings else replace(move, at=None)

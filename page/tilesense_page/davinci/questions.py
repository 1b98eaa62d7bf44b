"""What is still to be asked about a Da Vinci Code move, and the move once it is whole."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from tilesense import davinci
from tilesense.davinci import ME, Drew, Hit, Missed, Position, RecordedMove, Stopped
from tilesense_page.state import Entry

Question = Literal["draw", "place", "number", "outcome", "shown", "gap", "part"]
Part = Literal["place", "number", "verb", "shown", "at"]
"""A field of an entry."""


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
    if entry.is_recalled:
        return "part"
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
        if known == hit.number or (known is None and entry.verb == "hits"):
            return hit
        if known is None and entry.verb is None:
            return "outcome"
        if player != ME and entry.shown is None:
            return "shown"
    move = move_so_far(position, player, entry)
    if entry.at is not None and replace(move, at=entry.at) in davinci.possible_endings(position, move):
        return replace(move, at=entry.at)
    return _ending(position, move)


def recalled(position: Position, move: RecordedMove) -> Entry | None:
    """The parts of an earlier move, if it has any that can be asked for again at this position."""
    if isinstance(move, Drew) or position.must_draw or position.turn not in (None, move.player):
        return None
    if isinstance(move, Stopped):
        entry = Entry(verb="stops", at=move.at)
    elif move.target.place > len(position.rows[position.slot(move.target).row].places):
        return None
    else:
        entry = Entry(place=move.target, number=str(davinci.Number(move.number)), verb="hits")
    if isinstance(move, Missed):
        entry.verb, entry.at = "misses", move.at
        entry.shown = str(move.shown) if move.shown and move.player != ME else None
    return entry.model_copy(update={"is_recalled": True}) if parts_of(position, move.player, entry) else None


def without(entry: Entry, part: str) -> Entry:
    return entry.model_copy(update={part: None, "is_recalled": False})


def parts_of(position: Position, player: str, entry: Entry) -> list[Part]:
    """Those that the user gave, and that did not follow from the rest."""
    asked_by: dict[Part, Question] = {
        "place": "place",
        "number": "number",
        "verb": "outcome",
        "shown": "shown",
        "at": "gap",
    }
    return [
        part
        for part, question in asked_by.items()
        if getattr(entry, part) is not None and next_question(position, player, without(entry, part)) == question
    ]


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

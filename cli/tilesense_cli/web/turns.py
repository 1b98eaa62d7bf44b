"""A Da Vinci Code move, one tap at a time. The page shows each question with its choices and knows no rule."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tilesense.core import ImpossibleError, Message, Player, lines, message
from tilesense.davinci import (
    ME,
    Drew,
    Hit,
    Missed,
    Naming,
    Number,
    Position,
    RecordedMove,
    Slot,
    Stopped,
    possible_endings,
    possible_shown_tiles,
    read_number,
    read_place,
    read_player,
    read_slot,
)

Entry = Mapping[str, str | int]
"""What has been tapped so far: some of player, verb, slot, number, tile and at."""
Prompt = dict[str, Any]
"""A question, and for each answer to it the entry that the page sends back."""

_HIT = message("davinci-choice-hit", "Hit")
_MISS = message("davinci-choice-miss", "Miss")


def next_question(position: Position, entry: Entry) -> Prompt | RecordedMove:
    """The next question, or the move once it is whole."""
    mover = _mover(position, entry)
    if entry.get("verb") == "draws" and mover is not None:
        return Drew(position.players[mover], read_place(str(entry.get("tile")), position.rules))
    if position.must_draw:
        return _ask_for_draw(position)
    if mover is None:
        return _ask_whose_turn(position)
    player = position.players[mover]
    entry = {**entry, "player": player}
    if entry.get("verb") == "stops":
        return _end_of_turn(position, Stopped(player), entry)
    if "slot" not in entry:
        return _ask_for_target(position, mover, entry)
    slot = read_slot(str(entry["slot"]), position.rows)
    if "number" not in entry:
        return _ask_for_number(position, player, slot, entry)
    return _outcome(position, player, slot, entry)


def _mover(position: Position, entry: Entry) -> int | None:
    if "player" in entry:
        return read_player(str(entry["player"]), position.rows)
    # A tap on a tile, when nobody has said whose turn it is, is the user's own guess.
    if position.mover is None and entry.get("slot") and not position.must_draw:
        return position.me
    return position.mover


def _choice(label: str, entry: Entry, **more: str | int) -> dict[str, Any]:
    return {"label": label, "move": {**entry, **more}}


def _ask_whose_turn(position: Position) -> Prompt:
    players = [position.players[row] for row in position.standing]
    choices = [_choice(player, {}, player=player) for player in players]
    return {"question": message("davinci-ask-whose-turn", "Whose turn is it?"), "choices": choices}


def _ask_for_draw(position: Position) -> Prompt:
    rows = position.standing if position.mover is None else [position.mover]
    opponents = [Player(position.players[row]) for row in rows if row != position.me]
    choices = [
        _choice(
            message("davinci-choice-draw", "{player} draws {colour}", player=player, colour=colour),
            {"player": player, "verb": "draws", "tile": colour.letter},
        )
        for player in opponents
        for colour in position.colours_to_draw
    ]
    if position.me not in rows:
        return {"question": message("davinci-ask-colour", "Which colour was drawn?"), "choices": choices}
    if choices:
        question = message("davinci-ask-tile-or-starter", "Tap the tile that you draw, or say who starts.")
    else:
        question = message("davinci-ask-tile", "Tap the tile that you draw.")
    tiles = {str(tile): {"player": ME, "verb": "draws", "tile": str(tile)} for tile in position.tiles_to_draw}
    return {"question": question, "choices": choices, "tiles": tiles}


def _ask_for_target(position: Position, mover: int, entry: Entry) -> Prompt:
    mine, player = mover == position.me, Player(position.players[mover])
    if mine:
        question = message("davinci-ask-own-target", "Or tap another tile to guess at.")
        stop = message("davinci-choice-stop", "Stop")
    else:
        question = message("davinci-ask-their-target", "Tap the tile that {player} guesses at.", player=player)
        stop = message("davinci-choice-they-stop", "{player} stops", player=player)
    return {
        "question": question,
        "choices": [_choice(stop, entry, verb="stops")] if position.has_hit else [],
        "targets": [position.spot(slot) for slot in position.guessable_by(mover)],
        "entry": entry,
        "mine": mine,
    }


def _ask_for_number(position: Position, player: str, slot: Slot, entry: Entry) -> Prompt:
    spot, known = position.spot(slot), position[slot].number
    if player == ME:
        question = message("davinci-ask-own-number", "Which number did you name for {place}?", place=spot)
    else:
        question = message(
            "davinci-ask-their-number", "Which number did {player} name for {place}?", player=Player(player), place=spot
        )
    names = [str(Number(number)) for number in position.rules.numbers]
    return {
        "question": question,
        "choices": [] if known is None else [_choice(_HIT, entry, number=str(Number(known)))],
        "numbers": [_choice(name, entry, number=name) for name in names],
    }


def _outcome(position: Position, player: str, slot: Slot, entry: Entry) -> Prompt | RecordedMove:
    """Only a tile that the user does not know needs the question whether the guess hit."""
    spot, known = position.spot(slot), position[slot].number
    number, verb = read_number(str(entry["number"]), position.rules), entry.get("verb")
    if verb is None and known is None:
        question = message("davinci-ask-outcome", "{guess}: did it hit?", guess=Naming.of(spot, number))
        choices = [_choice(_HIT, entry, verb="hits"), _choice(_MISS, entry, verb="misses")]
        return {"question": question, "choices": choices}
    if verb == "hits" or (verb is None and known == number):
        return Hit(player, spot, number)
    miss, entry = Missed(player, spot, number), {**entry, "verb": "misses"}
    if "tile" in entry:
        return _end_of_turn(position, replace(miss, shown=read_place(str(entry["tile"]), position.rules)), entry)
    if player == ME:
        return _end_of_turn(position, miss, entry)
    return _ask_for_shown_tile(position, miss, entry)


def _ask_for_shown_tile(position: Position, miss: Missed, entry: Entry) -> Prompt:
    tiles = possible_shown_tiles(position, miss)
    if not tiles:
        raise _cannot_happen(miss)
    return {
        "question": message(
            "davinci-ask-shown", "A miss. Tap the tile that {player} shows.", player=Player(miss.player)
        ),
        "choices": [],
        "tiles": {str(tile): {**entry, "tile": str(tile)} for tile in tiles},
    }


def _end_of_turn(position: Position, move: Missed | Stopped, entry: Entry) -> Prompt | RecordedMove:
    if "at" in entry:
        move = replace(move, at=lines.whole_number(str(entry["at"]), "'at'"))
    endings = possible_endings(position, move)
    if not endings:
        raise _cannot_happen(move)
    if len(endings) == 1:
        return endings[0]
    places = [ending.at for ending in endings if ending.at is not None]
    choices = [_choice(message("davinci-choice-place", "Place {at}", at=at), entry, at=at) for at in places]
    return {"question": _which_place(position), "choices": choices}


def _which_place(position: Position) -> Message:
    if position.holds_tile:
        return message("davinci-ask-where", "At which place, counted from the lowest tile?")
    return message("davinci-ask-which", "Which place is turned up?")


def _cannot_happen(move: RecordedMove) -> ImpossibleError:
    return ImpossibleError(
        message("davinci-cannot-happen", "'{move}' cannot happen here: no layout of the tiles allows it.", move=move)
    )

"""A Da Vinci Code move, one tap at a time. The page shows each question with its choices and knows no rule."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tilesense.core import lines
from tilesense.core.errors import ImpossibleError, TilesenseError
from tilesense.davinci.notation import tiles as words
from tilesense.davinci.notation.moves import Move
from tilesense.davinci.replay import Game
from tilesense.davinci.rules.position import Place
from tilesense.davinci.rules.tiles import BLACK, COLOUR_LETTERS, COLOUR_NAMES, WHITE, colour_of, number_name, tile_name
from tilesense.davinci.solve.sweep import sweeps_of

Entry = Mapping[str, str | int]
"""What has been tapped so far: some of player, verb, slot, number, tile and at."""
Prompt = dict[str, Any]


def prompt(game: Game, entry: Entry) -> Prompt | str:
    """The next question, or the line for the game file once the move is whole."""
    position = game.position
    player = words.read_player(str(entry["player"]), position.rows) if "player" in entry else game.turn
    if player is None and entry.get("slot") and not game.must_draw:
        player = position.me
    if entry.get("verb") == "draws" and player is not None:
        return Move(player, "draws", tile=words.read_place(str(entry.get("tile")), position.rules)).text(position)
    if game.must_draw:
        return _draws(game)
    if player is None:
        choices = [_choice(position.rows[each].name, {}, player=position.rows[each].name) for each in game.standing]
        return {"question": "Whose turn is it?", "choices": choices}
    entry, mine = {**entry, "player": position.rows[player].name}, player == position.me
    who = "you" if mine else entry["player"]
    if entry.get("verb") == "stops":
        return _finished(game, Move(player, "stops"), entry)
    if "slot" not in entry:
        stop = [_choice("Stop" if mine else f"{who} stops", entry, verb="stops")] * game.has_hit
        targets = [position.name(slot) for slot, place in position.slots() if slot.row != player and not place.face_up]
        question = "Or tap another tile to guess at." if mine else f"Tap the tile that {who} guesses at."
        return {"question": question, "choices": stop, "targets": targets, "entry": entry, "mine": mine}
    slot = words.read_slot(str(entry["slot"]), position.rows)
    if "number" not in entry:
        known = position[slot].number
        hit = [] if known is None else [_choice("Hit", entry, number=number_name(known))]
        numbers = [_choice(name, entry, number=name) for name in map(number_name, position.rules.numbers)]
        return {"question": f"Which number did {who} name for {entry['slot']}?", "choices": hit, "numbers": numbers}
    move = Move(player, "hits", slot, words.read_number(str(entry["number"]), position.rules))
    verb = entry.get("verb")
    if verb is None and position[slot].number is None:
        choices = [_choice("Hit", entry, verb="hits"), _choice("Miss", entry, verb="misses")]
        return {"question": f"{entry['slot']}={entry['number']}: did it hit?", "choices": choices}
    if verb == "hits" or (verb is None and position[slot].number == move.number):
        return move.text(position)
    return _finished(game, replace(move, verb="misses"), {**entry, "verb": "misses"})


def _choice(label: str, entry: Entry, **more: str | int) -> dict[str, Any]:
    return {"label": label, "move": {**entry, **more}}


def _draws(game: Game) -> Prompt:
    position = game.position
    players = game.standing if game.turn is None else [game.turn]
    choices = [
        _choice(f"{name} draws {COLOUR_NAMES[colour]}", {}, player=name, verb="draws", tile=COLOUR_LETTERS[colour])
        for name in (position.rows[player].name for player in players if player != position.me)
        for colour in (BLACK, WHITE)
        if position.in_bag(colour)
    ]
    if position.me not in players:
        return {"question": "Which colour was drawn?", "choices": choices}
    known = {place.tile for _, place in position.slots()}
    free = [tile_name(tile) for tile in position.rules.tiles if tile not in known and position.in_bag(colour_of(tile))]
    tiles = {tile: {"player": "me", "verb": "draws", "tile": tile} for tile in free}
    question = "Tap the tile that you draw" + (", or say who starts." if choices else ".")
    return {"question": question, "choices": choices, "tiles": tiles}


def _endings(game: Game, move: Move, entry: Entry) -> Iterator[Move]:
    """Each tile and place that could end the turn, as far as the taps so far leave them open."""
    position = game.position
    tiles: list[Place | None] = [None]
    if "tile" in entry:
        tiles = [words.read_place(str(entry["tile"]), position.rules)]
    elif move.verb == "misses" and move.player != position.me:
        tiles = [Place.of(tile) for tile in position.rules.tiles]
    places: list[int | None] = [*range(len(position.rows[move.player].places) + 1)]
    if "at" in entry:
        places = [lines.whole_number(str(entry["at"]), "'at'") - 1]
    elif move.verb == "stops" and not game.holds_tile:
        places = [None]
    for tile in tiles:
        for at in places:
            with suppress(TilesenseError):
                ending = replace(move, tile=tile, at=at)
                if sweeps_of(game.after(ending).position):
                    yield ending
                    if len(tiles) > 1:
                        break


def _finished(game: Game, move: Move, entry: Entry) -> Prompt | str:
    position, name = game.position, entry["player"]
    endings = list(_endings(game, move, entry))
    if not endings:
        raise ImpossibleError(f"'{move.text(position)}' cannot happen here: no layout of the tiles allows it.")
    if endings[0].tile is not None and "tile" not in entry:
        tiles = {str(each.tile): {**entry, "tile": str(each.tile)} for each in endings}
        return {"question": f"A miss. Tap the tile that {name} shows.", "choices": [], "tiles": tiles}
    if len(endings) == 1:
        return endings[0].text(position)
    question = "At which place, counted from the lowest tile?" if game.holds_tile else "Which place is turned up?"
    return {
        "question": question,
        "choices": [_choice(f"Place {each.at + 1}", entry, at=each.at + 1) for each in endings if each.at is not None],
    }

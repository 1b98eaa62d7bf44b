"""Da Vinci Code on the page: the board, and the taps that set it up."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import tilesense
from tilesense.core import (
    ImpossibleError,
    Message,
    Mistakes,
    NotationError,
    Player,
    Quoted,
    TilesenseError,
    lines,
    message,
    text,
)
from tilesense.davinci import ME, Colour, Place, Position, Slot, drafts, miss_text, require_possible
from tilesense.play import Record
from tilesense_cli.web import taps, turns
from tilesense_cli.web.taps import Board, HouseRule, Outcome, Tap

HOUSE_RULES: taps.HouseRules = (
    HouseRule("dashes", message("davinci-rule-dashes", "Dashes"), {"dashes": True}),
    HouseRule(
        "no-dash-in-deal", message("davinci-rule-no-dash-in-deal", "No dash is dealt"), {"no_dash_in_deal": True}
    ),
    HouseRule("white-first", message("davinci-rule-white-first", "White comes first"), {"white_first": True}),
    HouseRule(
        "choose-colour", message("davinci-rule-choose-colour", "Choose the colour to draw"), {"choose_colour": True}
    ),
    HouseRule("no-bluff", message("davinci-rule-no-bluff", "Nobody bluffs"), {"no_bluff": True}),
)


def board(source: str) -> Board:
    return _board_of(drafts.read_draft(source))


def _board_of(position: Position) -> Board:
    parts = _parts(position)
    if empty := [row.name for row in position.rows if not row.places]:
        return Board(parts, waiting=_ask_for_tiles(empty[0]))
    try:
        require_possible(position)
    except ImpossibleError as error:
        return Board(parts, error.problems)
    if position.over and position.me is not None:
        return Board(parts, waiting=_game_over(position.winners[0]))
    return Board(parts | {"prompt": turns.next_question(position, {})})


def _ask_for_tiles(player: str) -> Message:
    if player == ME:
        return message("davinci-tap-your-row", "Tap the tiles of your row.")
    return message("davinci-tap-their-row", "Tap the tiles of {player}.", player=Player(player))


def _game_over(winner: str) -> Message:
    if winner == ME:
        return message("davinci-you-win", "The game is over. You win.")
    return message("davinci-they-win", "The game is over. {winner} wins.", winner=Player(winner))


def _parts(position: Position) -> dict[str, Any]:
    rules = position.rules
    return {
        "rows": [_row(position, index) for index in range(len(position.rows))],
        "bag": position.bag,
        "misses": [miss_text(position, miss) for miss in position.misses],
        "palette": [[str(tile) for tile in rules.tiles if tile.colour == colour] for colour in Colour],
        "left": {str(tile): 1 for tile in position.unseen},
        "rules": taps.switches(rules, HOUSE_RULES),
    }


def _row(position: Position, index: int) -> dict[str, Any]:
    row = position.rows[index]
    return {
        "name": row.name,
        "mine": row.name == ME,
        "in_turn": row.name == position.turn,
        "places": [
            {"slot": position.spot(Slot(index, at)), "tile": str(place), "up": place.face_up}
            for at, place in enumerate(row.places)
        ],
        "aside": _aside(position, index),
    }


def _aside(position: Position, index: int) -> str | None:
    if position.held is not None and position.held.row == index:
        return str(Place(position.held.colour, None))
    # Without a row of the user's, their drawn tile shows beside the first.
    if position.drawn is not None and index == (position.me or 0):
        return str(position.drawn)
    return None


def tapped(source: str, tap: Tap) -> Outcome:
    if tap.op == "move":
        return _with_move(source, tap.move)
    position = drafts.read_draft(source)
    if tap.op == "rule":
        return _with_rule_switched(source, position, tap.name)
    return _rewritten(source, _edited(position, tap))


def _with_move(source: str, entry: turns.Entry) -> Outcome:
    """The board comes along, so that the game is not replayed again to draw it."""
    record = Record.read(source)
    position = _davinci_position(record)
    asked = turns.next_question(position, entry)
    if isinstance(asked, dict):
        return Outcome(source, prompt=asked, board=_board_of(position))
    record = record.with_moves([str(asked)])
    return Outcome(record.source, board=_board_of(_davinci_position(record)))


def _davinci_position(record: Record) -> Position:
    if not isinstance(record.position, Position):
        raise _foreign_tap()
    return record.position


def _foreign_tap() -> NotationError:
    return NotationError(message("davinci-foreign-tap", "That tap does not belong to Da Vinci Code."))


def _with_rule_switched(source: str, position: Position, option: str) -> Outcome:
    if not source.strip():
        source = str(position)
    elif option == "no-dash-in-deal" and not lines.read_sheet(source, Mistakes()).moves:
        # The marks on tiles drawn after the deal cannot stay without their rule.
        unmarked = drafts.without_late_marks(position)
        if unmarked != position:
            source = _rewritten(source, unmarked).text
    return taps.with_rule_switched(source, position.rules, HOUSE_RULES, option)


def _rewritten(source: str, position: Position) -> Outcome:
    return taps.rewritten(source, str(replace(position, answer=None)).splitlines())


def _edited(position: Position, tap: Tap) -> Position:
    if tap.op == "join":
        return drafts.with_player(position)
    row, index = taps.pick(position.rows, tap.index), tap.index or 0
    if tap.op == "rename":
        return drafts.renamed(position, index, _checked_name(tap.name))
    if tap.op == "leave":
        return drafts.without_player(position, index)
    if tap.op == "tile" and tap.at is None:
        return drafts.with_tile(position, index, taps.pick(tap.tiles, 0), from_the_top=tap.mirrored)
    taps.pick(row.places, tap.at)
    slot = Slot(index, tap.at or 0)
    if tap.op == "tile":
        return drafts.with_tile_replaced(position, slot, taps.pick(tap.tiles, 0))
    if tap.op == "remove":
        return drafts.without_tile(position, slot)
    if tap.op == "flip":
        return drafts.turned_over(position, slot)
    raise _foreign_tap()


def _checked_name(typed: str) -> str:
    name = lines.check_name(text.plain(typed))
    if not _reads_as_an_opponent(name):
        raise NotationError(
            message(
                "davinci-name-is-a-key", "{name} is a word of the notation. Choose another name.", name=Quoted(name)
            )
        )
    return name


def _reads_as_an_opponent(name: str) -> bool:
    try:
        position = tilesense.read(f"{name}: b? w?")
    except TilesenseError:
        return False
    return isinstance(position, Position) and position.me is None

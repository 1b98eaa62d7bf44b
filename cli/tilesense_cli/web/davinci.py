"""Da Vinci Code on the page: the board, and the taps that set it up."""

from __future__ import annotations

from dataclasses import replace

from tilesense import reader
from tilesense.core import limits, lines, text
from tilesense.core.errors import Mistakes, NotationError
from tilesense.davinci.notation import positions as notation
from tilesense.davinci.notation import tiles as words
from tilesense.davinci.replay import Game
from tilesense.davinci.rules.edits import gaps_for, inserted, removed, with_place
from tilesense.davinci.rules.position import ME, Place, Position, Row, Slot
from tilesense.davinci.rules.tiles import BLACK, WHITE, colour_of, tile_name
from tilesense.davinci.solve.conflict import impossibility
from tilesense.davinci.solve.sweep import sweeps_of
from tilesense.play.record import Record
from tilesense_cli.web import taps, turns
from tilesense_cli.web.taps import Board, Outcome, Tap

HOUSE_RULES: taps.HouseRules = {
    "Dashes": {"dashes": True},
    "Choose the colour to draw": {"choose_colour": True},
    "Nobody bluffs": {"no_bluff": True},
}
_NAMES = ("ann", "bob", "cy", "di", "eve", "flo", "gus", "hal")


def _as_entered(source: str) -> Game:
    """Before the first move, a row may still be empty."""
    mistakes = Mistakes()
    sheet = lines.read_sheet(source, mistakes)
    empty = {line.key for line in sheet.header if not line.value and (line.key == ME or line.key not in notation.KEYS)}
    if not sheet.header:
        return Game(Position((Row(ME, ()), Row(_NAMES[0], ()))))
    if sheet.moves or not empty:
        game = reader.read_game(source, [("game", "davinci")])
        assert isinstance(game, Game)
        return game
    header = tuple(replace(line, value="?") if line.key in empty else line for line in sheet.header)
    position = notation.read_position(replace(sheet, header=header), mistakes)
    mistakes.settle()
    rows = tuple(Row(row.name, ()) if row.name.casefold() in empty else row for row in position.rows)
    return Game(replace(position, rows=rows))


def board(source: str) -> Board:
    game = _as_entered(source)
    position, rules = game.position, game.position.rules
    known = {position.drawn, *(place.tile for _, place in position.slots())}
    rows = [
        {
            "name": row.name,
            "mine": row.name == ME,
            "in_turn": index == game.turn and game.winner is None,
            "places": [
                {"slot": position.name(Slot(index, at)), "tile": str(place), "up": place.face_up}
                for at, place in enumerate(row.places)
            ],
            "aside": _aside(position, index),
        }
        for index, row in enumerate(position.rows)
    ]
    parts = {
        "rows": rows,
        "bag": position.bag,
        "misses": [position.miss_text(miss) for miss in position.misses],
        "palette": [[tile_name(t) for t in rules.tiles if colour_of(t) == colour] for colour in (BLACK, WHITE)],
        "left": {tile_name(tile): 1 for tile in rules.tiles if tile not in known},
        "rules": taps.switches(rules, HOUSE_RULES),
    }
    if empty := [row.name for row in position.rows if not row.places]:
        return Board(parts, waiting=f"Tap the tiles of {'your row' if empty[0] == ME else empty[0]}.")
    if not sweeps_of(position):
        return Board(parts, impossibility(position).problems)
    if game.winner is not None and position.me is not None:
        name = position.rows[game.winner].name
        return Board(parts, waiting=f"The game is over. {'You win' if name == ME else f'{name} wins'}.")
    return Board(parts | {"prompt": turns.prompt(game, {})})


def _aside(position: Position, index: int) -> str | None:
    if position.held and position.held.row == index:
        return str(Place(position.held.colour, None))
    return tile_name(position.drawn) if position.drawn is not None and index == (position.me or 0) else None


def tapped(source: str, tap: Tap) -> Outcome:
    game = _as_entered(source)
    position = game.position
    if tap.op == "rule":
        return taps.with_rule_switched(
            source if source.strip() else str(position), position.rules, HOUSE_RULES, tap.name
        )
    if tap.op == "move":
        asked = turns.prompt(game, tap.move)
        if isinstance(asked, str):
            return Outcome(Record(source, game).with_moves([asked]).source)
        return Outcome(source, prompt=asked)
    return taps.rewritten(source, str(replace(_edited(position, tap), answer=None)).splitlines())


def _edited(position: Position, tap: Tap) -> Position:
    rows = position.rows
    if tap.op == "join":
        if len(rows) >= limits.ROWS:
            raise NotationError(f"A position has at most {limits.ROWS} rows.")
        name = next(name for name in _NAMES if name not in (row.name.casefold() for row in rows))
        return replace(position, rows=(*rows, Row(name, ())))
    row, index = taps.pick(rows, tap.index), tap.index or 0
    if tap.op == "rename":
        name = lines.check_name(text.plain(tap.name))
        line = lines.read_line(f"{name}: ?")
        if line is None or line.key in (*notation.KEYS, *reader.RUMMIKUB_KEYS):
            raise NotationError(f"{text.quoted(name)} is a word of the notation. Choose another name.")
        return replace(position, rows=(*rows[:index], Row(name, row.places), *rows[index + 1 :]))
    if tap.op == "leave":
        if position.misses or position.held or len(rows) == 1:
            raise NotationError("The position still needs this row. Remove it in the text, with its misses.")
        return replace(position, rows=(*rows[:index], *rows[index + 1 :]))
    if tap.op == "tile":
        return _with_tile(position, index, tap)
    place, slot = taps.pick(row.places, tap.at), Slot(index, tap.at or 0)
    if tap.op == "remove":
        return removed(position, slot)
    if tap.op == "flip":
        number = place.number if row.name == ME else None
        return with_place(position, slot, Place(place.colour, number, number is not None and not place.face_up))
    raise NotationError("That tap does not belong to Da Vinci Code.")


def _with_tile(position: Position, index: int, tap: Tap) -> Position:
    """The user's tiles sort themselves. An opponent's go in from left to right, as the page shows the row."""
    row, place = position.rows[index], words.read_place(taps.pick(tap.tiles, 0), position.rules)
    place = replace(place, face_up=row.name != ME and place.number is not None)
    if tap.at is not None:
        taps.pick(row.places, tap.at)
        return with_place(position, Slot(index, tap.at), place)
    end = 0 if tap.mirrored and row.name != ME else len(row.places)
    at = max(gaps_for(row, place), default=end) if row.name == ME else end
    return replace(inserted(position, Slot(index, at), place), drawn=position.drawn, held=position.held)

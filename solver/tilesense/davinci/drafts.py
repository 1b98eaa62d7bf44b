"""A position that is still being entered, and the ways to change it."""

from __future__ import annotations

from dataclasses import replace

from tilesense.core import limits, lines
from tilesense.core.errors import Mistakes, NotationError
from tilesense.core.lines import Sheet
from tilesense.core.messages import message
from tilesense.davinci.notation.positions import KEYS, read_position, too_many_rows
from tilesense.davinci.notation.tiles import read_place
from tilesense.davinci.replay import read_replay
from tilesense.davinci.rules import edits
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Place, Row, Slot

_NAMES = ("ann", "bob", "cy", "di", "eve", "flo", "gus", "hal")


def read_draft(source: str) -> Position:
    """A position or a game in which, before the first move, a row may still be empty."""
    mistakes = Mistakes()
    sheet = lines.read_sheet(source, mistakes)
    if not sheet.header:
        return Position((Row(ME, ()), Row(_NAMES[0], ())))
    with mistakes.at():
        position = _read(sheet, mistakes)
    mistakes.settle()
    return position


def _read(sheet: Sheet, mistakes: Mistakes) -> Position:
    empty = {line.key for line in sheet.header if not line.value and (line.key == ME or line.key not in KEYS)}
    if sheet.moves or not empty:
        return read_replay(sheet, mistakes).position
    # The reader refuses an empty row, so a stand-in fills each until it has been read.
    header = tuple(replace(line, value="?") if line.key in empty else line for line in sheet.header)
    position = read_position(replace(sheet, header=header), mistakes)
    return edits.with_rows(
        position, (Row(row.name, ()) if row.name.casefold() in empty else row for row in position.rows)
    )


def with_player(position: Position) -> Position:
    """One more opponent, with no tiles yet."""
    if len(position.rows) >= limits.ROWS:
        raise NotationError(too_many_rows())
    taken = {name.casefold() for name in position.players}
    name = next(name for name in _NAMES if name not in taken)
    return edits.with_rows(position, (*position.rows, Row(name, ())))


def without_player(position: Position, row: int) -> Position:
    if position.misses or position.held or len(position.rows) == 1:
        raise NotationError(
            message("davinci-row-needed", "The position still needs this row. Remove it in the text, with its misses.")
        )
    return edits.with_rows(position, (*position.rows[:row], *position.rows[row + 1 :]))


def renamed(position: Position, row: int, name: str) -> Position:
    return edits.with_row(position, row, Row(name, position.rows[row].places))


def with_tile(position: Position, row: int, tile: str, *, from_the_top: bool = False) -> Position:
    """The user's tiles sort themselves. An opponent's go in as they come, lowest first unless `from_the_top`."""
    place, places = _entered(position, row, tile), position.rows[row].places
    if row == position.me:
        at = max(edits.gaps_for(position.rows[row], place, position.rules), default=len(places))
    else:
        at = 0 if from_the_top else len(places)
    return edits.inserted(position, Slot(row, at), place)


def with_tile_replaced(position: Position, slot: Slot, tile: str) -> Position:
    place = _entered(position, slot.row, tile)
    return edits.with_place(position, slot, replace(place, late=position[slot].late))


def without_tile(position: Position, slot: Slot) -> Position:
    return edits.removed(position, slot)


def turned_over(position: Position, slot: Slot) -> Position:
    """The user still knows their own tile when it is hidden, and no longer knows an opponent's."""
    place = position[slot]
    if slot.row == position.me and place.number is not None:
        return edits.with_place(position, slot, replace(place, face_up=not place.face_up))
    return edits.with_place(position, slot, replace(place, number=None, face_up=False))


def without_late_marks(position: Position) -> Position:
    """Forget which tiles came after the deal, which only `no-dash-in-deal` can say."""
    rows = (Row(row.name, tuple(replace(place, late=False) for place in row.places)) for row in position.rows)
    return edits.with_rows(position, rows)


def _entered(position: Position, row: int, tile: str) -> Place:
    place = read_place(tile, position.rules)
    return replace(place, face_up=row != position.me and place.number is not None)

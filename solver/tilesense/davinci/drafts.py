"""A position that is still being entered, and the ways to change it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from tilesense.core import limits, lines
from tilesense.core.errors import Mistakes, NotationError, TilesenseError
from tilesense.core.lines import ParsedFile
from tilesense.core.messages import message
from tilesense.davinci.notation.moves import read_move
from tilesense.davinci.notation.positions import KEYS, read_position, too_many_rows
from tilesense.davinci.notation.tiles import read_place
from tilesense.davinci.replay import read_replay
from tilesense.davinci.rules import edits
from tilesense.davinci.rules.position import Miss, Position
from tilesense.davinci.rules.rows import ME, Place, Row, Slot
from tilesense.davinci.rules.turns import outcomes
from tilesense.davinci.solve.sweep import is_possible


def read_draft(source: str) -> Position:
    """A position or a game in which, before the first move, a row may still be empty."""
    mistakes = Mistakes()
    parsed = lines.parse_file(source, mistakes)
    if not parsed.header:
        return Position((Row(ME, ()), Row("ann", ())))
    with mistakes.at():
        position = _read(parsed, mistakes)
    mistakes.settle()
    return position


def _read(parsed: ParsedFile, mistakes: Mistakes) -> Position:
    empty = {line.key for line in parsed.header if not line.value and (line.key == ME or line.key not in KEYS)}
    if parsed.moves or not empty:
        return read_replay(parsed, mistakes).position
    # The reader refuses an empty row, so a stand-in fills each until it has been read.
    header = tuple(replace(line, value="?") if line.key in empty else line for line in parsed.header)
    position = read_position(replace(parsed, header=header), mistakes)
    return edits.with_rows(
        position, (Row(row.name, ()) if row.name.casefold() in empty else row for row in position.rows)
    )


def can_occur(start: Position, moves: Iterable[str] = ()) -> bool:
    """Only whether, since finding out why not takes far longer."""
    position = start
    for line in moves:
        try:
            found = [each.position for each in outcomes(position, read_move(line, position))]
        except TilesenseError:
            return False
        position = found[0] if len(found) == 1 else next(filter(is_possible, found), found[0])
    return is_possible(position)


def with_room(start: Position) -> Position:
    """Rows grow during a game, so a later move is read against rows that have room for any place."""
    anything = tuple(Place(None, None) for _ in start.rules.tiles)
    return replace(start, rows=tuple(Row(name, anything) for name in start.players))


def with_player(position: Position, name: str) -> Position:
    """One more opponent, with no tiles yet."""
    if len(position.rows) >= limits.ROWS:
        raise NotationError(too_many_rows())
    return edits.with_rows(position, (*position.rows, Row(name, ())))


def without_player(position: Position, row: int) -> Position:
    if position.misses or position.held or len(position.rows) == 1:
        raise NotationError(
            message("davinci-row-needed", "The position still needs this row. Remove it in the text, with its misses.")
        )
    return edits.with_rows(position, (*position.rows[:row], *position.rows[row + 1 :]))


def renamed(position: Position, row: int, name: str) -> Position:
    if name != position.rows[row].name and not _can_head_a_short_row(name):
        raise lines.name_is_a_key(name)
    return edits.with_row(position, row, Row(name, position.rows[row].places))


def _can_head_a_short_row(name: str) -> bool:
    """While it is being entered, 'Drew: b5' is a row that reads as the drawn tile."""
    try:
        return all(read_draft(f"game: davinci\nme:\n{name}: {tiles}").players == (ME, name) for tiles in ("", "b5"))
    except TilesenseError:
        return False


def slot_for(position: Position, row: int, tile: str, *, from_the_top: bool = False) -> Slot:
    """The user's tiles sort themselves. An opponent's go in as they come, lowest first unless `from_the_top`."""
    place, places = _entered(position, row, tile), position.rows[row].places
    if row == position.me:
        return Slot(row, max(edits.gaps_for(position.rows[row], place, position.rules), default=len(places)))
    return Slot(row, 0 if from_the_top else len(places))


def with_tile_at(position: Position, slot: Slot, tile: str) -> Position:
    return edits.inserted(position, slot, _entered(position, slot.row, tile))


def with_tile_replaced(position: Position, slot: Slot, tile: str) -> tuple[Position, int]:
    """With the tile's index. The user's tile stays face up or hidden, and moves only if it is now out of order."""
    place = replace(_entered(position, slot.row, tile), late=position[slot].late)
    if slot.row != position.me:
        return edits.with_place(position, slot, place), slot.place
    place, rest = replace(place, face_up=position[slot].face_up), edits.removed(position, slot)
    gaps = edits.gaps_for(rest.rows[slot.row], place, position.rules)
    if slot.place in gaps or not gaps:
        return edits.with_place(position, slot, place), slot.place
    return edits.inserted(rest, Slot(slot.row, gaps[-1]), place), gaps[-1]


def with_miss(position: Position, slot: Slot, number: int, by: int | None) -> Position:
    return replace(position, misses=tuple(dict.fromkeys((*position.misses, Miss(slot, number, by)))))


def without_miss(position: Position, index: int) -> Position:
    return replace(position, misses=(*position.misses[:index], *position.misses[index + 1 :]))


def reversed_row(position: Position, row: int) -> Position:
    """For a row that was entered from its high end. The misses follow their tiles."""
    name, places = position.rows[row].name, position.rows[row].places
    last = len(places) - 1

    def followed(miss: Miss) -> Miss:
        if miss.slot.row == row:
            return replace(miss, slot=Slot(row, last - miss.slot.place))
        if miss.by == row and miss.holding is not None:
            return replace(miss, holding=tuple(sorted(last - index for index in miss.holding)))
        return miss

    position = replace(position, misses=tuple(map(followed, position.misses)))
    return edits.with_row(position, row, Row(name, places[::-1]))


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

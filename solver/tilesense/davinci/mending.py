"""Changes to how a game began, which keep its moves and its comments."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from tilesense.core import lines
from tilesense.core.errors import TilesenseError
from tilesense.core.rewriting import parsed_file, start_of, with_each_move, with_header, with_key
from tilesense.davinci import drafts
from tilesense.davinci.following import with_later_moves_following
from tilesense.davinci.notation.claims import read_player
from tilesense.davinci.notation.moves import read_move
from tilesense.davinci.notation.writing import low_end_lines
from tilesense.davinci.replay import in_full
from tilesense.davinci.rules.moves import Drew, Hit, Missed, RecordedMove, Stopped
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Place, Side, Slot, Spot


def with_start(source: str, position: Position) -> str:
    return with_header(source, str(replace(position, answer=None, history=None)).splitlines())


def is_correction(entry: RecordedMove) -> bool:
    """Every line of the record is a move."""
    return False


def line_in_full(before: Position, move: RecordedMove, after: Position) -> str:
    return str(in_full(before, move))


def handed_over(move: RecordedMove, player: str) -> str:
    """The line of the move as another player's. Where their tile went in is in doubt, since it is another row."""
    if isinstance(move, Drew):
        return str(Drew(player, Place(move.tile.colour, None)))
    line = str(replace(move, player=player))
    return line if isinstance(move, Hit) or move.at is None else lines.in_doubt(line)


def with_outcome_changed(old: RecordedMove, new: RecordedMove) -> list[str]:
    """The lines for a move in place of another. If a hit replaces the end of a turn, that turn needs a new end.

    The drawn tile went in all the same, and later moves may have touched it, so a stop in doubt keeps its place.
    """
    if isinstance(new, Hit) and isinstance(old, Missed | Stopped) and old.player == new.player:
        return [str(new), lines.in_doubt(str(Stopped(old.player, old.at)))]
    return [str(new)]


def read_unchecked(line: str, position: Position) -> RecordedMove:
    """A move that may not fit, as it is written."""
    return read_move(lines.out_of_doubt(line), drafts.with_room(position))


def with_tile_added(source: str, slot: Slot, tile: str) -> str:
    start = drafts.read_draft(start_of(source))
    origins: list[int | None] = list(range(len(start.rows[slot.row].places)))
    origins.insert(slot.place, None)
    return _with_row_edited(source, drafts.with_tile_at(start, slot, tile), slot.row, origins)


def with_tile_removed(source: str, slot: Slot) -> str:
    start = drafts.read_draft(start_of(source))
    origins = [at for at in range(len(start.rows[slot.row].places)) if at != slot.place]
    return _with_row_edited(source, drafts.without_tile(start, slot), slot.row, origins)


def with_tile_replaced(source: str, slot: Slot, tile: str) -> str:
    """The new tile is the one that was meant all along, even if it sorts to another place."""
    edited, place = drafts.with_tile_replaced(drafts.read_draft(start_of(source)), slot, tile)
    origins = [at for at in range(len(edited.rows[slot.row].places)) if at != slot.place]
    origins.insert(place, slot.place)
    return _with_row_edited(source, edited, slot.row, origins)


def _with_row_edited(source: str, start: Position, row: int, origins: Sequence[int | None]) -> str:
    later = len(parsed_file(source).moves)
    return with_later_moves_following(source, with_start(source, start), later, {start.players[row]: origins})


def with_names(source: str, names: Mapping[str, str]) -> str:
    start = drafts.read_draft(start_of(source))

    def renamed(line: str) -> RecordedMove:
        move = read_move(line, drafts.with_room(start))
        if isinstance(move, Hit | Missed):
            player, place = move.target.player, move.target.place
            move = replace(move, target=Spot(names.get(player, player), place))
        return replace(move, player=names.get(move.player, move.player))

    position = start
    for row, name in enumerate(start.players):
        position = drafts.renamed(position, row, names.get(name, name))
    ends = tuple((names.get(name, name), side) for name, side in start.low_ends)
    return with_start(with_each_move(source, renamed), replace(position, low_ends=ends))


def with_low_end(source: str, player: str, side: Side) -> str:
    ends = dict(drafts.read_draft(start_of(source)).low_ends) | {player: side}
    return with_key(source, "low-end", low_end_lines(ends))


def with_stored_low_ends(source: str, ends: Mapping[str, Side]) -> str:
    """The entry with no name is for each opponent who has none."""
    for player in drafts.read_draft(start_of(source)).players:
        side = ends.get(player, None if player == ME else ends.get(""))
        if side:
            source = with_low_end(source, player, side)
    return source


def with_row_reversed(source: str, player: str) -> str:
    """The game as it is if this row was entered from its high end, and each of its places counted from there."""
    start = drafts.read_draft(start_of(source))
    row = read_player(player, start.rows)
    length = len(start.rows[row].places)
    holds_tile = start.held is not None and start.held.row == row

    def from_the_other_end(line: str) -> RecordedMove:
        nonlocal length, holds_tile
        move = read_move(line, drafts.with_room(start))
        if isinstance(move, Hit | Missed) and move.target.player == player:
            return replace(move, target=Spot(player, length + 1 - move.target.place))
        if move.player != player or isinstance(move, Hit):
            return move
        if isinstance(move, Drew):
            holds_tile = True
            return move
        if holds_tile:
            length, holds_tile = length + 1, False
        return move if move.at is None else replace(move, at=length + 1 - move.at)

    return with_start(with_each_move(source, from_the_other_end), drafts.reversed_row(start, row))


def mirrored_rows(source: str) -> list[str]:
    """For a game that cannot occur: the opponents whose row, if it alone is reversed, lets all of it occur."""
    found = []
    for player in drafts.read_draft(start_of(source)).players:
        with suppress(TilesenseError):
            if player != ME and _can_occur(with_row_reversed(source, player)):
                found.append(player)
    return found


def _can_occur(source: str) -> bool:
    return drafts.can_occur(drafts.read_draft(start_of(source)), (line.text for line in parsed_file(source).moves))

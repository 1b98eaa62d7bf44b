"""Changes to how a game began, which keep its moves and its comments."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from tilesense import davinci, reader, rummikub
from tilesense.claims import CLAIMS
from tilesense.core import GameName, Mistakes, TilesenseError, lines, text
from tilesense.core.lines import ParsedFile
from tilesense.davinci import drafts
from tilesense.play.script import Script, with_moves_apart


def parsed_file(source: str) -> ParsedFile:
    return lines.parse_file(source, Mistakes())


def start_of(source: str) -> str:
    """The text without its moves."""
    moves = {line.number for line in parsed_file(source).moves}
    return _joined(row for number, row in _numbered(source) if number not in moves)


def with_key(source: str, key: str, new_rows: Sequence[str]) -> str:
    """The text with these rows in place of the key's lines in the starting position."""
    parsed = parsed_file(source)
    old = {line.number for line in parsed.header} - {line.number for line in parsed.without(key).header}
    return _with_rows_replaced(source, old, new_rows)


def with_start(source: str, position: davinci.Position) -> str:
    old = {line.number for line in parsed_file(source).header}
    return _with_rows_replaced(source, old, str(replace(position, answer=None, history=None)).splitlines())


def with_usual_keys(source: str, game: GameName) -> str:
    """'My tiles:' becomes the game's own key, so that a change finds the line."""
    parsed, key = parsed_file(source), CLAIMS[game].own_key
    usual = reader.with_own_key(parsed, game).header
    changed = {new.number: new for old, new in zip(parsed.header, usual, strict=True) if new != old}
    if not changed:
        return source
    return _joined(f"{key}: {changed[number].value}" if number in changed else row for number, row in _numbered(source))


def with_last_move(source: str, move: object) -> str:
    """The move is not checked."""
    rows = text.split_lines(source.rstrip())
    has_heading = any((line := lines.read_line(row)) and line.key == "moves" for row in rows)
    return _joined([*rows, *([] if has_heading else ["moves:"]), str(move)])


def _with_rows_replaced(source: str, old: set[int | None], new_rows: Sequence[str]) -> str:
    rows: list[str] = []
    spot = None
    for number, row in _numbered(source):
        line = lines.read_line(row)
        if spot is None and (number in old or (line and line.key == "moves")):
            spot = len(rows)
        if number not in old:
            rows.append(row)
        elif comment := lines.comment_in(row):
            rows.append(comment)
    if spot is None:
        spot = len(rows)
    return _joined([*rows[:spot], *new_rows, *rows[spot:]])


def _with_each_move(source: str, changed: Callable[[str], object]) -> str:
    """A line that cannot be read stays as it is."""
    source = with_moves_apart(source)
    rows = text.split_lines(source.rstrip())
    for line in parsed_file(source).moves:
        at = (line.number or 0) - 1
        with suppress(TilesenseError):
            rows[at] = f"{changed(line.text)} {lines.comment_in(rows[at])}".rstrip()
    return _joined(rows)


def _numbered(source: str) -> Iterable[tuple[int, str]]:
    return enumerate(text.split_lines(source.rstrip()), 1) if source.strip() else ()


def _joined(rows: Iterable[str]) -> str:
    return "\n".join(rows) + "\n"


# Rummikub


def rummikub_moves_renamed(source: str, names: Mapping[str, str]) -> str:
    """`names` gives the new name for each old one."""
    start = rummikub.read_draft(parsed_file(source), Mistakes()).as_entered()

    def renamed(line: str) -> object:
        entry = rummikub.read_line(line, start)
        if isinstance(entry, rummikub.Recount):
            return rummikub.Recount(tuple((names.get(name, name), count) for name, count in entry.racks))
        if isinstance(entry, rummikub.Rearrangement | rummikub.NewRound) or entry.player not in names:
            return line
        return replace(entry, player=names[entry.player])

    return _with_each_move(source, renamed)


def with_later_plays_refitted(source: str) -> str:
    """After an earlier move has changed, a play whose melds no longer exist keeps its tiles, if they still fit."""
    script = Script.read(source, "rummikub")
    while script.problems:
        position = script.record.position
        assert isinstance(position, rummikub.Position)
        try:
            entry = rummikub.read_line(script.written(script.followed), position)
            if not isinstance(entry, rummikub.Lay):
                break
            placed_again = rummikub.in_full(position, rummikub.Lay(entry.player, entry.tiles))
        except TilesenseError:
            break
        refitted = Script.read(script.spliced(script.followed, [placed_again], replacing=True), "rummikub")
        if refitted.followed <= script.followed:
            break
        script = refitted
    return script.source


# Da Vinci Code


def davinci_renamed(source: str, names: Mapping[str, str]) -> str:
    start = drafts.read_draft(start_of(source))

    def renamed(line: str) -> davinci.RecordedMove:
        move = davinci.read_move(line, _with_room(start))
        if isinstance(move, davinci.Hit | davinci.Missed):
            player, place = move.target.player, move.target.place
            move = replace(move, target=davinci.Spot(names.get(player, player), place))
        return replace(move, player=names.get(move.player, move.player))

    position = start
    for row, name in enumerate(start.players):
        position = drafts.renamed(position, row, names.get(name, name))
    ends = tuple((names.get(name, name), side) for name, side in start.low_ends)
    return with_start(_with_each_move(source, renamed), replace(position, low_ends=ends))


def with_low_end(source: str, player: str, side: davinci.Side) -> str:
    ends = dict(drafts.read_draft(start_of(source)).low_ends) | {player: side}
    return with_key(source, "low-end", davinci.low_end_lines(ends))


def with_stored_low_ends(source: str, ends: Mapping[str, davinci.Side]) -> str:
    """The entry with no name is for each opponent who has none."""
    for player in drafts.read_draft(start_of(source)).players:
        side = ends.get(player, None if player == davinci.ME else ends.get(""))
        if side:
            source = with_low_end(source, player, side)
    return source


def with_row_reversed(source: str, player: str) -> str:
    """The game as it is if this row was entered from its high end, and each of its places counted from there."""
    start = drafts.read_draft(start_of(source))
    row = davinci.read_player(player, start.rows)
    length = len(start.rows[row].places)
    holds_tile = start.held is not None and start.held.row == row

    def from_the_other_end(line: str) -> davinci.RecordedMove:
        nonlocal length, holds_tile
        move = davinci.read_move(line, _with_room(start))
        if isinstance(move, davinci.Hit | davinci.Missed) and move.target.player == player:
            return replace(move, target=davinci.Spot(player, length + 1 - move.target.place))
        if move.player != player or isinstance(move, davinci.Hit):
            return move
        if isinstance(move, davinci.Drew):
            holds_tile = True
            return move
        if holds_tile:
            length, holds_tile = length + 1, False
        return move if move.at is None else replace(move, at=length + 1 - move.at)

    return with_start(_with_each_move(source, from_the_other_end), drafts.reversed_row(start, row))


def mirrored_rows(source: str) -> list[str]:
    """For a game that cannot occur: the opponents whose row, if it alone is reversed, lets all of it occur."""
    found = []
    for player in drafts.read_draft(start_of(source)).players:
        with suppress(TilesenseError):
            if player != davinci.ME and _can_occur(with_row_reversed(source, player)):
                found.append(player)
    return found


def _can_occur(source: str) -> bool:
    return drafts.can_occur(drafts.read_draft(start_of(source)), (line.text for line in parsed_file(source).moves))


def _with_room(start: davinci.Position) -> davinci.Position:
    """Rows grow during a game, so a later move is read against rows that have room for any place."""
    anything = tuple(davinci.Place(None, None) for _ in start.rules.tiles)
    return replace(start, rows=tuple(davinci.Row(name, anything) for name in start.players))

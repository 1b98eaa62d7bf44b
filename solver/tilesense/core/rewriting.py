"""Changes to the text of a game, which keep its other lines and its comments."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from tilesense.core import lines, text
from tilesense.core.errors import Mistakes, TilesenseError
from tilesense.core.lines import ParsedFile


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


def with_header(source: str, new_rows: Sequence[str]) -> str:
    """The text with these rows in place of its starting position."""
    return _with_rows_replaced(source, {line.number for line in parsed_file(source).header}, new_rows)


def with_rows(source: str, new_rows: Mapping[int | None, str]) -> str:
    """The text with these rows in place of those with the same numbers."""
    return _joined(new_rows.get(number, row) for number, row in _numbered(source))


def spliced(source: str, new_rows: Mapping[int, Sequence[object]]) -> str:
    """The text with any number of rows in place of each of these, or none. Their comments stay."""
    rows: list[str] = []
    for number, row in _numbered(source):
        if number in new_rows:
            *first, last = [str(each) for each in new_rows[number]] or [""]
            rows += filter(None, [*first, f"{last} {lines.comment_in(row)}".strip()])
        else:
            rows.append(row)
    return _joined(rows)


def with_last_moves(source: str, moves: Iterable[object]) -> str:
    """The moves are not checked."""
    rows = text.split_lines(source.rstrip())
    has_heading = any((line := lines.read_line(row)) and line.key == "moves" for row in rows)
    return _joined([*rows, *([] if has_heading else ["moves:"]), *map(str, moves)])


def move_lines(source: str) -> list[str]:
    """Without their comments."""
    return [line.text for line in parsed_file(source).moves]


def with_move_lines(source: str, written: Sequence[str]) -> str:
    """The text with these in place of its `move_lines`."""
    source = with_moves_apart(source)
    pairs = zip(parsed_file(source).moves, written, strict=True)
    return spliced(source, {line.number or 0: [new] for line, new in pairs if new != line.text})


def with_each_move(source: str, changed: Callable[[str], object]) -> str:
    """A line that cannot be read stays as it is, and one that is in doubt stays so."""
    written = move_lines(source)
    for at, line in enumerate(written):
        with suppress(TilesenseError):
            new = str(changed(lines.out_of_doubt(line)))
            written[at] = lines.in_doubt(new) if lines.is_in_doubt(line) else new
    return with_move_lines(source, written)


def with_moves_apart(source: str) -> str:
    """A move that shares the line of `moves:` gets its own, so that it can be changed alone."""
    rows = text.split_lines(source)
    for at, row in enumerate(rows):
        line = lines.read_line(row)
        if line and line.key == "moves":
            return (
                "\n".join([*rows[:at], "moves:", f"{line.value} {lines.comment_in(row)}".rstrip(), *rows[at + 1 :]])
                if line.value
                else source
            )
    return source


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


def _numbered(source: str) -> Iterable[tuple[int, str]]:
    return enumerate(text.split_lines(source.rstrip()), 1) if source.strip() else ()


def _joined(rows: Iterable[str]) -> str:
    return "\n".join(rows) + "\n"

"""A game file, entry by entry."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tilesense.core.deadline import check_time
from tilesense.core.errors import ImpossibleError, Mistakes, blame
from tilesense.core.lines import ParsedFile
from tilesense.core.messages import Listed, Message, message, sentences
from tilesense.core.remarks import Excused
from tilesense.core.replay import Replay
from tilesense.rummikub.notation.melds import checked_meld
from tilesense.rummikub.notation.moves import read_entry, read_line, with_table_lines
from tilesense.rummikub.notation.positions import read_draft
from tilesense.rummikub.rules import turns
from tilesense.rummikub.rules.moves import Entry, Lay, Rearrangement
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.progress import CountError
from tilesense.rummikub.rules.tiles import Meld, Tiles, in_order, stock
from tilesense.rummikub.solve.ambiguity import is_a_guess
from tilesense.rummikub.solve.apply_move import lay_in_full, laying_of
from tilesense.rummikub.solve.repair import arranged


class _Written(NamedTuple):
    entry: Entry
    line: int | None


def after(position: Position, entry: Entry, *, melds_as_typed: bool = True) -> Position:
    """Refuses an entry that cannot happen."""
    if isinstance(entry, Lay):
        laying = laying_of(turns.turn_of(position, entry), entry, melds_as_typed=melds_as_typed)
        return turns.after_lay(position, entry, laying.table, laying.placed)
    if isinstance(entry, Rearrangement):
        entry = Rearrangement(tuple(checked_meld(meld, position.rules) for meld in entry.table))
    return turns.after(position, entry)


def in_full(position: Position, entry: Entry | str) -> Entry:
    """An entry, or its line, as it is saved: with all that the solver had to work out. It must be able to happen."""
    if isinstance(entry, str):
        entry = read_line(entry, position)
    if not isinstance(entry, Lay):
        return entry
    placed = laying_of(turns.turn_of(position, entry), entry).placed
    guessed = entry.guessed or (placed is not None and is_a_guess([placed]))
    return replace(lay_in_full(position, entry), guessed=guessed)


def rearrangement(position: Position, melds: Sequence[Meld]) -> Rearrangement:
    """The whole table, when only the melds that lie otherwise are given."""
    given = [checked_meld(meld, position.rules) for meld in melds]
    if extra := stock(*given) - position.on_table:
        raise ImpossibleError(
            message(
                "not-on-table",
                "The table has no {tiles}. Enter the move that played it.",
                tiles=Tiles(extra.elements()),
            )
        )
    rest, kept = position.on_table - stock(*given), []
    for meld in position.table:
        if stock(meld) <= rest:
            rest -= stock(meld)
            kept.append(meld)
    return Rearrangement((*arranged(replace(position, table=tuple(kept), loose=in_order(rest))).table, *given))


def read_replay(parsed: ParsedFile, mistakes: Mistakes) -> Replay[Position, Entry]:
    start = read_draft(parsed, mistakes).checked(mistakes)
    written = []
    for line in with_table_lines(parsed.moves):
        with mistakes.at(line.number):
            written.append(_Written(read_entry(line, start), line.number))
    mistakes.settle()
    return _Replayer(start, written).replay()


class _Replayer:
    """Files of format 1 must still open. There the solver placed every tile, and nobody's tiles were counted."""

    def __init__(self, start: Position, written: Sequence[_Written]) -> None:
        self._start, self._written = start, written
        self._reached = 0
        """How many of the written entries the last run took up."""

    def replay(self) -> Replay[Position, Entry]:
        """Where a move fails, it may need the table that the solver chose, so those up to it are laid that way."""
        placed_by_solver = 0
        failures: dict[int, ImpossibleError] = {}
        while True:
            try:
                return self._run(placed_by_solver, failures)
            except ImpossibleError as error:
                if self._start.progress.counts_stated:
                    raise
                if failures and self._reached <= placed_by_solver:
                    raise failures[placed_by_solver] from None
                placed_by_solver = self._reached
                failures[placed_by_solver] = error

    def _run(self, placed_by_solver: int, failures: Mapping[int, ImpossibleError]) -> Replay[Position, Entry]:
        """`failures` has what went wrong with the melds as typed, by how many entries had been reached."""
        positions, entries, lines = [self._start], [], []
        self._reached = 0
        while self._reached < len(self._written):
            check_time()
            lines.append(self._written[self._reached].line)
            entries.append(self._next_entry(positions[-1]))
            line = self._written[self._reached - 1].line
            with blame(line):
                position = _after_saved(positions[-1], entries[-1], line, self._reached > placed_by_solver)
            if failure := failures.get(self._reached):
                position = _excused(position, line, failure, _laid_otherwise(position))
            positions.append(position)
        return Replay(tuple(positions), tuple(entries), tuple(lines))

    def _next_entry(self, position: Position) -> Entry:
        """A correction runs on over several lines until it has listed the whole table."""
        entry = self._written[self._reached].entry
        self._reached += 1
        for following, _ in self._written[self._reached :] if isinstance(entry, Rearrangement) else ():
            longer = _continued(entry, following, position)
            if longer is None:
                break
            entry = longer
            self._reached += 1
        return entry


def _continued(entry: Entry, following: Entry, position: Position) -> Rearrangement | None:
    if not isinstance(entry, Rearrangement) or not isinstance(following, Rearrangement):
        return None
    is_whole = sum(map(len, entry.table)) >= position.on_table.total()
    return None if is_whole else Rearrangement(entry.table + following.table)


def _after_saved(position: Position, entry: Entry, line: int | None, melds_as_typed: bool) -> Position:
    """Format 1 kept no counts. Where those that it implies do not add up, they are unknown from there on."""
    try:
        return after(position, entry, melds_as_typed=melds_as_typed)
    except CountError as error:
        if position.progress.counts_stated:
            raise
        uncounted = replace(position, progress=position.progress.without_counts())
        taken = message("taken-uncounted", "It was taken as it stands, so the counts are unknown from there on.")
        return _excused(after(uncounted, entry, melds_as_typed=melds_as_typed), line, error, taken)


def _laid_otherwise(position: Position) -> Message:
    return message(
        "taken-laid-otherwise",
        "It was taken to mean that the tiles do not lie as typed, and that the table was then {table}.",
        table=Listed(position.table),
    )


def _excused(position: Position, line: int | None, error: ImpossibleError, how_taken: Message) -> Position:
    why = error.problems[0].message
    assert line is not None and isinstance(why, Message)
    note = sentences(message("line-does-not-add-up", "Line {line} does not add up.", line=line), why, how_taken)
    return replace(position, remarks=(*position.remarks, Excused(line, note)))

"""Changes to a game's text, which keep its moves and its comments."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from tilesense.core import lines
from tilesense.core.errors import ImpossibleError, Mistakes
from tilesense.core.rewriting import parsed_file, with_each_move, with_key
from tilesense.rummikub.following import entry_line
from tilesense.rummikub.notation.moves import read_line
from tilesense.rummikub.notation.positions import read_draft
from tilesense.rummikub.replay import after, in_full
from tilesense.rummikub.rules.changes import lay_making
from tilesense.rummikub.rules.moves import ME, Draw, Entry, Lay, NewRound, Rearrangement, Recount, Turn
from tilesense.rummikub.rules.position import Position


def with_moves_renamed(source: str, names: Mapping[str, str]) -> str:
    """`names` gives the new name for each old one."""
    start = read_draft(parsed_file(source), Mistakes()).as_entered()

    def renamed(line: str) -> object:
        entry = read_line(line, start)
        if isinstance(entry, Recount):
            return Recount(tuple((names.get(name, name), count) for name, count in entry.racks))
        if isinstance(entry, Rearrangement | NewRound) or entry.player not in names:
            return line
        return entry_line(replace(entry, player=names[entry.player]), start.rules)

    return with_each_move(source, renamed)


def is_correction(entry: Entry) -> bool:
    return isinstance(entry, Rearrangement)


def line_in_full(before: Position, entry: Entry, result: Position) -> str:
    if isinstance(entry, Rearrangement):
        return entry_line(Rearrangement(result.table), result.rules)
    if not isinstance(entry, Lay):
        return str(entry)
    # An old file's move may have been excused, or laid otherwise than it is typed.
    with suppress(ImpossibleError):
        full = in_full(before, entry)
        if Counter(after(before, full).table) == Counter(result.table):
            return str(full)
    return str(lay_making(before, result.table, entry.player))


def handed_over(line: str, player: str, position: Position) -> str:
    """The line of a turn as another player's. The tiles of a draw are known only to the player who drew."""
    move = read_line(lines.out_of_doubt(line), position)
    assert isinstance(move, Turn)
    handed = entry_line(
        Draw(player, move.count) if isinstance(move, Draw) else replace(move, player=player), position.rules
    )
    return lines.in_doubt(handed) if lines.is_in_doubt(line) else handed


def with_assumptions_stated(source: str, positions: Sequence[Position]) -> str:
    """What the reader took from an empty table stays true when a forgotten meld is put there."""
    start = positions[0]
    if start.on_table:
        return source
    if start.opened_assumed:
        source = with_key(source, "opened", ["opened: no"])
    counts = tuple((name, count) for name, count in start.racks.items() if name != ME)
    if not counts or any(each.progress.counts_failed for each in positions):
        return source
    return with_key(source, "racks", [str(Recount(counts))])

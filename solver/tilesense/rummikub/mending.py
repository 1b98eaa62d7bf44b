"""Changes to a game's text, which keep its moves and its comments."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from tilesense.core.errors import Mistakes
from tilesense.core.rewriting import parsed_file, with_each_move
from tilesense.rummikub.notation.moves import read_line
from tilesense.rummikub.notation.positions import read_draft
from tilesense.rummikub.replay import in_full
from tilesense.rummikub.rules.moves import Entry, Lay, NewRound, Rearrangement, Recount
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
        return replace(entry, player=names[entry.player])

    return with_each_move(source, renamed)


def is_correction(entry: Entry) -> bool:
    return isinstance(entry, Rearrangement)


def refitted(position: Position, line: str) -> Entry | None:
    """A play whose melds no longer exist keeps its tiles."""
    entry = read_line(line, position)
    return in_full(position, Lay(entry.player, entry.tiles)) if isinstance(entry, Lay) else None

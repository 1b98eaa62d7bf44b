"""After a mend, each later move does to the new table what it did to the old one.

The moves are rewritten even where that makes no legal meld. So the text always says which tiles each move touched, and
a move that waits for the user can be mended in the same way.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tilesense.core import lines, rewriting
from tilesense.core.errors import Mistakes, TilesenseError
from tilesense.rummikub.notation.moves import read_line
from tilesense.rummikub.notation.positions import read_draft
from tilesense.rummikub.rules.changes import lay_making, table_with
from tilesense.rummikub.rules.edits import as_laid, settled
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.moves import Entry, Lay, NewRound, Rearrangement
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, in_order, stock

_MOST_TABLES_TRIED = 256


class _At(NamedTuple):
    """One tile of a table: the index of its meld, and its index there."""

    meld: int
    place: int


class _Piece(NamedTuple):
    """A tile, and the melds in which the move may leave it. They are numbered as on the table after the old move."""

    tile: Tile
    homes: Sequence[int]


def with_later_moves_following(before: str, after: str, later: int) -> str:
    """The text `after` a mend, whose last moves, as many as `later`, are still written as they were `before` it."""
    old, new = _position_before(before, later), _position_before(after, later)
    written = rewriting.move_lines(after)
    for index in range(len(written) - later, len(written)):
        entry = _read(written[index], new)
        old_table = _table_after(old, entry)
        if old_table is None:
            continue
        table = old_table
        if isinstance(entry, Lay | Rearrangement) and Counter(_piles(old)) != Counter(_piles(new)):
            table, is_sure = _followed(_piles(old), old_table, _piles(new), new.rules)
            if not _lies_as_written(new, entry, table):
                is_in_doubt = lines.is_in_doubt(written[index])
                written[index] = entry_line(_making(entry, new, table), new.rules)
                is_sure = is_sure and not is_in_doubt
            if not is_sure:
                written[index] = lines.in_doubt(written[index])
        old, new = _with_table(old, old_table), _with_table(new, table)
    return rewriting.with_move_lines(after, written)


def table_after_line(position: Position, line: str) -> list[Meld] | None:
    """The table after this line, legal or not. None if the line leaves it alone, or does not say how it lies."""
    return _table_after(position, _read(line, position))


def entry_line(entry: Entry, rules: Rules) -> str:
    """One line, even for melds that are not legal. Commas would let two stray tiles be read as one meld."""
    if isinstance(entry, Rearrangement):
        return "table: " + "; ".join(map(str, entry.table))
    if not isinstance(entry, Lay) or all(readings(meld, rules) for meld in entry.melds):
        return str(entry)
    return f"{entry.player} plays {in_order(stock(entry.tiles))} making {'; '.join(map(str, entry.melds))}"


def _position_before(source: str, later: int) -> Position:
    """Only its table is followed."""
    # The counts do not matter here, and may be what was wrong.
    position = replace(read_draft(rewriting.parsed_file(source), Mistakes()), racks={}).as_entered()
    position = replace(position, table=tuple(as_laid(meld, position.rules) for meld in position.table))
    written = rewriting.move_lines(source)
    listed: tuple[Meld, ...] = ()
    for line in written[: len(written) - later]:
        entry = _read(line, position)
        # A correction runs on over several lines until it has listed the whole table.
        listed = (*listed, *entry.table) if isinstance(entry, Rearrangement) else ()
        if (table := _table_after(position, Rearrangement(listed) if listed else entry)) is not None:
            position, listed = _with_table(position, table), ()
    return position


def _read(line: str, position: Position) -> Entry | None:
    try:
        return read_line(lines.out_of_doubt(line), position)
    except TilesenseError:
        return None


def _table_after(position: Position, entry: Entry | None) -> list[Meld] | None:
    if isinstance(entry, Lay):
        return table_with(position, [as_laid(meld, position.rules) for meld in entry.melds], stock(entry.tiles))
    if isinstance(entry, Rearrangement) and stock(*entry.table) == position.on_table:
        return [as_laid(meld, position.rules) for meld in entry.table]
    return [] if isinstance(entry, NewRound) else None


def _lies_as_written(position: Position, entry: Entry, table: Sequence[Meld]) -> bool:
    written = _table_after(position, entry)
    return written is not None and Counter(written) == Counter(table)


def _with_table(position: Position, table: Sequence[Meld]) -> Position:
    return replace(position, table=tuple(table), loose=())


def _piles(position: Position) -> list[Meld]:
    return [*position.table, Meld(position.loose)] if position.loose else list(position.table)


def _making(entry: Lay | Rearrangement, position: Position, table: Sequence[Meld]) -> Entry:
    if isinstance(entry, Rearrangement):
        return Rearrangement(tuple(table))
    return replace(lay_making(position, table, entry.player), opening=entry.opening, guessed=entry.guessed)


def _followed(old: Sequence[Meld], made: Sequence[Meld], new: Sequence[Meld], rules: Rules) -> tuple[list[Meld], bool]:
    """What `new` becomes by the move that turned `old` into `made`, and whether that is the only way."""
    pieces = list(_pieces(old, made, new))
    ways = list(itertools.islice(itertools.product(*(piece.homes for piece in pieces)), _MOST_TABLES_TRIED + 1))
    tables = [_laid_out(pieces, homes, made, rules) for homes in ways]
    legal = [table for table in tables if all(readings(meld, rules) for meld in table)]
    is_sure = len({tuple(sorted(table)) for table in legal}) <= 1 and len(ways) <= _MOST_TABLES_TRIED
    # The record does not say which of two like melds a move changed.
    has_twin_changed = any(meld in new for meld in (Counter(old) - Counter(made)) & (Counter(old) - Counter(new)))
    table = (legal or tables)[0]
    in_runs = Counter(joker for meld in table for joker in meld.jokers if legal and meld.is_run)
    has_joker_moved = not in_runs <= Counter(piece.tile for piece in pieces)
    return table, is_sure and not has_twin_changed and not has_joker_moved


def _pieces(old: Sequence[Meld], made: Sequence[Meld], new: Sequence[Meld]) -> Iterator[_Piece]:
    """A tile that the mend left alone goes where it went. One that the mend put in a meld stays with its neighbours."""
    heir, went_to = _paired(old, made), _same_tiles(old, made)
    was_meld, was = _paired(new, old), _same_tiles(new, old, with_replacements=True)
    left_behind: dict[int, list[int]] = {}
    for index, meld in enumerate(new):
        origins = [was.get(_At(index, place)) for place in range(len(meld))]
        unmended = [at for at in origins if at and at.meld == was_meld.get(index)]
        # A meld that the mend split off or added has no place on the old table, and is numbered after it.
        neighbours = list(dict.fromkeys(went_to[at].meld for at in unmended)) or [len(made) + index]
        for tile, at in zip(meld, origins, strict=True):
            if at is None:
                yield _Piece(tile, neighbours)
            elif at in unmended:
                # The move may have given a joker another meaning.
                is_as_it_was = tile is old[at.meld][at.place]
                home, place = went_to[at]
                yield _Piece(made[home][place] if is_as_it_was else tile, [home])
            elif went_to[at].meld == heir.get(at.meld):
                left_behind.setdefault(went_to[at].meld, []).extend(neighbours)
                yield _Piece(tile, neighbours)
            else:
                yield _Piece(tile, list(dict.fromkeys([went_to[at].meld, *neighbours])))
    from_the_table = set(went_to.values())
    for at, tile in _tiles_of(made):
        if at not in from_the_table:
            yield _Piece(tile, list(dict.fromkeys([at.meld, *left_behind.get(at.meld, ())])))


def _laid_out(pieces: Sequence[_Piece], homes: Sequence[int], made: Sequence[Meld], rules: Rules) -> list[Meld]:
    piles: dict[int, list[Tile]] = {}
    for piece, home in zip(pieces, homes, strict=True):
        piles.setdefault(home, []).append(piece.tile)
    return [_meld_of(piles[home], made[home] if home < len(made) else Meld(), rules) for home in sorted(piles)]


def _meld_of(tiles: Sequence[Tile], made: Meld, rules: Rules) -> Meld:
    """Jokers keep their meanings as far as those fit."""
    if stock(tiles) == stock(made) and not readings(tuple(tiles), rules):
        return made
    return settled(sorted(tiles, key=lambda tile: tile.face), rules)


def _tiles_of(table: Sequence[Meld]) -> list[tuple[_At, Tile]]:
    return [(_At(index, place), tile) for index, meld in enumerate(table) for place, tile in enumerate(meld)]


def _paired(first: Sequence[Meld], second: Sequence[Meld]) -> dict[int, int]:
    """For each meld of the first table, the one of the second that is most like it. None is taken twice."""
    stocks = [stock(meld) for meld in second]
    likeness = []
    for one, meld in enumerate(first):
        tiles = stock(meld)
        for other, others in enumerate(stocks):
            if not tiles.keys().isdisjoint(others):
                shared = (tiles & others).total()
                unshared = len(meld) + len(second[other]) - 2 * shared
                likeness.append((meld != second[other], -shared, unshared, one, other))
    pairs: dict[int, int] = {}
    for *_, one, other in sorted(likeness):
        if one not in pairs and other not in pairs.values():
            pairs[one] = other
    return pairs


def _same_tiles(first: Sequence[Meld], second: Sequence[Meld], *, with_replacements: bool = False) -> dict[_At, _At]:
    """Where each tile of the first table is on the second. Of two copies, it is the one that did not have to move.

    With `with_replacements`, the only tile that a meld has gained stands for the only one that it has lost.
    """
    pairs, unmatched, free = _paired(first, second), dict(_tiles_of(first)), dict(_tiles_of(second))
    found: dict[_At, _At] = {}

    def match(at: _At, candidates: Sequence[_At]) -> None:
        if candidates:
            found[at] = candidates[0]
            del unmatched[at], free[candidates[0]]

    for at, tile in list(unmatched.items()):
        match(at, [each for each, other in free.items() if each.meld == pairs.get(at.meld) and other.bare is tile.bare])
    for at, tile in list(unmatched.items()):
        match(at, [each for each, other in free.items() if other.bare is tile.bare])
    for one, other in pairs.items() if with_replacements else ():
        gained, lost = [at for at in unmatched if at.meld == one], [at for at in free if at.meld == other]
        # A run that lost its top and gained a bottom has had no tile replaced.
        if len(gained) == len(lost) == 1 and unmatched[gained[0]].number == free[lost[0]].number:
            match(gained[0], lost)
    return found

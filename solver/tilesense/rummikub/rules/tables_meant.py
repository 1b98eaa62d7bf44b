"""The tables that a written answer can fairly mean.

People part melds by spaces alone, name a tile without the meld that takes it, and leave out both the melds that stay
and what remains of those that they take from. Nor do they say which copy of a tile comes from the rack.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilesense.core.deadline import check_time
from tilesense.rummikub.rules.edits import joined
from tilesense.rummikub.rules.locks import locked_melds
from tilesense.rummikub.rules.melds import as_written, readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile, bare, in_order, stock


class _Parting(NamedTuple):
    """Written tiles as legal melds, and the single tiles between them, which go onto melds of the table."""

    melds: tuple[Meld, ...] = ()
    added: tuple[Tile, ...] = ()


class _Taking(NamedTuple):
    """Tiles that are taken from one table meld, and the legal melds that this leaves."""

    taken: Counter[Tile]
    left: tuple[Meld, ...]


def tables_meant(position: Position, answer: Sequence[Meld]) -> Iterator[list[Meld]]:
    """Each has legal melds, and the right tiles. Whether it keeps to the opening and the locks is not asked."""
    rules = position.rules
    if not stock(*answer) <= position.on_table + Counter(position.rack):
        return
    # Only the opening and the locks care where one meld ends and the next begins.
    cuts_matter = not position.opened or bool(locked_melds(position))
    needed = stock(*answer) - _at_hand(position)
    for listed, added in _partings(answer, rules):
        check_time()
        if stock(added) <= stock(position.rack, position.loose):
            for unlisted in _left_on_table(position.table, needed, stock(*listed), rules):
                for grown in _with_tiles_added(unlisted, added, rules):
                    yield [*listed, *grown]
        if not added and not cuts_matter:
            return


def table_as_written(position: Position, answer: Sequence[Meld]) -> list[Meld]:
    """For telling what is wrong: the answer word for word, with the table's melds of which it uses no tile."""
    table: list[Meld] = []
    for tiles in answer:
        fits_the_set = stock(tiles) <= position.rules.all_tiles
        parting = next(_partings([tiles], position.rules)) if fits_the_set else None
        table += parting.melds if parting and not parting.added else [tiles]
    unlisted = position.on_table - stock(*table)
    for meld in position.table:
        if stock(meld) <= unlisted:
            unlisted -= stock(meld)
            table.append(meld)
    return table


def with_meanings(meld: Meld, rules: Rules) -> Meld:
    """Where jokers are locked, each means what its place tells."""
    options = as_written(meld, rules) if rules.locked_jokers else []
    return options[0] if len(options) == 1 and options[0].is_run else meld


def _at_hand(position: Position) -> Counter[Tile]:
    """The tiles that can go into a meld without breaking one."""
    rack = Counter(position.rack)
    return stock(position.loose) + (rack if position.may_use_table else position.rules.fit_to_open(rack))


def _partings(answer: Sequence[Meld], rules: Rules) -> Iterator[_Parting]:
    """Those that leave the fewest single tiles, with the longest melds first."""
    parts = [_best_parts(tiles, rules) for tiles in answer]

    def onwards(index: int, start: int, so_far: _Parting) -> Iterator[_Parting]:
        if index == len(answer):
            yield so_far
        elif start == len(answer[index]):
            yield from onwards(index + 1, 0, so_far)
        else:
            for part in parts[index][start]:
                if len(part) > 1:
                    longer = so_far._replace(melds=(*so_far.melds, with_meanings(part, rules)))
                else:
                    longer = so_far._replace(added=(*so_far.added, *part))
                yield from onwards(index, start + len(part), longer)

    return onwards(0, 0, _Parting())


def _best_parts(tiles: Meld, rules: Rules) -> dict[int, list[Meld]]:
    """For each place, what can begin there so that the fewest tiles stay single: melds, or the one tile."""
    if _lies_as_one_meld(tiles, rules):
        return {0: [tiles]}
    best: dict[int, list[Meld]] = {}
    singles_from = {len(tiles): 0}
    for start in reversed(range(len(tiles))):
        ends = range(min(len(tiles), start + rules.max_meld), start, -1)
        singles = {Meld(tiles[start:end]): singles_from[end] for end in ends if readings(tiles[start:end], rules)}
        singles[Meld(tiles[start : start + 1])] = 1 + singles_from[start + 1]
        singles_from[start] = min(singles.values())
        best[start] = [part for part, count in singles.items() if count == singles_from[start]]
    return best


def _lies_as_one_meld(tiles: Meld, rules: Rules) -> bool:
    if not tiles.has_joker:
        return bool(readings(tiles, rules))
    return any(bare(meld) in (bare(tiles), bare(tiles[::-1])) for meld in readings(tiles, rules))


def _left_on_table(
    melds: Sequence[Meld], needed: Counter[Tile], listed: Counter[Tile], rules: Rules
) -> Iterator[list[Meld]]:
    """What these melds can leave once they have given up the needed tiles, and none but listed ones.

    No meld is touched without need, since to take a tile from the rack instead always plays more.
    """
    if not needed:
        yield list(melds)
        return
    check_time()
    if not needed <= stock(*melds):
        return
    tile = min(needed)
    for at, meld in enumerate(melds):
        if tile not in bare(meld) or meld in melds[:at]:
            continue
        others = [*melds[:at], *melds[at + 1 :]]
        for taken, left in _takings(meld, listed, rules):
            if taken[tile]:
                for rest in _left_on_table(others, needed - taken, listed - taken, rules):
                    yield [*rest, *left]


def _takings(meld: Meld, listed: Counter[Tile], rules: Rules) -> Iterator[_Taking]:
    """Fewest tiles first."""
    offered = [at for at, tile in enumerate(meld) if listed[tile.bare]]
    for count in range(1, len(offered) + 1):
        check_time()
        for places in itertools.combinations(offered, count):
            left = _remains(meld, places, rules)
            taken = stock([meld[at] for at in places])
            if left is not None and taken <= listed:
                yield _Taking(taken, left)


def _remains(meld: Meld, taken: Sequence[int], rules: Rules) -> tuple[Meld, ...] | None:
    """A run falls apart at each gap, unless its joker fills that. None if what remains is not legal."""
    by_gap = itertools.groupby(range(len(meld)), lambda at: at in taken)
    stretches = tuple(Meld(meld[at] for at in places) for is_gap, places in by_gap if not is_gap)
    if all(readings(stretch, rules) for stretch in stretches):
        return stretches
    closed_up = readings(in_order(stock(*stretches)), rules)
    return closed_up[:1] or None


def _with_tiles_added(melds: Sequence[Meld], tiles: Sequence[Tile], rules: Rules) -> Iterator[list[Meld]]:
    """Each tile extends one of the melds, which all end legal."""
    if not tiles:
        if all(readings(meld, rules) for meld in melds):
            yield list(melds)
        return
    check_time()
    tile, *others = sorted(tiles)
    for at, meld in enumerate(melds):
        longer = joined(meld, [tile], rules)
        if _others_can_mend(longer, others, rules):
            yield from _with_tiles_added([*melds[:at], longer, *melds[at + 1 :]], others, rules)


def _others_can_mend(meld: Meld, others: Sequence[Tile], rules: Rules) -> bool:
    """Whether it is legal, or has only gaps that the other tiles may yet fill."""
    for count in range(len(others) + 1):
        for whole in readings((*bare(meld), *[JOKER] * count), rules):
            missing = Counter(joker.face for joker in whole.jokers) - stock(others)
            if missing.total() <= len(meld.jokers) + others.count(JOKER):
                return True
    return False

"""A table after a play, told by only the melds that are new or changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from tilesense.core.deadline import check_time
from tilesense.rummikub.rules.legality import covers
from tilesense.rummikub.rules.moves import Lay
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, Tiles, in_order, stock


def table_with(position: Position, melds: Sequence[Meld], played: Counter[Tile]) -> list[Meld] | None:
    """These melds in place of the table's whose tiles they use, or None if they use up no set of whole melds."""
    from_melds = stock(*melds) - played - stock(position.loose)
    if from_melds + played + stock(position.loose) != stock(*melds):
        return None
    replaced = next(covers([meld for meld in position.table if stock(meld) <= from_melds], from_melds), None)
    if replaced is None:
        return None
    table, new = [], list(melds)
    for meld in position.table:
        if meld not in replaced:
            table.append(meld)
            continue
        replaced.remove(meld)
        if new:
            table.append(new.pop(0))
    return table + new


def lay_making(position: Position, table: Sequence[Meld], player: str) -> Lay:
    """The move that leads to exactly this table."""
    played = stock(*table) - position.on_table
    changed = list(table)
    for meld in position.table:
        if meld in changed:
            changed.remove(meld)
    # Where other melds have the same tiles as those that changed, only the whole table tells them apart.
    if Counter(table_with(position, changed, played)) != Counter(table):
        changed = list(table)
    if stock(*changed) == played:
        return Lay(player, Tiles(tile for meld in changed for tile in meld), tuple(changed))
    return Lay(player, in_order(played), tuple(changed))


def whole_tables(position: Position, listed: Sequence[Meld]) -> Iterator[list[Meld]]:
    """The tables that an answer can mean when it leaves out the melds that stay as they are."""
    tiles, rack = stock(*listed), Counter(position.rack)
    if position.on_table <= tiles:
        yield list(listed)
        return
    for used in _used_up(
        [meld for meld in position.table if stock(meld) <= tiles], tiles - stock(position.loose), rack
    ):
        yield [*listed, *(Counter(position.table) - Counter(used)).elements()]


def _used_up(melds: Sequence[Meld], tiles: Counter[Tile], rack: Counter[Tile]) -> Iterator[list[Meld]]:
    """The sets of melds whose tiles are all among these, and that leave only tiles of the rack."""
    check_time()
    if not tiles <= rack + stock(*melds):
        return
    if not melds:
        yield []
        return
    first, *others = melds
    if stock(first) <= tiles:
        for rest in _used_up(others, tiles - stock(first), rack):
            yield [first, *rest]
    yield from _used_up([meld for meld in others if meld != first], tiles, rack)


def with_untouched_melds(position: Position, listed: Sequence[Meld]) -> list[Meld]:
    """For an answer that fits no table: it is still taken to keep the melds of which it uses no tile."""
    unlisted, table = position.on_table - stock(*listed), list(listed)
    for meld in position.table:
        if stock(meld) <= unlisted:
            unlisted -= stock(meld)
            table.append(meld)
    return table

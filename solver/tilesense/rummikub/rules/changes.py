"""A table after a play, told by only the melds that are new or changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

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


def changed_melds(position: Position, table: Sequence[Meld]) -> list[Meld]:
    """Those of the table that are new or changed. A second copy of a meld that was there is new."""
    changed = list(table)
    for meld in position.table:
        if meld in changed:
            changed.remove(meld)
    return changed


def lay_making(position: Position, table: Sequence[Meld], player: str) -> Lay:
    """The move that leads to exactly this table."""
    played = stock(*table) - position.on_table
    changed = changed_melds(position, table)
    # Where other melds have the same tiles as those that changed, only the whole table tells them apart.
    if Counter(table_with(position, changed, played)) != Counter(table):
        changed = list(table)
    if stock(*changed) == played:
        return Lay(player, Tiles(tile for meld in changed for tile in meld), tuple(changed))
    return Lay(player, in_order(played), tuple(changed))

"""A plain play, found without the solver, for when time ran out before it had any."""

from __future__ import annotations

from collections import Counter

from tilesense.rummikub.model.shapes import short_shapes
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, value_of
from tilesense.rummikub.solve.search import Proposal, SearchOptions


def plain_play(position: Position, options: SearchOptions) -> Proposal | None:
    """Lay down the rack's own melds, then extend the table's. Rack jokers stay."""
    rules, table = position.rules, list(position.table)
    offered = Counter(tile for tile in position.rack if not tile.is_joker) - options.hold
    left = offered.copy()
    laid = _take_melds(left, rules)
    if position.opened:
        _extend(table, left, rules)
    elif not laid or value_of(laid) < rules.opening:
        return None
    played = offered - left
    if not played or not options.must <= played:
        return None
    return Proposal(table + laid, () if position.opened else laid, optimal=False)


def _take_melds(rack: Counter[Tile], rules: Rules) -> list[Meld]:
    melds = []
    for shape in sorted(short_shapes(rules), key=lambda shape: -shape.value):
        while rack[shape[0]] and Counter(shape) <= rack:
            rack.subtract(shape)
            melds.append(shape)
    return melds


def _extend(table: list[Meld], rack: Counter[Tile], rules: Rules) -> None:
    """Upwards and then downwards, so that a run can grow by several tiles at each end."""
    upwards = sorted(rack.elements())
    for tile in [*upwards, *reversed(upwards)]:
        for at, meld in enumerate(table):
            if rack[tile] and (longer := readings((*meld, tile), rules)):
                table[at] = longer[0]
                rack[tile] -= 1
                break

"""A plain play, found without the solver, for when time ran out before it had any."""

from __future__ import annotations

from collections import Counter

from tilesense.rummikub.rules.melds import readings, value
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld
from tilesense.rummikub.solve.search import Found, Wish
from tilesense.rummikub.solve.shapes import short_shapes


def plain_play(position: Position, wish: Wish) -> Found | None:
    """Lay down the rack's own melds, then extend the table's. Rack jokers stay."""
    rules, table = position.rules, list(position.table)
    offered = Counter(tile for tile in position.rack if tile != JOKER) - wish.hold
    left, laid = offered.copy(), list[Meld]()
    for shape in sorted(short_shapes(rules), key=lambda shape: -value([shape])):
        while left[shape[0]] and Counter(shape) <= left:
            left.subtract(shape)
            laid.append(shape)
    if not position.opened and (not laid or value(laid) < rules.opening):
        return None
    for tile in [*sorted(left.elements()), *sorted(left.elements(), reverse=True)] if position.opened else ():
        at = next((at for at, meld in enumerate(table) if left[tile] and readings((*meld, tile), rules)), None)
        if at is not None:
            table[at] = readings((*table[at], tile), rules)[0]
            left[tile] -= 1
    played = offered - left
    return (
        Found(table + laid, () if position.opened else laid, optimal=False) if played and wish.must <= played else None
    )

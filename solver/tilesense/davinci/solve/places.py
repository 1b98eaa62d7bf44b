"""Every place that holds a tile: those in the rows, and the drawn tiles that are held aside."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Place, Row, Slot
from tilesense.davinci.rules.tiles import Tile

Layout = Mapping[Slot, Tile]
"""The tile in each place."""


class Pair(NamedTuple):
    """This tile, in this place."""

    slot: Slot
    tile: Tile


def all_rows(position: Position) -> list[Row]:
    """The players' rows, then the user's drawn tile and an opponent's as two rows of at most one place."""
    drawn = held = Row("", ())
    if position.drawn is not None:
        drawn = Row("", (Place(position.drawn.colour, position.drawn.number, late=True),))
    if position.held is not None:
        held = Row("", (Place(position.held.colour, None, late=True, since=position.held.since),))
    return [*position.rows, drawn, held]


def all_places(position: Position) -> dict[Slot, Place]:
    return {
        Slot(index, at): place for index, row in enumerate(all_rows(position)) for at, place in enumerate(row.places)
    }


def is_aside(position: Position, slot: Slot) -> bool:
    return slot.row >= len(position.rows)


def drawn_slot(position: Position) -> Slot:
    """Where `all_rows` has the user's drawn tile."""
    return Slot(len(position.rows), 0)


def held_slot(position: Position) -> Slot:
    """Where `all_rows` has an opponent's drawn tile."""
    return Slot(len(position.rows) + 1, 0)


def known_tiles(places: Mapping[Slot, Place]) -> dict[Tile, Slot]:
    return {tile: slot for slot, place in places.items() if (tile := place.tile) is not None}


def filled_rows(position: Position, layout: Layout) -> tuple[Row, ...]:
    """The rows that have an open place, as a layout fills them."""
    return tuple(
        Row(row.name, tuple(Place.of(layout[Slot(index, at)]) for at in range(len(row.places))))
        for index, row in enumerate(position.rows)
        if any(place.tile is None for place in row.places)
    )


def known_early_dashes(row: Row) -> int:
    """How many dashes are seen among the tiles that may have been dealt."""
    return len([place for place in row.places if not place.late and place.tile is not None and place.tile.is_dash])

"""The ways in which a row changes: a tile is turned up, goes in, or is taken out as a mistake."""

from __future__ import annotations

from dataclasses import replace

from tilesense.davinci.rules.position import Miss, Place, Position, Row, Slot
from tilesense.davinci.rules.tiles import DASH


def gaps_for(row: Row, place: Place) -> list[int]:
    """The indices at which a tile can go, as far as the row's known tiles say."""
    gaps = list(range(len(row.places) + 1))
    if place.tile is None or place.number == DASH:
        return gaps
    for at, other in enumerate(row.places):
        if other.tile is not None and other.number != DASH and other.tile != place.tile:
            gaps = [gap for gap in gaps if (gap > at) == (other.tile < place.tile)]
    return gaps


def _with_row(position: Position, index: int, places: tuple[Place, ...]) -> Position:
    rows = (*position.rows[:index], Row(position.rows[index].name, places), *position.rows[index + 1 :])
    return replace(position, rows=rows)


def with_place(position: Position, slot: Slot, place: Place) -> Position:
    places = position.rows[slot.row].places
    return _with_row(position, slot.row, (*places[: slot.place], place, *places[slot.place + 1 :]))


def inserted(position: Position, slot: Slot, place: Place) -> Position:
    """Misses follow their tiles as places shift, and say nothing about the new tile."""
    places = position.rows[slot.row].places

    def shifted(miss: Miss) -> Miss:
        if miss.slot.row == slot.row and miss.slot.place >= slot.place:
            return replace(miss, slot=Slot(slot.row, miss.slot.place + 1))
        if miss.by == slot.row:
            holding = range(len(places)) if miss.holding is None else miss.holding
            return replace(miss, holding=tuple(at + (at >= slot.place) for at in holding))
        return miss

    position = replace(position, drawn=None, held=None, misses=tuple(map(shifted, position.misses)))
    return _with_row(position, slot.row, (*places[: slot.place], place, *places[slot.place :]))


def removed(position: Position, slot: Slot) -> Position:
    """The misses at the tile go with it."""
    places = position.rows[slot.row].places

    def shifted(miss: Miss) -> Miss:
        if miss.slot.row == slot.row and miss.slot.place > slot.place:
            return replace(miss, slot=Slot(slot.row, miss.slot.place - 1))
        if miss.by == slot.row and miss.holding is not None:
            holding = tuple(at - (at > slot.place) for at in miss.holding if at != slot.place)
            return replace(miss, holding=holding) if holding else replace(miss, by=None, holding=None)
        return miss

    position = replace(position, misses=tuple(shifted(miss) for miss in position.misses if miss.slot != slot))
    return _with_row(position, slot.row, (*places[: slot.place], *places[slot.place + 1 :]))

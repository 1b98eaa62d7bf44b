"""The ways in which a row changes: a tile is turned up, goes in, or is taken out as a mistake."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Miss, Position
from tilesense.davinci.rules.rows import ME, Place, Row, Slot


def gaps_for(row: Row, place: Place, rules: Rules) -> list[int]:
    """The indices at which a tile can go, as far as the row's known tiles say."""
    first, last = 0, len(row.places)
    tile = place.tile
    if tile is not None and not tile.is_dash:
        for index, other in enumerate(each.tile for each in row.places):
            if other is None or other.is_dash or other == tile:
                continue
            if rules.rank[other] < rules.rank[tile]:
                first = max(first, index + 1)
            else:
                last = min(last, index)
    return list(range(first, last + 1))


def with_rows(position: Position, rows: Iterable[Row]) -> Position:
    """The moves so far do not lead to the new rows, so the history goes."""
    return replace(position, rows=tuple(rows), history=None)


def with_row(position: Position, index: int, row: Row) -> Position:
    return with_rows(position, (*position.rows[:index], row, *position.rows[index + 1 :]))


def with_place(position: Position, slot: Slot, place: Place) -> Position:
    row = position.rows[slot.row]
    places = (*row.places[: slot.place], place, *row.places[slot.place + 1 :])
    return with_row(position, slot.row, Row(row.name, places))


def inserted(position: Position, slot: Slot, place: Place) -> Position:
    """Misses follow their tiles as places shift, and say nothing about the new tile."""
    row = position.rows[slot.row]

    def moved(index: int) -> int:
        return index + 1 if index >= slot.place else index

    def shifted(miss: Miss) -> Miss:
        if miss.slot.row == slot.row and miss.slot.place >= slot.place:
            return replace(miss, slot=Slot(slot.row, miss.slot.place + 1))
        if miss.by == slot.row:
            holding = range(len(row.places)) if miss.holding is None else miss.holding
            return replace(miss, holding=tuple(map(moved, holding)))
        return miss

    places = (*row.places[: slot.place], place, *row.places[slot.place :])
    position = replace(position, misses=tuple(map(shifted, position.misses)))
    return with_row(position, slot.row, Row(row.name, places))


def with_drawn_put_in(position: Position, slot: Slot, place: Place) -> Position:
    """The tile that was held aside joins the row."""
    if position.rules.no_dash_in_deal:
        place = replace(place, late=True)
    return replace(inserted(position, slot, place), drawn=None, held=None)


def removed(position: Position, slot: Slot) -> Position:
    """The misses at the tile go with it."""
    row = position.rows[slot.row]

    def moved(index: int) -> int:
        return index - 1 if index > slot.place else index

    def shifted(miss: Miss) -> Miss:
        if miss.slot.row == slot.row:
            return replace(miss, slot=Slot(slot.row, moved(miss.slot.place)))
        if miss.by == slot.row and miss.holding is not None:
            holding = tuple(moved(index) for index in miss.holding if index != slot.place)
            return replace(miss, holding=holding) if holding else replace(miss, by=None, holding=None)
        return miss

    places = (*row.places[: slot.place], *row.places[slot.place + 1 :])
    position = replace(position, misses=tuple(shifted(miss) for miss in position.misses if miss.slot != slot))
    return with_row(position, slot.row, Row(row.name, places))


def for_onlookers(position: Position) -> Position:
    """What someone who holds no tiles can see. The user's row is then called 'you'."""
    rows = (
        Row("you" if row.name == ME else row.name, tuple(place.from_behind() for place in row.places))
        for row in position.rows
    )
    # Past guesses keep the rows as the user saw them, hidden tiles included.
    return replace(with_rows(position, rows), drawn=None, can_stop=False, guesses=())

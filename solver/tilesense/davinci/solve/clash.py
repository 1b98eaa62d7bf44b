"""Why a position is impossible: a few open places that cannot all be filled, and the facts that make it so.

Each trial is a sweep over just those places. CP-SAT would have to model every place with every tile, since any fact
may be the wrong one, and that takes seconds in a late game.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from tilesense.core.deadline import check_time
from tilesense.davinci.rules.edits import with_rows
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Place, Row, Slot
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve.domains import Domains, descends, domain_cases
from tilesense.davinci.solve.facts import Fact, MissFact, NoBluffFact, SeenFact, facts_of
from tilesense.davinci.solve.places import drawn_slot, held_slot
from tilesense.davinci.solve.sweep import Sweep, is_possible

_Item = TypeVar("_Item")


def stuck_places(position: Position) -> dict[Slot, set[Tile]]:
    """Open places of an impossible position that cannot all be filled, with the tiles that each allows on its own.

    There are none if the known tiles already break a rule.
    """
    return _stuck(position, list(domain_cases(position)))


def places_in_the_way(position: Position, slot: Slot, tiles: Collection[Tile]) -> dict[Slot, set[Tile]]:
    """Other open places that could not all be filled if this one were any of these tiles, with what each allows."""
    cases = [case | {slot: [tile for tile in case[slot] if tile in tiles]} for case in domain_cases(position)]
    return {other: allowed for other, allowed in _stuck(position, cases).items() if other != slot}


def _stuck(position: Position, cases: Sequence[Domains]) -> dict[Slot, set[Tile]]:
    allowed: dict[Slot, set[Tile]] = {}
    for domains in cases:
        for slot, tiles in domains.items():
            allowed.setdefault(slot, set()).update(tiles)
    # Leaving out the roomiest places first ends at the tight spot, which is the easiest to see.
    roomiest_first = sorted(allowed, key=lambda slot: -len(allowed[slot]))
    stuck = needed(roomiest_first, lambda slots: not _can_fill(position, slots, cases))
    return {slot: allowed[slot] for slot in sorted(stuck)}


def facts_behind(position: Position, stuck: Collection[Slot]) -> list[Fact]:
    """Facts that alone keep these places from being filled. Misses are left out first, as they are harder to check."""
    misses_first = facts_of(position)[::-1]
    return needed(misses_first, lambda facts: not _can_fill(_knowing_only(position, facts), stuck))[::-1]


def is_due_to_the_deal(position: Position, stuck: Collection[Slot]) -> bool:
    """Whether these places could be filled if dashes could be dealt."""
    return _can_fill(replace(position, rules=replace(position.rules, no_dash_in_deal=False)), stuck)


def needed(items: Sequence[_Item], suffice: Callable[[list[_Item]], bool]) -> list[_Item]:
    """Leave out each item in turn, if the others suffice without it."""
    kept = dict(enumerate(items))
    for index in range(len(items)):
        check_time()
        if suffice([item for other, item in kept.items() if other != index]):
            del kept[index]
    return list(kept.values())


def _can_fill(position: Position, slots: Collection[Slot], cases: Sequence[Domains] | None = None) -> bool:
    """Whether these open places can be filled, if the others need not be."""
    return any(
        Sweep(position, {slot: tiles for slot, tiles in domains.items() if slot in slots}).layouts
        for domains in cases or domain_cases(position)
    )


def _knowing_only(position: Position, facts: Collection[Fact]) -> Position:
    seen = {fact.slot for fact in facts if isinstance(fact, SeenFact)}
    honest = [fact.miss for fact in facts if isinstance(fact, NoBluffFact)]
    misses = [fact.miss for fact in facts if isinstance(fact, MissFact)]

    def blanked(index: int, row: Row) -> Row:
        places = (
            place if Slot(index, at) in seen else Place(None, None, late=place.late)
            for at, place in enumerate(row.places)
        )
        return Row(row.name, tuple(places))

    return Position(
        rows=tuple(blanked(index, row) for index, row in enumerate(position.rows)),
        rules=position.rules,
        drawn=position.drawn if drawn_slot(position) in seen else None,
        held=position.held if held_slot(position) in seen else None,
        misses=tuple(miss if miss in honest else replace(miss, by=None) for miss in misses),
    )


def rows_that_fit_backwards(position: Position) -> list[Row]:
    """Rows, turned round, that make the position possible. Across a table, a row is seen highest first."""
    rows = range(len(position.rows))
    descending = [row for row in rows if descends(position.rows[row], position.rules)]
    opponents = [row for row in rows if row != position.me]
    for trial in (*([row] for row in rows), descending, opponents):
        mirrored = _mirrored(position, trial)
        if trial and is_possible(mirrored):
            return [mirrored.rows[row] for row in trial]
    return []


def _mirrored(position: Position, rows: Sequence[int]) -> Position:
    def flipped(slot: Slot) -> Slot:
        if slot.row not in rows:
            return slot
        return Slot(slot.row, len(position.rows[slot.row].places) - 1 - slot.place)

    turned = (replace(row, places=row.places[::-1]) if at in rows else row for at, row in enumerate(position.rows))
    misses = tuple(replace(miss, slot=flipped(miss.slot)) for miss in position.misses)
    return replace(with_rows(position, turned), misses=misses)

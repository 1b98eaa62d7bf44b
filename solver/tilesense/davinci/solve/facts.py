"""A position as facts that a person could have got wrong, apart from the fixed rules of the game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tilesense.davinci.rules.position import Claim, Miss, Place, Position, Slot
from tilesense.davinci.rules.tiles import BLACK, COLOUR_NAMES, WHITE, number_name, tile_name, tile_of

Pair = tuple[Slot, int]


@dataclass(frozen=True)
class Fact:
    """Each of the `bans` is one or two (slot, tile) pairs that cannot all hold."""

    text: str
    bans: tuple[tuple[Pair, ...], ...]
    slot: Slot
    line: int | None = None


def all_rows(position: Position) -> list[tuple[Place, ...]]:
    """The players' rows, then the user's drawn tile and an opponent's as two rows of at most one place."""
    drawn = () if position.drawn is None else (Place.of(position.drawn),)
    held = () if position.held is None else (Place(position.held.colour, None, since=position.held.since),)
    return [*(row.places for row in position.rows), drawn, held]


def all_places(position: Position) -> dict[Slot, Place]:
    return {Slot(row, at): place for row, places in enumerate(all_rows(position)) for at, place in enumerate(places)}


def facts_of(position: Position) -> list[Fact]:
    facts = [
        _seen(position, slot, place)
        for slot, place in all_places(position).items()
        if (place.colour, place.number) != (None, None)
    ]
    for miss in position.misses:
        bans = tuple(((miss.slot, tile_of(colour, miss.number)),) for colour in (BLACK, WHITE))
        facts.append(Fact(f"{position.miss_text(miss)} was a miss", bans, miss.slot, miss.line))
        if position.rules.no_bluff and miss.by is not None:
            text = f"{position.rows[miss.by].name} named {number_name(miss.number)} at {position.name(miss.slot)}"
            bans_of_bluffs = tuple(bluffs(position, miss))
            facts.append(Fact(f"{text} and, with no-bluff, did not hold it", bans_of_bluffs, miss.slot, miss.line))
    return facts


def _seen(position: Position, slot: Slot, place: Place) -> Fact:
    if place.number is None and place.colour is not None:
        what = COLOUR_NAMES[place.colour]
    else:
        what = str(place) if place.colour is not None else f"a {place}"
    bans = tuple(((slot, tile),) for tile in position.rules.tiles if not place.fits(tile))
    line = position.rows[slot.row].line if slot.row < len(position.rows) else None
    return Fact(f"{position.name(slot)} is {what}", bans, slot, line)


def bluffs(position: Position, miss: Miss) -> Iterator[tuple[Pair, ...]]:
    """The ways in which a miss's maker would have held the tile that they named."""
    assert miss.by is not None
    holding = range(len(position.rows[miss.by].places)) if miss.holding is None else miss.holding
    target = position[miss.slot]
    for colour in (BLACK, WHITE) if target.colour is None else (target.colour,):
        for at in holding:
            held = (Slot(miss.by, at), tile_of(colour, miss.number))
            if target.colour is not None:
                yield (held,)
            else:
                yield from ((held, (miss.slot, tile_of(colour, number))) for number in position.rules.numbers)


def claimed(position: Position, claim: Claim) -> Fact:
    bans = tuple(((claim.slot, tile),) for tile in position.rules.tiles if not claim.covers(tile))
    return Fact(f"the claim {position.claim_text(claim)}", bans, claim.slot)


def supposed(position: Position, slot: Slot, tile: int) -> Fact:
    bans = tuple(((slot, other),) for other in position.rules.tiles if other != tile)
    return Fact(f"{position.name(slot)} is {tile_name(tile)}", bans, slot)


def domains_under(position: Position, facts: Iterable[Fact]) -> dict[Slot, list[int]]:
    """What each place can be, taking only the facts' single bans into account."""
    banned = {ban[0] for fact in facts for ban in fact.bans if len(ban) == 1}
    return {slot: [t for t in position.rules.tiles if (slot, t) not in banned] for slot in all_places(position)}

"""Places, tiles and facts as the clauses from which reasons are listed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from tilesense.core.messages import Listed, Message, Player, message
from tilesense.davinci.notation.writing import naming_of
from tilesense.davinci.rules.position import Miss, Position
from tilesense.davinci.rules.rows import ME, Naming, Place, Row, Slot, Spot
from tilesense.davinci.rules.tiles import DASH, Number, Tile
from tilesense.davinci.solve.facts import ClaimFact, Fact, MissFact, NoBluffFact, SeenFact
from tilesense.davinci.solve.places import held_slot, is_aside

_SHORTEST_STRETCH = 3


def on_one_line(rows: Sequence[Row]) -> object:
    """Rows hold lists, so a semicolon parts them."""
    first, *rest = rows
    return message("davinci-rows", "{row}; {others}", row=first, others=on_one_line(rest)) if rest else first


def name_of(position: Position, slot: Slot) -> Spot | Message:
    if not is_aside(position, slot):
        return position.spot(slot)
    if position.held is not None and slot == held_slot(position):
        holder = Player(position.rows[position.held.row].name)
        return message("davinci-their-drawn-tile", "{player}'s drawn tile", player=holder)
    return message("davinci-your-drawn-tile", "your drawn tile")


def whose_row(row: Row) -> Message:
    if row.name == ME:
        return message("davinci-your-row", "your row")
    return message("davinci-their-row", "{player}'s row", player=Player(row.name))


def in_short(tiles: Iterable[Tile], style: Literal["and", "or"] = "or") -> Listed:
    """'b0 to b4 or w7'."""
    stretches: list[list[Tile]] = []
    for tile in sorted(tiles, key=lambda tile: (tile.colour, tile.number)):
        if stretches and (stretches[-1][-1].colour, stretches[-1][-1].number + 1) == (tile.colour, tile.number):
            stretches[-1].append(tile)
        else:
            stretches.append([tile])
    parts: list[Tile | Message] = []
    for stretch in stretches:
        if len(stretch) < _SHORTEST_STRETCH:
            parts += stretch
        else:
            parts.append(message("davinci-tile-stretch", "{first} to {last}", first=stretch[0], last=stretch[-1]))
    return Listed(parts, style)


def facts_listed(position: Position, facts: Iterable[Fact]) -> Listed:
    return Listed((_clause(position, fact) for fact in facts), "clauses")


def miss_clause(position: Position, miss: Miss) -> Naming | Message:
    guess = Naming.of(position.spot(miss.slot), miss.number)
    if miss.by is None:
        return guess
    return message("davinci-guess-by", "{guess} (by {player})", guess=guess, player=Player(position.rows[miss.by].name))


def _clause(position: Position, fact: Fact) -> Message:
    match fact:
        case SeenFact():
            return _seen(name_of(position, fact.slot), fact.place)
        case MissFact():
            return message("davinci-fact-miss", "{guess} was a miss", guess=miss_clause(position, fact.miss))
        case NoBluffFact():
            return message(
                "davinci-fact-no-bluff",
                "{player} guessed {number} for {place} and, with no-bluff, did not hold it",
                player=Player(position.rows[fact.by].name),
                number=Number(fact.miss.number),
                place=position.spot(fact.slot),
            )
        case ClaimFact():
            return message("davinci-fact-claim", "the claim of {claim}", claim=naming_of(position, fact.claim))


def _seen(name: Spot | Message, place: Place) -> Message:
    if place.number is None:
        return message("davinci-fact-colour", "{place} is {colour}", place=name, colour=place.colour)
    if place.colour is None and place.number == DASH:
        return message("davinci-fact-dash", "{place} is a dash", place=name)
    if place.colour is None:
        return message(
            "davinci-fact-number", "{place} has the number {number}", place=name, number=Number(place.number)
        )
    return message("davinci-fact-tile", "{place} is {tile}", place=name, tile=place.tile)

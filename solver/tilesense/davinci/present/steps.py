"""Each deduction as a sentence."""

from __future__ import annotations

from tilesense.core.messages import Listed, Message, Player, message
from tilesense.davinci.present.facts import facts_listed, in_short, name_of
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import Number, Tile
from tilesense.davinci.solve import reasons
from tilesense.davinci.solve.places import all_places, is_aside, known_tiles
from tilesense.davinci.solve.reasons import Deduction, Side


def step_sentence(position: Position, step: Deduction) -> Message:
    place, tiles = name_of(position, step.slot), in_short(step.tiles)
    match step.reason:
        case reasons.SeenElsewhere():
            sightings = _sightings(position, step.tiles)
            return message(
                "davinci-step-seen",
                "{place} is not {tiles}: {sightings}.",
                sightings=sightings,
                place=place,
                tiles=tiles,
            )
        case reasons.PastNeighbour():
            return _past_neighbour(step.reason, place, tiles)
        case reasons.TieOrder():
            return _tie_order(position, step.reason, place, tiles)
        case reasons.Dealt():
            return message(
                "davinci-step-dealt", "{place} is not {tiles}: it was dealt, and no dash was.", place=place, tiles=tiles
            )
        case reasons.MissedHere(number):
            return message(
                "davinci-step-miss",
                "{place} is not {tiles}: a guess of {number} missed here.",
                number=Number(number),
                place=place,
                tiles=tiles,
            )
        case reasons.NamedByOwner(target):
            return message(
                "davinci-step-no-bluff",
                "{place} is not {tiles}: {player} guessed that tile for {target}, and with no-bluff does not hold it.",
                player=Player(position.rows[step.slot.row].name),
                target=position.spot(target),
                place=place,
                tiles=tiles,
            )
        case reasons.NoRoom():
            return _no_room(position, step.reason, place, tiles)
        case reasons.UsedUp():
            return _used_up(position, step.reason, place, tiles)
        case reasons.NoLayout():
            return _no_layout(position, step.reason, place, tiles)


def _sightings(position: Position, tiles: tuple[Tile, ...]) -> Listed:
    known = known_tiles(all_places(position))

    def sighting(tile: Tile) -> Message:
        if is_aside(position, known[tile]):
            return message("davinci-tile-is-drawn", "{tile} is your drawn tile", tile=tile)
        return message("davinci-tile-is-at", "{tile} is {place}", tile=tile, place=position.spot(known[tile]))

    return Listed(map(sighting, tiles), "clauses")


def _past_neighbour(reason: reasons.PastNeighbour, place: object, tiles: Listed) -> Message:
    if reason.side is Side.LEFT:
        return message(
            "davinci-step-after",
            "{place} is not {tiles}: it stands after {neighbour}, and a row goes from low to high.",
            place=place,
            tiles=tiles,
            neighbour=reason.neighbour,
        )
    return message(
        "davinci-step-before",
        "{place} is not {tiles}: it stands before {neighbour}, and a row goes from low to high.",
        place=place,
        tiles=tiles,
        neighbour=reason.neighbour,
    )


def _tie_order(position: Position, reason: reasons.TieOrder, place: object, tiles: Listed) -> Message:
    first = position.rules.tie_order[0]
    if reason.side is Side.LEFT:
        return message(
            "davinci-step-tie-after",
            "{place} is not {tiles}: it stands after {neighbour}, and of two equal numbers {first} comes first.",
            place=place,
            tiles=tiles,
            neighbour=reason.neighbour,
            first=first,
        )
    return message(
        "davinci-step-tie-before",
        "{place} is not {tiles}: it stands before {neighbour}, and of two equal numbers {first} comes first.",
        place=place,
        tiles=tiles,
        neighbour=reason.neighbour,
        first=first,
    )


def _no_room(position: Position, reason: reasons.NoRoom, place: object, tiles: Listed) -> Message:
    neighbour = position.spot(reason.neighbour)
    if reason.side is Side.LEFT:
        return message(
            "davinci-step-no-lower",
            "{place} is not {tiles}: {neighbour} comes before it, and has no lower tile left.",
            place=place,
            tiles=tiles,
            neighbour=neighbour,
        )
    return message(
        "davinci-step-no-higher",
        "{place} is not {tiles}: {neighbour} comes after it, and has no higher tile left.",
        place=place,
        tiles=tiles,
        neighbour=neighbour,
    )


def _used_up(position: Position, reason: reasons.UsedUp, place: object, tiles: Listed) -> Message:
    if len(reason.slots) == 1:
        return message(
            "davinci-step-taken",
            "{place} is not {tiles}: {other} must be {tile}.",
            other=name_of(position, reason.slots[0]),
            tile=reason.tiles[0],
            place=place,
            tiles=tiles,
        )
    return message(
        "davinci-step-used-up",
        "{place} is not {tiles}: {others} use up {used} between them.",
        others=Listed(name_of(position, slot) for slot in reason.slots),
        used=in_short(reason.tiles, "and"),
        place=place,
        tiles=tiles,
    )


def _no_layout(position: Position, reason: reasons.NoLayout, place: object, tiles: Listed) -> Message:
    if not reason.facts:
        return message(
            "davinci-step-no-layout",
            "{place} is not {tiles}: the other hidden tiles would not fit.",
            place=place,
            tiles=tiles,
        )
    return message(
        "davinci-step-no-layout-given",
        "{place} is not {tiles}: the other hidden tiles would not fit, given that {facts}.",
        facts=facts_listed(position, reason.facts),
        place=place,
        tiles=tiles,
    )

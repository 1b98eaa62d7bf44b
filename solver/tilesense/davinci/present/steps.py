"""Each deduction as a sentence."""

from __future__ import annotations

from collections.abc import Mapping

from tilesense.core.messages import Listed, Message, Player, message
from tilesense.davinci.present.facts import facts_listed, in_short, name_of
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import Number, Tile
from tilesense.davinci.solve import reasons
from tilesense.davinci.solve.places import all_places, is_aside, known_tiles
from tilesense.davinci.solve.reasons import Deduction, Side


def step_sentence(position: Position, step: Deduction) -> Message:
    about = {"place": name_of(position, step.slot), "tiles": in_short(step.tiles)}
    match step.reason:
        case reasons.SeenElsewhere():
            sightings = _sightings(position, step.tiles)
            return message("davinci-step-seen", "{place} is not {tiles}: {sightings}.", sightings=sightings, **about)
        case reasons.PastNeighbour():
            return _past_neighbour(step.reason, about)
        case reasons.TieOrder():
            return _tie_order(position, step.reason, about)
        case reasons.Dealt():
            return message("davinci-step-dealt", "{place} is not {tiles}: it was dealt, and no dash was.", **about)
        case reasons.MissedHere(number):
            return message(
                "davinci-step-miss",
                "{place} is not {tiles}: a guess of {number} missed here.",
                number=Number(number),
                **about,
            )
        case reasons.NamedByOwner(target):
            return message(
                "davinci-step-no-bluff",
                "{place} is not {tiles}: {player} named that tile at {target}, and nobody names a tile that they hold.",
                player=Player(position.rows[step.slot.row].name),
                target=position.spot(target),
                **about,
            )
        case reasons.NoRoom():
            return _no_room(position, step.reason, about)
        case reasons.UsedUp():
            return _used_up(position, step.reason, about)
        case reasons.NoLayout():
            return _no_layout(position, step.reason, about)


def _sightings(position: Position, tiles: tuple[Tile, ...]) -> Listed:
    known = known_tiles(all_places(position))

    def sighting(tile: Tile) -> Message:
        if is_aside(position, known[tile]):
            return message("davinci-tile-is-drawn", "{tile} is your drawn tile", tile=tile)
        return message("davinci-tile-is-at", "{tile} is at {place}", tile=tile, place=position.spot(known[tile]))

    return Listed(map(sighting, tiles))


def _past_neighbour(reason: reasons.PastNeighbour, about: Mapping[str, object]) -> Message:
    about = {**about, "neighbour": reason.neighbour}
    if reason.side is Side.LEFT:
        return message(
            "davinci-step-after", "{place} is not {tiles}: it stands after {neighbour}, and rows ascend.", **about
        )
    return message(
        "davinci-step-before", "{place} is not {tiles}: it stands before {neighbour}, and rows ascend.", **about
    )


def _tie_order(position: Position, reason: reasons.TieOrder, about: Mapping[str, object]) -> Message:
    about = {**about, "neighbour": reason.neighbour, "first": position.rules.tie_order[0]}
    if reason.side is Side.LEFT:
        return message(
            "davinci-step-tie-after",
            "{place} is not {tiles}: it stands after {neighbour}, and of two equal numbers {first} comes first.",
            **about,
        )
    return message(
        "davinci-step-tie-before",
        "{place} is not {tiles}: it stands before {neighbour}, and of two equal numbers {first} comes first.",
        **about,
    )


def _no_room(position: Position, reason: reasons.NoRoom, about: Mapping[str, object]) -> Message:
    about = {**about, "neighbour": position.spot(reason.neighbour)}
    if reason.side is Side.LEFT:
        return message(
            "davinci-step-no-lower",
            "{place} is not {tiles}: {neighbour} comes before it, and has no lower tile left.",
            **about,
        )
    return message(
        "davinci-step-no-higher",
        "{place} is not {tiles}: {neighbour} comes after it, and has no higher tile left.",
        **about,
    )


def _used_up(position: Position, reason: reasons.UsedUp, about: Mapping[str, object]) -> Message:
    if len(reason.slots) == 1:
        return message(
            "davinci-step-taken",
            "{place} is not {tiles}: {other} must be {tile}.",
            other=name_of(position, reason.slots[0]),
            tile=reason.tiles[0],
            **about,
        )
    return message(
        "davinci-step-used-up",
        "{place} is not {tiles}: {others} use up {used} between them.",
        others=Listed(name_of(position, slot) for slot in reason.slots),
        used=in_short(reason.tiles, "and"),
        **about,
    )


def _no_layout(position: Position, reason: reasons.NoLayout, about: Mapping[str, object]) -> Message:
    if not reason.facts:
        return message("davinci-step-no-layout", "{place} is not {tiles}: the rows could not be filled.", **about)
    return message(
        "davinci-step-no-layout-given",
        "{place} is not {tiles}: the rows could not be filled, given that {facts}.",
        facts=facts_listed(position, reason.facts),
        **about,
    )

"""Each step of a walkthrough in a player's words: a sentence for each clue, with what it leaves."""

from __future__ import annotations

from collections.abc import Iterable

from tilesense.core.messages import Listed, Message, Player, message, plural, sentences
from tilesense.davinci.present.facts import in_short, name_of, whose_row
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import Number, Tile
from tilesense.davinci.solve.clues import Clue, Fence, InTheWay, Limit, Missed, Notes, Room, Taken
from tilesense.davinci.solve.places import is_aside
from tilesense.davinci.solve.reasons import Dealt, NamedByOwner, Side, UsedUp
from tilesense.davinci.solve.walkthrough import Step

_MOST_PLACES_LISTED = 4


def step_in_words(step: Step, *, as_hint: bool = False) -> Message:
    """A hint leaves the last conclusion to the reader."""
    said, left = [], step.before.left[step.slot]
    for clue in step.clues:
        is_narrowed = left != step.before.left[step.slot]
        reason, left = _reason(step, clue), left - clue.removes
        if not clue.removes or (as_hint and left == step.left):
            said.append(message("davinci-step-clue", "{reason}.", reason=reason))
        elif step.refutes:
            tiles = in_short(clue.removes)
            said.append(message("davinci-step-so-not", "{reason}, so it is not {tiles}.", reason=reason, tiles=tiles))
        elif is_narrowed:
            # A message of its own, so that Chinese need not repeat its long "so it is" in every sentence.
            tiles = in_short(left)
            said.append(message("davinci-step-so-now", "{reason}, so it is {tiles}.", reason=reason, tiles=tiles))
        else:
            said.append(message("davinci-step-so", "{reason}, so it is {tiles}.", reason=reason, tiles=in_short(left)))
    return sentences(*said)


def _reason(step: Step, clue: Clue) -> object:
    position = step.before.position
    match clue.reason:
        case Fence(low, high):
            # Where a neighbour needs room, the tie order on that side decides nothing.
            crowded = [room.side for room, _ in step.clues if isinstance(room, Room)]
            edges = [edge for edge, side in ((low, Side.LEFT), (high, Side.RIGHT)) if side not in crowded]
            return _with_tie_order(step, clue, edges, _opening(step, clue.reason))
        case Room(side, limits):
            neighbours = Listed(_limit(step.before, side, limit) for limit in limits)
            room = message("davinci-step-room", "It must leave room for {neighbours}", neighbours=neighbours)
            return _with_tie_order(step, clue, (limits[-1].tile,), room)
        case Taken():
            return _holders(step.before, clue.removes)
        case Missed():
            numbers = sorted({Number(tile.number) for tile in clue.removes})
            return plural(
                "davinci-step-missed",
                "A guess of {numbers} missed",
                "Guesses of {numbers} missed",
                count=len(numbers),
                numbers=Listed(numbers),
            )
        case NamedByOwner(target):
            return message(
                "davinci-step-own-guess",
                "{player} guessed {tiles} for {target}, and nobody guesses a tile that they hold",
                player=Player(position.rows[step.slot.row].name),
                tiles=in_short(clue.removes, "and"),
                target=position.spot(target),
            )
        case Dealt():
            return message("davinci-step-no-dash-dealt", "It was dealt, and no dash was")
        case UsedUp(slots, tiles):
            return message(
                "davinci-step-use-up",
                "{places} use up {tiles} between them",
                places=Listed(map(position.spot, slots)),
                tiles=in_short(tiles, "and"),
            )
        case InTheWay():
            return _in_the_way(position, clue.reason, clue.removes)


def _opening(step: Step, fence: Fence) -> Message:
    """The place, what was known of it, and where it lies."""
    place, so_far, where = step.before.position.spot(step.slot), _so_far(step.before, step.slot), _where(fence)
    if so_far and where:
        return message(
            "davinci-step-is-and-lies", "{place} is {known} and lies {where}", place=place, known=so_far, where=where
        )
    if where:
        return message("davinci-step-lies", "{place} lies {where}", place=place, where=where)
    if so_far:
        return message("davinci-step-is", "{place} is {known}", place=place, known=so_far)
    return message("davinci-step-either-colour", "{place} may have either colour", place=place)


def _so_far(notes: Notes, slot: Slot) -> object:
    place = notes.position[slot]
    is_first_look = notes.left[slot] == Notes.blank(notes.position).left[slot]
    return place.colour if is_first_look and place.number is None else in_short(notes.left[slot])


def _where(fence: Fence) -> Message | None:
    if fence.low and fence.high:
        return message("davinci-step-between", "between {low} and {high}", low=fence.low, high=fence.high)
    if fence.low:
        return message("davinci-step-above", "after {low}", low=fence.low)
    if fence.high:
        return message("davinci-step-below", "before {high}", high=fence.high)
    return None


def _with_tie_order(step: Step, clue: Clue, edges: Iterable[Tile | None], reason: Message) -> Message:
    """It is worth saying only where it rules out a tile that is free."""
    free = clue.removes.difference(step.before.known)
    if not any(edge and tile.number == edge.number and tile != edge for edge in edges for tile in free):
        return reason
    first = step.before.position.rules.tie_order[0]
    return message("davinci-step-tie-order", "{reason}, and {first} comes first in a tie", reason=reason, first=first)


def _limit(notes: Notes, side: Side, limit: Limit) -> Message:
    if side is Side.LEFT:
        extreme = message("davinci-step-at-least", "at least {tile}", tile=limit.tile)
    else:
        extreme = message("davinci-step-at-most", "at most {tile}", tile=limit.tile)
    if limit.taken:
        holders = _holders(notes, limit.taken)
        extreme = message("davinci-step-since", "{extreme}, since {holders}", extreme=extreme, holders=holders)
    return _place_with(notes.position, limit.slot, extreme)


def _place_with(position: Position, slot: Slot, tiles: object) -> Message:
    return message("davinci-step-place-with", "{place} ({tiles})", place=name_of(position, slot), tiles=tiles)


def _holders(notes: Notes, tiles: Iterable[Tile]) -> Listed:
    position = notes.position
    by_row: dict[int, list[Tile]] = {}
    for tile in sorted(tiles):
        by_row.setdefault(notes.known[tile].row, []).append(tile)

    def clause(row: int, held: Listed) -> Message:
        if is_aside(position, Slot(row, 0)):
            return message("davinci-step-you-drew", "you drew {tiles}", tiles=held)
        if row == position.me:
            return message("davinci-step-you-have", "you have {tiles}", tiles=held)
        return message(
            "davinci-step-they-have", "{player} has {tiles}", player=Player(position.players[row]), tiles=held
        )

    return Listed((clause(row, in_short(held, "and")) for row, held in sorted(by_row.items())), "clauses")


def _in_the_way(position: Position, reason: InTheWay, tiles: Iterable[Tile]) -> Message:
    if not reason.places:
        # Only a guess at a tile of unknown colour rules tiles out with no other place in the way.
        return message("davinci-step-no-bluffs", "Nobody guessed a tile that they hold")
    places: Iterable[object]
    if len(reason.places) <= _MOST_PLACES_LISTED:
        places = (_place_with(position, slot, in_short(allowed)) for slot, allowed in reason.places.items())
    else:
        places = dict.fromkeys(
            name_of(position, slot) if is_aside(position, slot) else whose_row(position.rows[slot.row])
            for slot in reason.places
        )
    return message(
        "davinci-step-in-the-way",
        "If it were {tiles}, there would be no way to fill {places}",
        tiles=in_short(tiles),
        places=Listed(places),
    )

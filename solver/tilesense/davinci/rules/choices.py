"""What the user can choose on their turn. A move names a place for the user's own tile only if there are several."""

from __future__ import annotations

from tilesense.davinci.rules import refusals, turns
from tilesense.davinci.rules.edits import gaps_for
from tilesense.davinci.rules.moves import Draw, Guess, Move, Stop
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Place, Slot, Spot
from tilesense.davinci.rules.tiles import Tile


def stop_places(position: Position) -> list[int]:
    """The places, from 1, at which the drawn tile can go in."""
    if position.me is None or position.drawn is None or not position.knows_own_row:
        return []
    return [gap + 1 for gap in gaps_for(position.rows[position.me], Place.of(position.drawn), position.rules)]


def miss_places(position: Position) -> list[int]:
    """The places, from 1, at which a miss can show a tile: the drawn one, or with an empty bag one of the row."""
    if position.me is None or position.drawn is not None or position.bag > 0:
        return stop_places(position)
    return [index + 1 for index in position.rows[position.me].hidden]


def guess_move(position: Position, slot: Slot, number: int, at: int | None = None) -> Guess:
    spot = position.spot(slot)
    return Guess(spot.player, spot.place, number, _named(miss_places(position), at))


def stop_move(position: Position, at: int | None = None) -> Stop:
    return Stop(_named(stop_places(position), at))


def _named(places: list[int], wanted: int | None) -> int | None:
    if len(places) < 2:
        return None
    return places[0] if wanted is None else wanted


def must_choose_colour(position: Position) -> bool:
    return position.rules.choose_colour and position.must_draw


def own_tile_named(position: Position, slot: Slot, number: int) -> Tile | None:
    """The user's own tile that this guess would name."""
    colour = position[slot].colour
    if position.me is None or colour is None:
        return None
    named = Tile.of(colour, number)
    own = [position.drawn, *(place.tile for place in position.rows[position.me].places)]
    return named if named in own else None


def forbidden_bluff(position: Position, slot: Slot, number: int) -> Tile | None:
    """The user's own tile that this guess would name, if the rules forbid that."""
    return own_tile_named(position, slot, number) if position.rules.no_bluff else None


def is_bluff(position: Position, slot: Slot, number: int) -> bool:
    """Whether the guess names a tile that the user holds and the others cannot see."""
    named = own_tile_named(position, slot, number)
    return named is not None and not any(place.face_up and place.tile == named for _, place in position.slots())


def require_legal(position: Position, move: Move) -> None:
    """Refuse what the user may not choose. The place for their own tile is left to the turn itself."""
    me = position.players.index(ME)
    turns.require_turn(position, me, is_draw=isinstance(move, Draw))
    if isinstance(move, Draw):
        turns.require_draw(position, me, Place(move.colour, None))
    elif isinstance(move, Guess):
        slot = position.slot(Spot(move.opponent, move.place))
        turns.require_target(position, me, slot)
        if own := forbidden_bluff(position, slot, move.number):
            raise refusals.bluff(own)
    elif not position.has_hit:
        raise refusals.stop_needs_hit()


def legal_moves(position: Position) -> list[Move]:
    """Every move of a user who is in turn. A guess is legal even if it is sure to miss."""
    if position.me is None or position.over:
        return []
    if position.must_draw:
        return [Draw(colour) for colour in position.colours_to_draw]
    moves: list[Move] = []
    ends = _each_named(miss_places(position))
    for slot in position.guessable_by(position.me):
        spot = position.spot(slot)
        for number in position.rules.numbers:
            if forbidden_bluff(position, slot, number) is None:
                moves += [Guess(spot.player, spot.place, number, at) for at in ends]
    if position.has_hit:
        moves += [Stop(at) for at in _each_named(stop_places(position))]
    return moves


def _each_named(places: list[int]) -> list[int | None]:
    return [None] if len(places) < 2 else [*places]

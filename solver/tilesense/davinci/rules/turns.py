"""The rules of a turn. Files, the prompt, the page and whole games all step through here.

Only what shows is checked. Whether any layout of the hidden tiles fits the result is for the solver to say.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from tilesense.davinci.rules import refusals
from tilesense.davinci.rules.edits import gaps_for, with_drawn_put_in, with_place
from tilesense.davinci.rules.moves import Drew, Hit, Missed, RecordedMove, Stopped
from tilesense.davinci.rules.position import Held, History, Miss, PastGuess, Position, Progress
from tilesense.davinci.rules.rows import Place, Slot

_UNKNOWN = Place(None, None)


class Outcome(NamedTuple):
    """`at` is the place, from 1, at which the mover's tile went in or was turned up."""

    position: Position
    at: int | None = None


def outcomes(position: Position, move: RecordedMove) -> list[Outcome]:
    """What the move leads to, lowest place first. There are several when it leaves the place open."""
    mover = position.players.index(move.player)
    require_turn(position, mover, is_draw=isinstance(move, Drew))
    match move:
        case Drew():
            found = [Outcome(_draw(position, mover, move))]
        case Hit():
            found = [Outcome(_hit(position, mover, move))]
        case Missed():
            found = _miss(position, mover, move)
        case Stopped():
            found = _stop(position, mover, move)
    if position.history is None:
        return found
    history = History(position.history.start, (*position.history.moves, move))
    return [Outcome(replace(each.position, history=history), each.at) for each in found]


def who_can_start(position: Position, drawn: Place) -> list[int]:
    """The rows to which a first draw can belong. Only the user can know the number of a drawn tile."""
    if position.me is not None and drawn.number is not None:
        return [position.me]
    return [row for row in position.standing if row != position.me]


def require_turn(position: Position, mover: int, *, is_draw: bool) -> None:
    name = position.rows[mover].name
    if winners := position.winners:
        raise refusals.game_over(winners[0])
    if not position.rows[mover].hidden:
        raise refusals.player_is_out(name)
    in_turn = position.mover
    if in_turn is not None and in_turn != mover:
        if position.holds_tile or position.has_hit:
            raise refusals.turn_unfinished(name, position.rows[in_turn].name)
        raise refusals.out_of_turn(name, position.rows[in_turn].name)
    if not is_draw and position.must_draw:
        raise refusals.draw_first(name)


def require_draw(position: Position, mover: int, tile: Place) -> None:
    if position.holds_tile or position.has_hit:
        raise refusals.second_draw(position.rows[mover].name)
    if position.bag <= 0:
        raise refusals.empty_bag()
    if tile.colour is not None and position.in_bag(tile.colour) <= 0:
        raise refusals.colour_used_up(tile.colour)


def require_target(position: Position, mover: int, slot: Slot) -> None:
    if slot.row == mover:
        raise refusals.own_tile(position.spot(slot))
    if position[slot].face_up:
        raise refusals.already_face_up(position.spot(slot), position[slot])


def _draw(position: Position, mover: int, move: Drew) -> Position:
    require_draw(position, mover, move.tile)
    if mover == position.me:
        if move.tile.tile is None:
            raise refusals.own_draw_unclear()
        return replace(position, drawn=move.tile.tile, progress=Progress(mover))
    if move.tile.colour is None or move.tile.number is not None:
        raise refusals.draw_shows_colour_only(move.player)
    return replace(position, held=Held(mover, move.tile.colour, len(position.guesses)), progress=Progress(mover))


def _checked_guess(position: Position, mover: int, move: Hit | Missed) -> PastGuess:
    slot = position.slot(move.target)
    require_target(position, mover, slot)
    known = position[slot].number
    if known is not None and (known == move.number) != isinstance(move, Hit):
        raise refusals.wrong_outcome(move.target, position[slot], move.number)
    return PastGuess(mover, slot, move.number, position.rows, position.misses)


def _hit(position: Position, mover: int, move: Hit) -> Position:
    guess = _checked_guess(position, mover, move)
    turned_up = replace(position[guess.slot], number=move.number, face_up=True)
    return replace(
        with_place(position, guess.slot, turned_up),
        guesses=(*position.guesses, guess),
        can_stop=mover == position.me,
        progress=Progress(mover, has_hit=True),
    )


def _miss(position: Position, mover: int, move: Missed) -> list[Outcome]:
    guess = _checked_guess(position, mover, move)
    found = []
    for paid, at in _show_a_tile(position, mover, move):
        # The miss is noted once the drawn tile is in the row, since the guesser held that tile too.
        misses = tuple(dict.fromkeys((*paid.misses, Miss(guess.slot, move.number, mover))))
        noted = replace(paid, misses=misses, guesses=(*position.guesses, guess))
        found.append(Outcome(_pass_turn(noted, mover), at))
    return found


def _show_a_tile(position: Position, mover: int, move: Missed) -> list[Outcome]:
    """A miss costs the drawn tile, which goes in face up. With nothing drawn it costs one from the row."""
    shown = move.shown or _UNKNOWN
    if position.drawn is not None:
        if not shown.fits(position.drawn):
            raise refusals.other_tile_drawn(position.drawn, shown)
        return _put_in(position, mover, Place.of(position.drawn, face_up=True), move.at)
    if mover != position.me and shown.number is None:
        raise refusals.their_tile_not_given(move.player)
    if position.held is None:
        return _turn_up(position, mover, shown, move.at)
    if shown.colour not in (None, position.held.colour):
        raise refusals.other_colour_drawn(position.held.colour, shown)
    place = Place(position.held.colour, shown.number, face_up=True, since=position.held.since)
    return _put_in(position, mover, place, move.at)


def _turn_up(position: Position, mover: int, shown: Place, at: int | None) -> list[Outcome]:
    row = position.rows[mover]
    found = []
    for index in row.hidden:
        place = row.places[index]
        if at not in (None, index + 1) or not place.agrees_with(shown):
            continue
        number = place.number if shown.number is None else shown.number
        if number is None:
            raise refusals.tile_not_given()
        turned_up = replace(place, colour=shown.colour or place.colour, number=number, face_up=True)
        found.append(Outcome(with_place(position, Slot(mover, index), turned_up), index + 1))
    if not found:
        raise refusals.not_a_hidden_tile(row)
    return found


def _stop(position: Position, mover: int, move: Stopped) -> list[Outcome]:
    if not position.has_hit:
        raise refusals.stop_needs_hit()
    if position.drawn is not None:
        found = _put_in(position, mover, Place.of(position.drawn), move.at)
    elif position.held is not None:
        found = _put_in(position, mover, Place(position.held.colour, None, since=position.held.since), move.at)
    elif move.at is not None:
        raise refusals.nothing_to_put_in()
    else:
        found = [Outcome(position)]
    return [Outcome(_pass_turn(each.position, mover), each.at) for each in found]


def _put_in(position: Position, mover: int, place: Place, at: int | None) -> list[Outcome]:
    row = position.rows[mover]
    gaps = gaps_for(row, place, position.rules)
    if at is not None:
        if at - 1 not in gaps:
            raise refusals.cannot_stand_at(place, at, row, gaps)
        gaps = [at - 1]
    if not gaps:
        raise refusals.fits_nowhere(place, row)
    return [Outcome(with_drawn_put_in(position, Slot(mover, gap), place), gap + 1) for gap in gaps]


def _pass_turn(position: Position, mover: int) -> Position:
    standing = position.standing
    later = [row for row in standing if row > mover]
    following = (later or standing or [mover])[0]
    return replace(position, drawn=None, held=None, can_stop=False, progress=Progress(following))

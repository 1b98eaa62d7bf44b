"""What the user may choose, and that a refusal names the right player, place and tile."""

import pytest

import tilesense
from tests.davinci.support import START, refusal
from tests.support import messages
from tilesense.davinci import Colour, Draw, Guess, Stop
from tilesense.davinci.rules.choices import guess_move, is_bluff, legal_moves, require_legal, stop_move
from tilesense.davinci.rules.rows import Slot


def named(error):
    """The code, and what its sentence is filled with."""
    first = messages(error)[0]
    return first.code.removeprefix("davinci-"), *map(str, first.arguments.values())


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (START + "me hits ann.1=0", ("draw-first", "me", "b6")),
        (START + "ann hits me.1=1", ("draw-first", "ann", "w")),
        (START + "ann draws w\nann draws b", ("second-draw", "ann")),
        (START + "ann draws w3", ("draw-shows-colour", "ann")),
        (START + "ann draws w\nme draws b6", ("not-your-turn-yet", "ann")),
        (START + "me draws b6\nme misses ann.1=0\nme draws b7", ("not-your-turn", "ann")),
        (START + "ann draws w\nann misses me.1=2 shows w11 at 5\nann draws b", ("not-their-turn", "ann", "me")),
        (START + "me draws b6\nme hits me.2=4", ("own-tile", "me.2")),
        (START + "me draws b6\nme misses me.2=5", ("own-tile", "me.2")),
        (START + "me draws b6\nme hits ann.1=0\nme hits ann.1=0", ("already-face-up", "ann.1", "b0")),
        (START + "ann draws w\nann hits me.1=2", ("is-a-miss", "me.1", "b1", "2")),
        (START + "ann draws w\nann misses me.1=1 shows w7", ("is-a-hit", "me.1", "b1", "1")),
        (START + "me draws b6\nme misses ann.1=0 shows b7", ("other-tile-drawn", "b6", "b7")),
        (START + "ann draws w\nann misses me.1=2 shows b7", ("other-colour-drawn", "white", "b7")),
        (START + "ann draws w\nann misses me.1=2", ("say-their-tile", "ann")),
        (START + "me draws b6\nme hits ann.1=0\nme stops at 1", ("cannot-stand", "b6", "1", "'me: b1 w4 b9 w10'")),
        ("rules: numbers=0-2\nme: w0 w2\nann: b? w?\nmoves:\nann draws w", ("colour-used-up", "white")),
        ("me: b1\nann: b?\nmoves:\nann draws w\nann hits me.1=1\nann stops", ("game-over", "ann")),
        ("me: b1\nann: b2\nbob: b?\nmoves:\nann draws w", ("player-out", "ann")),
    ],
)
def test_a_refused_move(game, expected):
    assert named(refusal(tilesense.read, game)) == expected


DRAWN = "rules: no-bluff\nme: b1 w4\nann: b0 b? w?\ndrawn: b6"
TO_DRAW = "rules: numbers=0-2 choose-colour\nme: w0 w2\nann: b? w?"


@pytest.mark.parametrize(
    ("source", "move", "expected"),
    [
        (DRAWN, Guess("ann", 1, 0), ("already-face-up", "ann.1", "b0")),
        (DRAWN, Guess("me", 1, 1), ("own-tile", "me.1")),
        (DRAWN, Guess("ann", 2, 6), ("bluff", "b6")),
        (DRAWN, Guess("ann", 3, 4), ("bluff", "w4")),
        (DRAWN, Stop(), ("stop-needs-hit",)),
        (DRAWN, Draw(Colour.BLACK), ("second-draw", "me")),
        (TO_DRAW, Draw(Colour.WHITE), ("colour-used-up", "white")),
        (TO_DRAW, Guess("ann", 1, 2), ("draw-first", "me", "b6")),
    ],
)
def test_a_refused_choice(source, move, expected):
    position = tilesense.read(source)
    assert named(refusal(require_legal, position, move)) == expected
    assert move not in legal_moves(position)


@pytest.mark.parametrize("source", [DRAWN, TO_DRAW, DRAWN + "\ncan-stop: yes"])
def test_no_listed_move_is_refused(source):
    position = tilesense.read(source)
    assert {require_legal(position, move) for move in legal_moves(position)} == {None}


def test_a_dash_can_be_put_in_anywhere():
    moves = legal_moves(tilesense.read("rules: dashes\nme: b1 w4\nann: b0 b?\ndrawn: b-\ncan-stop: yes"))
    assert [move for move in moves if isinstance(move, Stop)] == [Stop(1), Stop(2), Stop(3)]


def test_a_move_names_a_place_only_where_there_is_a_choice():
    two_places = tilesense.read("rules: dashes\nme: b1\nann: b0 b?\ndrawn: b-\ncan-stop: yes")
    assert (stop_move(two_places), stop_move(two_places, 2)) == (Stop(1), Stop(2))
    assert guess_move(two_places, Slot(1, 1), 5, 2) == Guess("ann", 2, 5, 2)
    assert legal_moves(two_places)[-2:] == [Stop(1), Stop(2)]
    assert stop_move(tilesense.read(DRAWN), 3) == Stop()
    assert guess_move(tilesense.read(START), Slot(1, 1), 5, 2) == Guess("ann", 2, 5)


def test_naming_a_face_up_tile_of_ones_own_is_no_bluff():
    position = tilesense.read("me: b1 b4*\nann: b?")
    assert [is_bluff(position, Slot(1, 0), number) for number in (1, 4, 5)] == [True, False, False]

import pickle
import random
from dataclasses import fields, is_dataclass

import pytest

import tilesense
from tests.davinci.support import NAMES, odds, refusal, rival_game, set_game
from tilesense.davinci import Colour, Draw, Guess, Stop, Tile, deal

HANDS, BAG = "b0 w1 b3 w4 | w0 b2 w3 b4", "b1 w2"
SETTINGS = pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, None),
        (3, "dashes numbers=0-7"),
        (4, "numbers=0-7 white-first"),
        (2, "numbers=0-3"),
        (2, "numbers=0-6 choose-colour no-bluff"),
        (2, "numbers=1-6 dashes no-dash-in-deal"),
        (3, "numbers=0-6 dashes no-dash-in-deal white-first choose-colour no-bluff"),
    ],
)


def small_game(**rules):
    return set_game(HANDS, BAG, highest=4, **rules)


def everything_in(value):
    """All that can be reached from a value, even the fields that equality leaves out."""
    if is_dataclass(value):
        return [everything_in(getattr(value, field.name)) for field in fields(value)]
    return [everything_in(item) for item in value] if isinstance(value, tuple) else value


@SETTINGS
@pytest.mark.parametrize("advice", [True, False])
def test_the_advised_moves_play_a_whole_game(players, rules, advice):
    game = deal(NAMES[:players], 1, rules)
    for _ in range(200):
        if game.over:
            break
        move = tilesense.solve(game.view(game.turn), advice=advice).move
        assert move in game.moves()
        assert game.after(str(move)) == game.after(move)
        game = game.after(move)
    still_in = tuple(name for seat, name in enumerate(game.players) if game.view(name).rows[seat].hidden)
    assert (game.winners, len(still_in), game.moves()) == (still_in, 1, [])
    assert refusal(game.after, Stop()).code == "davinci-game-over"


@SETTINGS
def test_every_view_reads_back_and_allows_the_true_tiles(players, rules):
    for game in rival_game(players, 2, rules):
        view = game.view("bob")
        again = tilesense.read(str(view))
        assert again == view
        for slot, tiles in odds(again).items():
            owner = game.view(slot.player)
            assert str(owner.rows[owner.me].places[slot.place - 1]) in tiles


@SETTINGS
def test_a_printed_view_gets_the_same_advice(players, rules):
    games = rival_game(players, 3, rules)
    for game in (games[0], games[len(games) // 2]):
        view = game.view(game.turn)
        direct, printed = tilesense.solve(view), tilesense.solve(str(view))
        assert (printed.to_json(), printed.move) == (direct.to_json(), direct.move)


@pytest.mark.parametrize("rules", ["numbers=0-3", "numbers=0-4 dashes", "numbers=0-5 choose-colour no-bluff"])
def test_the_listed_moves_are_exactly_those_that_are_taken(rules):
    def taken(game, move):
        try:
            return game.after(move)
        except tilesense.TilesenseError:
            return None

    game, rng = deal(NAMES[:2], 0, rules), random.Random(0)
    for _ in range(6):
        if game.over:
            break
        ends = [None, *range(1, 7)]
        tried = [Guess(name, place, n, at) for name in game.players for place in (1, 4) for n in (0, 3) for at in ends]
        tried += [*map(Stop, ends), *map(Draw, Colour)]
        listed = [move for move in game.moves() if move in tried]
        assert {taken(game, move) for move in tried} - {None} == set(map(game.after, listed))
        game = game.after(rng.choice(game.moves()))


def test_deals_that_differ_only_out_of_sight_give_the_same_view():
    one = set_game("b0 w1 b5 w8 | w2 b3 w6 b9", "b1 w9 w11 b2 b4")
    other = set_game("b0 w1 b5 w8 | w2 b4 w7 b10", "b1 w10 w11 b3 b2")
    for move in (Guess("bob", 1, 2), Guess("bob", 2, 11), Guess("ann", 1, 0), Stop(), Guess("bob", 3, 0)):
        assert one.moves() == other.moves()
        assert one.view("bob") != other.view("bob")
        seen, also_seen = one.view("ann"), other.view("ann")
        assert everything_in(seen) == everything_in(also_seen)
        assert (str(seen), repr(seen), tilesense.to_svg(seen)) == (
            str(also_seen),
            repr(also_seen),
            tilesense.to_svg(also_seen),
        )
        if move != Guess("bob", 3, 0):
            one, other = one.after(move), other.after(move)


def test_a_turn_from_the_draw_to_the_next():
    game = small_game().after(Guess("bob", 1, 0)).after("me guesses bob.2=4")
    assert game.turn == "bob"
    assert str(game.view("bob")).splitlines()[2:] == [
        "ann: b? w? b? w?",
        "me: w0 b2 w3 b4",
        "moves:",
        "ann draws b",
        "ann hits me.1=0",
        "ann misses me.2=4 shows b1 at 2",
        "me draws w2",
    ]


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("me hits bob.1=0", Guess("bob", 1, 0)),
        ("Ann misses BOB.1=2", Guess("bob", 1, 2)),
        ("ann misses bob.1=2 shows b1 at 2", Guess("bob", 1, 2)),
    ],
)
def test_a_true_line_of_a_game_file_is_taken(line, move):
    assert small_game().after(line) == small_game().after(move)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("me hits bob.1=2", "davinci-untrue-outcome"),
        ("me misses bob.1=0", "davinci-untrue-outcome"),
        ("me misses bob.1=2 shows w2", "davinci-other-tile-drawn"),
        ("bob guesses ann.1=0", "davinci-not-their-turn-yet"),
        ("me guesses me.1=0", "davinci-own-tile"),
        (Guess("ann", 1, 0), "davinci-own-tile"),
        (Guess("zed", 1, 0), "davinci-unknown-player"),
        (Guess("bob", 0, 0), "davinci-no-such-place"),
        (Guess("bob", 1, 5), "davinci-number-out-of-range"),
        (Guess("bob", 1, 0, at=5), "davinci-cannot-stand"),
        (Guess("bob", 1, 2, at=5), "davinci-cannot-stand"),
        (Guess("bob", 2, 1), "davinci-bluff"),
        (Stop(), "davinci-stop-needs-hit"),
        (Draw(Colour.WHITE), "davinci-second-draw"),
    ],
)
def test_a_bad_move_is_refused(move, code):
    assert refusal(small_game(no_bluff=True).after, move).code == code


def test_the_colour_is_chosen_only_while_there_is_a_choice():
    game = small_game(choose_colour=True)
    assert game.moves() == [Draw(Colour.BLACK), Draw(Colour.WHITE)]
    game = game.after(Draw(Colour.WHITE))
    assert game.view("ann").drawn == Tile("w2")
    assert game.after(Guess("bob", 1, 4)).view("bob").drawn == Tile("b1")


@pytest.mark.parametrize(("at", "row"), [(None, "me: b0* w1 b2 w3"), (3, "me: b0 w1 b2* w3")])
def test_with_an_empty_bag_the_guesser_picks_the_tile_to_turn_up(at, row):
    game = set_game("b0 w1 b2 w3 | w0 b1 w2 b3", "", highest=3).after(Guess("bob", 1, 3, at))
    assert str(game.view("ann").rows[0]) == row


@pytest.mark.parametrize(
    ("players", "rules", "code"),
    [
        (["ann"], None, "davinci-player-count"),
        ([*NAMES, "eve"], None, "davinci-player-count"),
        (["ann", "Me"], None, "davinci-player-named-me"),
        (NAMES[:2], "numbers=0-2 dashes no-dash-in-deal", "davinci-too-few-to-deal"),
        (NAMES[:2], "numbers=0-50", "davinci-range-too-high"),
    ],
)
def test_a_deal_that_cannot_be_made(players, rules, code):
    assert refusal(deal, players, 0, rules).code == code


def test_a_seed_fixes_the_deal():
    assert deal(NAMES, 1, None) == deal(NAMES, 1, None) != deal(NAMES, 2, None)


def test_a_game_survives_pickling():
    game = rival_game(3, 0, "dashes")[5]
    again = pickle.loads(pickle.dumps(game))
    assert (again, str(again.view("cy"))) == (game, str(game.view("cy")))

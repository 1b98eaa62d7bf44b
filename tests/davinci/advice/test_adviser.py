import pytest

import tilesense
from tests.davinci.support import START, parts, refusal
from tilesense.davinci import Colour, Draw, Guess, Stop


def test_advice_stops_when_a_miss_would_cost_more():
    found = tilesense.solve("me: b1* w4 b9* w10\nann: b? w? b? w11\ndrawn: b6\ncan-stop: yes")
    assert (found.advice.action, found.advice.stop_at, found.move) == ("stop", 3, Stop())
    assert found.advice.win_if_stop > found.advice.win_if_guess


@pytest.mark.parametrize(
    ("row", "action"),
    [("b4 b? b6", "guess"), ("b4 b? b7", "guess"), ("b4 b? b8", "stop")],
    ids=["certain", "evens", "one in three"],
)
def test_without_the_users_row_it_stops_when_the_best_guess_is_under_evens(row, action):
    assert tilesense.solve(f"me: w? w11\nann: {row}\ncan-stop: yes").advice.action == action
    assert tilesense.solve(f"me: w? w11\nann: {row}").advice.action == "guess"


def test_advice_takes_a_sure_win():
    found = tilesense.solve("me: b1 w9\nann: w4 b? w5\ndrawn: b6\ncan-stop: yes")
    assert (found.move, found.advice.win, found.advice.exact) == (Guess("ann", 2, 5), 1, True)
    assert "davinci-sure-win" in parts(found.advice.reason)


@pytest.mark.parametrize(
    ("rows", "given_away", "secret"),
    [
        # Only b0 can stand before w0, and only w4 after b4.
        ("me: b0 w0* w1* b4\nann: w? b? w?\nbob: b? b? w?", 1, 4),
        ("me: b2 w2* b4* w4\nann: b? w? w?\nbob: b? w? b?", 4, 1),
    ],
)
def test_an_empty_bag_turns_up_the_tile_that_the_opponents_know_anyway(rows, given_away, secret):
    found = tilesense.solve(f"rules: numbers=0-4\n{rows}")
    assert found.advice.exposure[f"me.{given_away}"] == pytest.approx(1)
    assert found.advice.exposure[f"me.{secret}"] == pytest.approx(0.5)
    assert (found.advice.if_miss_show, found.move.at) == (f"me.{given_away}", given_away)


@pytest.mark.parametrize("advice", [True, False])
def test_the_colour_to_draw_is_one_that_is_left(advice):
    found = tilesense.solve("rules: choose-colour numbers=0-3\nme: b0 b1 w1\nann: b? w? b?", advice=advice)
    assert found.move == Draw(Colour.WHITE)


def test_without_advice_the_move_is_the_likeliest_guess():
    assert tilesense.solve("me: b1\nann: b? w4 b? w5\ncan-stop: yes", advice=False).move == Guess("ann", 3, 5)


@pytest.mark.parametrize("source", ["me: b1\nann: b2", "me: b1*\nann: b?\nbob: w?"])
def test_there_is_no_move_with_nothing_to_guess_or_once_out(source):
    error = refusal(lambda: tilesense.solve(source).move)
    assert (error.kind, error.code) == ("impossible", "davinci-no-move")


def test_guesses_are_evidence_but_never_proof():
    found = tilesense.solve(START + "ann draws b\nann misses me.2=5 shows b11 at 5\nme draws b6")
    exact = next(each.odds for each in found.hidden if each.slot == "ann.3")
    assert 0 < found.advice.read_odds["ann.3"]["w5"] < exact["w5"]


def test_the_same_input_gives_the_same_advice():
    position = "me: b1 w4 b9\nann: b? w? w?\nbob: w? b? b?\ncy: b? w? b?\ndrawn: w7\nmiss: me.2=5 by bob"
    assert tilesense.solve(position).to_json() == tilesense.solve(position).to_json()


def test_white_first_is_the_same_game_with_the_colours_swapped():
    game = "me: {b}1 {w}4 {b}9 {w}9\nann: {b}? {w}? {w}? {b}?\nmoves:\nann draws {b}\n"
    game += "ann misses me.2=5 shows {b}11 at 5\nme draws {b}4\nme hits ann.2=2"
    usual = tilesense.solve(game.format(b="b", w="w"))
    swapped = tilesense.solve("rules: white-first\n" + game.format(b="w", w="b"))
    assert swapped.move == usual.move
    assert swapped.advice.exposure == pytest.approx(usual.advice.exposure)
    assert swapped.advice.win == pytest.approx(usual.advice.win)


TELLING_ROW = "me: b1 b2 b3 w11\nann: w? w? b? w?\nmoves:\nme draws w0"


def test_it_bluffs_when_a_true_guess_would_give_the_row_away():
    found = tilesense.solve(TELLING_ROW, top=2)
    assert (found.advice.bluff, found.advice.chance, found.move) == (True, 0, Guess("ann", 4, 11))
    assert "davinci-guess-bluff" in parts(found.advice.reason)
    assert "davinci-worse-tells" in parts(found.guesses[1].reason)


def test_it_does_not_bluff_where_the_rules_forbid_it():
    found = tilesense.solve("rules: no-bluff\n" + TELLING_ROW, top=5)
    assert not found.advice.bluff
    assert all(each.chance > 0 for each in found.guesses)

from statistics import fmean

import pytest

import tilesense
from tests.davinci.support import START, parts, refusal, rival_game
from tilesense.davinci import Colour, Draw, Guess, Slot, Stop
from tilesense.davinci.advice.adviser import Adviser
from tilesense.davinci.present.advice import advice_of
from tilesense.davinci.solve.odds import Target, likeliest, odds_of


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


def test_exact_is_kept_for_what_the_facts_alone_give():
    exact = []
    for seed in range(6):
        for game in rival_game(2, seed, "numbers=0-6")[:-1]:
            found = tilesense.solve(game.view(game.turn))
            if found.advice.exact:
                # The row must be named in this turn, and without dashes each layout is as likely as another.
                assert found.advice.win == pytest.approx(1 / found.layouts)
                exact.append(found.layouts)
    assert 1 in exact


def test_a_last_turn_is_exact_when_there_is_nothing_to_read():
    advice = tilesense.solve("me: b0* w0 w1*\nann: w4 b? b7\ndrawn: b1").advice
    assert (advice.exact, advice.win) == (True, pytest.approx(1 / 2))


def test_a_tile_that_is_yet_to_be_drawn_may_save_the_row():
    assert not tilesense.solve("me: b0* w0 w1*\nann: w4 b? b7").advice.exact


@pytest.mark.parametrize(("guess", "chance"), [("me hits ann.2=1", 1), ("me misses ann.2=2 shows b2 at 3", 0)])
def test_a_guess_that_ends_the_game_is_rated_by_the_rules(guess, chance):
    [judged] = tilesense.review(f"rules: numbers=0-2\nme: b0* w1* b2\nann: w0 b? w2\nmoves:\n{guess}").moves
    assert (judged.chance, judged.win) == (chance, 1)


@pytest.mark.parametrize(("players", "deals"), [(2, 12), (3, 6), (4, 3)])
def test_a_deal_is_about_even_against_opponents_like_the_advice(players, deals):
    advice = [
        tilesense.solve(tilesense.deal("davinci", players, seed=seed).view("ann")).advice for seed in range(deals)
    ]
    assert fmean(each.win for each in advice) == pytest.approx(1 / players, abs=0.08)
    assert all(parts(each.reason)["win-assumes-strong"]["count"] == players - 1 for each in advice)


@pytest.mark.parametrize(("win", "is_advised"), [(0.515, False), (0.53, True)])
def test_a_long_shot_comes_first_only_if_clearly_better_and_has_the_likeliest_beside_it(win, is_advised):
    position = tilesense.read(START + "me draws b6")
    adviser = Adviser(position, odds_of(position))
    plain = next(
        each for each in adviser.root.options if each.guess == likeliest(position, odds_of(position).chances)[0]
    )
    long_shot = plain._replace(guess=Target(Slot(1, 0), 7), chance=0.01, win=win)
    adviser.root = adviser.root._replace(options=[long_shot, plain._replace(win=0.5)])
    plan = adviser.plan()
    beside = parts(advice_of(position, plan).reason).get("davinci-long-shot")
    assert (plan.best.guess == long_shot.guess, beside is not None) == (is_advised, is_advised)
    assert beside is None or beside["chance"] == pytest.approx(plain.chance, abs=0.03)

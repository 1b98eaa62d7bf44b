"""Reading the opponents' guesses, and being read."""

import random
from collections import Counter

import numpy as np
import pytest

import tilesense
from tests.davinci import brute
from tests.davinci.support import START, rival_game
from tilesense.davinci import Slot
from tilesense.davinci.advice.arrays import distinct_hands
from tilesense.davinci.advice.beliefs import beliefs_of
from tilesense.davinci.advice.mirror import mirror_of
from tilesense.davinci.advice.styles import Guesser, Style
from tilesense.davinci.advice.tells import tells_of
from tilesense.davinci.solve.odds import Target, odds_of


@pytest.mark.parametrize("rules", ["", "dashes", "white-first"])
def test_the_mirror_holds_the_rows_that_brute_force_finds_for_an_onlooker(rules):
    mine = tilesense.read(f"rules: numbers=0-4 {rules}\nme: b0 w1* b2 w4\nann: b? w2 b?\nmiss: me.3=3")
    seen = {"me": ["b?", "w1", "b?", "w?"], "ann": ["w2"]}
    table = brute.Table(4, "dashes" in rules, False, seen, None, (("me", 2, "3", None),), white_first="white" in rules)
    expected = {tuple(layout[f"me.{at}"] for at in range(1, 5)): weight for layout, weight in table.layouts()}

    mirror = mirror_of(mine.rules, mine.rows, 0, mine.misses, ())
    real, *rows = (tuple(str(mine.rules.tiles[tile]) for tile in row) for row in mirror.tiles)
    assert real == ("b0", "w1", "b2", "w4")
    assert Counter(rows) == Counter(list(expected))
    assert list(mirror.priors[1:] / mirror.priors.sum()) == pytest.approx(
        [float(expected[row] / sum(expected.values())) for row in rows]
    )


@pytest.mark.parametrize("style", [Style.SHARP, Style.ATTENTIVE])
def test_a_style_makes_some_guess(style):
    position = tilesense.read("me: b1 w4 b9 w10\nann: b? w? w? b?")
    hand = np.array([[position.rules.rank[place.tile] for place in position.rows[0].places]])
    guesser = Guesser(position.rules, position.rows, 0, (), distinct_hands(position.rules, hand).holds)
    assert guesser.all_styles(list(range(4 * 12)), None)[style].sum() == pytest.approx(1, abs=0.005)


def test_the_likeliest_guess_gives_the_row_away_and_a_bluff_misleads():
    position = tilesense.read(START + "me draws b0")
    tells = tells_of(position, beliefs_of(position, odds_of(position)))
    likeliest = tilesense.solve(position, advice=False).likeliest
    plain = Target(position.slot(likeliest.slot), int(likeliest.value))
    assert tells[plain] > 0 > tells[Target(Slot(1, 0), 1)]
    assert tells[None] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("players", "rules"), [(2, "dashes no-dash-in-deal"), (2, "no-bluff white-first"), (3, "dashes choose-colour")]
)
def test_any_point_of_a_game_gets_a_legal_move_and_a_chance(players, rules):
    games = [game for game in rival_game(players, 1, rules) if not game.over]
    for game in random.Random(0).sample(games, 6):
        analysis = tilesense.solve(game.view(game.turn))
        assert analysis.move in game.moves()
        assert 0 <= analysis.advice.win <= 1

"""Advice names the guess that it reads, and the kind of opponent that it assumes."""

from pathlib import Path

import pytest

import tilesense
from tests.davinci.support import START, rival_game
from tests.support import arguments, codes
from tilesense.davinci import Tile
from tilesense.davinci.advice.adviser import Adviser
from tilesense.davinci.solve.odds import odds_of
from tilesense.play import Comparison, Retry, judged

# Ann's first tile is white 0 in 4 of the 7 layouts, but Ann named white 0 long ago, for a tile that is now face up.
READ_GUESSES = Path(__file__).with_name("read-guesses.txt").read_text("utf-8").rstrip() + "\n"


def blames_white_0(text):
    clue = arguments(text, "davinci-clue-lacks-it")
    return (clue["player"], clue["guess"].arguments["tile"].tile) == ("ann", Tile("w0"))


def test_a_chance_that_rests_on_a_reading_is_not_exact_and_has_the_facts_beside_it():
    advice = tilesense.solve(READ_GUESSES).advice
    chances = arguments(advice.reason, "davinci-win-when-read")
    assert (advice.exact, chances["on_facts"]) == (False, pytest.approx(1 / 7))
    assert chances["win"] == advice.win > 0.5
    assert blames_white_0(advice.reason)
    assert "davinci-clue-lacks-it" in [clue.code for clue in advice.read_from]


def test_the_list_says_why_the_likeliest_guess_comes_late():
    [likeliest] = [each for each in tilesense.solve(READ_GUESSES, top=4).guesses if each.value == "0"]
    assert blames_white_0(likeliest.reason)


def test_a_review_and_a_retry_show_the_miss_that_explains_them():
    game = tilesense.replay(READ_GUESSES + "me misses ann.1=0")
    review = tilesense.review(game)
    assert blames_white_0(review.moves[-1].reason)
    retry = Retry.of(game, len(review.moves))
    assert Tile("w0") in arguments(retry.task, "davinci-named-so-far")["tiles"].items
    assert blames_white_0(Comparison(judged(retry.instead("me guesses ann.1=0")), review.moves[-1]).figures)


def test_a_review_calls_a_bluff_a_bluff():
    [bluff] = tilesense.review("me: b1* w1 b2*\nann: w4 b? w5\ndrawn: b7\nmoves:\nme misses ann.2=7").moves
    assert "review-bluff" in codes(bluff.reason)


def test_a_miss_line_is_a_clue_too():
    advice = tilesense.solve("me: b1 w4 b9\nann: b2 w? b7\nmiss: me.2=5 by ann").advice
    assert [arguments(clue, "davinci-named-yours")["tile"].tile for clue in advice.read_from] == [Tile("w5")]


@pytest.mark.parametrize(("players", "rules"), [(2, "dashes"), (3, "")])
def test_a_clue_is_a_guess_that_an_opponent_made_and_a_tile_that_they_may_hold(players, rules):
    checked = 0
    for game in rival_game(players, 2, rules)[2:-1:3]:
        position = game.view(game.turn)
        odds = odds_of(position)
        for clue in Adviser(position, odds).plan().clues:
            by = position.players.index(clue.named.player)
            made = [(position.players[each.slot.row], each.number) for each in position.guesses if each.by == by]
            held = sum(chances.get(clue.tile, 0) for slot, chances in odds.chances.items() if slot.row == by)
            assert by != position.me
            assert (clue.named.owner, clue.named.place.number) in made
            assert clue.before == pytest.approx(held, abs=0.03)
            assert clue.after != pytest.approx(clue.before)
            checked += 1
    assert checked


def test_an_opponent_is_as_good_as_the_advice_until_their_guesses_show_otherwise():
    assert "win-assumes-strong" in codes(tilesense.solve(START + "me draws b6").advice.reason)
    weaker = arguments(tilesense.review(READ_GUESSES).moves[-1].assumes, "davinci-assumes-weaker")
    assert weaker["players"].items == ("ann",)

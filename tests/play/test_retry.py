"""A reviewed decision as a puzzle, in the library and at the prompt."""

import pytest

import tilesense
from tests.support import refusal
from tilesense.core import Judged
from tilesense.play import Comparison, Retry, judged

# Ann's hidden tile can only be black 5, and naming it wins. A miss loses, since she knows my last tile.
SURE_GUESS = "me: b1* w1 b2*\nann: w4 b? w5\ndrawn: b7\nmoves:\nme misses ann.2=11\n"
COULD_GO_OUT = "players: me, ann\ntable: r4-6\nrack: r7 k1-3\nracks: ann=1\nmoves:\nme draws b9\nann draws\n"
LONGER = """\
rules: no-bluff
me: b1 w4 b9 w10
ann: b? w? w? b?
moves:
me draws b6
me hits ann.1=0
me stops
ann draws w
ann misses me.1=2 shows w11 at 5
me draws w2
me misses ann.2=3
"""


def retry_of(source, number=1):
    return Retry.of(tilesense.replay(source), number)


def test_the_position_comes_with_its_history_and_nothing_later():
    retry, seen = retry_of(LONGER, 3), tilesense.replay(LONGER.removesuffix("me misses ann.2=3\n"))
    assert (retry.before.moves, retry.decision.position) == (seen.moves, seen.position)
    assert retry.decision.position.guesses == seen.position.guesses != ()
    assert [each.code for each in retry.news][:2] == ["davinci-told-stop", "davinci-they-drew"]
    assert judged(retry.instead("me guesses ann.2=3")).to_json() == judged(retry.decision).to_json()


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (LONGER, "me stops"),
        (LONGER, "me guesses me.1=1"),
        (LONGER, "me guesses ann.1=9"),
        (LONGER, "me draws white"),
        (LONGER, "ann guesses me.1=1"),
        (SURE_GUESS, "me guesses ann.1=4"),
        (COULD_GO_OUT, "me plays k1"),
        (COULD_GO_OUT, "me plays r8"),
        (COULD_GO_OUT, "me passes"),
        (COULD_GO_OUT, "me draws 3"),
        (COULD_GO_OUT, "me goes out"),
        (COULD_GO_OUT, "ann draws"),
    ],
)
def test_an_illegal_move_is_refused(source, line):
    assert refusal(retry_of(source).instead, line).problems


@pytest.mark.parametrize(
    ("chance", "code"),
    [(0.8, "retry-best"), (0.79, "retry-close"), (0.7, "retry-better"), (0.605, "retry-alike"), (0.5, "retry-worse")],
)
def test_a_try_is_set_beside_the_best_and_the_games_move(chance, code):
    decision = retry_of(SURE_GUESS).decision
    comparison = Comparison(Judged(decision, None, 0.8, 0.8 - chance), Judged(decision, None, 0.8, 0.2))
    assert (comparison.verdict.code, comparison.is_solved) == (code, chance > 0.75)


def test_the_prompt_keeps_the_answer_until_it_is_asked_for(call, tmp_path):
    (tmp_path / "game.txt").write_text(SURE_GUESS)
    best = "guess 5 for Ann's 2nd tile"

    def said(typed):
        return " ".join(call("retry", "game.txt", stdin=typed).out.split())

    assert best not in said("nonsense\n2 9\nhint\nshow\n")
    assert "Well done" not in said("2 9\n")
    assert best in said("2 9\nanswer\n")
    assert "Well done" in said("2 9\n2 5\n")
    assert (tmp_path / "game.txt").read_text() == SURE_GUESS


def test_rummikub_takes_a_draw_and_bare_tiles(call, tmp_path):
    (tmp_path / "game.txt").write_text(COULD_GO_OUT)
    result = call("retry", "game.txt", "--decision", "1", stdin="d\nr7 k1 k2 k3\n")
    assert (result.err, result.out.count("If you"), result.out.count("Well done")) == ("", 2, 1)


@pytest.mark.parametrize("arguments", [["game.txt", "--decision", "0"], ["game.txt", "--decision", "2"], ["-"]])
def test_what_cannot_be_tried_is_refused(call, tmp_path, arguments):
    (tmp_path / "game.txt").write_text(SURE_GUESS)
    result = call("retry", *arguments, stdin=SURE_GUESS)
    assert (result.status, result.out) == (2, "")


def test_a_review_says_how_to_retry(call, tmp_path):
    (tmp_path / "my game.txt").write_text(SURE_GUESS)
    assert call("review", "my game.txt").out.endswith("tilesense retry 'my game.txt'\n")

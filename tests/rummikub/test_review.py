"""What a review says of Rummikub turns."""

from pathlib import Path

import pytest

import tilesense
from tests.support import EXAMPLES, codes
from tilesense import play

LOSING_PASS = Path(__file__).parents[1] / "data" / "losing-pass.txt"
PATIENCE = (EXAMPLES / "rummikub" / "patience.txt").read_text() + "moves:\nann draws\n"
SMALL_SET = "rules: numbers=1-5 copies=1 jokers=0 opening=0\n"


def test_a_pass_that_loses_on_the_spot_comes_first():
    review = tilesense.review(LOSING_PASS.read_text())
    first = review.costliest[0]
    assert (str(first.decision.move), first.win, first.chance) == ("me passes", 1, 0)
    assert codes(first.reason) >= {"ending-pass-loses", "to-go-out"}


def test_it_comes_before_an_earlier_turn_that_cost_as_much():
    start = SMALL_SET + "players: me, ann\ntable: k1-3, b1-5\nrack: k4 k5 r1-5 o1 o2 o3\nracks: ann=2\nmoves:\n"
    review = tilesense.review(start + "me plays o1-3\nann plays o4\nme plays k4\nann passes\nme passes")
    assert review.moves[0].loss >= review.moves[2].loss
    assert review.number_of(review.costliest[0]) == 3


def test_forced_draws_get_no_bar(call, tmp_path):
    file, draws = tmp_path / "game.txt", "me draws o2\nann draws\nme draws r7\nann draws\nme draws k12\n"
    file.write_text("players: me, ann\ntable: r4-6\nrack: k1 b9\nracks: ann=9\nmoves:\n" + draws)
    review = tilesense.review(file.read_text())
    assert [each.forced for each in review.moves] == [True, True, False]
    assert "review-forced" in {note.code for note in play.footnotes(review)}
    assert [line.split()[0] for line in call("review", str(file)).out.splitlines() if "% draw" in line] == ["3"]


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (PATIENCE + "me plays b5 b6 b7 o10", "review-laid-too-much"),
        ("players: me, ann\ntable: r4-6\nrack: r7 k1-3\nracks: ann=9\nmoves:\nme draws b9", "review-could-go-out"),
        (
            "players: me, ann, bob\ntable: r4-6, k1-3, o9-13, b6-9\nrack: j k7 k8 b2 b5 b11 o3 o8 o12 r1\n"
            "racks: ann=12 bob=11\nmoves:\nme plays j k7 k8",
            "review-spent-joker",
        ),
        (
            SMALL_SET + "players: me, ann\ntable: k1-3, b1-5, o1-5\nrack: k4 r1 r2 r3 r5\nracks: ann=2\nmoves:\n"
            "me plays k4 r1 r2 r3",
            "review-let-them-out",
        ),
    ],
    ids=lambda each: each if each.startswith("review") else "",
)
def test_each_mistake_has_its_own_reason(game, reason):
    assert reason in codes(tilesense.review(game).moves[-1].reason)


def test_a_play_beyond_the_players_limit_is_not_held_against_them():
    game = "players: me, ann\ntable: r4-8\nrack: r6\nracks: ann=9\nmoves:\nme draws k1"
    assert (len(tilesense.review(game).costliest), tilesense.review(game, max_broken=0).costliest) == (1, [])

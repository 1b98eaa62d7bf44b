import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from tests.rummikub import brute
from tests.rummikub.hands import Hands
from tests.rummikub.oracle import rank, ranked
from tests.support import arguments, codes, refusal
from tilesense import RummikubTile

LOCKED = "rules: locked-jokers\ntable: r3 r4 r5 j, k7-9\n"
LONG = """
table: r10-12, k4 o4 r4, k1 b1 o1 r1, b5 o5 r5, k11 o11 r11, b7-10, o11-13, b10-12, b3-6, k13 b13 r13
table: b9 o9 r9
rack: k6 k7 k10 b8 o5 r12
"""


@given(brute.turns(), st.sampled_from(["tiles", "points"]), st.integers(0, 2))
def test_max_broken_gives_the_best_play_within_the_limit(turn, goal, most):
    plays = [(played, brute.broken(turn.table, after)) for played, after in turn.plays()]
    ranks = [rank(goal, played.total(), broken, turn.points(played)) for played, broken in plays if broken <= most]
    play = tilesense.solve(str(turn), goal=goal, max_broken=most)
    assert rank(goal, len(play.played), play.broken, play.points) == max(ranks, default=(0, 0, 0))
    Hands(turn).follow(play.to_json())
    quick = tilesense.solve(str(turn), goal=goal, max_broken=most, tidy=False)
    assert quick.broken <= most
    assert (len(quick.played) == len(play.played)) if goal == "tiles" else (quick.points == play.points)
    if plays and not ranks:
        assert "max-broken" in play.to_json()["hindered_by"]


def test_a_draw_says_that_the_limit_is_why(call):
    play = tilesense.solve("table: r4-8\nrack: r6 k1", max_broken=0)
    assert (play.summary.code, codes(play.notes)) == ("no-chosen-play", {"breaking-none", "hindered-play"})
    assert tilesense.solve("table: r4-8\nrack: k1", max_broken=0).summary.code == "no-play"
    Path("in.jsonl").write_text(json.dumps({"position": "table: r4-8\nrack: r6 k1", "max_broken": 0}))
    assert json.loads(call("batch", "in.jsonl").out)["hindered_by"] == ["max-broken"]


@pytest.mark.parametrize("most", [-1, 1.5, "2", True])
def test_max_broken_is_a_count(most):
    assert refusal(tilesense.solve, "rack: r1", max_broken=most).code == "max-broken-range"


def test_max_broken_is_only_for_rummikub():
    assert refusal(tilesense.solve, "ann: w4 b? b7", max_broken=0).code == "options-of-rummikub"


@pytest.mark.parametrize(
    ("position", "options", "code"),
    [
        ("table: r4-8\nrack: r6 k1", {"must": "r6", "max_broken": 0}, "must-breaks-too-many"),
        ("table: r4-6\nrack: k1 k2 j o9", {"must": "k1", "hold_jokers": True}, "must-needs-held"),
        ("table: r4-6\nrack: r7 r8", {"must": "r8", "hold": "r7"}, "must-needs-held"),
    ],
)
def test_must_names_the_choice_that_it_clashes_with(position, options, code):
    assert refusal(tilesense.solve, position, **options).code == code


@pytest.mark.parametrize(("rack", "played"), [("k3 b3", ()), ("k3 b3 k10", ("k10",))])
def test_solve_names_the_locked_joker_that_bars_a_play(rack, played):
    play = tilesense.solve(f"{LOCKED}rack: {rack}")
    lock = arguments(play.notes, "joker-is-locked")
    assert (play.played, lock["meld"].names, lock["tiles"].items) == (
        played,
        ("r3", "r4", "r5", "j"),
        (RummikubTile("r6"),),
    )


@pytest.mark.parametrize(
    "words",
    [
        lambda position: tilesense.explain(position, "k3").conclusion,
        lambda position: refusal(tilesense.solve, position, must="k3"),
        lambda position: refusal(tilesense.read, f"{position}\nmoves:\nme plays k3 b3"),
    ],
    ids=["explain", "must", "a move"],
)
def test_a_refusal_names_the_locked_joker(words):
    assert {"barred-by-lock", "joker-is-locked"} <= codes(words(f"{LOCKED}rack: k3 b3 o1"))


@settings(max_examples=settings().max_examples // 3)
@given(brute.turns(locked=True, jokers=2))
def test_a_lock_is_blamed_just_when_more_could_be_played_without_it(turn):
    free = brute.Turn(brute.Set(**vars(turn.rules) | {"locked": False}), turn.table, turn.rack, turn.opened)
    play = tilesense.solve(str(turn))
    assert bool(play.notes) == (max(ranked(free, "tiles").values(), default=(0,))[0] > len(play.played))


def test_a_held_joker_is_named():
    play = tilesense.solve("table: r4-6\nrack: j k1 b9", hold_jokers=True)
    assert (play.summary.code, play.notes[0].code) == ("no-chosen-play", "holding-joker")
    assert tilesense.solve("table: r4-6\nrack: r7 k1", hold_jokers=True).notes == []


@pytest.mark.parametrize("options", [{"hold_jokers": True}, {"hold": "k1"}, {"max_broken": 0}], ids=str)
@pytest.mark.parametrize("opened", ["yes", "no"])
def test_outs_are_the_draws_that_then_really_play(options, opened):
    position = f"rules: numbers=1-6 colours=3 opening=6\ntable: o1-5\nopened: {opened}\nrack: j k1 k2 b6"
    now = tilesense.solve(position, outs=True, **options)
    unseen = [tile.name for tile in sorted(now.position.unseen)]
    then = {tile: len(tilesense.solve(f"{position} {tile}", **options).played) for tile in unseen}
    assert {out.tile: out.tiles for out in now.outs.tiles} == {t: n for t, n in then.items() if n > len(now.played)}


def test_a_long_play_comes_with_a_simpler_one():
    play = tilesense.solve(LONG)
    assert len(play.simpler.played) == len(play.played) - 1
    assert 2 * len(play.simpler.moves) <= len(play.moves)
    assert play.to_json()["simpler"]["played"] == list(play.simpler.played)
    assert tilesense.solve("table: r4-8\nrack: r6 k1").simpler is None

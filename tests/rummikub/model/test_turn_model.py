import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from benchmarks.positions import random_position
from tests.rummikub import brute
from tests.rummikub.oracle import assert_best
from tilesense.rummikub import Rules


@given(brute.turns(), st.sampled_from(["tiles", "points"]))
def test_best_play_and_its_steps_under_mixed_rules(turn, goal):
    assert_best(turn, goal)


@pytest.mark.parametrize(
    "fixed",
    [
        {"locked": True, "jokers": 2},
        {"wrap": True, "colours": 2},
        {"table_on_opening": True, "opening": 8, "colours": 2, "copies": 2},
        {"jokers": 4, "copies": 3, "numbers": 4, "colours": 3, "min_meld": 3},
        {"colours": 6, "numbers": 2, "jokers": 1, "min_meld": 3},
        {"colours": 1, "numbers": 10, "jokers": 2, "min_meld": 3},
    ],
    ids=["locked-jokers", "wrap", "table-on-opening", "xp", "six colours", "long runs"],
)
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data())
def test_each_house_rule(fixed, data):
    assert_best(data.draw(brute.turns(**fixed)), "tiles")


def test_a_spare_joker_wins():
    assert tilesense.solve("table: r1-3\nrack: j").goes_out


def test_table_on_opening_may_rearrange_the_opening_on_an_empty_table():
    assert len(tilesense.solve("rules: table-on-opening xp numbers=1-4 opening=12\nrack: k2 k4 j j j").played) == 4


def test_a_run_that_wraps_all_the_way_round_can_hold_a_joker():
    assert tilesense.solve("rules: wrap numbers=1-2\ntable: r1 j=r2 r1\nrack: k1 b1 r2 o1").played == (
        "k1",
        "b1",
        "o1",
        "r2",
    )


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(wrap=True), Rules(copies=3, jokers=4)], ids=["standard", "wrap", "xp"]
)
def test_the_lean_model_plays_as_much_as_the_full_one_on_tables_too_large_for_brute_force(rules):
    rng = random.Random(5)
    for _ in range(25):
        text = str(random_position(rng, rng.randint(10, 70), rng.randint(8, 22), rules))
        assert len(tilesense.solve(text, tidy=False).played) == len(tilesense.solve(text).played), text
        assert tilesense.solve(text, goal="points", tidy=False).points == tilesense.solve(text, goal="points").points


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns(opened=False, no_joker_opening=True, jokers=3, copies=1, colours=2, min_meld=3))
def test_no_joker_opening(turn):
    assert_best(turn, "tiles")


@pytest.mark.parametrize(
    ("rules", "rack", "played"),
    [
        ("", "r10 r11 j k1", 3),
        ("no-joker-opening", "r10 r11 j k1", 0),
        ("no-joker-opening", "r10-12 j k1", 3),
        ("no-joker-opening table-on-opening", "r10-12 j k1", 4),
        ("no-joker-opening table-on-opening", "r10 r11 j k1", 0),
    ],
)
def test_a_joker_waits_until_the_opening_is_down(rules, rack, played):
    assert len(tilesense.solve(f"rules: {rules}\nrack: {rack}").played) == played

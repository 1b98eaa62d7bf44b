"""What a verdict says in full, under both goals."""

import pytest

import tilesense
from tests.support import codes
from tilesense import rummikub
from tilesense.core import Indented

# The joker lets out either three low tiles or two high ones.
CHOICE = "rack: k1 k2 k4 r12 r13 j\nopened: yes\nrules: joker-penalty=0"


def check(position, answer=None, **options):
    return tilesense.check(tilesense.read(position, answer=answer), **options)


@pytest.mark.parametrize(
    ("goal", "answer", "verdict", "reason"),
    [
        ("tiles", "k1 k2 j k4", "correct", "The play is legal and plays 4 tiles, and no play does better."),
        ("tiles", "j r12 r13", "suboptimal", "The play is legal and plays 3 tiles, but 4 tiles can be played."),
        ("tiles", "draw", "suboptimal", "Drawing is legal, but 4 tiles can be played."),
        ("points", "j r12 r13", "correct", "The play is legal and plays 25 points, and no play does better."),
        ("points", "k1 k2 j k4", "suboptimal", "The play is legal and plays 7 points, but 25 points can be played."),
        ("points", "draw", "suboptimal", "Drawing is legal, but 25 points can be played."),
    ],
)
def test_the_goal_decides_which_play_is_best(goal, answer, verdict, reason):
    found = check(CHOICE, answer, goal=goal)
    assert (found.game, found.verdict, found.reason) == ("rummikub", verdict, reason)


def test_drawing_is_right_with_no_play_or_none_that_is_worth_anything():
    assert check("rack: r1\nopened: yes", "draw").reason.code == "draw-is-right"
    worthless = "rules: joker-penalty=0\ntable: r4-6\nrack: j\nopened: yes"
    assert check(worthless, "draw", goal="points").verdict == "correct"


def test_a_better_play_is_shown_with_its_steps():
    source = "table: r4-6, k1-3\nrack: r7 k4\nopened: yes"
    found, best = check(source, "r4-7"), tilesense.solve(source)
    assert found.evidence[0] == "A better table: r4-7, k1-4"
    assert [line.content for line in found.evidence[1:]] == [f"1. {best.steps[0]}", f"2. {best.steps[1]}"]
    assert found.details["better"]["played"] == ["k4", "r7"]


def test_the_other_case_is_judged_by_the_same_goal():
    source = "rules: joker-penalty=0 opening=5\nrack: k1 k2 k4 r12 r13 j"
    assert "verdict-if-opened" not in codes(check(source, "k1 k2 j k4").reason)
    assert [part.code for part in check("rack: r1-3", "r1-3").reason.parts] == ["opening-short", "verdict-if-opened"]


@pytest.mark.parametrize(
    ("table", "verdict", "code"),
    [
        ("k1 k2 j k4", "correct", "play-is-best"),
        ("j r12 r13", "suboptimal", "play-is-worse"),
        ("k1 k2 k4", "illegal", "illegal-meld"),
    ],
)
def test_a_table_that_was_laid_out_is_judged_by_its_tiles(table, verdict, code):
    position = tilesense.read(CHOICE, answer=table)
    found = rummikub.check_table(position, position.answer)
    assert (found.verdict, found.reason.code) == (verdict, code)


def test_a_reading_that_breaks_a_lock_gives_way_to_one_that_does_not():
    source = "rules: locked-jokers\ntable: b4 j b6 b7, b7-10\nrack: k7 o7 r1\nopened: yes"
    found = check(source, "k7 b7 o7")
    assert found.evidence[0] == "The answer was read as playing k7 o7 from the rack, and making k7 b7 o7 and b8-10."


def test_the_rule_that_a_reading_breaks_is_named_before_the_tiles_that_were_left_out():
    found = check("rules: locked-jokers\ntable: b4 j b6 b7\nrack: k7 o7\nopened: yes", "k7 b7 o7")
    assert found.details["rule"] == "locked-joker"


def test_the_reading_is_named_only_where_the_answer_leaves_it_open():
    assert "read_as" not in check("table: r4-6\nrack: r6 k6 b6\nopened: yes", "r6 k6 b6").details
    assert "read_as" in check("table: r3-6\nrack: r6 k6 b6\nopened: yes", "r6 k6 b6").details


@pytest.mark.parametrize(
    ("source", "verdict", "reason", "tables"),
    [
        (
            "table: r4-6\nrack: r7 k1-3",
            "unique",
            "There is exactly one way to empty the rack.",
            ["The solution: r4-7, k1-3"],
        ),
        (
            "table: r4-6, k1-3\nrack: r7 k9 b1",
            "no-solution",
            "The rack cannot be emptied: at most 1 of its 3 tiles can be played.",
            ["The best table: r4-7, k1-3"],
        ),
        (
            "table: r4-6\nrack: k9",
            "no-solution",
            "The rack cannot be emptied: at most 0 of its 1 tiles can be played.",
            [],
        ),
        ("table: r4-6\nrack:", "no-solution", "The rack is already empty.", []),
    ],
)
def test_a_puzzle_shows_its_table(source, verdict, reason, tables):
    found = check(source)
    assert (found.game, found.verdict, found.reason) == ("rummikub", verdict, reason)
    assert [line for line in found.evidence if not isinstance(line, Indented)] == tables


def test_a_puzzle_with_several_solutions_shows_two():
    found = check("table: r4-6, k7 b7 o7\nrack: r7")
    assert (found.game, found.verdict, found.reason.code) == ("rummikub", "several", "several-ways-out")
    titles, tables = zip(*(line.split(": ") for line in found.evidence if not isinstance(line, Indented)), strict=True)
    assert (titles, set(tables)) == (("One solution", "Another"), {"r4-7, k7 b7 o7", "r4-6, k7 b7 o7 r7"})


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        # The longest first meld would touch the table before the opening, or break a lock.
        ("table: k10-12\nrack: k13 b13 o13 r13\nopened: no", "k10 k11 k12 k13 b13 o13 r13"),
        ("rules: locked-jokers\ntable: k13 b13 j\nrack: k10-12 r13\nopened: yes", "k10 k11 k12 k13 b13 j r13"),
        ("table: r4-6\nloose: r7\nrack: k1-3\nopened: yes", "k1 k2 k3 r7"),
        ("table: r4-6, k1-3\nrack: r7 k4\nopened: yes", "r7, k4"),
        ("table: r4-6\nrack: r2 r3\nopened: yes", "r2, r3"),
        ("table: r4-6\nrack: r8 j\nopened: yes", "r8, j"),
        ("table: b3-7, o7-10\nrack: k7\nopened: yes", "k7 b7 o7"),
        ("table: r4-6\nrack: r7 j\nopened: yes", "j r7 r6 r5 r4"),
        ("rules: min-meld=2\nrack: r4 r5 k9 b9\nopened: yes", "r4 r5 k9 b9"),
        ("rules: no-joker-opening\nrack: r4 r5 j\nopened: yes", "r4 r5 j"),
        ("rules: no-joker-opening\ntable: k1 k2 j\nrack: r10-12 j\nopened: no", "k1 k2 j, r10-12"),
        ("rack: r9 r10 j\nopened: no", "j r9 r10"),
    ],
)
def test_a_fair_reading_is_found(source, answer):
    assert check(source, answer).verdict == "correct"


def test_only_the_tiles_that_are_lost_are_named_among_several_untouched_melds():
    found = check("table: r1-3, k1-3, b9-11, b9-11\nrack: k9 o9\nopened: yes", "k9 b9 o9")
    assert str(found.reason.arguments["tiles"]) == "b10 and b11"

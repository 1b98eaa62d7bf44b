from collections import Counter

import pytest
from hypothesis import given, settings

import tilesense
from tests.rummikub import brute
from tests.rummikub.oracle import runs_recut


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns(min_meld=3, jokers=1) | brute.turns(min_meld=3, jokers=2, colours=2))
def test_a_puzzle_has_no_solution_one_or_several(turn):
    solutions = [after for played, after in turn.plays() if played.total() == len(turn.rack)]
    expected = "no-solution"
    if solutions:
        same = runs_recut(solutions[0], turn.rules)
        heaps = (Counter(tuple(sorted(brute.held(meld).elements())) for meld in table) for table in solutions)
        expected = "unique" if all(heap in same for heap in heaps) else "several"
    assert tilesense.check(str(turn)).verdict == expected


@pytest.mark.parametrize(
    ("position", "verdict", "solutions"),
    [
        ("table: r1-6\nrack: r7", "unique", 1),
        ("table: r4-6, k7 b7 o7\nrack: r7", "several", 2),
        ("table: r4-6\nrack: k1", "no-solution", 0),
    ],
)
def test_a_puzzle_without_an_answer(position, verdict, solutions):
    found = tilesense.check(position)
    assert (found.verdict, len(found.details.get("solutions", []))) == (verdict, solutions)


@pytest.mark.parametrize(
    "position",
    [
        "rules: locked-jokers\ntable: r1-13, r1 r2 j r4 r5 r6 j r8 r9 r10 r11 r12 r13\nrack: r3",
        "rules: locked-jokers\ntable: o6 o7 o8 j o10, k1 b1 r1, k11-13, k4-8, k6 b6 o6, b11 o11 r11, k13 b13 r13, "
        "o4 o5 j o7, b9 o9 r9, r7-10, b3-6, r2-6, k7-11, r6-8, b10-12, k2-5, b13 o13 r13, k12 b12 o12 r12\nrack: b2",
        "rules: wrap\ntable: r1-13, r1-13\nrack: j j",
        "rules: copies=3\ntable: r1-13, r1-10, r3-12\nrack: r11 j j",
        "rules: table-on-opening locked-jokers\ntable: k3-11\nrack: k2-12 j j\nopened: no",
    ],
    ids=[
        "many cuts",
        "many tables that break a lock",
        "one table that is hard to compare",
        "three copies",
        "an opening",
    ],
)
def test_a_crowded_puzzle_takes_little_work(position, ticking):
    assert tilesense.check(position, time_limit=20_000).verdict == "several"


@pytest.mark.parametrize(
    ("position", "verdict"),
    [
        ("r1-9\nrack: r10", "unique"),
        ("r1-8, r4-12\nrack: r13", "unique"),
        ("r1-3\nrack: j", "unique"),
        ("r1-3, r3-5\nrack: j", "several"),
    ],
)
def test_where_a_run_is_cut_makes_no_second_solution(position, verdict):
    assert tilesense.check(f"table: {position}").verdict == verdict


def test_an_opening_cannot_recut_its_runs_by_way_of_the_table():
    assert tilesense.check("table: r8-10\nrack: r1-5 r3-7\nopened: no\nrules: opening=20").verdict == "several"
    assert tilesense.check("table: r8-10\nrack: r1-5 r3-7\nopened: yes").verdict == "unique"

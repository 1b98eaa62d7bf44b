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

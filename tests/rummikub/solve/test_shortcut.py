import random
from collections import Counter

import pytest

import tilesense
from benchmarks.positions import random_position
from tilesense.rummikub import Rules
from tilesense.rummikub.solve.shortcut import lay_everything


@pytest.mark.parametrize("rules", [Rules(), Rules(wrap=True, lowest=3), Rules(copies=4, jokers=4)], ids=str)
def test_the_shortcut_agrees_with_cp_sat(rules):
    rng, taken = random.Random(0), 0
    for _ in range(25):
        position = random_position(rng, rng.randint(50, 90), rng.randint(1, 14), rules)
        taken += bool(lay_everything(position.on_table + Counter(position.rack), rules))
        quick, full = (tilesense.solve(position, tidy=tidy, top=2) for tidy in (False, True))
        assert [len(p.played) for p in (quick, *quick.alternatives)] == [
            len(p.played) for p in (full, *full.alternatives)
        ]
    assert taken

import random
from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.positions import random_position
from tilesense.rummikub import Rules
from tilesense.rummikub.model.shapes import short_shapes
from tilesense.rummikub.model.turn_model import TurnModel
from tilesense.rummikub.solve.no_play import surely_no_play

SETS = [
    Rules(),
    Rules(jokers=4, copies=3),
    Rules(wrap=True, highest=4, copies=3, jokers=4),
    Rules(min_meld=4, colours=6, jokers=4),
]


@pytest.mark.parametrize("rules", SETS, ids=str)
def test_no_play_is_proved_only_where_cp_sat_finds_none(rules):
    rng, proved = random.Random(0), 0
    for _ in range(30):
        table = random_position(rng, rng.randint(4, 24), 0, rules)
        for _ in range(3):
            rack = Counter(rng.sample(sorted(table.unseen.elements()), rng.randint(1, 4)))
            position = replace(table, rack=tuple(rack.elements()))
            if surely_no_play(position, rack, short_shapes(rules).within_reach(position.on_table + rack)):
                proved += 1
                turn = TurnModel(position, rack, tidy=False)
                turn.model.at_least(turn.tiles_played, 1)
                assert turn.model.solve() is None, str(position)
    assert proved

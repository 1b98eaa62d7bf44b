import itertools

from hypothesis import given
from hypothesis import strategies as st

import tilesense
from tests.davinci.support import fewer_examples, tables_under, under_each_rule
from tilesense.davinci.solve.conflict import smallest_conflict
from tilesense.davinci.solve.facts import facts_of
from tilesense.davinci.solve.model import LayoutModel


@under_each_rule
@fewer_examples
@given(data=st.data())
def test_cp_sat_alone_finds_the_candidates(rule, data):
    table = data.draw(tables_under(rule))
    position, (layouts, odds) = tilesense.read(str(table)), table.odds()
    candidates = LayoutModel(position, facts_of(position)).candidates()
    found = candidates and {position.spot(slot): set(map(str, tiles)) for slot, tiles in candidates.items()}
    assert found == ({slot: set(chances) for slot, chances in odds.items()} if layouts else None)


@fewer_examples
@given(tables_under("released", slips=1).filter(lambda table: not any(table.layouts())))
def test_a_conflict_is_as_small_as_any(table):
    position = tilesense.read(str(table))
    facts = facts_of(position)
    conflict = smallest_conflict(position, facts)
    assert LayoutModel(position, conflict).find() is None
    for fewer in itertools.islice(itertools.combinations(facts, len(conflict) - 1), 300):
        assert LayoutModel(position, fewer).find() is not None

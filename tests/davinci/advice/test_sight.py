from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import tilesense
from tests.davinci.support import fewer_examples, possible_tables_under, under_each_rule
from tilesense.davinci.advice.arrays import not_face_up
from tilesense.davinci.advice.sight import Sight


@under_each_rule
@fewer_examples
@given(data=st.data())
def test_one_row_as_an_onlooker_sees_it(rule, data):
    table = data.draw(possible_tables_under(rule))
    row = table.rows["ann"]
    assume(all(word[0] in "bw" for word in row))
    # The quick sweep weighs a second dash in a row like the first, so one is kept out of the way.
    rows = {"ann": row, "bob": ["w-+" if table.no_dash_in_deal else "w-"]} if table.dashes else {"ann": row}
    table = replace(table, rows=rows, drawn=None, held=None, misses=())
    layouts, odds = table.odds()
    assume(layouts)
    position = tilesense.read(str(table))
    sight = Sight(position.rules, position.rows, 0, (), not_face_up(position.rules, position.rows))
    for nth, at in enumerate(sight.hidden):
        expected = [odds[f"ann.{at + 1}"].get(str(tile), 0) for tile in position.rules.tiles]
        assert list(sight.chances[nth, :, 0]) == pytest.approx(expected)

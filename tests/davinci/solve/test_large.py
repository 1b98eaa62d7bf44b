import math

from hypothesis import given
from hypothesis import strategies as st

import tilesense
from tests.davinci.support import fewer_examples, possible_tables_under, under_each_rule
from tests.support import codes, refusal
from tilesense.davinci.solve import model
from tilesense.davinci.solve.facts import supposed
from tilesense.davinci.solve.places import filled_rows


def rows(place, length):
    return "rules: numbers=0-49\n" + "".join(f"{name}: {f'{place} ' * length}\n" for name in ("ann", "bob"))


def test_a_large_position_is_answered_by_the_sweep_alone(monkeypatch):
    monkeypatch.delattr(model, "Model")
    assert tilesense.solve(rows("?", 45)).layouts == math.comb(100, 45) * math.comb(55, 45)
    first, second = tilesense.check(rows("?", 6)).details["solutions"]
    assert first != second


def test_too_many_of_one_colour_are_refused_at_once(monkeypatch):
    monkeypatch.delattr(model, "Model")
    assert refusal(tilesense.solve, rows("b?", 26)).code == "davinci-too-many-of-a-colour"


def test_a_large_conflict_that_cannot_be_narrowed_in_time_is_still_refused(ticking):
    error = refusal(tilesense.solve, rows("b?", 20) + "cy: b48 b? b?", time_limit=10**6)
    assert (type(error), "davinci-no-layout-fits" in codes(error)) == (tilesense.ImpossibleError, True)


@under_each_rule
@fewer_examples
@given(data=st.data())
def test_the_sweep_finds_layouts_where_cp_sat_does(rule, data):
    position = tilesense.read(str(data.draw(possible_tables_under(rule))))
    found = model._two_layouts_by_sweep(position)
    assert len({filled_rows(position, layout) for layout in found}) == len(model.two_layouts(position))
    for layout in found:
        assert model.layout_with(position, [supposed(position, slot, tile) for slot, tile in layout.items()]) == layout

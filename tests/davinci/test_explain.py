import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilesense
from tests.davinci import brute
from tests.davinci.support import fewer_examples, possible_tables_under, under_each_rule
from tilesense.davinci import Colour, Tile


@under_each_rule
@fewer_examples
@given(data=st.data())
def test_every_step_is_sound_and_the_chain_ends_at_the_candidates(rule, data):
    table = data.draw(possible_tables_under(rule))
    odds = table.odds()[1]
    for slot in odds:
        name, _, place = slot.partition(".")
        left = {tile for tile in table.tiles if brute.fits(table.rows[name][int(place) - 1], tile)}
        why = tilesense.explain(str(table), slot).to_json()
        for step in why["deductions"]:
            assert not set(step["removes"]) & set(odds.get(step["slot"], ()))
            left -= set(step["removes"]) if step["slot"] == slot else set()
        assert left == set(odds[slot]) == set(why["candidates"])


@pytest.mark.parametrize(
    ("source", "code", "first"),
    [
        ("ann: w4 b?", "davinci-step-tie-after", Colour.BLACK),
        ("rules: white-first\nann: b0 b? w4", "davinci-step-tie-before", Colour.WHITE),
    ],
)
def test_a_step_gives_the_tie_order_in_force(source, code, first):
    (step,) = tilesense.explain(source, "ann.2=4").steps
    assert (step.code, step.arguments["first"], step.arguments["tiles"].items) == (code, first, (Tile("b4"),))


def test_a_dealt_tile_is_no_dash():
    (step,) = tilesense.explain("rules: dashes no-dash-in-deal\nann: b? w? w? b?", "ann.2=-").steps
    assert (step.code, step.arguments["place"].player, step.arguments["place"].place) == (
        "davinci-step-dealt",
        "ann",
        2,
    )


def test_steps_with_one_reason_are_merged():
    source = "rules: no-bluff\nann: b?\nbob: b?\nmiss: bob.1=3 by ann, bob.1=5 by ann"
    (step,) = tilesense.explain(source, "ann.1").steps
    assert (step.code, step.arguments["tiles"].items) == ("davinci-step-no-bluff", (Tile("b3"), Tile("b5")))

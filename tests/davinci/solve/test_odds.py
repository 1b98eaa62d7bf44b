from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilesense
from tests.davinci.support import odds, tables_under, under_each_rule
from tilesense.davinci import analysis


@under_each_rule
@given(data=st.data())
def test_odds_and_layout_count_against_brute_force(rule, data):
    table = data.draw(tables_under(rule))
    layouts, expected = table.odds()
    if not layouts:
        with pytest.raises(tilesense.ImpossibleError):
            tilesense.solve(str(table))
        return
    found = tilesense.solve(str(table))
    assert found.layouts == layouts
    assert [each.slot for each in found.hidden] == list(expected)
    for each in found.hidden:
        assert each.odds == pytest.approx(expected[each.slot], abs=1e-9)
    if found.advice:
        guessed = [chance for tile, chance in expected[found.advice.slot].items() if tile[1:] == found.advice.value]
        assert found.advice.chance == pytest.approx(sum(guessed))
        assert guessed


def test_a_dash_in_a_row_of_five_must_be_the_one_that_was_drawn():
    # b4 weighs 1. The dash weighs 1/5 for standing just there, times 1/5 for not being among the four dealt.
    found = odds("rules: dashes no-dash-in-deal\nann: b0 b1 w3 b? w4")
    assert found["ann.4"] == pytest.approx({"b4": 25 / 26, "b-": 1 / 26})


def test_white_first_turns_the_tie_round():
    assert list(odds("rules: white-first\nann: w4 b? w6")["ann.2"]) == ["b4", "b5"]
    assert list(odds("ann: w4 b? w6")["ann.2"]) == ["b5", "b6"]


@pytest.mark.parametrize("job", [tilesense.solve, tilesense.check, lambda source: tilesense.explain(source, "ann.2=6")])
def test_cp_sat_catches_a_sweep_that_loses_a_candidate(job, monkeypatch):
    true_odds = analysis.odds_of

    def faulty_odds(position):
        found = true_odds(position)
        return replace(found, chances={slot: dict(list(tiles.items())[1:]) for slot, tiles in found.chances.items()})

    monkeypatch.setattr(analysis, "odds_of", faulty_odds)
    with pytest.raises(tilesense.SolverError) as caught:
        job("ann: w4 b? b8")
    assert caught.value.code == "davinci-solvers-disagree"


def test_running_out_of_time_is_not_impossible():
    with pytest.raises(tilesense.SolverError):
        tilesense.solve("ann: b2 w? w9", time_limit=1e-9)

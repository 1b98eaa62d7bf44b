import pytest

import tilesense
from tests.support import cases


@pytest.mark.parametrize("case", cases("rummikub"), ids=lambda case: case["id"])
def test_rummikub(case):
    play = tilesense.solve(case["position"], goal=case["goal"])
    found = {"tiles": len(play.played), "points": play.points, "broken": play.broken}
    assert {measure: found[measure] for measure in case["best"]} == case["best"]
    assert play.optimal


@pytest.mark.parametrize("case", cases("davinci"), ids=lambda case: case["id"])
def test_davinci(case):
    if not case["layouts"]:
        with pytest.raises(tilesense.ImpossibleError):
            tilesense.solve(case["position"])
        return
    analysis = tilesense.solve(case["position"])
    assert analysis.layouts == case["layouts"]
    assert {each.slot: each.odds for each in analysis.hidden} == {
        slot: pytest.approx(odds) for slot, odds in case["odds"].items()
    }

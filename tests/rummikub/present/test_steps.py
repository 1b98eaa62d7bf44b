import pytest

import tilesense
from tests.support import codes
from tilesense import RummikubTile


@pytest.mark.parametrize(
    ("position", "steps"),
    [
        ("table: r4-8\nrack: r6 k1", [{"step-split"}, {"step-add", "take-from-rack"}]),
        ("table: r4-8\nrack: r1-3 r9 k1", [{"step-add", "take-from-rack"}]),
        ("table: b8-11, k1-3\nrack: k8 o8 o1", [{"step-make-with", "take-from-end", "the-group", "take-from-rack"}]),
        ("table: r4-6\nrack: r7", [{"step-add", "take-from-rack", "you-go-out"}]),
        ("rack: r10-12 k1", [{"step-lay-down", "the-run"}]),
        ("loose: r4-6\nrack: k1", [{"step-make-from-loose", "the-run"}]),
    ],
)
def test_each_kind_of_step(position, steps):
    assert [codes(step) for step in tilesense.solve(position).steps] == steps


def test_a_step_names_its_tiles_and_melds():
    split, add = tilesense.solve("table: r4-8\nrack: r6 k1").steps
    assert (split.arguments["meld"].names, split.arguments["tile"]) == (
        ("r4", "r5", "r6", "r7", "r8"),
        RummikubTile("r6"),
    )
    assert (add.arguments["meld"].names, add.arguments["result"].names) == (("r7", "r8"), ("r6", "r7", "r8"))


def test_a_failed_opening_says_how_far_it_gets():
    summary = tilesense.solve("rack: r4-6 k13").summary
    assert (summary.code, summary.arguments) == ("no-opening", {"value": 15, "needed": 30})

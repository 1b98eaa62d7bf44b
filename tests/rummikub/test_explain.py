import pytest

import tilesense
from tilesense import RummikubTile


@pytest.mark.parametrize(
    ("position", "tile", "code"),
    [
        ("table: r4-6\nrack: k1", "k1", "no-meld"),
        ("table: r4-6\nrack: k4 b4", "k4", "every-meld-strands"),
        ("rack: r4-6", "r4", "tile-cannot-open"),
        ("rack: r10-12 k1", "k1", "no-opening-meld"),
        ("rules: no-joker-opening\nrack: r10-12 j", "j", "joker-cannot-open"),
        ("table: r4-8\nrack: r6", "r6", "playable-by-breaking"),
    ],
)
def test_the_conclusion(position, tile, code):
    conclusion = tilesense.explain(position, tile).conclusion
    assert (conclusion.code, conclusion.arguments["tile"]) == (code, RummikubTile(tile))


def test_what_would_be_stranded():
    [step] = tilesense.explain("table: r4-6\nrack: k4 b4", "k4").steps
    assert step.arguments["tiles"].items == (RummikubTile("r5"), RummikubTile("r6"))


def test_the_gentlest_play_is_shown():
    assert tilesense.explain("table: r4-6\nrack: r7 k1-3", RummikubTile("r7")).details["play"]["played"] == ["r7"]

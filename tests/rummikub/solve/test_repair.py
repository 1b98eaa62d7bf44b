import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from tests.rummikub import brute
from tests.support import refusal
from tilesense import RummikubTile


@settings(max_examples=settings().max_examples // 3)
@given(brute.turns(locked=False, min_meld=3), st.integers(0, 2))
def test_loose_tiles_are_arranged_or_the_fewest_misfits_named(turn, extra):
    loose = brute.held(*turn.table, turn.rack[:extra])
    text = f"rules: {turn.rules}\nloose: {' '.join(loose.elements())}\n"
    fits = max(some.total() for some in brute.subsets(loose) if any(True for _ in brute.tables(some, turn.rules)))
    if fits == loose.total():
        assert brute.held(*tilesense.solve(text).table) == loose
    else:
        with pytest.raises(tilesense.ImpossibleError) as error:
            tilesense.solve(text)
        assert len(error.value.problems[0].about) == loose.total() - fits


def test_loose_tiles_get_their_melds():
    assert sorted(tilesense.solve("loose: r4-7 k7 o7\nrack: k1").table) == [("k7", "o7", "r7"), ("r4", "r5", "r6")]


def test_a_missing_tile_is_named():
    error = refusal(tilesense.solve, "loose: r4-6 k1 k2\nrack: o9")
    missing = error.problems[0].message.parts[1]
    assert error.problems[0].about == ("k1", "k2")
    assert (missing.code, missing.arguments["tiles"].items) == ("missing-tile", (RummikubTile("k3"),))


def test_a_mistyped_tile_is_named():
    [typo] = refusal(tilesense.solve, "loose: r4 b5 r6\nrack: o9").problems[0].message.parts[1].arguments["cases"].items
    assert typo.arguments == {"typed": RummikubTile("b5"), "meant": RummikubTile("r5")}

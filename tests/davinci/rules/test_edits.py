from dataclasses import replace

import pytest

import tilesense
from tilesense.davinci.rules.edits import for_onlookers, inserted, removed
from tilesense.davinci.rules.position import Miss
from tilesense.davinci.rules.rows import Place, Slot

ROWS = tilesense.read("me: b1 w4* b9\nann: b? w? w? b?\ndrawn: b6\ncan-stop: yes")


@pytest.mark.parametrize(
    ("miss", "after"),
    [
        (Miss(Slot(1, 0), 5), [Miss(Slot(1, 0), 5)]),
        (Miss(Slot(1, 1), 5), []),
        (Miss(Slot(1, 2), 5, by=0), [Miss(Slot(1, 1), 5, by=0)]),
        (Miss(Slot(0, 2), 5, by=1), [Miss(Slot(0, 2), 5, by=1)]),
        (Miss(Slot(0, 2), 5, by=1, holding=(0, 1, 3)), [Miss(Slot(0, 2), 5, by=1, holding=(0, 2))]),
        (Miss(Slot(0, 2), 5, by=1, holding=(1,)), [Miss(Slot(0, 2), 5)]),
    ],
)
def test_misses_follow_their_tiles_when_one_is_taken_out(miss, after):
    position = removed(replace(ROWS, misses=(miss,)), Slot(1, 1))
    assert (str(position.rows[1]), list(position.misses)) == ("ann: b? w? b?", after)


@pytest.mark.parametrize("at", range(5))
def test_taking_out_undoes_putting_in(at):
    position = replace(ROWS, misses=(Miss(Slot(1, 2), 5, by=0), Miss(Slot(0, 2), 5, by=1, holding=(0, 2, 3))))
    assert removed(inserted(position, Slot(1, at), Place(None, None)), Slot(1, at)) == position


def test_onlookers_see_only_the_backs_of_hidden_tiles():
    seen = for_onlookers(ROWS)
    assert ([str(row) for row in seen.rows], seen.drawn) == (["you: b? w4 b?", "ann: b? w? w? b?"], None)


def test_a_drawn_tile_is_out_of_the_bag():
    assert (ROWS.bag, for_onlookers(ROWS).bag) == (16, 17)

import copy
import pickle

import pytest

import tilesense
from tests.support import codes, refusal
from tilesense import RummikubColour, RummikubTile


def test_a_rack_holds_tiles():
    rack = tilesense.read("rack: r6 j b7 k1").rack
    assert [str(tile) for tile in rack] == ["k1", "b7", "r6", "j"]
    assert repr(rack[:2]) == "(Tile('k1'), Tile('b7'))"
    assert (rack[1].colour, rack[1].number, rack[1].is_joker) == (RummikubColour.BLUE, 7, False)


def test_a_joker_in_a_meld_has_its_meaning():
    [meld] = tilesense.read("table: j r5 r6").table
    assert (meld[0].is_joker, meld[0].face, meld[0].bare) == (True, RummikubTile("r4"), RummikubTile("j"))
    assert (meld.is_run, meld.value, str(meld)) == (True, 15, "j=r4 r5 r6")


@pytest.mark.parametrize("name", ["r7", "j", "j=o12"])
def test_each_tile_exists_once(name):
    tile = RummikubTile(name)
    assert pickle.loads(pickle.dumps(tile)) is copy.deepcopy(tile) is tile
    with pytest.raises(AttributeError):
        tile.number = 3


def test_a_bad_name_is_our_error():
    assert refusal(RummikubTile, "x7").code == "not-a-tile-name"


@pytest.mark.parametrize(
    ("position", "code", "about"),
    [
        ("table: r4 r5 r7", "run-gaps", "r4 r5 r7"),
        ("table: r4 r5 j r8", "run-gaps-past-jokers", "r4 r5 j r8"),
        ("table: r4 r5", "meld-too-short", "r4 r5"),
        ("table: r4 k5 r6", "meld-mixed", "r4 k5 r6"),
        ("table: r4 r4 k4", "group-repeats", "r4 r4 k4"),
        ("table: r12 r13 r1", "run-wraps", "r12 r13 r1"),
        ("table: kbor4 j", "group-too-long", "k4 b4 o4 r4 j"),
        ("table: r4-6\nrack: r5 r5", "too-many-copies", "r5"),
    ],
)
def test_an_impossible_position_names_the_culprit(position, code, about):
    error = refusal(tilesense.read, position)
    assert (error.kind, error.problems[0].about) == ("impossible", (about,))
    assert code in codes(error)

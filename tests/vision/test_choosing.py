"""The rules' say in a reading."""

import pytest

import tilesense
from tests.vision.pictures import photo
from tilesense import RummikubTile as Tile
from tilesense.vision import interpret


def doubts(scan):
    return [(each.tile.name, each.doubt) for shown in scan.photos for each in shown.tiles if each.doubtful]


def codes(scan):
    return [note.arguments.get("note", note).code for note in scan.notes]


def test_a_legal_meld_tips_a_close_call_and_says_so():
    scan = interpret([photo("table", "r4 o5/r5:0.05 r6")])
    assert scan.text == "game: rummikub\ntable: r4-6\nrack:\n"
    assert doubts(scan) == [("r5", "changed")]
    assert "It looks most like o5, but the rules favour r5." in str(scan)


def test_a_clear_reading_of_an_illegal_row_stays_as_it_lies():
    scan = interpret([photo("table", "r6 o5 r4", "k1 k2 k3")])
    assert (doubts(scan), codes(scan)) == ([], ["scan-not-a-meld"])
    assert "loose: r6 o5 r4\n" in scan.text
    assert tilesense.read(str(scan)) == scan.position


def test_an_unlikely_reading_is_only_suggested():
    assert doubts(interpret([photo("table", "r4 o5/r5:0.005 r6")])) == [("o5", "misfit")]


def test_a_rack_need_not_hold_melds():
    scan = interpret([photo("rack", "r4 o5/r5:0.3 r6")])
    assert (scan.position.rack, doubts(scan)) == (tuple(map(Tile, ["o5", "r4", "r6"])), [("o5", "unclear")])


def test_a_third_copy_gives_way_across_photos():
    scan = interpret([photo("table", "k9 b9 r9", "k7 k8 k9"), photo("rack", "k9/k6:0.08")])
    assert doubts(scan) == [("k6", "changed")]


def test_three_clear_copies_are_all_marked():
    scan = interpret([photo("rack", "k9 k9 k9 b1")])
    assert (doubts(scan), codes(scan)[-1]) == ([("k9", "surplus")] * 3, "scan-surplus")
    assert doubts(interpret([photo("rack", "k9 k9 k9 b1")], rules="xp")) == []


def test_tiles_that_were_already_down_help():
    seen = [photo("table", "k7 b7 o7/r7:0.2")]
    assert doubts(interpret(seen)) == [("o7", "unclear")]
    assert doubts(interpret(seen, game=tilesense.read("table: k7 b7 r7\nrack: k1"))) == [("r7", "changed")]


def test_house_rules_decide_what_is_legal():
    seen = [photo("table", "r12 r13 r1")]
    assert (codes(interpret(seen)), codes(interpret(seen, rules="wrap"))) == (["scan-not-a-meld"], [])
    with pytest.raises(tilesense.LimitError):
        interpret(seen, rules="colours=5")


def test_melds_that_lie_end_to_end():
    scan = interpret([photo("table", "r1 r2 r3 k9 b9 o9")])
    assert (list(map(str, scan.melds)), codes(scan)) == (["r1-3", "k9 b9 o9"], ["scan-row-split"])


def test_a_jokers_place_gives_its_meaning():
    assert list(map(str, interpret([photo("table", "j r5 r6", "b5 b6 j")]).melds)) == ["j=r4 r5 r6", "b5 b6 j=b7"]


def test_a_persons_correction_stands_against_the_rules():
    (seen,) = interpret([photo("table", "r4 o5/r5:0.4 r6 k1")]).photos
    scan = interpret([seen.corrected(3, None).corrected(1, Tile("o5"))])
    assert (list(map(str, scan.loose)), doubts(scan)) == (["r4 o5 r6"], [])

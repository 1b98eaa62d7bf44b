"""What the rule checker finds on tables that random play seldom reaches, and what it says."""

import pytest

import tilesense
from tests.support import messages
from tilesense.rummikub import Meld, Tile
from tilesense.rummikub.rules.legality import IllegalPlayError, judge
from tilesense.rummikub.solve.search import best_opening


def melds(text):
    return [Meld(map(Tile, meld.split())) for meld in text.split(", ")]


def ruling(source, table, opening=None):
    position = tilesense.read(source)
    return judge(
        position, melds(table), lambda tiles: melds(opening) if opening else best_opening(tiles, position.rules)
    )


def refused(*arguments):
    """The rule, the code of the reason, and what its sentence is filled with."""
    with pytest.raises(IllegalPlayError) as caught:
        ruling(*arguments)
    first = messages(caught.value.reason)[0]
    return caught.value.rule, first.code, *map(str, first.arguments.values())


TWO_LOCKS = "rules: locked-jokers\ntable: r4 r5 j=r6, k6 b6 o6 j=r6\n"
BOTH_FREED = "r4 r5 r6, k6 b6 o6, k1 j=k2 j=k3"


def test_one_tile_releases_one_joker():
    assert refused(TWO_LOCKS + "rack: r6 k1", BOTH_FREED)[0] == "locked-joker"
    two_tiles = ruling(TWO_LOCKS + "rack: r6 r6 k1", "r4 r5 r6, k6 b6 o6 r6, k1 j=k2 j=k3")
    assert [each.release.swapped for each in two_tiles.unlocked] == [(Tile("r6"),)] * 2


def test_the_lock_that_is_broken_is_the_one_that_is_named():
    found = refused(TWO_LOCKS + "rack: k1 k2", "r4 r5 j=r6, k6 b6 o6, k1 k2 j=k3")
    assert found == ("locked-joker", "locked-joker", "'k6 b6 o6 j=r6'")


def test_two_locked_melds_do_not_share_their_tiles():
    source = "rules: locked-jokers\ntable: r4 r5 j=r6, r4 r5 j=r6\nrack: r3 k1 k2"
    assert refused(source, "r4 r5 j=r6, r3 r4 r5, k1 k2 j=k3")[0] == "locked-joker"


@pytest.mark.parametrize(
    ("source", "table", "expected"),
    [
        (
            "table: r4-6\nrack: r8",
            "r4 r5 r6 r8",
            ("meld", "illegal-meld", "'r4 r5 r6 r8'", "a run has no gaps, and this lacks r7"),
        ),
        ("table: r4-7\nrack: r3", "r3 r4 r5 r6", ("table-tile-lost", "table-tile-lost", "r7")),
        ("table: r4-6\nrack: r3", "r4 r5 r6 r7", ("not-on-rack", "not-on-rack", "r7")),
        ("table: r4-6\nrack: r3", "r4 r5 r6", ("nothing-played", "nothing-played")),
        ("rack: r4-6", "r4 r5 r6", ("opening-short", "opening-short", "15", "30")),
        ("rules: table-on-opening\nrack: r4-6", "r4 r5 r6", ("opening-short", "opening-short", "15", "30")),
        ("rules: no-joker-opening\nrack: r10 r11 j", "r10 r11 j", ("joker-in-opening", "joker-in-opening")),
        (
            "table: r4-6\nrack: r7 k10-12\nopened: no",
            "r4 r5 r6 r7, k10 k11 k12",
            ("opening-touches-table", "opening-changes-meld", "'r4 r5 r6'"),
        ),
        (
            "loose: r9-11\nrack: r12 k10-12\nopened: no",
            "r9 r10 r11 r12, k10 k11 k12",
            ("opening-touches-table", "opening-mixes-tiles"),
        ),
        (
            "loose: r10-12\nrack: k1-3\nopened: no",
            "r10 r11 r12, k1 k2 k3",
            ("opening-short", "opening-short", "6", "30"),
        ),
    ],
)
def test_a_refusal_names_the_tiles_and_the_points(source, table, expected):
    assert refused(source, table) == expected


@pytest.mark.parametrize(
    ("source", "table", "opening"),
    [
        ("loose: r1-3\nrack: k4-6 b4-6\nopened: no", "b4 b5 b6, r1 r2 r3, k4 k5 k6", ["b4-6", "k4-6"]),
        ("loose: r1-3\nrack: k4-6 k4-6\nopened: no", "k4 k5 k6, k4 k5 k6, r1 r2 r3", ["k4-6", "k4-6"]),
        ("loose: r9 r10 j\nrack: r9 r10 j\nopened: no", "j=r8 r9 r10, r9 r10 j=r11", ["r9 r10 j=r11"]),
        ("table: j r9 r10\nrack: r9 r10 j\nopened: no", "r9 r10 j=r11, j=r8 r9 r10", ["r9 r10 j=r11"]),
        ("rack: r9 r10 j", "r9 r10 j", ["r9 r10 j=r11"]),
    ],
)
def test_the_melds_that_open(source, table, opening):
    assert sorted(map(str, ruling(source, table).opening)) == opening


def test_an_opening_cannot_borrow_the_meaning_of_a_table_meld():
    source = "table: r9 r10 j\nrack: r9 r10 j\nopened: no"
    assert refused(source, "r9 r10 j=r11, j=r8 r9 r10") == ("opening-short", "opening-short", "27", "30")


@pytest.mark.parametrize("offered", ["k11 k12 k13", "r13 k13 r12"], ids=["not played", "no meld"])
def test_an_opening_that_is_offered_is_not_taken_on_trust(offered):
    source = "rules: table-on-opening\ntable: r9-11, k10-12\nrack: r12 r13 k13\nopened: no"
    assert refused(source, "r9 r10 r11 r12 r13, k10 k11 k12 k13", offered)[0] == "opening-short"


def test_a_tile_that_releases_a_joker_is_no_part_of_the_opening():
    source = "rules: table-on-opening locked-jokers\ntable: r8 r9 j\nopened: no\nrack: r10 k10 b10"
    assert refused(source, "r8 r9 r10, k10 b10 j=o10")[0] == "opening-short"
    found = ruling(source + " o10", "r8 r9 r10, k10 b10 o10 j=r10")
    assert (list(map(str, found.opening)), found.unlocked[0].release.swapped) == (["k10 b10 o10"], (Tile("r10"),))

import itertools

import pytest

from tests.rummikub import brute
from tilesense.rummikub import STANDARD, Meld, Rules, Tile
from tilesense.rummikub.rules.edits import can_grow, run_between, settled, ways_to_add
from tilesense.rummikub.rules.flaws import flaw
from tilesense.rummikub.rules.melds import as_written, distinct_meanings, is_unfinished, readings, room_in


def tiles(text):
    return Meld(map(Tile, text.split()))


@pytest.mark.parametrize("wrap", [False, True])
def test_the_readings_of_any_few_tiles_against_brute_force(wrap):
    small, rules = brute.Set(4, 3, 2, 3, wrap=wrap), Rules(highest=4, colours=3, jokers=3, wrap=wrap)
    expected = {}
    for meld, held in brute.all_melds(small):
        expected.setdefault(tuple(sorted(held.elements())), set()).add(tuple(sorted(meld)))
    for size in (2, 3, 4):
        for names in itertools.combinations_with_replacement(sorted(set(small.tiles)), size):
            if names.count("j") <= small.jokers:
                found = readings(tuple(map(Tile, names)), rules)
                assert {tuple(sorted(meld.names)) for meld in found} == expected.get(names, set())


@pytest.mark.parametrize(
    ("written", "meanings"),
    [
        ("r5 r6 j", ["r5 r6 j=r7"]),
        ("j r5 r6", ["j=r4 r5 r6"]),
        ("r6 r5 j", ["j=r4 r5 r6"]),
        ("j r6 r5", ["r5 r6 j=r7"]),
        ("r5 j r6", ["r5 r6 j=r7", "j=r4 r5 r6"]),
    ],
)
def test_the_written_order_places_a_joker(written, meanings):
    assert list(map(str, as_written(tiles(written), STANDARD))) == meanings


def test_the_colours_of_a_groups_jokers_make_no_new_meaning():
    found = distinct_meanings(readings(tiles("r5 j j"), STANDARD))
    assert sorted(meld.is_run for meld in found) == [False, True, True, True]


@pytest.mark.parametrize(("meld", "room"), [("r4 r5 r6", 10), ("k4 b4 r4", 1), ("k4 b4 o4 r4", 0)])
def test_the_room_in_a_meld(meld, room):
    assert room_in(tiles(meld), STANDARD) == room


@pytest.mark.parametrize(("meld", "expected"), [("r4", True), ("r4 r6", True), ("r4 k5", False), ("r4 r5 r6", False)])
def test_what_is_unfinished(meld, expected):
    assert is_unfinished(tiles(meld), STANDARD) == expected


@pytest.mark.parametrize(
    ("meld", "wrap", "expected"),
    [
        ("r4 r5", False, ("meld-too-short", "3")),
        ("r4 k4 r5", False, ("meld-mixed",)),
        ("r4 k4 r4", False, ("group-repeats", "r4")),
        ("r4 r5 r5", False, ("run-repeats", "r5")),
        ("k4 b4 o4 r4 j", False, ("group-too-long", "4")),
        ("r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 r13 j", False, ("run-too-long",)),
        ("r2 r4 r7", False, ("run-gaps", "r3, r5 and r6")),
        ("r2 j r5", False, ("run-gaps-past-jokers", "r3 and r4")),
        ("r12 r13 r1", False, ("run-wraps", "1", "13")),
        ("r13 r1 r2", True, ("run-past-wrap", "1", "13")),
    ],
)
def test_a_flaw_names_what_is_wrong(meld, wrap, expected):
    found = flaw(tiles(meld), Rules(wrap=wrap))
    assert (found.code, *map(str, found.arguments.values())) == expected


@pytest.mark.parametrize(
    ("ends", "run"),
    [("r4 r6", "r4-6"), ("r9 r4", "r4-9"), ("r4 r5", "None"), ("k4 r6", "None"), ("r4 j=r6", "None")],
)
def test_the_run_between_two_tiles(ends, run):
    assert str(run_between(*tiles(ends), STANDARD)) == run


@pytest.mark.parametrize(
    ("meld", "tile", "expected"),
    [
        ("r4", "r6", True),
        ("r4", "k5", False),
        ("r4 r5 r6", "r7", True),
        ("r4 r5 j=r6", "r6", True),
        ("r4 r5", "r7", False),
    ],
)
def test_what_can_grow(meld, tile, expected):
    assert can_grow(tiles(meld), Tile(tile), STANDARD) == expected


@pytest.mark.parametrize(
    ("written", "laid"),
    [("r5 j=r4 r6", "j=r4 r5 r6"), ("r4 r5 j=k9", "r4 r5 j=r6"), ("r9 j=r4", "r9 j"), ("k9 r4", "r4 k9")],
)
def test_jokers_keep_their_meanings_while_those_fit(written, laid):
    assert str(settled(tiles(written), STANDARD)) == laid


@pytest.mark.parametrize(
    ("meld", "added", "ways"),
    [
        ("r4 r5 r6", "j", ["r4 r5 r6 j=r7", "j=r3 r4 r5 r6"]),
        ("r4 r5 r6", "r8", []),
        ("r3 r4 r5 r6 r7", "r5", ["r3-5, r5-7"]),
        ("r3 r4 r5 r6 r7", "r4", []),
        ("r3 r4 r5 r6 r7", "r5 r8", []),
    ],
)
def test_the_ways_to_add_tiles(meld, added, ways):
    assert [", ".join(map(str, way)) for way in ways_to_add(tiles(meld), tiles(added), STANDARD)] == ways

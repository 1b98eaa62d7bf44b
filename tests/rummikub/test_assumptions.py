"""What a file leaves open, or gets wrong, is never settled in silence."""

import itertools
import json

import pytest

import tilesense
from tests.support import arguments, codes, refusal

FRESH = "players: me, ann\nrack: k1 k2 k4 k7 b1 b3 b9 o2 o6 o13 r3 r5 r7 r12\nmoves:\n"


@pytest.mark.parametrize(
    ("moves", "line", "said"),
    [
        ("ann plays k10-13\nme draws b5\nann plays o2-12", 6, "taken-uncounted"),
        ("ann plays j r9 r10", 4, "taken-laid-otherwise"),
        ("ann passes", 4, "taken-uncounted"),
    ],
)
def test_a_move_that_only_an_old_file_could_hold_is_named(call, moves, line, said):
    (remark,) = tilesense.read(FRESH + moves).remarks
    assert (remark.line, said in codes(remark.note)) == (line, True)
    for command in ("solve", "check", "review"):
        assert f"Line {line} does not add up" in call(command, "-", stdin=FRESH + moves).out
        assert json.loads(call(command, "-", "--json", stdin=FRESH + moves).out)["excused"][0]["line"] == line


def test_a_game_that_adds_up_has_no_remark():
    assert tilesense.read(FRESH + "ann plays r9 r10 j").remarks == ()


@pytest.mark.parametrize(
    ("position", "other"),
    [
        ("table: r4-6\nrack: r7 k1", {"opened": False, "played": [], "melds": []}),
        ("rack: r1-3 k9", {"opened": True, "played": ["r1", "r2", "r3"], "melds": [["r1", "r2", "r3"]]}),
        (
            "table: r4-6\nrack: r7 k10-12",
            {"opened": False, "played": ["k10", "k11", "k12"], "melds": [["k10", "k11", "k12"]]},
        ),
        ("table: r4-6\nrack: r7 k1\nmoves:\nann plays k7-9", {"opened": False, "played": [], "melds": []}),
        ("table: r4-6\nrack: k10-12 b1", None),
        ("table: r4-6\nrack: r7 k1\nopened: yes", None),
        ("table: r4-6\nrack: r7 r8\nmoves:\nme plays r7", None),
    ],
)
def test_the_other_case_of_the_opening_is_given_where_it_differs(call, position, other):
    found = tilesense.solve(position).to_json().get("other_case")
    if found:
        assert tilesense.say(found.pop("note")) in " ".join(call("solve", "-", stdin=position).out.split())
    assert found == other


def test_a_leftover_value_is_one_that_the_tiles_can_have():
    game = "rules: numbers=1-5 colours=2 jokers=1\ntable: k1-4, b3-5\nrack: k5\nracks: ann=3\nmoves:\nme plays k5\n"
    unseen = [30 if tile.is_joker else tile.number for tile in tilesense.read(game).unseen.elements()]
    possible = {sum(rack) for rack in itertools.combinations(unseen, 3)}
    for points in [*range(45), 100]:
        if points in possible:
            assert tilesense.score(f"{game}ann has {points}").totals["ann"] == -points
        else:
            error = refusal(tilesense.read, f"{game}ann has {points}")
            assert (error.code, error.line) == ("leftover-worth-unfit-for-count", 7)


def test_half_made_melds_are_sent_to_loose():
    assert "list-as-loose" in codes(refusal(tilesense.read, "table: k6-9, r4 r5\nrack: r3"))


def test_another_editions_colour_is_one_error_with_a_way_forward():
    error = refusal(tilesense.read, "table: 1B 2B 3B, 1G 2G 3G 4G\nrack: 1Y")
    assert (len(error.problems), arguments(error, "colour-not-in-set")["count"]) == (1, 5)

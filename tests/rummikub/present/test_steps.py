from xml.etree import ElementTree

import pytest

import tilesense
from tests.support import EXAMPLES, arguments, codes, messages
from tilesense import RummikubTile
from tilesense.rummikub import frames


@pytest.mark.parametrize(
    ("position", "steps"),
    [
        ("table: r4-8\nrack: r6 k1", [{"step-split"}, {"step-add", "take-from-rack"}]),
        ("table: r4-8\nrack: r1-3 r9 k1", [{"step-add", "take-from-rack"}]),
        (
            "table: b8-11, k1-3\nrack: k8 o8 o1",
            [{"step-make", "takes-plus", "take-from", "the-group", "take-from-rack"}],
        ),
        ("table: r4-6\nrack: r7", [{"step-add", "take-from-rack", "you-go-out"}]),
        ("rack: r10-12 k1", [{"step-lay-down", "the-run"}]),
        ("loose: r4-6\nrack: k1", [{"step-make-from-loose", "the-run"}]),
    ],
)
def test_each_kind_of_step(position, steps):
    assert [codes(step) - {"meld-labelled", "meld-introduced"} for step in tilesense.solve(position).steps] == steps


def test_a_meld_is_introduced_by_its_tiles_and_then_goes_by_its_label():
    play = tilesense.solve("table: k1-3, r4-8\nrack: r6 o1")
    split, add = play.steps
    assert (play.labels_before, play.labels) == ((None, "A"), (None, "A", "B"))
    assert arguments(split, "meld-introduced") == {"label": "A", "meld": play.position.table[1]}
    assert (split.arguments["tail"].names, split.arguments["new_label"]) == (("r7", "r8"), "B")
    assert (arguments(add, "meld-labelled"), add.arguments["result"].names) == ({"label": "B"}, ("r6", "r7", "r8"))
    moves = play.to_json()["moves"]
    assert [(move["takes"][0]["label"], move["label"]) for move in moves] == [("A", "B"), (None, "B")]


def test_every_label_is_introduced_once_and_before_its_use():
    play = tilesense.solve(tilesense.load(EXAMPLES / "rummikub" / "midgame.txt"))
    known = []
    for step, move in zip(play.steps, play.to_json()["moves"], strict=True):
        assert {each.arguments["label"] for each in messages(step) if each.code == "meld-labelled"} <= set(known)
        known += [each.arguments["label"] for each in messages(step) if each.code == "meld-introduced"]
        known += [move["label"]] * (move["kind"] in ("make", "split"))
    assert sorted(known) == sorted({*play.labels, *play.labels_before} - {None})


def test_of_two_jokers_in_a_run_the_step_says_which():
    play = tilesense.solve("table: r3 j r5 r6 j\nrack: k13 b13 o1")
    assert arguments(play.steps, "the-joker-for") == {"tile": RummikubTile("r7")}


def test_a_joker_that_must_fill_a_gap_is_told_to():
    play = tilesense.solve("table: r3 r4 r5 j\nrack: r2 r3")
    assert arguments(play.steps, "step-shift-joker")["result"].names == ("r3", "j=r4", "r5")
    assert frames(play)[-1].table == play.melds


def test_the_picture_labels_the_melds_before_and_after():
    picture = ElementTree.fromstring(tilesense.to_svg(tilesense.solve("table: k1-3, r4-8\nrack: r6 o1")))
    assert [each.text for each in picture.iter() if each.text in ("A", "B", "C")] == ["A", "A", "B"]


def test_a_failed_opening_says_how_far_it_gets():
    summary = tilesense.solve("rack: r4-6 k13").summary
    assert (summary.code, summary.arguments) == ("no-opening", {"value": 15, "needed": 30})


def test_an_opening_shows_one_total():
    summary = tilesense.solve("rack: r11 j r13 k1").summary
    assert sorted(each.arguments["count"] for each in messages(summary.arguments)) == [3, 36]


def test_the_terminal_can_show_the_melds_after_each_step(call):
    command = ["solve", "--table", "k1-3, r4-8", "--rack", "r6 o1"]
    plain, stepwise = call(*command).out, call(*command, "--each-step").out
    assert ("B [~r7] [~r8]" in plain, "B [~r7] [~r8]" in stepwise, "[k1]" in stepwise) == (False, True, False)

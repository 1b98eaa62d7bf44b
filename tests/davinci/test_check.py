import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilesense
from tests.davinci.support import fewer_examples, possible_tables_under, under_each_rule
from tilesense.core import Indented


@pytest.mark.parametrize(
    ("answer", "verdict", "code"),
    [
        ("ann.1=0|1 ann.2=1|2", "correct", "davinci-all-correct"),
        ("ann.1=0", "unproven", "davinci-can-also-be"),
        ("ann.1=2", "wrong", "davinci-claim-impossible"),
        ("ann.1=1 ann.2=1", "wrong", "davinci-claims-clash"),
    ],
)
def test_a_verdict_and_its_reason(answer, verdict, code):
    found = tilesense.check(tilesense.read("ann: b? b? b3", answer=answer))
    assert (found.verdict, found.reason.code) == (verdict, code)


@under_each_rule
@fewer_examples
@given(data=st.data(), rng=st.randoms(use_true_random=True))
def test_verdicts_against_brute_force(rule, data, rng):
    table = data.draw(possible_tables_under(rule))
    odds, layouts = table.odds()[1], [layout for layout, _ in table.layouts()]
    assert tilesense.check(str(table)).verdict == ("unique" if len(layouts) == 1 else "several")
    claims = {}
    for slot in rng.sample(list(odds), min(len(odds), 2)):
        values = sorted({tile[1:] for tile in odds[slot]})
        claims[slot] = rng.choice([values, values, values[:1], [rng.choice(table.tiles)[1:]]])
    if not claims:
        return
    possible = {slot: {tile[1:] for tile in odds[slot]} for slot in claims}
    together = any(all(layout[slot][1:] in values for slot, values in claims.items()) for layout in layouts)
    if not together or any(not set(values) <= possible[slot] for slot, values in claims.items()):
        expected = "wrong"
    else:
        expected = "correct" if all(set(values) == possible[slot] for slot, values in claims.items()) else "unproven"
    answer = " ".join(f"{slot}={'|'.join(values)}" for slot, values in claims.items())
    assert tilesense.check(tilesense.read(str(table), answer=answer)).verdict == expected


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("ann.2=5", "incomplete"), ("ann.1=4", "incomplete"), ("ann.2=6", "wrong"), ("ann.2=5 bob.2=8", "correct")],
)
def test_a_puzzle_can_ask_for_every_hidden_tile(answer, verdict):
    rows = "ann: w4 b? w5\nbob: b8 w? b9"
    asked = tilesense.check(tilesense.read(f"{rows}\nask: all", answer=answer))
    assert asked == tilesense.check(tilesense.read(rows, answer=answer), complete=True)
    assert (asked.verdict, asked.passed) == (verdict, verdict == "correct")


def test_new_puzzles_ask_for_every_tile():
    puzzle = tilesense.puzzle("davinci", seed=1)
    assert tilesense.check(tilesense.read(puzzle.position, answer=puzzle.answer.split()[0])).verdict == "incomplete"


def test_each_claim_gets_its_own_mark_and_reason():
    rows = "ann: w4 b? w5\nbob: b0 b? b3\ncy: w9 w? w11\ndi: b? b10"
    found = tilesense.check(tilesense.read(rows, answer="ann.2=5 bob.2=1 cy.2=3"))
    marks = [str(line) for line in found.evidence if not isinstance(line, Indented)]
    assert marks[:2] == [
        "ann.2=5: correct. ann.2 can be nothing else.",
        "bob.2=1: unproven. bob.2 can also be b2.",
    ]
    assert marks[2] == "cy.2=3: wrong. cy.2=3 is impossible."
    assert marks[3:] == ["The answer leaves open: di.1."]
    assert found.details["claims"][1]["reason"] == "bob.2 can also be b2."
    assert "bob: b0 b2 b3" in found.details["claims"][1]["evidence"]


def test_a_wrong_claim_is_told_the_step_that_rules_it_out():
    found = tilesense.check(tilesense.read("me: b1\nann: b? b3", answer="ann.1=1"))
    assert found.reason.parts[1:] == found.evidence != ()


@pytest.mark.parametrize(
    ("source", "options", "reason"),
    [
        ("ann: b? b? b3\nanswer: ann.1=0|1", {}, "Each claim lists exactly the possible values."),
        (
            "ann: b? b? b3\nanswer: ann.1=0|1",
            {"complete": True},
            "No claim is wrong, but 1 hidden tile is still to be found.",
        ),
        ("ann: b? b3\nanswer: ann.1=0", {}, "ann.1 can also be b1 or b2."),
        (
            "ann: b? b? b3\nanswer: ann.1=1 ann.2=1",
            {},
            "Each claim is possible alone, but the claim of ann.1=1 and the claim of ann.2=1 cannot be true together.",
        ),
        ("ann: b? b? b3", {}, "There are 3 solutions."),
        ("ann: b? b1", {}, "There is exactly one solution."),
        ("ann: ? ? ?\nrules: numbers=0-0", {}, "This position cannot occur: it has 3 tiles, and the set has only 2."),
    ],
)
def test_the_reason_in_full(source, options, reason):
    assert tilesense.check(source, **options).reason == reason


def test_a_puzzle_shows_its_solutions():
    one, two = tilesense.check("ann: b? b1"), tilesense.check("ann: b? b2")
    assert (one.game, one.evidence) == ("davinci", ("ann: b0 b1",))
    assert one.details == {"layouts": 1, "solutions": [["ann: b0 b1"]]}
    assert sorted(line.content for line in two.evidence if isinstance(line, Indented)) == ["ann: b0 b2", "ann: b1 b2"]

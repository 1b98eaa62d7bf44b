from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from tests.rummikub import brute
from tests.support import arguments, refusal

PUZZLE = "table: b9-12, r1-3, k9 o9 r9\nrack: k7 k8"


def check(position, answer):
    return tilesense.check(tilesense.read(position, answer=answer))


@pytest.mark.parametrize(
    "answer",
    [
        "k7-9, b9 o9 r9, b10-12",
        "I think k7 8 9 and b9 o9 r9 and b10-12, rest unchanged.",
        "我出黑789，蓝9橘9红9，蓝10到12",
    ],
)
def test_untouched_melds_may_be_left_out(answer):
    assert check(PUZZLE, answer).verdict == "correct"


def test_only_the_tiles_that_are_really_lost_are_named():
    verdict = check(PUZZLE, "k7-9, b9 o9 r9")
    assert list(map(str, arguments(verdict.reason, "table-tile-lost")["tiles"].items)) == ["b10", "b11", "b12"]


def test_an_answer_that_could_play_other_tiles_is_an_error():
    assert refusal(check, "table: r4-6, k1-3\nrack: r4-7", "r4-7").code == "answer-two-readings"


@pytest.mark.parametrize("answer", ["none", "No play.", "pass", "摸牌", "不出"])
def test_no_play_is_an_answer(answer):
    assert check("table: r4-6\nrack: r7", answer).verdict == "suboptimal"


@pytest.mark.parametrize("answer", [",", "-", "[]", "rest unchanged"])
def test_an_answer_that_says_nothing_never_shows_the_solution(answer):
    assert refusal(check, "table: r4-6\nrack: r7", answer).code == "answer-says-nothing"


@pytest.mark.parametrize(("answer", "verdict"), [("j r3 r4 r5", "illegal"), ("r3 r4 r5 j", "correct")])
def test_a_locked_joker_means_what_its_place_tells(answer, verdict):
    assert check("rules: locked-jokers\ntable: r4 r5 j\nrack: r3", answer).verdict == verdict


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns(), st.randoms(use_true_random=True))
def test_the_changed_melds_get_the_verdict_of_the_whole_table(turn, rng):
    plays = list(turn.plays())
    if not plays:
        return
    _, after = rng.choice(plays)
    changed = list((Counter(after) - Counter(turn.table)).elements())
    # An answer that holds every table tile is the whole table.
    if brute.held(*turn.table) <= brute.held(*changed):
        changed = after
    whole, short = ("; ".join(map(" ".join, melds)) for melds in (after, changed))
    try:
        assert check(str(turn), short).verdict == check(str(turn), whole).verdict != "illegal"
    except tilesense.NotationError as error:
        assert error.code == "answer-two-readings"
        assert any(
            brute.held(meld) <= Counter(turn.rack) or brute.held(meld) <= brute.held(*changed) for meld in turn.table
        )

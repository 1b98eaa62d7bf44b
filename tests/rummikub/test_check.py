from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from tests.rummikub import brute
from tests.support import arguments, cases, refusal
from tilesense import rummikub
from tilesense.core import Listed
from tilesense.rummikub.check import _best_reading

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
    verdict = check("table: b9-11, r1-3, k9 o9 r9\nrack: k7 k8", "k7-9, b9 o9 r9")
    assert list(map(str, arguments(verdict.reason, "table-tile-lost")["tiles"].items)) == ["b10", "b11"]


@pytest.mark.parametrize("case", cases("verdicts"), ids=lambda case: case["id"])
def test_an_answer_is_illegal_only_if_no_fair_reading_is_legal(case):
    assert check(case["position"], case["answer"]).verdict == case["verdict"]


def test_the_best_reading_is_judged_and_named():
    verdict = check("table: r4-6, k1-3\nrack: r4-7", "r4-7")
    assert (verdict.verdict, verdict.evidence[0].code) == ("correct", "answer-read-as")
    assert verdict.to_json()["read_as"] == {
        "played": ["r4", "r5", "r6", "r7"],
        "table": [["r4", "r5", "r6", "r7"], ["r4", "r5", "r6"], ["k1", "k2", "k3"]],
    }


def test_a_remainder_that_was_left_out_is_named():
    assert check("table: b3-7\nrack: k7 o7", "k7 b7 o7").details["read_as"]["table"][1] == ["b3", "b4", "b5", "b6"]
    assert "read_as" not in check("table: b3-7, r1-3\nrack: k7 o7", "k7 b7 o7, b3-6").details


def test_a_table_that_was_laid_out_is_taken_as_it_lies():
    position = tilesense.read("table: r4-6\nrack: r4-7\nanswer: r4-7")
    assert rummikub.check_table(position, position.answer).verdict == "suboptimal"


def test_a_verdict_that_rests_on_the_opening_says_so():
    assert arguments(check("rack: r1-3", "r1-3").reason, "verdict-if-opened")["verdict"] == "correct"
    assert arguments(check("table: r4-6\nrack: r7", "r4-7").reason, "verdict-if-not-opened")["verdict"] == "illegal"
    assert check("rack: r10-12", "r10-12").reason.code == "play-is-best"


@pytest.mark.parametrize("answer", ["none", "No play.", "pass", "摸牌", "不出"])
def test_no_play_is_an_answer(answer):
    assert check("table: r4-6\nrack: r7", answer).verdict == "suboptimal"


@pytest.mark.parametrize("answer", [",", "-", "[]", "rest unchanged"])
def test_an_answer_that_says_nothing_never_shows_the_solution(answer):
    assert refusal(check, "table: r4-6\nrack: r7", answer).code == "answer-says-nothing"


@pytest.mark.parametrize(("answer", "verdict"), [("j r3 r4 r5", "illegal"), ("r3 r4 r5 j", "correct")])
def test_a_locked_joker_means_what_its_place_tells(answer, verdict):
    assert check("rules: locked-jokers\ntable: r4 r5 j\nrack: r3", answer).verdict == verdict


def played_by(turn, answer):
    position = tilesense.read(str(turn), answer=answer)
    played = _best_reading(position, position.answer, "tiles", len(turn.rack)).played
    return Counter(tile.name for tile in played.elements())


def ways_of_writing(melds):
    for parted_by in (", ", " ", "\n", " and "):
        yield parted_by.join(map(str, melds))
        yield parted_by.join(" ".join(meld.names) for meld in melds)
        yield parted_by.join(" ".join(tile.bare.name for tile in meld) for meld in melds)
    for lang in ("en", "zh-Hans", "zh-Hant"):
        yield tilesense.say(Listed(melds), lang=lang)
        yield tilesense.say(Listed([tile for meld in melds for tile in meld], "plain"), lang=lang)


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns())
def test_the_changed_melds_of_the_best_play_are_correct_however_they_are_written(turn):
    play = tilesense.solve(str(turn))
    changed = list((Counter(play.melds) - Counter(play.position.table)).elements())
    for answer in ways_of_writing(changed) if play.played else ():
        assert check(str(turn), answer).verdict == "correct", answer


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns(), st.randoms(use_true_random=True))
def test_a_legal_play_is_never_illegal_and_what_is_read_into_it_is_legal(turn, rng):
    plays = list(turn.plays())
    if not plays:
        return
    played, after = rng.choice(plays)
    changed = list((Counter(after) - Counter(turn.table)).elements())
    for melds in (after, changed):
        read = played_by(turn, "; ".join(map(" ".join, melds)))
        assert read.total() >= Counter(played).total()
        assert read in [Counter(each) for each, _ in plays]


@given(brute.turns(), st.randoms(use_true_random=True))
def test_any_tiles_that_pass_are_a_legal_play(turn, rng):
    tiles = [*turn.rack, *brute.held(*turn.table).elements()]
    answer = " ".join(rng.sample(tiles, rng.randint(1, min(len(tiles), 6))))
    if check(str(turn), answer).verdict != "illegal":
        assert played_by(turn, answer) in [Counter(each) for each, _ in turn.plays()]


@pytest.mark.parametrize("rules", ["wrap", "colours=8"])
@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])
def test_every_colour_and_a_wrap_read_back(rules, lang):
    racks = {"wrap": ["r12 r13 r1", "r11 r12 j r1"], "colours=8": ["g5 p5 c5 m5", "c1-4", "m1 j m3"]}[rules]
    for rack in racks:
        position = f"rules: {rules}\nrack: {rack}\nopened: yes"
        assert check(position, tilesense.say(tilesense.solve(position).melds[0], lang=lang)).verdict == "correct"

import json
import re
from pathlib import Path

import pytest

import tilesense
from tests.support import codes, error_codes
from tilesense.core import speaking
from tilesense.replies import Marker

DAVINCI = "me: b5 b7 w9\nann: w4 b? b8 w? b10\nanswer: ann.2=6 ann.4=8"
RUMMIKUB = "table: r4-8\nrack: r6 r9"
LOG = """[10:01] 小明：ann.2=5 ann.4=8
[10:02] <b>[red]\x1b: ann.2=6

what a puzzle, 5 stars
[10:03] 小明：ann.2=6 ann.4=8
[10:04] 小明：谢谢
[10:05] Al:
"""


def marked(puzzle, words, **options):
    return tilesense.mark(puzzle, f"Al  9:05\n{words}", **options).results[0]


@pytest.mark.parametrize(
    ("puzzle", "words", "verdict"),
    [
        (DAVINCI, "ann.2=6 ann.4=8", "correct"),
        (DAVINCI, "ann.2=6", "incomplete"),
        (DAVINCI, "ann.2=5", "wrong"),
        (DAVINCI, "# 1 or 2 comments", "unreadable"),
        (DAVINCI, "x1" * 2500, "unreadable"),
        ("ann: w4 b? b8", "ann.2=5", "unproven"),
        (RUMMIKUB, "r4-6, r6-9", "correct"),
        (RUMMIKUB, "r4-9", "suboptimal"),
        (RUMMIKUB, "出不了吧/流泪", "suboptimal"),
        (RUMMIKUB, "r4-6, r7 r8", "illegal"),
        (RUMMIKUB, "too hard by 5", "unreadable"),
    ],
    ids=range(11),
)
def test_verdicts(puzzle, words, verdict):
    assert marked(puzzle, words).verdict == marked(puzzle, words, no_spoilers=True).verdict == verdict


@pytest.mark.parametrize(
    "words",
    [
        "第1题：6 8[呲牙]😀",
        "@小编6 8",
        "Got it! 6 and 8, I hope",
        "我来试试 6 8 不知道对不对",
        "不对，是6、8，因为黑5在我手里",
        "Ann第二张黑6，第四张白8",
        "Ann's 2nd is 6 and the 4th is 8",
        "⑥⑧",
        "黑5在我手里，所以是6 8",
        "因为黑5在我手里，所以是6 8",
        "5 8 不对，是6 8",
        "Ann - 6, 8",
        "⚫6⚪8",
    ],
)
def test_words_around_an_answer(words):
    assert marked(DAVINCI, words).verdict == "correct"


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        *((DAVINCI, words) for words in ("不是6 8", "6 8? No way", "why 6 8", "Bo said 6 8", "6 8❌", "从右往左 8 6")),
        (DAVINCI, "第1题 6 第2题 8"),
        ("ann: w4 b? b6\nme: b0", "I have done 5 of these"),
        (RUMMIKUB, "where does r6 go"),
        (RUMMIKUB, "r6 goes in the middle\nr4-9"),
        (DAVINCI, "5 8 or\n6 8"),
        (DAVINCI, "6 8\nthe first should be 5"),
    ],
)
def test_tiles_that_may_not_be_an_answer_are_left_to_the_editor(puzzle, words):
    result = marked(puzzle, words).to_json()
    assert (result["verdict"], result["words"]) == ("unreadable", words)


def test_the_right_readers_stand_in_the_order_of_their_answers():
    log = "Al: 5 8\nBo: 6 8\nCy: 6 8\nDi: 6 8\nAl: 6 8\nBo: 6 8\nCy: 5 8\nDi: took 3 tries"
    assert tilesense.mark(tilesense.read(DAVINCI), log).correct_readers == ("Bo", "Di", "Al")


def test_a_new_puzzle_takes_its_own_answer():
    puzzle = tilesense.puzzle("davinci", seed=1, level="easy")
    assert tilesense.mark(puzzle, f"Al: {puzzle.answer}").correct_readers == ("Al",)


@pytest.mark.parametrize("lang", ["zh-Hans", "zh-Hant"])
@pytest.mark.parametrize(
    ("puzzle", "answers"),
    [
        (DAVINCI.replace("ann", "甲"), "5 8|6|6 15|6 8 9|甲第2张是6|甲第9张是6|黑 6 8 白|6 短横|6或7 8|6 5 嗯 9"),
        ("table: b3-7\nrack: k7 o7", "蓝3蓝4|蓝5黑7橘7|绿7|黑15|7 7 7|蓝7-3|黑12 黑13 黑1|红1-3|摸牌"),
        ("table: b3-7\nrack: b8 k10-12\nopened: no", "蓝3-8 黑10-12"),
        ("table: b3 j=b4 b5\nrack: k7 o7\nrules: locked-jokers", "黑7 橘7 百搭|蓝3蓝5黑7 橘7 百搭"),
    ],
    ids=range(4),
)
def test_a_chinese_reply_holds_no_notation(puzzle, answers, lang):
    marking = tilesense.mark(puzzle, "\n".join(f"小明：{answer}" for answer in answers.split("|")))
    replies = [tilesense.say(each.reply, lang=lang) for each in marking.results]
    assert len(replies) == len(answers.split("|"))
    assert [reply for reply in replies if re.search("[a-zA-Z=]", reply)] == []


@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])
@pytest.mark.parametrize("puzzle", [DAVINCI, RUMMIKUB])
def test_the_example_in_a_reply_can_be_read(puzzle, lang):
    reply = tilesense.say(marked(puzzle, "1 a 2").reply, lang=lang)
    example = re.findall('["“「](.*?)["”」]', reply)[-1]
    assert marked(puzzle, example).verdict != "unreadable"


def test_a_wrong_claim_is_told_why():
    assert "davinci-step-you-have" in codes(marked(DAVINCI, "ann.2=5 ann.4=8").reply)
    assert "davinci-step-between" in codes(marked(DAVINCI, "ann.2=9").reply)


@pytest.mark.parametrize(("puzzle", "words"), [(DAVINCI, "ann.2=5"), (DAVINCI, "ann.2=6"), (RUMMIKUB, "r4-9")])
def test_without_spoilers_a_reply_names_no_tile_and_no_count(puzzle, words):
    with speaking("zh-Hans") as voice:
        result = voice.in_json(marked(puzzle, words, no_spoilers=True).to_json())
    assert set(result) == {"name", "line", "verdict", "reply", "counted"}
    assert not re.search("[0-9a-z]", result["reply"])


def test_a_time_out_is_no_verdict_on_the_reader(monkeypatch):
    marker = Marker(RUMMIKUB)
    monkeypatch.setattr(marker, "_seconds", 1e-9)
    assert marker.mark_log("Al: r4-9").results[0].verdict == "error"


@pytest.fixture
def mark(call):
    Path("puzzle.txt").write_text(DAVINCI)
    Path("log.txt").write_bytes(LOG.encode("utf-16"))
    return lambda *options: call("check", "puzzle.txt", "--answers", "log.txt", *options)


def test_each_post_is_marked_and_each_reader_counts_once(mark):
    result = mark("--json")
    answer = json.loads(result.out)
    assert [(each["name"], each["verdict"], each["counted"]) for each in answer["results"]] == [
        ("小明", "wrong", False),
        ("<b>[red]\x1b", "incomplete", True),
        ("", "unreadable", True),
        ("小明", "correct", True),
    ]
    assert (answer["summary"], result.status) == ({"correct": 1, "incomplete": 1, "unreadable": 1}, 1)
    assert (answer["correct_readers"], answer["skipped"]) == (["小明"], {"chatter": 2})
    assert answer == tilesense.mark(DAVINCI, LOG).to_json()


def test_names_stay_text_in_a_terminal(mark):
    lines = mark().out.splitlines()
    assert "<b>[red]\\x1b " in lines[1]


def test_the_editor_gets_what_is_unreadable_and_ends_with_who_was_right(mark):
    lines = mark().out.splitlines()
    assert "  line 4: what a puzzle, 5 stars" in lines
    assert "Skipped: 2 posts of chatter" in lines
    assert lines[-1] == "Right, in order of answering: 小明"


def test_a_fault_in_the_puzzle_or_the_call_is_blamed_on_no_reader(mark):
    assert error_codes(mark("--json", "--answer", "ann.2=6")) == ["answers-with-more"]
    assert error_codes(mark("--json", "puzzle.txt")) == ["answers-with-more"]
    Path("log.txt").write_text("\n10:32\n")
    assert error_codes(mark("--json")) == ["no-replies"]
    Path("log.txt").write_text("Al: ann.2=5")
    Path("puzzle.txt").write_text("ann: w4 b? b5")
    assert mark().status == 3


@pytest.mark.parametrize(
    ("posts", "verdicts"),
    [
        (["Al: ann.2=6", "Bo: ann.4=8", "Al: thanks", "Al: ann.4=8"], ["incomplete", "incomplete", "correct"]),
        (["Al: ann.2=6", "Al: ann.2=6"], ["incomplete", "incomplete"]),
        (["Al: ann.2=6", "Al: ann.2=5", "Al: ann.4=8"], ["incomplete", "wrong", "incomplete"]),
    ],
)
def test_an_answer_in_several_posts(posts, verdicts):
    assert [each.verdict for each in tilesense.mark(DAVINCI, "\n".join(posts)).results] == verdicts


@pytest.mark.parametrize("words", ["+1", "图片1（可在附件中查看）"])
def test_a_number_that_is_no_answer_is_skipped(words):
    marking = tilesense.mark(DAVINCI, f"Al  9:05\n6 8\n\nBo  9:06\n{words}")
    assert ([each.name for each in marking.results], sum(marking.skipped.values())) == (["Al"], 1)

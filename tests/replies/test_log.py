import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilesense
from tests.support import refusal
from tilesense.replies.log import read_log

LOGS = tomllib.loads((Path(__file__).parent / "logs.toml").read_text(encoding="utf-8"))
PUZZLES = LOGS.pop("puzzles")
SAMPLES = list(map(json.loads, (Path(__file__).parent / "samples.jsonl").read_text(encoding="utf-8").splitlines()))


def posts(log):
    """As if the answer were one number."""
    read = read_log(log, ["ann", "bob"], str.isdecimal)
    return [(post.name, post.words) for post in read.posts]


def marked(puzzle, log):
    return ", ".join(f"{each.name} {each.verdict}" for each in tilesense.mark(PUZZLES[puzzle], log).results)


@pytest.mark.parametrize("name", LOGS)
def test_each_post_of_an_apps_log(name):
    case = LOGS[name]
    for log in (case["log"], case["log"].replace("\n", " \r\n").encode("utf-8-sig")):
        assert marked(case["puzzle"], log) == case["marked"]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["id"])
def test_only_readers_are_counted(sample):
    summary = tilesense.mark(sample["position"], sample["log"]).summary
    assert (summary["correct"], summary["wrong"]) == (sample["correct"], sample["wrong"])
    assert summary.total() == sample["correct"] + sample["wrong"]


def test_what_is_skipped_is_counted_by_kind():
    marking = tilesense.mark(PUZZLES["chinese"], LOGS["line-desktop"]["log"])
    assert (marking.layout, marking.skipped) == (
        "line-desktop",
        {"headers": 2, "system": 1, "stickers": 2, "chatter": 1},
    )


@pytest.mark.parametrize(
    "written",
    [
        "小明: {}",
        "  小明　：{}  ",
        "小明\t{}",
        "[10:32] 小明: {}",
        "【10：32】小明：{}",
        "10:32 小明：{}",
        "10:32\t小明\t{}",
        "下午3:05 小明：{}",
        "2026-12-25 10:32:11 小明: {}",
        "[2026-12-25T10:32:11] 小明: {}",
        "[25/12/2026, 10:32:11] 小明: {}",
        "[10:32, 25/12/2026] 小明: {}",
        "12/25/26, 10:32\u202fAM - 小明: {}",
        "[10:32] <小明> {}",
        "小明 10:32: {}",
        "小明 10:32：{}",
        "小明（10:32）：{}",
        "小明 [10:32] {}",
        "小明 10:32:11 {}",
        "小明 10:32:11\n{}",
        "小明  2026/12/25 10:32:11\r\n{}",
        "2026-12-25 10:32:11 小明\n{}",
        "小明 — Today at 10:32 AM\n{}",
        "小明\n2026年12月25日 10:32\n{}",
        "小明:\n{}",
        "—— 2026-12-25 ——\n\n2026/12/25（五）\n昨天 10:32\n小明：{}",
    ],
)
@pytest.mark.parametrize("answer", ["ann.1=3 ann.2=10", "10 11", "r4-6, r6-8"])
def test_the_name_and_the_words_of_a_post(written, answer):
    assert posts(f"{written.format(answer)}\n\nNext: 5") == [("小明", answer), ("Next", "5")]


@pytest.mark.parametrize("name", ["<b>x</b>", "[bold]Al[/]", "#1 fan", "Amy", "Reader 1", "007", "ＡＢ", "🙂"])
@pytest.mark.parametrize("before", ["", "[9:05] ", "9:05 "])
def test_a_name_stays_as_it_is_written(before, name):
    assert posts(f"{before}{name}:10 11") == [(name, "10 11")]


def test_an_answer_may_have_a_colon_and_several_lines():
    log = "Al: ann: 4 6\nBo 10:32\nann: 4 6\nbob: 0 1\nCy 10:33\n4 6 0 2"
    assert marked("davinci", log) == "Al incomplete, Bo correct, Cy wrong"


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("Al:\nBo: 4 6 0 1\nhello all\n10:32\nCy: 4 6 0 2", "Bo correct, Cy wrong"),
        ("Al: hello\nBo 4 6 0 1", " unreadable"),
        ("Al: 4 6 0 2\n4 6 0 1", "Al wrong,  unreadable"),
        ("Al: hello\nAnn: 4 6 0 1\nBob: 4 6 0 2", "Ann correct, Bob wrong"),
        ("Al: [图片]\nAnn: 4 6 0 1\n大为：4 6 0 2", "Ann correct, 大为 wrong"),
        ("[10:01] Al: hi\nBo: 4 6 0 1", "Bo correct"),
        ("[6/4/26, 9:01] Cy: hi\n" * 3 + "[6/4/26, 9:02] Al: look\nBo: 4 6 0 1", "Al unreadable"),
    ],
)
def test_no_reader_gets_anothers_words(log, expected):
    assert marked("davinci", log) == expected


@pytest.mark.parametrize(
    "log",
    [
        "4 6 0 1\n\nAl  9:01\n\nhi\n\nBo  9:02\n\nhi",
        "Al  9:01\n4 6 0 1 and off to bed at 10:30\nBo  9:02\nhi",
        "[6/4/26, 9:01] Al 4 6 0 1\n[6/4/26, 9:02] Bo: hi",
        "Al:\n4-6-10",
        "Al: 4 6 0 1 and I joined the group",
        "Al: I added red 7 to the group",
        "[6/4/26, 9:01] Al: 4 6 0 1 \u200eimage omitted",
        "Al: four six zero one",
        "Al: @老师4601",
    ],
)
def test_numbers_are_never_dropped(log):
    assert len(tilesense.mark(PUZZLES["davinci"], log).results) == 1


def test_a_log_that_is_too_large_is_told_so():
    assert refusal(posts, "Al: 5\n" * 50_000).code == "log-too-large"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "big5"])
def test_encodings(encoding):
    assert posts("小明：黑5\r\n阿美：白6".encode(encoding)) == [("小明", "黑5"), ("阿美", "白6")]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_damaged_log_is_refused_and_not_garbled(encoding):
    log = "小明：黑5\n".encode(encoding) + b"x: \x81\xff\x81\n" + "阿美：白6".encode(encoding)
    assert refusal(posts, log).code == "not-text"


@given(st.text("a1:：[] \n\t小"))
def test_a_last_good_line_is_read_after_anything(noise):
    log = "Al: 5\n" * 80 + noise[:40] + "\n\nBo: 6"
    assert posts(log)[-1] == ("Bo", "6")

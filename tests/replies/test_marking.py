import json
import re
from pathlib import Path

import pytest

from tests.support import codes, error_codes
from tilesense.core import speaking
from tilesense.replies import Marker, Post

DAVINCI = "me: b5 b7 w9\nann: w4 b? b8 w? b10\nanswer: ann.2=6 ann.4=8"
RUMMIKUB = "table: r4-8\nrack: r6 r9"
LOG = """[10:01] 小明：ann.2=5 ann.4=8
[10:02] <b>[red]\x1b: ann.2=6

what a puzzle
[10:03] 小明：ann.2=6 ann.4=8
[10:04] 小明：谢谢
[10:05] Al:
"""


def marked(puzzle, words, **options):
    return Marker(puzzle, **options).mark(Post(1, "Al", words))


@pytest.mark.parametrize(
    ("puzzle", "words", "verdict"),
    [
        (DAVINCI, "ann.2=6 ann.4=8", "correct"),
        (DAVINCI, "ann.2=6", "incomplete"),
        (DAVINCI, "ann.2=5", "wrong"),
        (DAVINCI, "# no comment", "unreadable"),
        (DAVINCI, "x" * 5000, "unreadable"),
        ("ann: w4 b? b8", "ann.2=5", "unproven"),
        (RUMMIKUB, "r4-6, r6-9", "correct"),
        (RUMMIKUB, "r4-9", "suboptimal"),
        (RUMMIKUB, "r4-6, r7 r8", "illegal"),
        (RUMMIKUB, "too hard", "unreadable"),
    ],
    ids=range(10),
)
def test_verdicts(puzzle, words, verdict):
    assert marked(puzzle, words).verdict == marked(puzzle, words, no_spoilers=True).verdict == verdict


def test_a_wrong_claim_is_told_why():
    assert "davinci-step-you-have" in codes(marked(DAVINCI, "ann.2=5 ann.4=8").reply)
    assert "davinci-step-between" in codes(marked(DAVINCI, "ann.2=9").reply)


@pytest.mark.parametrize(("puzzle", "words"), [(DAVINCI, "ann.2=5"), (DAVINCI, "ann.2=6"), (RUMMIKUB, "r4-9")])
def test_without_spoilers_a_reply_names_no_tile_and_no_count(puzzle, words):
    with speaking("zh-Hans") as voice:
        result = voice.in_json(marked(puzzle, words, no_spoilers=True).to_json())
    assert set(result) == {"name", "line", "verdict", "reply"}
    assert not re.search("[0-9a-z]", result["reply"])


def test_a_time_out_is_no_verdict_on_the_reader(monkeypatch):
    marker = Marker(RUMMIKUB)
    monkeypatch.setattr(marker, "_seconds", 1e-9)
    assert marker.mark(Post(1, "Al", "r4-9")).verdict == "error"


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
        ("小明", "unreadable", False),
        ("Al", "unreadable", True),
    ]
    assert (answer["summary"], result.status) == ({"correct": 1, "incomplete": 1, "unreadable": 2}, 1)


def test_names_stay_text_in_a_terminal(mark):
    lines = mark().out.splitlines()
    assert "<b>[red]\\x1b " in lines[1]
    assert len(lines) == 6 + 2


def test_a_fault_in_the_puzzle_or_the_call_is_blamed_on_no_reader(mark):
    assert error_codes(mark("--json", "--answer", "ann.2=6")) == ["answers-with-more"]
    assert error_codes(mark("--json", "puzzle.txt")) == ["answers-with-more"]
    Path("log.txt").write_text("\n10:32\n")
    assert error_codes(mark("--json")) == ["no-replies"]
    Path("log.txt").write_text("Al: ann.2=5")
    Path("puzzle.txt").write_text("ann: w4 b? b5")
    assert mark().status == 3

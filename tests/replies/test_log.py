import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import refusal
from tilesense.replies import read_log


def posts(log):
    return [(post.name, post.words) for post in read_log(log)]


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
    assert posts("Al: ann: 3 5\nBo 10:32\nann: 3 5\nbob: 7\nCy 10:33\n9") == [
        ("Al", "ann: 3 5"),
        ("Bo", "ann: 3 5\nbob: 7"),
        ("Cy", "9"),
    ]


def test_no_reader_gets_anothers_words():
    assert read_log("Al:\nBo: 5\nhello all\n10:32\nCy: 6") == [
        (1, "Al", ""),
        (2, "Bo", "5"),
        (3, "", "hello all"),
        (5, "Cy", "6"),
    ]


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

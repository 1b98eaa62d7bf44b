import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support import EXAMPLES, refusal
from tilesense.core import NotationError, text

CHOICES = ["black", "blue", "orange", "red", "yellow", "joker", "wrap", "locked-jokers", "draws", "ann", "rummikub"]
GAME = (EXAMPLES / "davinci" / "game.txt").read_text("utf-8")


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")), st.sampled_from(["", GAME]))
@example("\x1b[31mr1\x1b[0m", "")
@example("GIF89a: 黑5\n", GAME)
@example("# coding: gbk\n# 红红\n", GAME)
@example("# coding: utf-16\n", GAME)
def test_utf_8_is_always_read_rightly(words, rest):
    assert text.decode((words + rest).encode()) == words + rest


@pytest.mark.parametrize(
    ("encoding", "source"),
    [
        ("gb18030", "小明: w4 b? b8"),
        ("gb18030", "桌面：黑4-8\n牌架：橘6 百搭"),
        ("gb18030", f"# 每日一题\n{GAME}"),
        ("gb18030", "table: 红4 红5 红6\nrack: 红7"),
        ("cp1252", GAME.replace("ann", "José")),
        ("cp1252", "# Ann’s puzzle\ntable: r4–6\nrack: r7"),
        ("cp950", "小明: w4 b? b8"),
        ("cp950", "桌面：黑4～8\n牌架：橘6 百搭"),
        ("cp950", f"# 每日一題\n{GAME}"),
    ],
    ids=range(9),
)
def test_the_older_encodings_are_told_apart(encoding, source):
    lines = text.split_lines(text.decode(source.encode(encoding)))
    assert list(map(text.plain, lines)) == list(map(text.plain, source.split("\n")))


@pytest.mark.parametrize("encoding", ["gb18030", "cp950", "cp1252"])
@pytest.mark.parametrize("name", ["小明", "老王", "鑫", "José", "Renée", "Jürgen", "Zoë"])
def test_a_name_in_an_older_encoding_is_read_rightly_or_refused(encoding, name):
    data = GAME.replace("ann", name).encode(encoding, "replace")
    try:
        assert text.decode(data) == data.decode(encoding)
    except NotationError as error:
        assert error.code == "not-text"


def test_what_is_no_text_is_refused():
    assert refusal(text.decode, (EXAMPLES / "photos" / "rack.jpg").read_bytes()[:4000]).code == "not-text"


@pytest.mark.parametrize(
    ("typo", "meant"),
    [
        ("bleu", "blue"),
        ("blu", "blue"),
        ("rde", "red"),
        ("balck", "black"),
        ("ornage", "orange"),
        ("yelow", "yellow"),
        ("jokers", "joker"),
        ("warp", "wrap"),
        ("locked", "locked-jokers"),
        ("lockedjoker", "locked-jokers"),
        ("drew", None),
        ("anne", "ann"),
        ("rumikub", "rummikub"),
        ("rummycub", "rummikub"),
        ("by joker", "joker"),
        ("double", None),
        ("table", None),
        ("order", None),
        ("below", None),
        ("a", None),
        ("", None),
    ],
)
def test_only_a_close_word_is_suggested(typo, meant):
    suggestion = text.suggestion(typo, CHOICES)
    assert (suggestion and suggestion.arguments["word"]) == meant

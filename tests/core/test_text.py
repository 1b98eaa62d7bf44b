import pytest

from tilesense.core import text

CHOICES = ["black", "blue", "orange", "red", "yellow", "joker", "wrap", "locked-jokers", "draws", "ann", "rummikub"]
WESTERN = ["rack: r4–6", "José: w4 b? b8", "Renée: b– w3", "Jürgen’s turn\nrack: r1", "Friday – game 2", "Ángel: b?"]
SIMPLIFIED = [
    "小明: w4 b? b8",
    "每日一题\nrack: r1",
    "rack: 红4–6",
    "José: 白4 黑?",
    "第1题–入门",
    "小明 draws",
    "王: b?",
]
TRADITIONAL = ["小明: w4 b? b8", "每日一題\nrack: r1", "rack: 紅4–6", "谷: b? w?", "每輪\nrack: r1", "rack: r4–6"]


@pytest.mark.parametrize(
    ("encoding", "source"),
    [
        *(("cp1252", source) for source in WESTERN),
        *(("gb18030", source) for source in WESTERN + SIMPLIFIED),
        *(("cp950", source) for source in TRADITIONAL),
    ],
)
def test_an_older_encoding_is_told_from_the_others(encoding, source):
    assert text.decode(source.encode(encoding)) == source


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

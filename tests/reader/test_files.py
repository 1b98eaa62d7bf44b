"""Input as people type and save it."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from tests.davinci import brute as davinci
from tests.rummikub import brute as rummikub
from tests.support import EXAMPLES, messages, refusal
from tilesense.core.text import split_lines

POSITIONS = sorted(path for folder in ("rummikub", "davinci", "puzzles") for path in (EXAMPLES / folder).glob("*.txt"))
SAVED = {
    "capitals": lambda text: text.upper().encode(),
    "crlf and a mark": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "odd spaces": lambda text: text.replace(" ", "\t\xa0\u3000").encode(),
    "full width": lambda text: text.translate({code: code + 0xFEE0 for code in range(33, 127)}).encode(),
    "en dashes": lambda text: text.replace("-", "–").encode(),
    "blank lines and a title": lambda text: ("Friday, game 2\n" + text.replace("\n", "\n\n")).encode(),
    "terminal colours": lambda text: text.replace(": ", ": \x1b[1;31m").encode(),
}
RUMMIKUB = "table: r4 r5 r6, k7 b7 o7\nrack: o3 j"
DAVINCI = "me: b1 w4*\nann: b? w8"


@pytest.mark.parametrize("way", SAVED)
def test_ways_to_save_a_file(way):
    for path in POSITIONS:
        assert tilesense.read(SAVED[way](path.read_text())) == tilesense.load(path), path


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("table: 4r 5r 6r; 7k 7b 7y\nhand: 3o J", RUMMIKUB),
        ("table: [red 4 5 6] [black 7 blue 7 yellow 7]\nrack: orange 03, joker", RUMMIKUB),
        ("table: r6 r4 r5 | o7 k7 b7\nrack: j, o3", RUMMIKUB),
        ("table:\n  r4-6\n  kbo7\nrack: o3 j", RUMMIKUB),
        ("table: r4, r5, r6, k7, b7, o7\nrack: o3 j", RUMMIKUB),
        ("table: r4, r5, r6, k7 b7 o7\nrack: o3 j", RUMMIKUB),
        ("table: r4-6, k7, b7, o7\nrack: o3 j.", RUMMIKUB),
        ("table:\n- r4 r5 r6\n• k7 b7 o7\nrack: 'o3 j'", RUMMIKUB),
        ("> table:\n> 1. r4 r5 r6\n> 2) k7 b7 o7\n> rack: “o3 j”", RUMMIKUB),
        ('table: [["r4", "r5", "r6"], ["k7", "b7", "o7"]]\nrack: ["o3", "j"]', RUMMIKUB),
        ("table: 红4 红5 红6，黑7 蓝7 橙7\nrack: 黄3 百搭".encode("gb18030"), RUMMIKUB),
        ("table: 紅4 紅5 紅6，黑7 藍7 橘7\nrack: 黃3 百搭".encode("big5"), RUMMIKUB),
        ("Puzzle: 3\n- me: b1 w4*.\n- ann: `b? w8`", DAVINCI),
        ("ME: 1b, 04w*\nann: ?b 8w", DAVINCI),
        ("me: black 1 white 4*\nann: black ? white 8", DAVINCI),
        ("me: k1 白4*\nann: 黑? 白8", DAVINCI),
    ],
)
def test_ways_to_type_tiles(typed, clean):
    assert tilesense.read(typed) == tilesense.read(clean)


@pytest.mark.parametrize(
    ("typed", "line", "code", "meant"),
    [
        ("table: r4-6\nrak: r7", 2, "unknown-key", "rack"),
        ("r4 r5 r6\nrack: r7", 1, "line-without-key", None),
        ("rack: r7 bk7", 1, "one-tile-or-two", None),
        ("rack: r7 7", 1, "no-colour", None),
        ("rack: r14", 1, "number-not-in-set", None),
        ("rack: r1\nrules: wrapp", 2, "unknown-option", "wrap"),
        ("me: b1\nann: r5 b?", 2, "davinci-not-a-tile", None),
        ("me: b1\nann: b?\ndrwan: b6", 3, "unknown-key", "drawn"),
        ("me: b1\nann: b?\ndrwan: black 6", 3, "unknown-key", "drawn"),
        ("me: b1\nann: b?\n7 drawn: b6 ,", 3, "unknown-key", "drawn"),
        ("me: b1\nann: b?\nmiss: anne.1=3", 3, "davinci-unknown-player", "ann"),
        ("me: b1\nann: b?\nRound: 2", 3, "misplaced-title", None),
        ("rack: r1 r2 ...", 1, "not-a-tile", None),
        ('"r4-6"\nrack: r7', 1, "line-without-key", None),
        ("r4/r5/r6\nrack: r7", 1, "line-without-key", None),
        ("ann: b- w3", 1, "davinci-dash-needs-rule", None),
    ],
)
def test_errors_name_the_line_and_the_fix(typed, line, code, meant):
    error = refusal(tilesense.read, typed)
    suggested = [each.arguments["word"] for each in messages(error) if each.code == "did-you-mean"]
    assert (error.kind, error.line, error.code, suggested) == ("syntax", line, code, [meant] if meant else [])


def test_all_mistakes_come_at_once():
    with pytest.raises(tilesense.NotationError) as caught:
        tilesense.read("table: r4 x5 r6\nrack: r99 q1\nopened: maybe")
    assert [problem.line for problem in caught.value.problems] == [1, 2, 2, 3]


@pytest.mark.parametrize(
    "typed",
    [
        "rack: r1\n" + "#" * 300_000,
        "rack: " + "r1 " * 2000,
        "rack: r1\nmoves:\n" + "ann draws\n" * 2001,
        "rack: r1\nrules: copies=5",
        "rack: r1\nrules: numbers=1-1000000000000",
        "ann: b?\nrules: numbers=0-50",
        "".join(f"p{row}: b?\n" for row in range(9)),
        "rules: numbers=0-49\n" + "".join(f"p{row}: {'? ' * 12}\n" for row in range(8)),
    ],
    ids=["file", "line", "moves", "copies", "range", "davinci range", "rows", "sweep"],
)
def test_limits(typed):
    with pytest.raises(tilesense.LimitError):
        tilesense.solve(typed)


@given(st.one_of(rummikub.turns(), davinci.tables()))
def test_print_then_read(made):
    position = tilesense.read(str(made))
    assert tilesense.read(str(position)) == position
    assert eval(repr(position)) == position


VOCABULARY = """
table: rack: loose: me: ann: drawn: miss: answer: rules: moves: opened: can-stop: players: game: me ann draws plays
hits misses stops shows at by holding r5 b? w? 0 7 99 j j= r4-8 kbo7 b- ? * = . , ; | - ann.1 me.2=3 dashes wrap
numbers= red 黑 百搭 yes ² 1. ' puzzle:
"""
WORDS = [*VOCABULARY.split(), "\n", "\n", "\n"]


@st.composite
def damaged(draw):
    words = draw(st.sampled_from([*POSITIONS, EXAMPLES / "match.txt"])).read_text().replace("\n", " \n ").split(" ")
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(words) - 1))
        words[at : at + draw(st.integers(0, 2))] = [draw(st.sampled_from(WORDS))]
    return " ".join(words)


@settings(max_examples=settings().max_examples * 5)
@given(st.one_of(st.binary(), st.text(), st.lists(st.sampled_from(WORDS)).map(" ".join), damaged()))
def test_any_input_gives_a_position_that_reads_back_or_our_error(source):
    with suppress(tilesense.TilesenseError):
        assert all(sum(each.scores.values()) == 0 for each in tilesense.score(source).rounds)
    try:
        position = tilesense.read(source)
    except tilesense.TilesenseError as error:
        most_lines = len(source) + 1 if isinstance(source, bytes) else len(split_lines(source))
        for problem in error.problems:
            assert problem.code != "other"
            assert problem.line is None or 1 <= problem.line <= most_lines
            assert problem.message.isprintable()
    else:
        assert tilesense.read(str(position)) == position

"""Each line of a file is used, refused, or reported as skipped."""

import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import tilesense
from tests.support import refusal
from tilesense import reader
from tilesense.core import Mistakes

RUMMIKUB = "table: r4-6\nrack: r7 k1"
DAVINCI = "me: b1 w4 b9 w10\nann: b? w? w? b?"
GAME = "players: me, ann\nrack: r10-13 k1\nmoves:\nme plays r10-12\nann plays k11-13"
SCORES = "ann: out\nbob: r5\ncy: k7"


def read(text):
    return tilesense.score(text) if "bob: r5" in text else tilesense.read(text)


@pytest.mark.parametrize("body", [RUMMIKUB, DAVINCI, SCORES], ids=["rummikub", "davinci", "scores"])
@pytest.mark.parametrize(
    "title",
    [
        "Friday night, game 2",
        "Puzzle 3: the long way round",
        "Date: 20240501",
        "Friday 19:30",
        "第3题：试试看",
        "周五的对局",
        "Club night: a hard one",
        "周五对局：谁能先出完",
    ],
)
def test_a_real_title_is_skipped_and_reported(call, title, body):
    result = call("score" if body == SCORES else "solve", "-", "--json", stdin=f"{title}\n{body}")
    assert [each["line"] for each in json.loads(result.out)["skipped"]] == [1]
    assert read(f"{title}\n{body}") == read(body)


@pytest.mark.parametrize(
    "arguments", [["solve", "-"], ["check", "-"], ["explain", "-", "r7"]], ids=lambda given: given[0]
)
def test_people_are_told_of_the_title_too(call, arguments):
    assert "Friday night" in call(*arguments, stdin=f"Friday night\n{RUMMIKUB}").out


@pytest.mark.parametrize(
    ("line", "body"),
    [
        *((line, RUMMIKUB) for line in ["wrap", "opening=50", "opening 50", "with locked jokers", "破冰50分"]),
        *(
            (line, RUMMIKUB)
            for line in ["Bord: sort 7, rød 7, blå 7", "sort 7 rød 7 blå 7", "Eröffnung: 50", "桌面 空"]
        ),
        *(
            (line, DAVINCI)
            for line in ["bag: 10", "Beutel: 10", "gezogen: b6", "bob bwwb", "dashes", "ボブ: くろ しろ"]
        ),
        *((line, SCORES) for line in ["Total: 12", "dee: fertig", "Datum: 20240501", "game: r9"]),
    ],
)
def test_what_could_be_part_of_the_position_is_never_a_title(line, body):
    assert refusal(read, f"{line}\n{body}").line == 1


def test_players_keep_names_that_are_also_words():
    position = tilesense.read("me: b1\nDrew: b? w?\nask: w? b?\nI: b?\nwrap: b? b?")
    assert position.players == ("me", "Drew", "ask", "I", "wrap")


def test_a_short_row_can_be_insisted_on():
    assert tilesense.read(f"game: davinci\n{DAVINCI}\nbob: b6").players == ("me", "ann", "bob")


KEYS = "bag Note opening wrap dashes xp 抽到 赤 Bord dee Date Drew loose drawn miss racks opened answer moves game 破冰"
VALUES = [
    *[
        "50",
        "3",
        "yes",
        "out.",
        "b6",
        "w7",
        "o9",
        "黑6",
        "白?",
        "bwwb",
        "?",
        "ann=3",
        "ann.1=0",
        "ann.2",
        "r1-3",
        "黒3",
        "20240501",
        "maybe",
        "出完",
        "摸牌",
    ],
    *["o1 o2 o3", "sort 7 rød 7 blå 7", "I think so", "b? w?", "me draws o5", "ann plays r13", "I play r13"],
]
LINES = st.one_of(
    st.builds("{}: {}".format, st.sampled_from(KEYS.split()), st.sampled_from(VALUES)),
    st.sampled_from(VALUES),
    st.text(st.characters(categories=["L", "N"]) | st.sampled_from(" :"), min_size=3).filter(
        lambda line: line.strip(" :") and not line.strip().endswith(":")
    ),
)


def understood(text):
    """All that the reader makes of a text, or None if it refuses it."""
    try:
        found = read(text)
        if isinstance(found, tilesense.Scores):
            rules = [line.value for line in reader.parse_file(text, Mistakes()).find("rules")]
            return (found, rules), [each.line for each in found.skipped]
        replay = tilesense.replay(text)
        facts = [(str(each), getattr(each, "racks", None)) for each in replay.positions]
        return (facts, replay.moves), [each.line for each in found.skipped]
    except tilesense.TilesenseError:
        return None


@settings(max_examples=settings().max_examples * 6)
@given(st.sampled_from([RUMMIKUB, DAVINCI, GAME, SCORES]), LINES, st.integers(0, 5), st.booleans())
def test_a_new_or_changed_line_is_used_refused_or_reported(valid, line, at, replaces):
    heads_a_round = valid == SCORES and line.startswith("game: ") and line[6:].isdecimal()
    assume(not heads_a_round)
    rows = valid.splitlines()
    at = min(at, len(rows))
    others = rows[:at] + rows[at + replaces :]
    with_it = understood("\n".join([*others[:at], line, *others[at:]]))
    if with_it is not None and at + 1 not in with_it[1]:
        without = understood("\n".join(others))
        assert without is None or with_it[0] != without[0]

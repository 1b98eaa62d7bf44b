import pytest

import tilesense
from tests.davinci.support import START, refusal
from tilesense.core.errors import Mistakes
from tilesense.core.lines import parse_file
from tilesense.davinci import (
    Hit,
    Missed,
    Spot,
    Stopped,
    after,
    for_onlookers,
    possible_endings,
    possible_shown_tiles,
    read_replay,
)

MOVES = ["me draws b6", "me hits ann.2=3", "me stops"]


def test_a_replay_keeps_each_position():
    replay = read_replay(parse_file(START + "\n".join([*MOVES, "answer: ann.1=0"]), Mistakes()), Mistakes())
    assert (list(map(str, replay.moves)), replay.lines) == (MOVES, (4, 5, 6))
    assert list(replay.positions[:-1]) == [tilesense.read(START + "\n".join(MOVES[:made])) for made in range(3)]
    assert replay.position == tilesense.read(START + "\n".join(MOVES), answer="ann.1=0")


def test_after_is_one_more_line():
    following = after(tilesense.read(START + MOVES[0]), Hit("me", Spot("ann", 2), 3))
    assert (following, following.turn) == (tilesense.read(START + "\n".join(MOVES[:2])), "me")


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Hit("me", Spot("ann", 1), 11), "davinci-move-impossible"),
        (Hit("me", Spot("ann", 9), 3), "davinci-no-such-place"),
        (Hit("me", Spot("ann", 1), 40), "davinci-number-out-of-range"),
        (Stopped("zed"), "davinci-unknown-player"),
    ],
)
def test_after_refuses_what_cannot_have_happened(move, code):
    assert refusal(after, tilesense.read(START + MOVES[0]), move).code == code


def test_the_first_impossible_move_is_blamed():
    assert refusal(tilesense.read, START + "me draws b1\nme hits ann.2=3\nme stops\nme stops").line == 4


def test_later_typos_come_with_the_first():
    error = refusal(tilesense.read, START + "me draws x6\nme hits ann.7=3\nme hits bob.1=3")
    assert [(each.line, each.code) for each in error.problems] == [
        (4, "davinci-not-a-tile"),
        (6, "davinci-unknown-player"),
    ]


def test_the_ways_in_which_an_opponent_can_end_a_turn():
    position = tilesense.read("rules: numbers=0-3\nme: b0 w1\nann: w0 b? w2\ndrawn: w? by ann")
    assert [each.at for each in possible_endings(position, Stopped("ann"))] == [4]
    assert list(map(str, possible_shown_tiles(position, Missed("ann", Spot("me", 1), 2)))) == ["w3"]


def test_onlookers_see_no_hidden_tile():
    one, other = (tilesense.read(START.replace("b9", tile) + "\n".join(MOVES[:2])) for tile in ("b8", "b9"))
    assert vars(for_onlookers(one)) == vars(for_onlookers(other))

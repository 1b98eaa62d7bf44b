"""A name survives being saved and read back, or is refused when it is given."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from tests.support import refusal
from tilesense.core import vocabulary

WORDS = sorted({word for kind in vocabulary._TABLE for word in vocabulary.meanings(kind)})
ORDINARY = ["Drew", "Will", "Max", "you", "Mary Ann", "Jo-Jo", "O'Neil", "P2", "小明", "张三", "我妈"]
PARTS = st.sampled_from(WORDS) | st.sampled_from([*ORDINARY, "r7", "b", "5", "j", "by", "holding", "a.1", "?", "-"])
NAMES = st.lists(PARTS, min_size=1, max_size=2).map(" ".join)


def assert_it_reads_back(game, names):
    rng, dealt = random.Random(1), tilesense.deal(game, ["zed", *names], seed=1)
    for _ in range(30 if game == "davinci" else 6):
        if not dealt.over:
            dealt = dealt.after(rng.choice(dealt.moves()) if game == "davinci" else next(dealt.moves()))
    view = dealt.view("zed")
    replay = tilesense.replay(str(view))
    assert [str(move) for move in replay.moves] == str(view).partition("moves:\n")[2].splitlines()
    assert (replay.position.turn, replay.position.winners) == (view.turn, view.winners)


@pytest.mark.parametrize("game", ["davinci", "rummikub"])
@settings(max_examples=settings().max_examples // 5)
@given(st.lists(NAMES, min_size=1, max_size=2))
def test_any_name_reads_back_or_is_refused(game, names):
    try:
        tilesense.deal(game, ["zed", *names])
    except tilesense.TilesenseError as error:
        assert error.code in ("name-is-a-key", "not-a-name", "same-name")
    else:
        assert_it_reads_back(game, names)


@pytest.mark.parametrize("game", ["davinci", "rummikub"])
@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_name_is_taken(game, name):
    assert_it_reads_back(game, [name])


@pytest.mark.parametrize("words", ["then ann", "ann also", "然后小明", "小明又"])
def test_words_beside_a_name_make_no_new_player(words):
    error = refusal(tilesense.read, f"table: r4-6\nrack: k9\nmoves:\n{words} plays r7")
    assert (error.code, error.line) == ("more-than-a-name", 4)


def test_a_row_that_is_seen_from_behind_is_not_mine():
    assert tilesense.read("you: b? w4 b?\nann: b? w?").me is None

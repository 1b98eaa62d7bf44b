"""What taps do to the text, without a browser."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.positions import random_position
from tilesense_cli.web import page


def view(text, game="rummikub", **tap):
    return page.view(page.Ask(text=text, game=game, tap=tap or None))


@pytest.mark.parametrize(
    ("tiles", "table"),
    [
        ("r8 r4", "r4-8"),
        ("r4 r5 r6 r7 k1 k3", "r4-7, k1-3"),
        ("o7 k7 b7 r7 r7 r9", "k7 b7 o7 r7, r7-9"),
        ("j o2 o3", "j o2 o3"),
    ],
)
def test_melds_from_taps(tiles, table):
    shown = {"text": "# Friday\nrack: k13", "open": None}
    for tile in tiles.split():
        shown = view(shown["text"], op="table", tiles=[tile], index=shown["open"])
    assert shown["text"] == f"# Friday\ngame: rummikub\ntable: {table}\nrack: k13\n"


@pytest.mark.parametrize("seed", range(12))
def test_the_last_frame_is_the_answer(seed):
    position = random_position(random.Random(seed), 40, 14)
    answer = page.answer(page.Ask(text=str(position)))
    assert len(answer["frames"]) == len(answer["steps"]) > 0
    last = answer["frames"][-1]
    assert Counter(last["rack"]) == Counter(answer["left"])
    bare = [
        [sorted(tile[0] if "=" in tile else tile for tile in meld) for meld in melds]
        for melds in (answer["table"], [each["tiles"] for each in last["table"]])
    ]
    assert sorted(bare[0]) == sorted(bare[1])
    applied = view(str(position), op="apply", tiles=answer["played"], melds=answer["table"])
    assert sorted(list(meld["tiles"]) for meld in applied["board"]["table"]) == sorted(answer["table"])


def test_the_board_shows_the_counts_and_ends_with_the_game():
    text = "players: me, ann\ntable: r4-6\nrack: k1\nracks: ann=3\nmoves:\nme draws k2\n"
    assert [each.code for each in view(text)["board"]["standing"]] == ["in-turn", "racks-and-pool-hold"]
    shown = view(text, op="play", name="ann", tiles=["b1", "b2", "b3"])
    assert (shown["ready"], shown["waiting"].code) == (False, "player-went-out")
    assert shown["board"]["standing"][-1].code == "match-score"


def test_a_joker_lies_where_it_was_tapped():
    shown = view("rack: k1\nopened: yes", op="play", name="ann", tiles=["j", "k11", "k12"])
    assert shown["board"]["table"][0]["tiles"] == ("j=k10", "k11", "k12")


TAPS = st.fixed_dictionaries(
    {
        "op": st.sampled_from(
            [
                "rack",
                "unrack",
                "table",
                "untable",
                "opened",
                "apply",
                "play",
                "draw",
                "join",
                "leave",
                "rename",
                "tile",
                "remove",
                "flip",
                "rule",
                "move",
            ]
        ),
        "tiles": st.lists(st.sampled_from(["r4", "r7", "b4", "j", "w?", "?", "w-", "x"]), max_size=2),
        "index": st.none() | st.integers(-1, 2),
        "at": st.none() | st.integers(-1, 3),
        "name": st.sampled_from(["", "ann", "rack", "a\nb", "dashes", "no-dash-in-deal", "locked-jokers", "wrap"]),
        "move": st.dictionaries(
            st.sampled_from(["player", "verb", "slot", "number", "tile", "at"]),
            st.sampled_from(["me", "ann.1", "draws", "stops", "misses", "w", 2]),
        ),
    }
)


@settings(max_examples=settings().max_examples // 2)
@given(
    st.sampled_from([(game, text) for game, texts in page.examples().items() for text in ("", *texts.values())]),
    st.lists(TAPS, max_size=8),
)
def test_any_taps_keep_the_text_readable(start, taps):
    game, text = start
    for tap in taps:
        shown = view(text, game, **tap)
        assert (shown["game"], "board" in shown) == (game, True)
        assert not shown["refused"] or (shown["text"] == text and shown["problems"])
        text = shown["text"]

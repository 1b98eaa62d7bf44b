"""What taps do to the text, without a browser."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from benchmarks.positions import random_position
from benchmarks.referee import Rival, Table
from tilesense.davinci.notation.moves import read_move
from tilesense.davinci.rules.tiles import Rules, number_name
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


def test_misses_follow_their_tiles_in_the_set_up():
    shown = view("ann: b? w? w?\nmiss: ann.3=5", op="remove", index=0, at=0)
    assert "miss: ann.2=5" in shown["text"]
    assert "miss: ann.3=5" in view(shown["text"], op="tile", index=0, tiles=["b?"], mirrored=True)["text"]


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


@pytest.mark.parametrize(("players", "rules"), [(2, Rules(highest=5, dashes=True)), (3, Rules(highest=7))])
def test_a_whole_davinci_game_can_be_tapped(players, rules):
    table = Table([Rival(stops_under=0.5)] * players, 1, rules)
    text = str(table.games[0].position)
    while table.winner is None:
        table.step()
    for line in table.records[0][table.records[0].index("moves:") + 1 :]:
        position = tilesense.read(text)
        move = read_move(line, position)
        truth = {
            "player": line.split()[0],
            "verb": move.verb,
            "tile": str(move.tile).rstrip("?"),
            "at": (move.at or 0) + 1,
        }
        truth |= {"slot": position.name(move.slot), "number": number_name(move.number)} if move.slot else {}
        prompt = view(text)["board"]["prompt"]
        while prompt:
            moves = [choice["move"] for choice in (*prompt["choices"], *prompt.get("numbers", ()))]
            moves += [
                *prompt.get("tiles", {}).values(),
                *({**prompt["entry"], "slot": s} for s in prompt.get("targets", ())),
            ]
            shown = view(text, op="move", move=next(each for each in moves if each.items() <= truth.items()))
            text, prompt = shown["text"], shown["prompt"]
    assert tilesense.read(text) == table.games[0].position
    assert "The game is over" in shown["waiting"]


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
        "name": st.sampled_from(["", "ann", "rack", "a\nb", "Dashes", "Locked jokers", "1 may follow 13"]),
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

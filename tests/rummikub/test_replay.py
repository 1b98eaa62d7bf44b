from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from tests.rummikub import brute
from tests.rummikub.oracle import runs_recut
from tests.support import EXAMPLES, refusal
from tilesense import RummikubTile


def test_a_game_needs_only_the_new_tiles():
    position = tilesense.load(EXAMPLES / "rummikub" / "game.txt")
    now = tilesense.read("table: b3-7, k7 o7 r7, k8-11, o1-4\nrack: k2 b12 o13 r6 r8 r9 r12")
    assert (position.on_table, position.rack, position.opened) == (now.on_table, now.rack, True)


def table_after(table, move, rules=""):
    play = tilesense.solve(f"rules: {rules}\ntable: {table}\nrack: o13\nopened: yes\nmoves:\n{move}")
    return ", ".join(sorted(map(str, play.position.table))), play.to_json().get("table_guessed", False)


@pytest.mark.parametrize(
    ("table", "move", "after"),
    [
        ("r1-3", "ann plays r4 r5 r6", "r1-3, r4-6"),
        ("", "ann plays j=r4 r5 r6", "j=r4 r5 r6"),
        ("", "ann plays j r5 r6", "j=r4 r5 r6"),
        ("", "ann plays r5 r6 j", "r5 r6 j=r7"),
        ("r4-6", "ann plays j=r3", "j=r3 r4 r5 r6"),
        ("r4-6", "ann plays j=r7", "r4 r5 r6 j=r7"),
        ("r4-6", "ann plays k1 k2 k3, r7", "k1-3, r4-7"),
        ("k1-3", "ann plays r4 r5 r6, r7", "k1-3, r4-7"),
        ("r4-8", "ann plays r6", "r4-6, r6-8"),
        ("r4-6, k7 b7 o7", "ann plays r7 making r4-7", "k7 b7 o7, r4-7"),
        ("r4-6, k7 b7 o7", "ann plays r7 making kbor7", "k7 b7 o7 r7, r4-6"),
        ("r4-6, k7 b7 o7", "ann plays r7\ntable: r4-7\nkbo7", "k7 b7 o7, r4-7"),
    ],
)
def test_the_table_is_as_the_move_tells(table, move, after):
    assert table_after(table, move) == (after, False)


@pytest.mark.parametrize(
    ("table", "move"),
    [
        ("r4-6, k7 b7 o7", "ann plays r7"),
        ("r4-6, k7 b7 o7", "ann plays r7\nann plays k1 k2 k3"),
        ("r4-6", "ann plays j"),
        ("r1-3, r5-7", "ann plays r4"),
        ("", "ann plays r5 j j"),
    ],
)
def test_where_several_tables_fit_the_table_is_a_guess(table, move):
    assert table_after(table, move)[1]


def test_a_joker_keeps_its_meaning_so_the_win_is_found():
    text = "rules: locked-jokers\nrack: r4 k9 b9\nopened: yes\nmoves:\nann plays j=r4 r5 r6"
    assert tilesense.solve(text).goes_out


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("me plays k9", "rack-lacks"),
        ("ann plays b1", "no-legal-table"),
        ("ann plays j=r8", "no-legal-table"),
        ("ann plays r4 r4", "no-other-copy"),
        ("ann plays r7 making r5-7", "making-incomplete"),
        ("ann plays r8 making r4 r5 r6 r8", "illegal-meld"),
        ("table: r4-7", "correction-adds"),
    ],
)
def test_an_illegal_move_names_its_line(move, code):
    error = refusal(tilesense.read, f"table: r4-6\nrack: k1\nmoves:\nann draws\n{move}")
    assert (error.kind, error.code, error.line) == ("impossible", code, 5)


def test_a_loose_joker_is_not_locked():
    position = tilesense.read("rules: locked-jokers\nloose: r4-6 j\nrack: k1 k2 o9\nmoves:\nme plays k1 k2")
    assert position.rack == (RummikubTile("o9"),)


def test_each_position_on_the_way_is_kept():
    replay = tilesense.replay("table: r4-6\nrack: r7 k1\nmoves:\n\nme plays r7\nme draws b2")
    assert [str(position.rack) for position in replay.positions] == ["k1 r7", "k1", "k1 b2"]
    assert (list(map(str, replay.moves)), replay.lines) == (["me plays r7", "me draws b2"], (5, 6))


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns(), st.randoms(use_true_random=True))
def test_any_legal_play_can_be_entered_exactly_and_a_sure_table_is_the_only_one(turn, rng):
    plays = list(turn.plays())
    if not plays:
        return
    played, after = rng.choice(plays)
    move = f"{turn}moves:\nme plays {' '.join(played.elements())}"
    exact = tilesense.read(f"{move} making {'; '.join(map(' '.join, after))}")
    assert sorted(meld.names for meld in exact.table) == sorted(after)
    loose = tilesense.solve(move)
    if loose.left and not loose.table_guessed and not tilesense.replay(move).moves[0].melds:
        fewest = min(brute.broken(turn.table, table) for tiles, table in plays if tiles == played)
        rivals = [table for tiles, table in plays if tiles == played and brute.broken(turn.table, table) == fewest]
        same = runs_recut([meld.names for meld in loose.position.table], turn.rules)
        assert all(Counter(tuple(sorted(brute.held(meld).elements())) for meld in table) in same for table in rivals)

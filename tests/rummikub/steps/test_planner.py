import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from tests.rummikub import brute
from tests.rummikub.hands import Hands
from tilesense.rummikub import frames

LOCKED = brute.Set(13, 4, 2, 2, locked=True)


def crowded_turn(rng):
    """Too large for brute force, and full of jokers."""
    rules = brute.Set(
        rng.choice((5, 6, 8)),
        rng.choice((3, 4)),
        copies=2,
        jokers=2,
        opening=10,
        wrap=rng.random() < 0.2,
        locked=rng.random() < 0.6,
        table_on_opening=rng.random() < 0.6,
    )
    bag, table = brute.held(rules.tiles), []
    for meld, need in rng.sample(brute.all_melds(rules), 60):
        if need <= bag and len(table) < 7:
            bag -= need
            table.append(meld)
    rack = rng.sample(sorted(bag.elements()), min(bag.total(), rng.randint(2, 8)))
    return brute.Turn(rules, tuple(table), tuple(rack), rng.random() < 0.7)


@settings(max_examples=settings().max_examples // 2)
@given(st.integers(0, 2**32), st.booleans())
def test_each_step_is_legal_when_it_is_made(seed, one_meld_is_loose):
    turn, loose = crowded_turn(random.Random(seed)), []
    if one_meld_is_loose:
        turn, loose = replace(turn, table=turn.table[1:]), list(brute.held(*turn.table[:1]).elements())
    best = tilesense.solve(f"{turn}loose: {' '.join(loose)}", top=2)
    for play in (best, *best.alternatives):
        Hands(turn, loose).follow(play.to_json())
        assert not play.moves or sorted(frames(play)[-1].table) == sorted(play.melds)


def test_a_locked_joker_is_released_before_its_meld_is_broken():
    turn = brute.Turn(LOCKED, (("o3", "o4", "j=o5"), ("o5", "j=o6", "o7", "o8")), ("o5", "r5"), opened=True)
    answer = tilesense.solve(str(turn)).to_json()
    assert (answer["goes_out"], answer["moves"][0]["kind"]) == (True, "swap")
    Hands(turn).follow(answer)


def test_the_step_checker_sees_a_lock_that_is_broken_too_soon():
    turn = brute.Turn(LOCKED, (("o3", "o4", "o5", "j=o6"),), ("k3", "b3"), opened=True)
    answer = tilesense.solve(str(replace(turn, rules=replace(LOCKED, locked=False)))).to_json()
    with pytest.raises(AssertionError, match="locked"):
        Hands(turn).follow(answer)


@pytest.mark.parametrize(
    ("position", "table"),
    [
        ("table: r1-3, r5-7\nrack: r4", ["r1-4, r5-7", "r1-3, r4-7"]),
        ("table: r1 r2 j, r5-7\nrack: r4", ["r1 r2 j=r3 r4, r5-7", "r1 r2 j=r3, r4-7"]),
        ("table: r4-8\nrack: r1-3 r9", ["r1-9"]),
    ],
)
def test_runs_are_joined_only_to_save_work(position, table):
    assert tilesense.solve(position).table_text in table


def test_a_saved_game_still_joins_runs_as_it_did():
    game = tilesense.read("table: r1-3, r5-7\nrack: k1\nopened: yes\nmoves:\nann plays r8 r9 r10 r4")
    assert game.table == tilesense.read("table: r1-10").table


@given(brute.turns())
def test_a_meld_whose_tiles_stay_together_alone_is_not_changed(turn):
    play = tilesense.solve(str(turn))
    before = dict(zip(play.labels_before, play.position.table, strict=True))
    untouched = [meld for meld, label in zip(play.position.table, play.labels_before, strict=True) if not label]
    assert untouched == [meld for meld, label in zip(play.melds, play.labels, strict=True) if not label]
    assert not any(label and before.get(label) == meld for label, meld in zip(play.labels, play.melds, strict=True))


@pytest.mark.parametrize(("tile", "after"), [("r5", "k5 b5 j=o5 r5"), ("o5", "k5 b5 o5 j=r5")])
def test_a_groups_joker_changes_colour_only_to_make_room(tile, after):
    assert tilesense.solve(f"table: k5 b5 j=o5\nrack: {tile}").table_text == after


def test_a_meld_in_pieces_is_used_up_before_another_is_touched():
    play = tilesense.solve("table: k1-3, r7-9\nrack: b1 o1 o2 r2 b3 r3 k7 b7 b8 o8 k9 o9")
    assert [move.takes[0].source for move in play.moves] in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])


def test_each_split_comes_just_before_its_use():
    play = tilesense.solve("table: r4-8, b4-8\nrack: r6 b6 k1")
    assert [(move.kind, move.target) for move in play.moves] == [("split", 2), ("add", 2), ("split", 3), ("add", 3)]


def test_a_wrapped_one_stays_at_its_end_while_the_run_grows():
    table = tilesense.read(
        "rules: numbers=1-8 colours=2 copies=3 jokers=4 wrap\n"
        "table: b1 j=b2 j=b3 j=b4, k1 k2 j=k3, k3 k4 k5 k6 k7 k8 k1, b6-8, b2-8, b2-6, k4-8"
    ).table
    rack = ("k2", "k2", "k5", "k8", "b1", "b1", "b2", "b4")
    turn = brute.Turn(brute.Set(8, 2, 3, 4, wrap=True), tuple(meld.names for meld in table), rack, opened=True)
    for goal in ("tiles", "points"):
        Hands(turn).follow(tilesense.solve(str(turn), goal=goal).to_json())


def test_a_joker_stays_at_its_end_of_a_run_that_wraps_all_the_way():
    play = tilesense.solve("rules: numbers=1-5 wrap\ntable: k1-3, j=b1 b2 b3 b4 b5 b1\nrack: k4")
    assert play.melds[1] == play.position.table[1]

"""After a mend, every later move lies as it did but for the changed tiles, or the game stops there."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import tilesense
from tests.page.real_table import by_hand, is_meld, laid
from tests.support import ROOT
from tilesense import davinci, rummikub
from tilesense.core import TilesenseError, rewriting
from tilesense.davinci import Slot, mending
from tilesense.play import Script, with_moves_following_start
from tilesense.rummikub import JOKER, Lay, Meld, Rearrangement

SAVED_GAMES = sorted(path for path in (ROOT / "tests" / "released").glob("[fs]*/*-*.txt") if "medium" not in path.name)
NAMES = ["user", "Ann", "Bob"]


def moves_of(text):
    return rewriting.move_lines(text)


def tiles_of(position):
    return sorted(position.table) if position.game == "rummikub" else position.rows


@pytest.mark.parametrize("path", SAVED_GAMES, ids=lambda path: path.stem)
def test_a_game_of_an_earlier_release_stays_as_it_was_when_a_move_is_entered_again(path):
    text = path.read_text("utf-8")
    old = Script.read(text, tilesense.read(text).game)
    full = Script.read(old.in_full(), old.record.position.game)
    for index in (0, old.followed // 2):
        new = Script.read(old.mended(index, [full.written(index)], replacing=True), old.record.position.game)
        assert list(map(tiles_of, new.record.replay.positions)) == list(map(tiles_of, old.record.replay.positions))


# Rummikub


@cache
def rummikub_game(seed):
    """Played by hand, with now and then a correction that joins or splits a run."""
    rng, game = random.Random(seed), tilesense.deal("rummikub", players=NAMES, seed=seed)
    for _ in range(45):
        if game.over:
            break
        view = game.view(game.turn)
        play = by_hand(view, rng)
        game = game.after(rummikub.lay_making(view, [*play.untouched, *play.made], "me") if play else "me draws")
    text = str(game.view("user"))
    table = list(Script.read(text, "rummikub").record.position.table)
    return text + f"{Rearrangement(tuple(reversed(table)))}\n"


def mended_tables(table, new, spare):
    """Each slip that a person makes, put right: the table, and the tiles that this changes."""
    for index, meld in enumerate(table):
        others = [*table[:index], *table[index + 1 :]]
        for tile in spare:
            if is_meld([*meld, tile]):
                yield [*others, laid([*meld, tile])], {tile}
        for at, tile in enumerate(meld):
            if tile not in new or tile.is_joker:
                continue
            rest = [*meld[:at], *meld[at + 1 :]]
            if JOKER in spare:
                yield [*others, Meld((*meld[:at], tile.as_joker, *meld[at + 1 :]))], {tile, JOKER}
            if is_meld(rest):
                yield [*others, laid(rest)], {tile}
                for host in others:
                    if is_meld([*host, tile]):
                        untouched = list((Counter(others) - Counter([host])).elements())
                        yield [*untouched, laid(rest), laid([*host, tile])], {tile}


def but_for(changed, table):
    melds = (tuple(sorted(tile.bare for tile in meld if tile.bare not in changed)) for meld in table)
    return sorted(filter(None, melds))


def assert_follows(old, new, first, changed):
    old_replay, new_replay = old.record.replay, new.record.replay
    assert len(new.spans) >= len(old.spans)
    for at in range(first, new.followed):
        was, now = old_replay.moves[at], new_replay.moves[at]
        assert type(was) is type(now)
        if isinstance(was, Lay):
            assert (was.player, rummikub.stock(was.tiles)) == (now.player, rummikub.stock(now.tiles))
        tables = old_replay.positions[at + 1].table, new_replay.positions[at + 1].table
        assert but_for(changed, tables[0]) == but_for(changed, tables[1])
    assert bool(new.problems) == (new.followed < len(old.spans))


@settings(max_examples=settings.default.max_examples // 4)
@given(st.integers(0, 5), st.data())
def test_later_plays_lie_as_they_did(seed, data):
    old = Script.read(rummikub_game(seed), "rummikub")
    replay = old.record.replay
    plays = [at for at, move in enumerate(replay.moves) if isinstance(move, Lay) and move.player != "me"]
    assume(plays)
    index = data.draw(st.sampled_from(plays))
    move, before, after = replay.moves[index], replay.positions[index], replay.positions[index + 1]
    mends = list(mended_tables(after.table, set(move.tiles), sorted(replay.position.unseen)))
    assume(mends)
    table, changed = data.draw(st.sampled_from(mends))
    mended = rummikub.lay_making(before, table, move.player)
    try:
        rummikub.after(before, mended)
    except TilesenseError:
        assume(False)
    new = Script.read(old.mended(index, [mended], replacing=True), "rummikub")
    assert_follows(old, new, index + 1, changed)
    if JOKER in changed and len(changed) == 2:
        # A joker can do all that its tile did, so only a true doubt stops the game.
        assert new.is_in_doubt or not new.problems


@pytest.mark.parametrize("seed", range(3))
def test_a_play_that_was_really_a_draw_moves_no_other_tile(seed):
    old = Script.read(rummikub_game(seed), "rummikub")
    for index, move in enumerate(old.record.replay.moves):
        if isinstance(move, Lay) and move.player != "me":
            new = Script.read(old.mended(index, [rummikub.Draw(move.player)], replacing=True), "rummikub")
            assert_follows(old, new, index + 1, set(rummikub.stock(*move.melds)))


@pytest.mark.parametrize("seed", range(6))
def test_a_meld_forgotten_at_the_start_disturbs_no_play(seed):
    old = Script.read(rummikub_game(seed), "rummikub")
    unseen = old.record.position.unseen
    meld = next(run for tile in sorted(unseen) if is_meld(run := [each for each in sorted(unseen) if each >= tile][:3]))
    before = rummikub.with_assumptions_stated(old.in_full(), old.record.replay.positions)
    after = rewriting.with_key(before, "table", [f"table: {laid(meld)}"])
    new = Script.read(with_moves_following_start(before, after, "rummikub"), "rummikub")
    assert_follows(old, new, 0, set(rummikub.stock(meld)))
    assert new.is_in_doubt or not new.problems
    assert not new.record.replay.positions[0].opened


TABLE = "players: Ann, Bob, me\ntable: o2-4, k5 b5 r5, r1-3\nrack: k1 k2\nopened: yes\nmoves:\n"


def mended(moves, index, line):
    return Script.read(Script.read(TABLE + moves, "rummikub").mended(index, [line], replacing=True), "rummikub")


@pytest.mark.parametrize(
    ("moves", "line", "melds"),
    [
        ("Ann plays k9-12\nBob plays o5 making o2-5", "Ann plays k9 j k11 k12", ["o2-5", "k5 b5 r5"]),
        ("Ann plays k9-12\nBob plays k13 making k9-13", "Ann plays k9 j k11 k12", ["k9 j=k10 k11 k12 k13"]),
        ("Ann plays k7-12\nBob plays k13 making k7-9, k10-13", "Ann plays k7 j k9-12", ["k7 j=k8 k9", "k10-13"]),
        ("Ann plays k7-11\nBob plays k9 making k7-9, k9-11", "Ann plays k6-12", ["k6-9", "k9-12"]),
        ("Ann plays k9-12\nBob plays b9 o9 making k10-12, k9 b9 o9", "Ann plays j k10-12", ["j=k9 b9 o9", "k10-12"]),
        ("Ann plays r4-6\nBob plays r7 making r4-7", "Ann plays r4-6 making r1-6", ["r1-7"]),
        ("Ann plays r4-6 making r1-6\nBob plays r7 making r1-7", "Ann plays r4-6", ["r1-3", "r4-7"]),
        ("Ann plays k9 k10 j\nBob plays o1 making o1-4", "Ann plays j k9 k10", ["j=k8 k9 k10"]),
        ("Ann plays k7-12\ntable: k7-9, k10-12\ntable: o2-4, k5 b5 r5, r1-3", "Ann plays k7-13", ["k7-9", "k10-13"]),
        # As earlier releases saved them
        ("Ann plays k9 k10 k11 k12\nBob plays k13", "Ann plays k9 j k11 k12", ["k9 j=k10 k11 k12 k13"]),
        ("Ann plays k9 k10 k11\nBob plays k12", "Ann plays k9-11, b12 o12 r12", ["k9-12", "b12 o12 r12"]),
    ],
)
def test_a_play_follows_its_tiles(moves, line, melds):
    script = mended(moves, 0, line)
    assert not script.problems
    assert set(melds) <= set(map(str, script.record.position.table))


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        ("Ann plays k9-12\nBob plays k13 making k9-13", "Ann plays k9-11"),
        ("Ann plays b2-4\nBob plays b5 making b2-5", "Ann draws"),
        ("Ann plays r5-7\nBob plays r4 making r4-7", "Ann plays k9-11"),
        ("Ann plays k5-7 j\nBob plays k4 making k4-7 j", "Ann plays k6 k7 j"),
        ("Ann plays k7-12\nBob plays j making k7 k8 k9 j, k10-12", "Ann plays k7-9 k10 k11"),
    ],
)
def test_a_play_that_cannot_follow_waits(moves, line):
    assert mended(moves, 0, line).followed == 1


def test_the_plays_after_one_that_waited_still_follow():
    script = mended(
        "Ann plays k9-12\nBob plays k13 making k9-13\nme draws b1\nAnn plays k8 making k8-13", 0, "Ann plays k9-11"
    )
    script = Script.read(script.mended(1, ["Bob plays k12 making k9-12"], replacing=True), "rummikub")
    assert (script.followed, script.written(3)) == (4, "Ann plays k8 making k8-12")


def test_plays_follow_a_correction_of_many_lines():
    melds = "k1-6, k8-13, b1-6, b8-13, o1-6, o8-13, r1-6, r8-13, k1 b1 o1, k2 b2 o2, k3 b3 o3, k4 b4 o4, k5 b5 o5"
    start = f"players: Ann, me\ntable: {melds}\nrack: r1\nopened: yes\nmoves:\n"
    script = Script.read(start + "Ann plays r7 making r1-7", "rummikub")
    split = melds.replace("r1-6", "r1-3, r4-6")
    correction = Rearrangement(tuple(rummikub.read_melds(split, rummikub.STANDARD)))
    assert "\n" in str(correction)
    assert moves_of(script.mended(0, [correction], replacing=False))[-1] == "Ann plays r7 making r4-7"


def test_comments_stay_with_their_moves():
    script = mended("Ann plays k9-12 # slowly\nBob plays k13 # at once", 0, "Ann plays k8-12")
    assert script.source.endswith("Ann plays k8-12 # slowly\nBob plays k13 making k8-13 # at once\n")


# Da Vinci Code


@cache
def davinci_game(seed):
    """Most guesses are wild, so that the game lasts until the bag is empty."""
    rng, game = random.Random(seed), tilesense.deal("davinci", players=NAMES[: 2 + seed % 2], seed=seed)
    while not game.over:
        view = game.view(game.turn)
        slot = rng.choice(view.targets)
        spot = view.spot(slot)
        owner = game.view(spot.player)
        number = owner.rows[owner.me].places[slot.place].number if rng.random() < 0.3 else rng.randrange(12)
        game = game.after("me stops" if view.has_hit else f"me guesses {spot}={number}")
    return str(game.view("user"))


def touched(script, labels):
    """For each move the tiles that it names, and the rows after it. A drawn tile's label is its move's index."""
    replay, rows, found = script.record.replay, {name: list(row) for name, row in labels.items()}, []
    for index, (before, written) in enumerate(zip(replay.positions, replay.moves, strict=False)):
        move, named = davinci.in_full(before, written), []
        if isinstance(move, davinci.Hit | davinci.Missed):
            named.append(rows[move.target.player][move.target.place - 1])
        if getattr(move, "at", None) and before.holds_tile:
            rows[move.player].insert(move.at - 1, index)
        elif getattr(move, "at", None):
            named.append(rows[move.player][move.at - 1])
        found.append((named, {name: list(row) for name, row in rows.items()}))
    return found


@settings(max_examples=settings.default.max_examples // 4)
@given(st.integers(0, 5), st.sampled_from(["add", "remove", "replace", "gap", "draw"]), st.data())
def test_later_guesses_name_the_same_tiles(seed, slip, data):
    old = Script.read(davinci_game(seed), "davinci")
    replay, source = old.record.replay, old.in_full()
    start = replay.positions[0]
    labels = {row.name: [f"{row.name} {at}" for at in range(len(row.places))] for row in start.rows}
    new_labels = {name: list(row) for name, row in labels.items()}
    row, at = data.draw(st.integers(1, len(start.rows) - 1)), data.draw(st.integers(0, 3))
    changed = None
    if slip == "add":
        source = mending.with_tile_added(source, Slot(row, at), data.draw(st.sampled_from(["b?", "w?"])))
        new_labels[start.players[row]].insert(at, changed := "added")
    elif slip == "remove":
        source, changed = mending.with_tile_removed(source, Slot(row, at)), new_labels[start.players[row]].pop(at)
    elif slip == "replace":
        tile = data.draw(st.sampled_from(start.unseen))
        source, changed = mending.with_tile_replaced(source, Slot(0, at), str(tile)), new_labels["me"].pop(at)
        own = davinci.drafts.read_draft(rewriting.start_of(source)).rows[0].places
        new_labels["me"].insert([place.tile for place in own].index(tile), changed)
    else:
        full = [davinci.in_full(*each) for each in zip(replay.positions, replay.moves, strict=False)]
        ends = [at for at, move in enumerate(full) if getattr(move, "at", None) and replay.positions[at].holds_tile]
        changed = data.draw(st.sampled_from([at for at in ends if (full[at].player == "me") == (slip == "draw")]))
        if slip == "gap":
            source = old.mended(changed, [replace(full[changed], at=at + 1)], replacing=True)
        else:
            index = max(at for at in range(changed) if isinstance(full[at], davinci.Drew))
            tile = data.draw(st.sampled_from(replay.positions[index].tiles_to_draw))
            source = old.mended(index, [f"me draws {tile}"], replacing=True)
    try:
        new = Script.read(source, "davinci")
    except TilesenseError:
        assume(False)
    # Saying yes to each doubt shows that the moves after it have followed too.
    as_it_was = touched(old, labels)
    while new.is_in_doubt and changed not in as_it_was[new.followed][0]:
        new = Script.read(new.out_of_doubt(), "davinci")
    assert len(new.spans) == len(old.spans)
    for (was_named, was_rows), (named, rows) in zip(as_it_was, touched(new, new_labels), strict=False):
        assert named == was_named
        if slip != "gap":
            assert without(changed, rows) == without(changed, was_rows)


def without(label, rows):
    return {name: [each for each in row if each != label] for name, row in rows.items()}


ROWS = "me: b1 w4 b9 w10\nAnn: b? w? b?\nmoves:\n"
TURNS = "Ann draws w\nAnn misses me.1=0 shows w7 at 3\nme draws b6\nme hits Ann.4=11\nme misses Ann.1=3\n"


def test_guesses_follow_when_a_forgotten_tile_goes_in():
    source = mending.with_tile_added(Script.read(ROWS + TURNS, "davinci").in_full(), Slot(1, 0), "w?")
    assert moves_of(source)[1::2] == ["Ann misses me.1=0 shows w7 at 4", "me hits Ann.5=11"]
    assert Script.read(source, "davinci").followed == 5


def test_a_tile_drawn_beside_a_forgotten_one_is_in_doubt_even_for_the_commands():
    source = mending.with_tile_added(ROWS + TURNS, Slot(1, 2), "w?")
    assert (Script.read(source, "davinci").followed, moves_of(source)[3]) == (1, "me hits Ann.5=11")
    with pytest.raises(TilesenseError) as refusal:
        tilesense.read(source)
    assert (refusal.value.code, refusal.value.line) == ("move-in-doubt", 6)
    assert moves_of(mending.with_names(source, {"Ann": "Di"}))[1] == "? Di misses me.1=0 shows w7 at 3"


def test_a_guess_at_a_tile_that_is_removed_is_in_doubt():
    script = Script.read(mending.with_tile_removed(ROWS + TURNS, Slot(1, 0)), "davinci")
    assert (script.followed, script.is_in_doubt, script.written(3)) == (4, True, "me hits Ann.3=11")


def test_my_changed_draw_sorts_anew_and_later_guesses_follow():
    script = Script.read(ROWS + TURNS + "Ann draws b\nAnn hits me.4=9", "davinci")
    source = script.mended(2, ["me draws w11"], replacing=True)
    assert moves_of(source)[4::2] == ["me misses Ann.1=3 shows w11 at 5", "Ann hits me.3=9"]


def test_places_typed_after_a_forgotten_line_are_not_shifted_in_silence():
    script = Script.read(ROWS + "Ann draws w\nAnn hits me.1=1\nme draws b6\nme hits Ann.3=7", "davinci")
    source = script.mended(2, ["Ann stops at 1"], replacing=False)
    assert moves_of(source)[-1] == "? me hits Ann.3=7"

import pytest

import tilesense
from tests.support import refusal
from tilesense import Pass

RACK = "k1 k2 k4 k7 b1 b3 b9 o2 o6 o13 r3 r10 r11 r12"
FRESH = f"players: me, ann\nrack: {RACK}\nmoves:\n"
COUNTED = "players: me, ann, bob\ntable: r4-6\nrack: k1 j\nracks: ann=3 bob=9\nmoves:\n"
LAST_TILE = "rules: numbers=1-3 copies=1 jokers=0\nplayers: me, ann\nrack: k1 b2\nracks: ann=9\nmoves:\n"


def test_a_fresh_deal_implies_the_counts():
    answer = tilesense.solve(FRESH + "me plays r10-12\nann draws\nme draws r5 r6 r7\nann draws 3").to_json()
    assert (answer["racks"], answer["pool"]) == ({"me": 14, "ann": 18}, 71)
    assert "winners" not in answer


@pytest.mark.parametrize("text", ["rack: r1", f"rack: {RACK}", "players: me, ann\ntable: r4-6\nrack: r1"])
def test_otherwise_they_are_unknown(text):
    assert not {"racks", "pool"} & tilesense.solve(text).to_json().keys()


def test_one_unknown_rack_leaves_the_pool_unknown():
    position = tilesense.read("players: me, ann, bob\ntable: r4-6\nrack: r1\nracks: ann=3")
    assert (position.racks, position.pool) == ({"me": 1, "ann": 3}, None)


@pytest.mark.parametrize("move", ["ann plays k8 k9 k10", "ann goes out", "racks: ann=0"])
def test_an_opponent_wins_and_the_advice_ends(move):
    play = tilesense.solve(f"{COUNTED}me draws r7\n{move}")
    assert (play.to_json()["winners"], play.played, play.summary.code) == (["ann"], (), "player-went-out")
    assert refusal(lambda: play.move).code == "player-went-out"
    assert refusal(tilesense.read, f"{COUNTED}me draws r7\n{move}\nbob draws").code == "over-went-out"


def test_leftover_racks_score_the_round_and_the_match_goes_on():
    first = f"{COUNTED}me draws r7\nann goes out\nbob has 20\n"
    assert tilesense.score(first).totals == {"me": -38, "ann": 58, "bob": -20}
    second = f"{first}deal: {RACK}\nbob draws\n"
    position = tilesense.read(second)
    assert (position.racks, position.table, position.opened) == ({"me": 14, "ann": 14, "bob": 15}, (), False)
    scores = tilesense.score(f"{second}me goes out\nann has 55\nbob has 70")
    assert scores.totals == {"me": 87, "ann": 3, "bob": -90}


def test_an_empty_pool_ends_the_game_when_everyone_passes():
    moves = LAST_TILE + "me draws r3\nann passes\n"
    assert tilesense.solve(moves).move == Pass("me")
    blocked = tilesense.read(moves + "me passes")
    assert (blocked.over, blocked.winners) == (True, ())
    scored = tilesense.read(moves + "me passes\nann has 18")
    assert (scored.winners, scored.scores.totals) == (("me",), {"me": 12, "ann": -12})


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (COUNTED + "me passes", "pass-with-pool"),
        (COUNTED + "ann plays k8-11", "holds-fewer"),
        (COUNTED + "ann draws 2", "odd-draw"),
        (COUNTED + "ann draws\nme draws r1", "rummikub-out-of-turn"),
        (COUNTED + "ann has r5", "not-over-yet"),
        (COUNTED + "ann goes out\nbob has r5", "leftover-miscounted"),
        (COUNTED + "ann goes out\nme has 3", "rack-is-known"),
        (COUNTED + f"ann goes out\ndeal: {RACK}", "not-scored-yet"),
        (COUNTED + "racks: ann=200", "too-many-on-racks"),
        (COUNTED + "racks: me=7", "own-count"),
        (LAST_TILE + "ann draws 3", "pool-too-small"),
        (LAST_TILE + "ann draws\nme draws r3", "pool-empty"),
        (FRESH + "ann plays k8 k9 k10", "opening-short"),
        (FRESH + "ann plays k11-13\nme plays r3", "move-opening-short"),
    ],
)
def test_a_move_that_cannot_happen_names_its_line(text, code):
    error = refusal(tilesense.read, text)
    assert (error.kind, error.code, error.line) == ("impossible", code, text.count("\n") + 1)


def test_a_recount_takes_back_a_win_that_was_only_counted():
    position = tilesense.read(COUNTED + "ann plays k8 k9 k10\nracks: ann=3\nbob draws")
    assert (position.over, position.racks["ann"], position.pool) == (False, 3, 85)


@pytest.mark.parametrize(
    ("text", "said", "about"),
    [
        (COUNTED + "ann plays k8-11", {"count": "3", "player": "ann"}, ()),
        (COUNTED + "ann draws\nme draws r1", {"player": "me", "next_player": "bob"}, ()),
        (COUNTED + "ann goes out\nbob has r5", {"count": "9", "player": "bob"}, ()),
        (COUNTED + "racks: ann=200", {"count": "209", "unseen": "101"}, ()),
        (COUNTED + "me plays r7", {"tiles": "r7", "rack": "k1 j"}, ("r7",)),
        (COUNTED + "me draws r4 r4 k9", {"tiles": "r4"}, ("r4",)),
        (COUNTED + "table: r5-7", {"added": "r7", "left_out": "r4"}, ("r7", "r4")),
        (COUNTED + "ann goes out\nbob has 20\ndeal: r1 r1 r1 k1-11", {"tiles": "r1"}, ("r1",)),
    ],
)
def test_a_refusal_names_the_players_tiles_and_counts(text, said, about):
    [problem] = refusal(tilesense.read, text).problems
    assert ({name: str(value) for name, value in problem.message.arguments.items()}, problem.about) == (said, about)


@pytest.mark.parametrize("text", [f"players: me, ann\ntable: r4-6\nrack: {RACK}", "players: me, ann\nrack: r1 r2"])
def test_only_a_full_rack_and_an_empty_table_are_a_fresh_deal(text):
    assert tilesense.read(text).racks == {}


def test_who_moves_before_a_player():
    progress = tilesense.read(COUNTED + "me draws r7").progress
    assert [progress.waiting_before(name) for name in ("ann", "bob", "me")] == [[], ["ann"], ["ann", "bob"]]
    assert tilesense.read(COUNTED).progress.waiting_before("bob") == []


def test_a_round_that_someone_went_out_of_is_no_empty_pool():
    [first] = tilesense.score(f"{COUNTED}me draws r7\nracks: ann=0\nbob has 20").to_json()["rounds"]
    assert (first["winners"], first["pool_empty"], first["racks"]["ann"]) == (["ann"], False, 0)


def test_a_correction_lays_the_loose_tiles():
    position = tilesense.read("table: r4-6\nloose: r7\nrack: k1\nmoves:\ntable: r4-7")
    assert (list(map(str, position.table)), position.loose) == (["r4-7"], ())


def test_a_play_starts_the_count_of_passes_again():
    start = "rules: numbers=1-3 copies=1 jokers=0\nplayers: me, ann\nrack: k1-3 b2\nopened: yes\nracks: ann=8\nmoves:\n"
    moves = start + "me passes\nann plays r1-3\nme passes"
    assert (tilesense.read(moves).over, tilesense.read(moves + "\nann passes").over) == (False, True)


def test_only_one_player_is_counted_out():
    assert refusal(tilesense.read, COUNTED + "racks: ann=0 bob=0").code == "several-out"


def test_who_went_out_wins_alone_though_another_rack_is_worth_nothing():
    game = "rules: joker-penalty=0\nplayers: me, ann\ntable: r4-6\nrack: j\nracks: ann=3\nmoves:\nann goes out"
    assert tilesense.read(game).scores.rounds[0].winners == ("ann",)

"""The goal 'win'."""

import json
import statistics
from collections import Counter

import pytest
from hypothesis import given, settings

import tilesense
from benchmarks.rummikub_arena import MATCHES, follow
from tests.rummikub import brute
from tests.support import EXAMPLES, arguments, codes, refusal
from tilesense.rummikub.present.standing import point_count
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions

PATIENCE = (EXAMPLES / "rummikub" / "patience.txt").read_text()


def test_early_on_it_draws_though_a_play_exists(call):
    advised = json.loads(call("solve", "-", "--goal", "win", "--json", stdin=PATIENCE).out)
    assert (advised["played"], len(tilesense.solve(PATIENCE).played)) == ([], 4)
    assert 1 > advised["win"] > advised["win_if_most"] > 0
    assert advised["last_turn"] > len(advised["left"])
    assert advised["reason"]


def test_it_goes_out_when_it_can():
    advised = tilesense.solve("table: r4-6\nrack: r7 k1-3", goal="win")
    assert (advised.goes_out, advised.win) == (True, 1)


RIVALS_NEARLY_OUT = """\
players: me, ann, bob, cy
table: k1-13, b1-13, o1-13, r1-9, kbo7, kbo8, o1-5, b2-5
rack: k9-13 r10-13 r10-13 b9-13 o10-12 r1
racks: ann=4 bob=4 cy=5
moves:
me draws k1
ann plays k2-4
bob plays r3-5
cy plays r6-9
"""


def test_it_sheds_a_dear_rack_when_the_rivals_are_about_to_go_out():
    advised = tilesense.solve(RIVALS_NEARLY_OUT, goal="win", max_broken=0)
    assert (len(advised.played), len(advised.left)) == (22, 1)
    assert codes(advised.reason) >= {"win-cut-the-loss", "win-prospect"}


def test_it_lays_nothing_for_a_rival_who_is_stuck_on_one_tile():
    position = "table: r1-6, b1-6, kbo7, kbo8, o1-5\nrack: k10-13 kbor9 r11-13 b12 k1 k4 o12\nracks: ann=1"
    advised = tilesense.solve(position, goal="win")
    assert (advised.played, len(tilesense.solve(position).played)) == ((), 13)
    assert arguments(advised.reason, "win-if-most")["win"] == advised.win_if_most


def test_it_never_passes_up_a_play_when_the_pool_is_empty():
    position = tilesense.read("players: me, ann\ntable: r4-6\nrack: r7 k1 k9\nracks: ann=100")
    assert (position.pool, tilesense.solve(position, goal="win").played) == (0, ("r7",))


EMPTY_POOL = "rules: numbers=1-6 copies=1 jokers=0\nplayers: ann, me\ntable: k1-4\n"


def test_a_pass_is_advised_when_it_ends_the_round_with_the_lowest_rack():
    game = EMPTY_POOL + "rack: k5 b1\nracks: ann=18\nmoves:\nann passes"
    advised = tilesense.solve(game, goal="win")
    assert (advised.played, advised.win, codes(advised.reason)) == ((), 1, {"win-by-passing"})
    assert "pass-and-hold" in codes(advised.summary)
    assert tilesense.read(f"{game}\n{advised.move}\nann has 68").winners == ("me",)


@pytest.mark.parametrize(
    "game",
    [
        "rack: k5 b1\nracks: ann=18",
        "rack: k5 b1 b2 b4 b5 o2 o3 o5 o6 r1 r3 r4 r6\nracks: ann=7\nmoves:\nann passes",
    ],
    ids=["Ann has not passed", "Ann's rack is lower"],
)
def test_no_other_pass_is(game):
    advised = tilesense.solve(EMPTY_POOL + game, goal="win")
    assert advised.played
    assert advised.win < 1


@given(brute.turns())
@settings(max_examples=settings().max_examples // 3)
def test_the_least_to_lay_is_the_fewest_tiles_and_the_dearest(turn):
    position = tilesense.read(str(turn))
    expected = max(((-played.total(), turn.points(played)) for played, _ in turn.plays()), default=(0, 0))
    for tidy in (True, False):
        [play] = PlayFinder(position).best(SearchOptions("fewest", tidy))
        assert (-len(play.played), position.rules.points(play.played)) == expected


@given(brute.turns())
@settings(max_examples=settings().max_examples // 3)
def test_the_cost_of_a_loss_is_that_of_the_play_shown(turn):
    advised = tilesense.solve(str(turn), goal="win")
    assert advised.goes_out == tilesense.solve(str(turn)).goes_out
    if advised.left:
        assert arguments(advised.reason, "win-prospect")["points"] == point_count(turn.points(Counter(advised.left)))


def test_it_keeps_to_the_players_choices():
    assert "o10" in tilesense.solve(PATIENCE, goal="win", must="o10").played
    assert not tilesense.solve("table: r4-8\nrack: r6", goal="win", max_broken=0).played


def test_top_lists_the_most_tiles_after_the_advice():
    advised = tilesense.solve(PATIENCE, goal="win", top=2)
    assert [each.played for each in advised.alternatives] == [tilesense.solve(PATIENCE).played]


def test_an_answer_cannot_be_checked_against_it():
    assert refusal(tilesense.check, PATIENCE, goal="win").problems[0].code == "no-such-goal"


def test_the_prompt_gives_one_answer(call, tmp_path):
    file = tmp_path / "game.txt"
    file.write_text(PATIENCE + "moves:\nann draws\n")
    waiting, most = call("play", str(file), "--goal", "win").out, call("play", str(file)).out
    assert ("Draw a tile" in waiting, "Play 4 tiles" in waiting) == (True, False)
    assert ("Draw a tile" in most, "Play 4 tiles" in most) == (False, True)
    assert "Without holding back, you would play" in call("play", str(file), "--goal", "win", stdin="why\n").out


def test_the_prompt_keeps_to_the_limit(call, tmp_path):
    file, game = tmp_path / "game.txt", "players: me, ann\ntable: r4-8\nrack: r6\nracks: ann=9\nmoves:\nann draws\n"
    file.write_text(game)
    assert "go out" not in call("play", str(file), "--max-broken", "0", stdin="ok\nwin\n").out
    assert file.read_text() == game
    call("play", str(file), stdin="ok\n")
    assert tilesense.read(file.read_text()).winners == ("me",)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_fresh_deal_is_near_an_equal_share(players):
    views = [tilesense.deal("rummikub", players, seed=seed) for seed in range(12)]
    answers = [tilesense.solve(game.view(game.turn), goal="win") for game in views]
    assert statistics.fmean(each.win for each in answers) == pytest.approx(1 / players, abs=0.08)
    assert all("win-assumes-strong" in codes(each.reason) for each in answers)


def test_a_rival_is_taken_to_be_weaker_once_they_lay_tiles_early():
    start = "players: ann, me\nrack: k1 k4 k7 k10 b2 b5 b8 b11 o3 o6 o9 o12 r1 r2\nopened: no\nracks: ann=14\nmoves:\n"
    opened = start + "ann plays r10-12\nme draws k13\n"
    patient, hasty = (tilesense.solve(opened + move, goal="win") for move in ("ann draws", "ann plays r13"))
    assert (patient.to_json()["weaker_rivals"], hasty.to_json()["weaker_rivals"]) == ([], ["ann"])
    assert "win-assumes-weaker" in codes(hasty.reason)
    assert hasty.win > patient.win + 0.2


@pytest.mark.parametrize("seed", range(3))
def test_any_table_gets_a_chance_and_a_legal_move(seed):
    game = tilesense.deal("rummikub", 3, seed=seed, rules=["xp", "locked-jokers wrap", "table-on-opening"][seed])
    for _ in range(18):
        advised = tilesense.solve(game.view(game.turn), goal="win")
        assert 0 < advised.win < 1
        game = game.after(advised.move)


@pytest.mark.parametrize(("match", "games", "wins"), [("most-2", 4, 4), ("most-3", 5, 4)])
def test_it_wins_a_quick_match(match, games, wins):
    assert sum(follow(MATCHES[match], seed).won for seed in range(games)) >= wins

"""The goal 'win'."""

import json

import pytest

import tilesense
from tests.support import EXAMPLES, refusal

PATIENCE = (EXAMPLES / "rummikub" / "patience.txt").read_text()


def test_early_on_it_draws_though_a_play_exists(call):
    advised = json.loads(call("solve", "-", "--goal", "win", "--json", stdin=PATIENCE).out)
    assert (advised["played"], len(tilesense.solve(PATIENCE).played)) == ([], 4)
    assert 1 > advised["win"] > advised["win_if_most"] > 0
    assert advised["reason"]


def test_it_goes_out_when_it_can():
    advised = tilesense.solve("table: r4-6\nrack: r7 k1-3", goal="win")
    assert (advised.goes_out, advised.win) == (True, 1)


def test_it_sheds_a_dear_rack_when_a_rival_is_about_to_go_out():
    position = "table: r1-6, b1-6, kbo7, kbo8, o1-5\nrack: k10-13 kbor9 r11-13 b12 k1 k4 o12\nracks: ann=1 bob=1 cy=1"
    assert len(tilesense.solve(position, goal="win").played) == len(tilesense.solve(position).played) > 10


def test_it_never_passes_up_a_play_when_the_pool_is_empty():
    position = tilesense.read("players: me, ann\ntable: r4-6\nrack: r7 k1 k9\nracks: ann=100")
    assert (position.pool, tilesense.solve(position, goal="win").played) == (0, ("r7",))


def test_it_keeps_to_the_players_choices():
    assert "o10" in tilesense.solve(PATIENCE, goal="win", must="o10").played
    assert not tilesense.solve("table: r4-8\nrack: r6", goal="win", max_broken=0).played


def test_top_lists_the_most_tiles_after_the_advice():
    advised = tilesense.solve(PATIENCE, goal="win", top=2)
    assert [each.played for each in advised.alternatives] == [tilesense.solve(PATIENCE).played]


def test_an_answer_cannot_be_checked_against_it():
    assert refusal(tilesense.check, PATIENCE, goal="win").problems[0].code == "no-such-goal"


def test_the_prompt_shows_it_beside_the_most_tiles(call, tmp_path):
    file = tmp_path / "game.txt"
    file.write_text(PATIENCE + "moves:\nann draws\n")
    assert "%" in call("play", str(file)).out


@pytest.mark.parametrize("seed", range(3))
def test_any_table_gets_a_chance_and_a_legal_move(seed):
    game = tilesense.deal("rummikub", 3, seed=seed, rules=["xp", "locked-jokers wrap", "table-on-opening"][seed])
    for _ in range(18):
        advised = tilesense.solve(game.view(game.turn), goal="win")
        assert 0 < advised.win < 1
        game = game.after(advised.move)


def test_it_beats_a_player_of_the_most_tiles():
    wins = 0
    for seed in range(10):
        game = tilesense.deal("rummikub", seed=seed)
        while not game.over:
            goal = "win" if game.turn == "bob" else "tiles"
            game = game.after(tilesense.solve(game.view(game.turn), goal=goal, tidy=False).move)
        wins += game.winners == ("bob",)
    assert wins >= 8

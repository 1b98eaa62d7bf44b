import pickle
from collections import Counter
from dataclasses import replace

import pytest

import tilesense
from tests.support import refusal
from tilesense import Draw, Lay, Pass


def played_out(game):
    yield game
    while not game.over:
        game = game.after(tilesense.solve(game.view(game.turn)).move)
        yield game


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, None),
        (3, "wrap locked-jokers"),
        (4, "no-joker-opening table-on-opening"),
        (4, "numbers=1-8 opening=60"),
        (6, "xp"),
    ],
)
def test_a_whole_game_keeps_every_tile_and_each_view_reads_back(players, rules):
    games = list(played_out(tilesense.deal("rummikub", players=players, seed=1, rules=rules)))
    for game in games:
        views = {name: game.view(name) for name in game.players}
        first = views["ann"]
        assert first.racks == {"me" if name == "ann" else name: len(view.rack) for name, view in views.items()}
        on_racks = Counter(tile for view in views.values() for tile in view.rack)
        assert on_racks + first.on_table <= first.rules.all_tiles
        assert on_racks.total() + first.on_table.total() + first.pool == first.rules.all_tiles.total()
    for name in game.players:
        view, replay = game.view(name), tilesense.replay(str(game.view(name)))
        assert replay.positions[: len(games)] == tuple(each.view(name) for each in games)
        assert (replay.position.progress, str(replay.position)) == (view.progress, str(view))
        assert view.scores.totals["me"] == game.scores.totals[name]
    worth = {name: sum(30 if tile.is_joker else tile.number for tile in game.view(name).rack) for name in game.players}
    assert game.winners == tuple(name for name in worth if worth[name] == min(worth.values()))
    assert (list(game.moves()), refusal(game.after, "me draws").kind) == ([], "impossible")


def test_a_view_is_the_same_whatever_the_others_hold():
    game = tilesense.deal("rummikub", seed=1)
    other = replace(
        game,
        _views=(game.view("ann"), tilesense.deal("rummikub", seed=2).view("bob")),
        _pool=game._pool[:1] + game._pool[:0:-1],
    )
    one, two = (each.after("ann draws").after("bob draws 3") for each in (game, other))
    assert one.view("bob").rack != two.view("bob").rack
    assert pickle.dumps(one.view("ann")) == pickle.dumps(two.view("ann"))


def test_moves_are_legal_best_first_and_end_with_the_draw():
    game = next(
        each
        for each in played_out(tilesense.deal("rummikub", seed=0))
        if each.view(each.turn).opened and len(tilesense.solve(each.view(each.turn)).played) > 3
    )
    *lays, last = game.moves()
    sizes = [len(move.tiles) for move in lays]
    assert (sizes[0], last) == (len(tilesense.solve(game.view(game.turn)).played), Draw(game.turn))
    assert sizes == sorted(sizes, reverse=True)
    assert len({game.after(move) for move in lays}) == len(lays) > 1
    assert all(game.after(str(move)) == game.after(move) for move in lays)


def test_a_game_is_frozen_and_its_seed_fixes_it():
    game = tilesense.deal("rummikub", players=["小明", "Mary Jo"], seed=3)
    after = game.after("小明 draws")
    assert game == tilesense.deal("rummikub", players=["小明", "Mary Jo"], seed=3) == pickle.loads(pickle.dumps(game))
    assert (game.turn, after.turn, after.view("mary jo").racks) == ("小明", "Mary Jo", {"小明": 15, "me": 14})
    assert tilesense.read(str(after.view("小明"))).racks == {"me": 15, "Mary Jo": 14}


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("bob draws", "rummikub-out-of-turn"),
        ("cy draws", "no-such-player"),
        (Pass("ann"), "pass-with-pool"),
        (Draw("ann", 0), "odd-draw"),
        (Lay("ann", ()), "nothing-played"),
        ("ann plays j j", "rack-lacks"),
        ("ann draws k1 k2 k3", "pool-decides"),
        ("ann goes out", "not-a-choice"),
    ],
    ids=str,
)
def test_a_move_that_cannot_happen(move, code):
    assert refusal(tilesense.deal("rummikub", seed=1).after, move).code == code


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"players": 1}, "rummikub-player-count"),
        ({"players": 5}, "rummikub-player-count"),
        ({"players": ["ann", "me"]}, "name-is-a-key"),
        ({"players": ["ann", "Ann"]}, "same-name"),
        ({"rules": "numbers=1-2"}, "set-too-small"),
    ],
)
def test_a_deal_that_cannot_be_made(options, code):
    assert refusal(tilesense.deal, "rummikub", **options).code == code

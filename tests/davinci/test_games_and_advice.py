import pytest
from benchmarks.referee import Rival, Table

import tilesense
from benchmarks.arena import Follower
from tests.support import EXAMPLES
from tilesense.davinci.rules.tiles import Rules, tile_name

START = "me: b1 w4 b9 w10\nann: b? w? w? b?\nmoves:\n"


def odds(position):
    return {each.slot: each.odds for each in tilesense.solve(position, advice=False).hidden}


def test_moves_give_the_position():
    assert str(tilesense.load(EXAMPLES / "davinci" / "game.txt")).splitlines()[1:4] == [
        "me: w0* b1* w4* b6 b9 w10",
        "ann: b? b? w3 w? w7 b?",
        "drawn: b8",
    ]


def test_a_miss_follows_its_tile():
    found = odds(START + "me draws b6\nme misses ann.2=5\nann draws w\nann hits me.1=1\nann stops at 1")
    assert "w5" not in found["ann.3"]
    assert "w5" in found["ann.4"]


def test_no_bluff_says_nothing_of_later_tiles():
    moves = "ann draws b\nann misses me.2=5 shows b11 at 5\nme draws b6\nme misses ann.1=0\n"
    found = odds("rules: no-bluff\n" + START + moves + "ann draws w\nann hits me.1=1\nann stops at 3")
    assert [slot for slot, tiles in found.items() if "w5" in tiles] == ["ann.3"]


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("me hits ann.1=0", "starts with a draw"),
        ("me draws b6\nme stops", "needs a hit"),
        ("me draws b6\nann draws w", "not ann's turn"),
        ("me draws b1", "cannot have happened"),
        ("me draws b6\nme hits ann.1=11", "cannot have happened"),
        ("ann draws w\nann hits me.1=2", "is a miss"),
    ],
)
def test_an_illegal_move_names_its_line(moves, words):
    with pytest.raises(tilesense.ImpossibleError, match=words) as caught:
        tilesense.read(START + moves)
    assert caught.value.line == 4 + moves.count("\n")


@pytest.mark.parametrize(
    ("players", "rules"),
    [(2, Rules()), (3, Rules(dashes=True)), (4, Rules(highest=7)), (2, Rules(highest=5, choose_colour=True))],
    ids=["basic", "dashes", "four players", "small bag"],
)
@pytest.mark.parametrize("seed", range(2))
def test_the_advice_can_be_followed_and_every_record_replays(players, rules, seed):
    table = Table([Follower(), *[Rival(stops_under=0.5, bluffs=0.3)] * (players - 1)], seed, rules)
    while table.winner is None:
        table.step()
        position = tilesense.read("\n".join(table.records[0]))
        assert position == table.games[0].position
        found = odds(position)
        assert all(tile_name(table.hands[s.row][s.place]) in found[position.name(s)] for s in position.open_slots)
    with pytest.raises(tilesense.ImpossibleError, match="game is over"):
        tilesense.read("\n".join([*table.records[0], "me stops"]))


def test_a_backwards_row_gets_a_hint():
    with pytest.raises(tilesense.ImpossibleError, match=r"Hint:.*ann: b2 w\? w9"):
        tilesense.solve("ann: w9 w? b2")


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("jaime: w9 w? b2", "Hint: jaime's row fits"),
        ("me: w9 b2\njaime: b?", "Hint: your row fits"),
        ("me: b1\njaime: b?\nmoves:\nme draws b6\njaime draws w", "not jaime's turn"),
        ("me: b1\njaime: b?\nmoves:\njaime draws w\nme draws b6", "not your turn"),
    ],
)
def test_only_the_user_is_called_you(position, words):
    with pytest.raises(tilesense.ImpossibleError, match=words):
        tilesense.solve(position)


def test_advice_stops_when_a_miss_would_cost_more():
    advice = tilesense.solve("me: b1* w4 b9* w10\nann: b? w? b? w11\ndrawn: b6\ncan-stop: yes").advice
    assert (advice.action, advice.stop_at) == ("stop", 3)
    assert advice.win_if_stop > advice.win_if_guess


def test_advice_takes_a_sure_win():
    advice = tilesense.solve("me: b1 w9\nann: w4 b? w5\ndrawn: b6\ncan-stop: yes").advice
    assert (advice.action, advice.slot, advice.value, advice.win, advice.exact) == ("guess", "ann.2", "5", 1, True)


def test_an_empty_bag_names_the_tile_to_turn_up():
    advice = tilesense.solve("rules: numbers=0-3\nme: b0* w0 b3 w3*\nann: b? w?\nbob: b? w?").advice
    assert advice.if_miss_show in ("me.2", "me.3")
    assert set(advice.exposure) == {"me.2", "me.3"}


def test_the_colour_to_draw_is_one_that_is_left():
    assert tilesense.solve("rules: choose-colour numbers=0-3\nme: b0 b1 w1\nann: b? w? b?").advice.draw == "white"


def test_guesses_are_evidence_but_never_proof():
    analysis = tilesense.solve(START + "ann draws b\nann misses me.2=5 shows b11 at 5\nme draws b6")
    exact = next(each.odds for each in analysis.hidden if each.slot == "ann.3")
    assert 0 < analysis.advice.read_odds["ann.3"]["w5"] < exact["w5"]


def test_the_same_input_gives_the_same_advice():
    position = "me: b1 w4 b9\nann: b? w? w?\nbob: w? b? b?\ncy: b? w? b?\ndrawn: w7\nmiss: me.2=5 by bob"
    assert tilesense.solve(position).to_json() == tilesense.solve(position).to_json()


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("ann.1=0|1 ann.2=1|2", "correct"),
        ("ann.1=0", "unproven"),
        ("ann.1=2", "wrong"),
        ("ann.1=1 ann.2=1", "wrong"),
    ],
)
def test_check(answer, verdict):
    assert tilesense.check(tilesense.read("ann: b? b? b3", answer=answer)).verdict == verdict

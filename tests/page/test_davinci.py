import pytest

import tilesense
from tests.page import real_table
from tilesense.core import check_time, time_limit
from tilesense.davinci import mending
from tilesense.davinci.present import impossible
from tilesense_page import routes


@pytest.mark.parametrize(("seed", "players", "dashes"), [(1, 2, True), (2, 3, False), (3, 4, False)])
def test_a_whole_game(me, seed, players, dashes):
    me.is_patient = False
    real_table.play_davinci(me, seed, players, dashes=dashes)
    assert me.refusals == 0
    assert me.codes & {"davinci-you-win", "davinci-they-win"}


START = "me: b1 w4* b9 w10\nAnn: b? w? w? b?\nlow-end: Ann=left\n"


def test_asking_why_starts_no_guess(me):
    me.paste(START + "drawn: b6")
    before = me.state
    me.tap("pick 1 1", "why Ann.2", "dialog", "unpick")
    assert me.state == before


def test_the_advised_guess_takes_one_tap(me):
    me.paste(START + "drawn: b6")
    advice = tilesense.solve(me.text).advice
    me.tap(f"hit {advice.slot}={advice.value}")
    assert me.moves == [f"me hits {advice.slot}={advice.value}"]


def test_a_mirrored_row_is_found_out_and_reversed_with_its_moves(me):
    me.paste(
        START
        + "moves:\nme draws b6\nme hits Ann.1=5\nme stops\nAnn draws w\nAnn hits me.1=1\nAnn stops at 2\nme draws b11"
    )
    me.tap("pick 1 4", "place Ann.5", "number 0", "hit")
    assert "page-mirrored" in me.codes
    me.tap("reverse-and-go-on Ann")
    assert str(me.position.rows[1]) == "Ann: b0 w? w? w? b5"
    assert (me.moves[1], me.moves[5], dict(me.position.low_ends)) == (
        "me hits Ann.4=5",
        "Ann stops at 4",
        {"Ann": "right"},
    )


def test_a_mirrored_start_is_found_out(me):
    me.paste("me: b1 w4\nAnn: b9 w? w2")
    me.tap("start", "reverse Ann", "start")
    assert str(me.position.rows[1]) == "Ann: w2 w? b9"


@pytest.mark.parametrize("seed", range(4))
def test_reversing_a_row_twice_changes_nothing(seed):
    game = tilesense.deal("davinci", players=3, seed=seed)
    while not game.over:
        game = game.after(tilesense.solve(game.view(game.turn), advice=False).move)
    text = str(game.view("ann"))
    once = mending.with_row_reversed(text, "bob")
    assert (mending.with_row_reversed(once, "bob"), mending.mirrored_rows(once)) == (text, ["bob"])


def test_a_rename_and_a_replaced_tile_keep_the_turn(me):
    me.paste(START + "moves:\nAnn draws w\nAnn hits me.1=1")
    me.tap("dialog players")
    me.fill("name 1", "小美")
    me.tap("save-players", "dialog moves", "setup", "pick 0 1", "key w5", "start")
    assert (str(me.position.rows[0]), me.position.turn, "stop" in me.taps) == ("me: b1* w5* b9 w10", "小美", True)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("moves", "name-is-a-key"),
        ("a:b", "not-a-name"),
        ("bob", "same-name"),
        ("Drew", "name-is-a-key"),
        ("Brawn", "name-is-a-key"),
        ("answer", "name-is-a-key"),
    ],
)
def test_a_name_that_cannot_be_is_refused(me, name, code):
    me.paste(START + "Bob: b? b?")
    me.menu("dialog players")
    me.fill("name 1", name)
    me.tap("save-players")
    assert (code in me.codes, me.position.players) == (True, ("me", "Ann", "Bob"))


def test_my_dash_goes_in_the_gap_that_i_tap(me):
    me.tap("new davinci", "dialog rules", "rule 0", "dialog", "key b9", "key b1", "key w-", "gap 2")
    assert "me: b1 w- b9\n" in me.text


def test_an_earlier_miss(me):
    me.paste(START)
    me.tap("dialog moves", "setup", "pick 1 1", "miss", "number 5", "missed-by 5 0", "start")
    assert me.position == tilesense.read(START + "miss: Ann.2=5 by me")


def test_an_earlier_move_changes_and_a_forgotten_one_goes_in(me):
    me.paste(START + "moves:\nme draws b6\nme hits Ann.1=0\nme stops\nAnn draws w")
    me.choose_move(0, "change")
    me.tap("key b7")
    me.choose_move(2, "insert")
    me.tap("pick 1 3", "place Ann.4", "number 11", "hit")
    assert me.moves == ["me draws b7", "me hits Ann.1=0", "me hits Ann.4=11", "me stops at 3", "Ann draws w"]


@pytest.mark.parametrize(
    ("text", "taps"),
    [
        ("me: b1 w4\nAnn: b9 w? w2", []),
        ("me: b1 w4\nAnn: b9 w? w2", ["start"]),
        (START + "moves:\nme draws b6\nme hits Ann.1=11", []),
        (START + "moves:\nme draws b6\nme hits Ann.1=5", ["pick 1 3", "place Ann.4", "number 0", "hit"]),
    ],
)
def test_it_is_still_impossible_when_time_runs_out_over_the_reason(me, monkeypatch, ticking, text, taps):
    def slow_search(position):
        ticking.now += 10**9
        check_time()

    monkeypatch.setattr(impossible, "stuck_places", slow_search)
    for route in ("screen", "answer"):
        monkeypatch.setattr(routes, route, time_limit(10**8)(getattr(routes, route)))
    me.is_patient = False
    me.paste(text)
    me.tap(*taps)
    assert me.codes & {"davinci-no-layout-fits", "out-of-time"} == {"davinci-no-layout-fits"}

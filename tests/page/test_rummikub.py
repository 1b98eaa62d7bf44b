import pytest

from tests.page import real_table
from tests.support import EXAMPLES


def ann_to_play(me, table, rack="k1 k2", rules=""):
    me.paste(f"rules: {rules}\nplayers: Ann, me\nracks: Ann=9\ntable: {table}\nrack: {rack}\nopened: yes")
    me.tap("mover Ann")


@pytest.mark.parametrize(("seed", "players"), [(1, 2), (2, 3), (3, 4)])
def test_the_table_on_the_screen_is_the_table_in_the_room(me, seed, players):
    game = real_table.play_rummikub(me, seed, players)
    real_table.score_rummikub(me, game, players)
    assert me.refusals == 0


@pytest.mark.parametrize(
    ("table", "tapped", "outcomes"),
    [
        ("r1-3", "r4 r5 r6", [["r1-3", "r4-6"], ["r1-6"]]),
        ("r4-6, k7 b7 o7", "r7", [["k7 b7 o7", "r4-7"], ["k7 b7 o7 r7", "r4-6"]]),
        ("r4-6", "j", [["r4 r5 r6 j=r7"], ["j=r3 r4 r5 r6"]]),
        ("r4-8, k6 b6 o6", "r6", [["k6 b6 o6", "r4-6", "r6-8"], ["k6 b6 o6 r6", "r4-8"]]),
    ],
)
def test_it_asks_where_several_places_fit(me, table, tapped, outcomes):
    for way, outcome in enumerate(outcomes):
        ann_to_play(me, table)
        me.keys(tapped)
        me.tap("done")
        assert len(me.ways) == len(outcomes)
        me.tap(f"way {way}")
        assert me.table == outcome


def test_tiles_with_one_place_each_need_no_question(me):
    ann_to_play(me, "r4-6, k9 b9 o9")
    me.keys("r8 k12 r7")
    me.tap("pick 3 0", "remove", "done")
    assert me.table == ["k9 b9 o9", "r4-8"]


def test_a_joker_means_its_place(me):
    ann_to_play(me, "r4-6", rules="locked-jokers")
    me.keys("j k11 k12")
    assert me.melds[1] == ["j=k10", "k11", "k12"]
    me.tap("pick 1 0", "other-end")
    assert me.melds[1] == ["k11", "k12", "j=k13"]
    me.tap("pick 1 2", "other-end", "done")
    assert me.table == ["j=k10 k11 k12", "r4-6"]


def test_a_tile_with_two_jokers_can_be_a_group(me):
    ann_to_play(me, "k4-6")
    me.keys("r5 j j")
    me.tap("pick 1 0", "other-kind", "done")
    assert [meld.is_run for meld in me.position.table] == [True, False]


def test_a_tile_is_replaced_where_it_lies(me):
    me.tap("new rummikub", "key r1", "aim -2")
    me.keys("k8 o8 j")
    me.tap(f"pick 0 {me.melds[0].index('o8')}", "key b8")
    assert [sorted(tile[:2] for tile in meld) for meld in me.melds] == [["b8", "j=", "k8"]]


def test_a_table_in_the_set_up_does_not_say_that_i_have_opened(me):
    me.tap("new rummikub", "key r7", "aim -2", "key r4", "key r6", "start")
    assert me.melds == [["r4", "r5", "r6"]]
    assert "page-ask-opened" in me.codes
    me.tap("opened no", "mover me")
    assert "no-opening" in me.codes


def test_after_my_move_it_is_not_my_turn(me):
    me.paste("table: r4-6\nrack: r7 k1\nopened: yes")
    me.tap("dialog turn", "begin draw", "key r8")
    assert "accept" not in me.taps
    me.tap("draw", "accept")
    assert me.moves == ["me draws r8", "Ann draws", "me plays r7 r8 making r4-8"]


def test_my_own_play_goes_where_i_put_it(me):
    for meld, table in enumerate((["k7 b7 o7", "r4-7"], ["k7 b7 o7 r7", "r4-6"])):
        me.paste("table: r4-6, k7 b7 o7\nrack: r7 k1\nopened: yes")
        me.tap("pick -1 1", f"pick {meld} 2", "done")
        assert me.table == table


def test_a_table_tile_cannot_go_to_the_rack(me):
    me.paste("table: r4-7\nrack: k1\nopened: yes")
    me.tap("pick 0 3", "to -1")
    assert ("page-stays-on-table" in me.codes, me.rack) == (True, ["k1"])


def test_moving_tiles_without_a_new_one_corrects_the_table(me):
    ann_to_play(me, "r1-6")
    me.tap("pick 0 3", "pick 0 4", "pick 0 5", "to -2", "done")
    assert (me.table, "draw" in me.taps) == (["r1-3", "r4-6"], True)


def test_a_rearrangement_is_shown_before_it_is_recorded(me):
    ann_to_play(me, "r4-7")
    me.keys("k7 b7")
    me.tap("done")
    assert "page-no-meld" in me.codes
    me.tap("arrange")
    assert (me.moves, "page-table-guessed" in me.codes) == ([], True)
    me.tap("done")
    assert me.table == ["k7 b7 r7", "r4-6"]


def test_the_steps_go_forward_and_back_on_the_table(me):
    me.paste("table: r4-8\nrack: r6 k1\nopened: yes")
    me.tap("step 1")
    while "accept" not in me.taps:
        me.tap(f"step {me.reply['focus']['step'] + 1}")
    assert (sorted(me.melds), me.rack) == ([["r4", "r5", "r6"], ["r6", "r7", "r8"]], ["k1"])
    while step := me.reply["focus"]["step"]:
        me.tap(f"step {step - 1}")
    assert (len(me.melds), me.rack, me.moves) == (1, ["k1", "r6"], [])


def test_the_preferences_change_the_advice(me):
    me.paste("table: r4-8\nrack: r6 k1\nopened: yes")
    me.tap("dialog turn", "max-broken 0", "dialog")
    assert "no-chosen-play" in me.codes


GAME = """players: me, Ann  # Friday
racks: Ann=9
table: r4-6
rack: k1 k2 r8
opened: yes
moves:
me draws b5
Ann plays r7 making r4-7
me plays r8 making r4-8
Ann draws
"""


def test_an_earlier_move_changes_and_the_later_ones_stay(me):
    me.paste(GAME)
    me.choose_move(0, "change")
    me.tap("key b6")
    assert (me.rack, len(me.moves)) == (["k1", "k2", "b6"], 4)
    me.choose_move(1, "change")
    me.tap("pick 0 0", "aim 0", "key r3", "done")
    assert (me.table, len(me.moves), me.counts[1]) == (["r3-8"], 4, "8")


def test_a_later_move_that_no_longer_fits_waits_to_be_mended(me):
    me.paste(GAME)
    me.choose_move(1, "change")
    me.tap("cancel", "draw")
    assert ("page-move-unfit" in me.codes, me.text.count("\n")) == (True, 10)
    me.tap("change-move 2", "cancel", "key k9")
    assert me.moves == ["me draws b5", "Ann draws", "me draws k9", "Ann draws"]


def test_the_start_and_the_names_change_under_the_moves(me):
    me.paste(GAME)
    me.tap("dialog moves", "setup", "pick -1 0", "key o13", "start", "dialog players")
    me.fill("name 0", "Zoë")
    me.fill("count 0", "7")
    me.tap("save-players")
    assert (me.rack, me.position.turn, me.position.racks) == (["k2", "b5", "o13"], "me", {"me": 3, "Zoë": 7})
    assert ("Zoë draws" in me.moves, "# Friday" in me.text) == (True, True)


def test_an_opponent_wins_and_the_match_goes_on(me):
    ann_to_play(me, "r4-6")
    me.tap("dialog turn", "go-out")
    assert (me.position.scores.totals, "page-total" in me.codes) == ({"Ann": 3, "me": -3}, True)
    me.tap("next-round", "key r1", "key r2", "done", "done anyway", "mover Ann", "draw")
    assert (me.rack, me.position.turn, me.position.scores.totals["me"]) == (["r1", "r2"], "me", -3)


PATIENCE = (EXAMPLES / "rummikub" / "patience.txt").read_text() + "moves:\nann draws"


def test_waiting_is_the_one_answer_and_the_most_tiles_are_a_tap_away(me):
    me.paste(PATIENCE)
    assert {"draw-and-hold", "win-gist", "win-assumes-strong"} <= me.codes
    assert ("page-play" in me.codes, "accept" in me.taps) == (False, False)
    me.tap("dialog waiting")
    assert {"win-by-waiting", "win-if-most", "win-last-turn"} <= me.codes
    me.tap("dialog", "other-play 1", "accept")
    assert len(me.rack) == 7


def test_a_chosen_goal_has_no_other_advice_under_it(me):
    me.paste(PATIENCE)
    me.tap("dialog turn", "goal tiles", "dialog")
    assert ("page-play" in me.codes, "to-draw" in me.codes) == (True, False)


def test_the_limit_on_rearranging_is_set_from_the_advice_and_holds_for_the_review(me):
    me.paste(PATIENCE)
    me.tap("dialog limit", "max-broken 3", "dialog", "dialog waiting")
    assert "win-last-turn-limited" in me.codes
    me.tap("dialog", "begin draw", "key k1")
    me.menu("view review")
    assert "review-within-limit" in me.codes

"""Mistakes that a player makes at the page, and how they are put right by taps."""

import pytest

from tilesense_page.davinci import odds

TABLE = "players: Ann, Bob, me\nracks: Ann=9 Bob=9\ntable: o2-4, k5 b5 r5\nrack: k1 k2\nopened: yes\nmoves:\n"
ROWS = "me: b1 w4 b9 w10\nAnn: b? w? b?\nlow-end: Ann=left\nmoves:\n"
TURNS = "Ann draws w\nAnn misses me.1=0 shows w7 at 3\nme draws b6\nme hits Ann.4=11\nme stops\n"


def pick(me, tile):
    pile = next(at for at, meld in enumerate(me.melds) if tile in meld)
    me.tap(f"pick {pile} {me.melds[pile].index(tile)}")


def test_a_joker_in_an_earlier_play_moves_no_later_tile(me):
    me.paste(TABLE + "Ann plays k9-12\nBob plays o5 making o2-5\ntable: o2-5, k5 b5 r5, k9-12")
    me.choose_move(0, "change")
    pick(me, "k10")
    me.tap("key j", "done")
    assert (me.table, len(me.moves)) == (["k5 b5 r5", "k9 j=k10 k11 k12", "o2-5"], 3)


def test_a_play_that_lost_its_meld_is_changed_from_where_its_tiles_lie(me):
    me.paste(TABLE + "Ann plays k9-12\nBob plays k13")
    me.choose_move(0, "change")
    pick(me, "k12")
    me.tap("remove", "done")
    assert {"page-move-unfit", "page-played", "page-no-meld"} <= me.codes
    me.tap("change-move 1")
    pick(me, "k13")
    me.tap("key k12", "done")
    assert me.moves[1] == "Bob plays k12 making k9-12"


def test_a_meld_forgotten_on_an_empty_table_does_not_open_me(me):
    me.paste("players: me, Ann\nrack: r7 k1-3 b1 b2 o1 o5 o7 o9 k11 k13 b12 b8\nmoves:\nme draws r1\nAnn draws")
    me.tap("dialog moves", "setup", "aim -2", "key r4", "key r6", "start")
    assert (me.table, me.position.opened, "accept" in me.taps, me.counts[1]) == (["r4-6"], False, False, "15")


@pytest.mark.parametrize(
    ("wrong", "right", "where", "confirm", "table"),
    [
        ("k9", "k13", " 0", "done", ["k10-13", "k5 b5 r5", "o2-4"]),
        ("b5", "o5", "", "start", ["k5 o5 r5", "k9-12", "o2-4"]),
    ],
)
def test_a_key_for_a_tile_that_lay_there_mends_it_where_it_was_entered(me, wrong, right, where, confirm, table):
    me.paste(TABLE + "Ann plays k9-12")
    pick(me, wrong)
    me.tap(f"key {right}")
    assert "page-laid-earlier" in me.codes
    me.tap(f"mend-tile {wrong} {right}{where}", confirm)
    assert (me.table, me.counts[1:3]) == (table, ["5", "9"])


def test_a_play_is_handed_over_and_the_skipped_turn_is_asked_for(me):
    me.paste(TABLE + "me draws b1\nAnn plays o5 making o2-5")
    me.tap("dialog moves", "dialog move 1", "hand-over Bob 1", "insert-move 1", "draw")
    assert me.moves[1:] == ["Ann draws", "Bob plays o5 making o2-5"]


def test_a_draw_is_handed_over_to_me_with_its_tile(me):
    me.paste(TABLE + "Bob draws")
    me.tap("dialog moves", "dialog move 0", "hand-over me 0", "key r9")
    assert me.moves == ["me draws r9"]


def test_counts_are_corrected_before_a_move_that_waits_and_lose_no_move(me):
    me.paste(TABLE.replace("Ann=9", "Ann=3") + "Ann plays k9-12\nBob draws")
    me.tap("dialog players")
    me.fill("count 0", "8")
    me.tap("save-players")
    assert me.moves == ["racks: Ann=8", "Ann plays k9 k10 k11 k12", "Bob draws"]


def test_a_short_rack_is_questioned_and_keeps_the_counts(me):
    me.tap("new rummikub")
    me.keys(" ".join(f"r{number}" for number in range(1, 14)))
    me.tap("start")
    assert "page-odd-deal" in me.codes
    me.tap("start anyway")
    assert me.counts == ["13", "14", "79"]


def test_an_opening_that_adds_to_the_table_gets_the_reason_and_the_house_rule(me):
    me.paste("players: me, Ann\nrack: r10-12 k1\nmoves:\nme plays r10-12")
    me.keys("k10 k11 k12 r13")
    me.tap("done")
    assert "page-their-opening-apart" in me.codes
    me.tap("table-on-opening", "done")
    assert me.table == ["k10-12", "r10-13"]


def test_the_advised_play_stays_in_sight_while_i_lay_it(me):
    me.paste("table: r4-6\nrack: r3 r7 k1\nopened: yes")
    me.tap("pick -1 1")
    assert "page-advised" in me.codes
    me.tap("pick 0 0")
    marked = [each["name"] for each in me.widgets("rack") if "advised" in each.get("marks", ())]
    assert ("page-advised" in me.codes, marked) == (True, ["r7"])


def test_the_score_of_the_match_shows_during_a_round(me):
    me.paste("players: Ann, me\ntable: r4-6\nrack: k1 k2\nmoves:\nAnn goes out\ndeal: r1-13 k1")
    me.tap("dialog score")
    assert [each["content"] for each in me.widgets() if each["is"] == "Text"][-2:] == [["-3"], ["+3"]]


def test_a_forgotten_tile_goes_in_its_gap_and_the_guesses_follow(me):
    me.paste(ROWS + TURNS)
    me.tap("dialog moves", "setup", "row 1", "key w?", "gap 1", "start")
    assert me.moves[1::2] == ["Ann misses me.1=0 shows w7 at 4", "me hits Ann.5=11"]


@pytest.mark.parametrize(("taps", "at"), [(["keep-move"], 3), (["change-move 1", "part at", "gap 4"], 4)])
def test_a_gap_in_doubt_is_asked(me, taps, at):
    me.paste(ROWS + TURNS)
    me.tap("dialog moves", "setup", "row 1", "key w?", "gap 3", "start")
    assert "page-move-in-doubt" in me.codes
    me.tap(*taps)
    assert me.moves[1::2] == [f"Ann misses me.1=0 shows w7 at {at}", "me hits Ann.5=11"]


def test_one_part_of_a_move_changes_and_the_others_are_not_asked(me):
    me.paste(ROWS + TURNS)
    me.tap("dialog moves")
    assert {"page-move-and-shown", "page-move-and-gap"} <= me.codes
    me.tap("dialog move 1", "change-move 1", "part shown", "key w8")
    me.choose_move(3, "change")
    me.tap("part number", "number 10")
    assert me.moves[1::2] == ["Ann misses me.1=0 shows w8 at 3", "me hits Ann.4=10"]


def test_a_miss_that_was_a_hit_leaves_the_drawn_tile_where_it_went(me):
    me.paste(ROWS + TURNS)
    me.choose_move(1, "change")
    me.tap("part number", "number 1", "keep-move")
    assert me.moves[1:5] == ["Ann hits me.1=1", "Ann stops at 3", "me draws b6", "me hits Ann.4=11"]


def test_a_turn_is_handed_over_whole(me):
    rows = "me: b1 w4 b9 w10\nAnn: b? w? b? b?\nBob: w? w? w? b?\nlow-end: Ann=left, Bob=left\n"
    me.paste(rows + "moves:\nAnn draws w\nAnn hits me.1=1\nAnn stops at 2")
    me.tap("dialog moves", "dialog move 1", "hand-over Bob 1", "keep-move")
    assert me.moves == ["Bob draws w", "Bob hits me.1=1", "Bob stops at 2"]


def test_a_file_that_does_not_say_how_a_row_faces_is_asked_once(me):
    me.paste(ROWS.replace("low-end: Ann=left\n", "") + TURNS)
    assert "page-ask-facing" in me.codes
    me.tap("facing right")
    shown = me.widgets("board")
    me.paste(me.text)
    assert ("page-ask-facing" in me.codes, me.widgets("board")) == (False, shown)


def test_a_row_is_reversed_at_any_time_and_its_tiles_stay_where_they_are(me):
    me.paste(ROWS + "me draws b6\nme misses Ann.1=3")
    me.tap("dialog players", "reverse Ann")
    assert (me.moves[1], me.position.low_ends) == ("me misses Ann.3=3 shows b6 at 3", (("Ann", "right"),))


def test_a_short_row_is_questioned(me):
    me.tap("new davinci", "key b1", "key b2", "key b3", "key b4", "row 1", "facing left", "key b?", "key w?", "start")
    assert "page-check-their-row" in me.codes
    me.tap("row 1", "key w?", "key w?", "start")
    assert "page-whose-turn" in me.codes


def test_the_advised_gap_is_marked(me):
    me.paste("rules: dashes\n" + ROWS + "me draws b-\nme hits Ann.1=0")
    me.tap("stop")
    gaps = [each for each in me.widgets("board") if "advised" in each.get("style", "")]
    assert (len(gaps), "page-advised-gap" in me.codes) == (1, True)


@pytest.mark.parametrize(
    ("tiles", "lines"),
    [("b4 b5 b7 b8", ["4 5 7", "8"]), ("b4 b5 b6 b7 b8", ["4…8"]), ("w0 w2 w3 w4 w10 w11 w-", ["0 2…4", "10 11", "-"])],
)
def test_the_candidates_under_a_tile_are_those_that_it_can_be(tiles, lines):
    assert odds.in_short(dict.fromkeys(tiles.split(), 0.1)) == lines

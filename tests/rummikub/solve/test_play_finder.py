import pytest
from hypothesis import given, settings

import tilesense
from tests.rummikub import brute
from tests.rummikub.oracle import rank, ranked
from tests.support import refusal
from tilesense import RummikubTile


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns())
def test_top_lists_the_best_plays_that_differ(turn):
    first = tilesense.solve(str(turn), top=4)
    plays = [play for play in (first, *first.alternatives) if play.played]
    expected = sorted(ranked(turn, "tiles").values(), reverse=True)[:4]
    assert [rank("tiles", len(play.played), play.broken, play.points) for play in plays] == expected
    assert len({play.played for play in plays}) == len(plays)


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns())
def test_must_hold_and_explain_agree_with_the_legal_plays(turn):
    if not turn.rack:
        return
    tile, best = turn.rack[0], ranked(turn, "tiles")
    with_it = [score for played, score in best.items() if tile in played]
    without = [score[0] for played, score in best.items() if played.count(tile) < turn.rack.count(tile)]
    assert len(tilesense.solve(str(turn), hold=tile).played) == max(without, default=0)
    why = tilesense.explain(str(turn), tile).to_json()
    assert why["playable"] == bool(with_it)
    if with_it:
        assert len(tilesense.solve(str(turn), must=tile).played) == max(with_it)[0]
        assert why["play"]["broken"] == -max(score[1] for score in with_it)
    else:
        with pytest.raises(tilesense.ImpossibleError):
            tilesense.solve(str(turn), must=tile)


def test_hold_jokers_plays_one_only_to_open_or_go_out():
    assert tilesense.solve("table: r4-6\nrack: r7 j k1", hold_jokers=True).played == ("r7",)
    assert tilesense.solve("table: r4-6\nrack: r7 j", hold_jokers=True).goes_out
    assert tilesense.solve("rack: r10 r11 j j k1", hold_jokers=True).played == ("r10", "r11", "j")


def test_the_best_play_without_the_joker_is_given_too():
    assert tilesense.solve("table: r4-6\nrack: r7 j k1").without_joker.played == ("r7",)


def test_a_forced_tile_may_need_the_joker():
    play = tilesense.solve("table: r4-6\nrack: k1 k2 j o9", must="k1")
    assert (play.played, play.without_joker.played) == (("k1", "k2", "j"), ())


def test_a_conflict_says_what_would_work():
    stuck, works = refusal(tilesense.solve, "table: r4-6\nrack: r7 k1", must="k1").problems[0].message.parts
    assert (stuck.code, stuck.arguments["tile"]) == ("no-meld", RummikubTile("k1"))
    assert works.arguments["tiles"] == (RummikubTile("r7"),)
    assert refusal(tilesense.solve, "table: r4-6\nrack: r7 k1", hold="b2").code == "option-not-on-rack"


@pytest.mark.parametrize("hold", ["r7 r8", ("r7", "r8"), [RummikubTile("r7"), "r8"], RummikubTile("r7")], ids=str)
def test_tiles_to_hold_come_in_any_form(hold):
    assert tilesense.solve("table: r4-6\nrack: r3 r7 r8", hold=hold).played == ("r3",)

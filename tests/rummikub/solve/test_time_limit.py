import pytest
from hypothesis import given, settings

import tilesense
from tests.rummikub import brute
from tests.rummikub.oracle import ranked
from tilesense.core.engines.native import NativeEngine


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns())
def test_with_no_time_a_play_is_legal_and_unproven_and_a_draw_is_true(turn):
    plays = ranked(turn, "tiles")
    try:
        play = tilesense.solve(str(turn), time_limit=1e-9)
    except tilesense.SolverError as error:
        assert error.code == "out-of-time"
    else:
        assert (
            (tuple(sorted(brute.held(play.played).elements())) in plays and not play.optimal)
            if play.played
            else not plays
        )


def test_running_out_of_time_is_never_a_draw():
    with pytest.raises(tilesense.SolverError):
        tilesense.solve("table: r4-8\nrack: r6", time_limit=1e-9)
    plain = tilesense.solve("table: r4-8\nrack: r2 r3 r6 k1-3", time_limit=1e-9)
    assert (plain.left, plain.optimal) == (("r6",), False)


def test_a_search_that_is_cut_short_is_marked_unproven(monkeypatch):
    def cut_short(*given, whole=NativeEngine.solve):
        return whole(*given)._replace(status="FEASIBLE")

    monkeypatch.setattr(NativeEngine, "solve", cut_short)
    play = tilesense.solve("table: r4-8\nrack: r6", time_limit=5)
    assert (play.played, play.optimal) == (("r6",), False)
    with pytest.raises(tilesense.SolverError):
        tilesense.solve("table: r4-8\nrack: r6")

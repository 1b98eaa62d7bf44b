import tilesense
from tests.support import refusal
from tilesense.rummikub.model.turn_model import TurnModel


def test_a_wrong_table_from_the_solver_is_never_shown(monkeypatch):
    honest = TurnModel.table
    monkeypatch.setattr(TurnModel, "table", lambda *given: [meld[1:] for meld in honest(*given)])
    error = refusal(tilesense.solve, "table: r4-8, k1-3\nrack: r6")
    assert (type(error), error.code) == (tilesense.SolverError, "play-failed-check")

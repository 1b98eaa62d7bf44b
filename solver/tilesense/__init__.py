"""Exact odds for Da Vinci Code and provably best plays for Rummikub.

The names in `__all__` are the public interface. The modules beneath are not.
"""

from tilesense.api import check, explain, load, puzzle, read, score, solve, to_svg
from tilesense.core.errors import ImpossibleError, LimitError, NotationError, SolverError, TilesenseError
from tilesense.core.results import Explanation, Puzzle, Verdict
from tilesense.davinci.present.analysis import Analysis
from tilesense.davinci.rules.position import Position as DaVinciPosition
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.position import Position as RummikubPosition
from tilesense.rummikub.rules.scores import Scores

__all__ = [
    "Analysis",
    "DaVinciPosition",
    "Explanation",
    "ImpossibleError",
    "LimitError",
    "NotationError",
    "Play",
    "Puzzle",
    "RummikubPosition",
    "Scores",
    "SolverError",
    "TilesenseError",
    "Verdict",
    "check",
    "explain",
    "load",
    "puzzle",
    "read",
    "score",
    "solve",
    "to_svg",
]

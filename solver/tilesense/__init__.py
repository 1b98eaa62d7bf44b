"""Exact odds for Da Vinci Code and provably best plays for Rummikub.

The names in `__all__` are the public interface. The modules beneath are not.
"""

from tilesense.api import check, explain, load, puzzle, read, score, solve, to_svg
from tilesense.davinci.analysis import Analysis
from tilesense.davinci.position import Position as DaVinciPosition
from tilesense.errors import ImpossibleError, LimitError, NotationError, SolverError, TilesenseError
from tilesense.results import Explanation, Puzzle, Verdict
from tilesense.rummikub.play import Play
from tilesense.rummikub.position import Position as RummikubPosition
from tilesense.rummikub.score import Scores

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

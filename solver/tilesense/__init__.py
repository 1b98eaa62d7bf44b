"""Exact odds for Da Vinci Code and provably best plays for Rummikub.

The names in `__all__` are the public interface. The modules beneath are not.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from tilesense.api import check, deal, explain, load, puzzle, read, replay, say, score, solve, to_svg
from tilesense.core import (
    Explanation,
    Goal,
    ImpossibleError,
    Judged,
    Language,
    Level,
    LimitError,
    MachineError,
    Message,
    NotationError,
    Problem,
    Puzzle,
    Replay,
    Review,
    SolverError,
    TilesenseError,
    Verdict,
)

if TYPE_CHECKING:
    from tilesense.davinci import DASH, Advice, Analysis, Guess, Hidden, Place, Row, Stop
    from tilesense.davinci import Colour as DaVinciColour
    from tilesense.davinci import Draw as DrawColour
    from tilesense.davinci import Game as DaVinciGame
    from tilesense.davinci import Move as DaVinciMove
    from tilesense.davinci import Position as DaVinciPosition
    from tilesense.davinci import Tile as DaVinciTile
    from tilesense.play import review
    from tilesense.replies import Marked, Marking, mark
    from tilesense.rummikub import Colour as RummikubColour
    from tilesense.rummikub import Draw, Lay, Meld, Pass, Play, Scores
    from tilesense.rummikub import Game as RummikubGame
    from tilesense.rummikub import Move as RummikubMove
    from tilesense.rummikub import Position as RummikubPosition
    from tilesense.rummikub import Tile as RummikubTile
    from tilesense.vision import Scan, scan
else:

    def __getattr__(name: str) -> object:
        """A package is imported when one of its names is first asked for."""
        if name not in _IN_A_PACKAGE:
            raise AttributeError(f"module 'tilesense' has no attribute '{name}'")
        package, own_name = _IN_A_PACKAGE[name].split(".")
        return getattr(_import_module(f"tilesense.{package}"), own_name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_IN_A_PACKAGE = {
    "DASH": "davinci.DASH",
    "Advice": "davinci.Advice",
    "Analysis": "davinci.Analysis",
    "Guess": "davinci.Guess",
    "Hidden": "davinci.Hidden",
    "Place": "davinci.Place",
    "Row": "davinci.Row",
    "Stop": "davinci.Stop",
    "DaVinciColour": "davinci.Colour",
    "DrawColour": "davinci.Draw",
    "DaVinciGame": "davinci.Game",
    "DaVinciMove": "davinci.Move",
    "DaVinciPosition": "davinci.Position",
    "DaVinciTile": "davinci.Tile",
    "RummikubColour": "rummikub.Colour",
    "Draw": "rummikub.Draw",
    "Lay": "rummikub.Lay",
    "Meld": "rummikub.Meld",
    "Pass": "rummikub.Pass",
    "Play": "rummikub.Play",
    "Scores": "rummikub.Scores",
    "RummikubGame": "rummikub.Game",
    "RummikubMove": "rummikub.Move",
    "RummikubPosition": "rummikub.Position",
    "RummikubTile": "rummikub.Tile",
    "review": "play.review",
    "Marked": "replies.Marked",
    "Marking": "replies.Marking",
    "mark": "replies.mark",
    "Scan": "vision.Scan",
    "scan": "vision.scan",
}

__all__ = [
    "DASH",
    "Advice",
    "Analysis",
    "DaVinciColour",
    "DaVinciGame",
    "DaVinciMove",
    "DaVinciPosition",
    "DaVinciTile",
    "Draw",
    "DrawColour",
    "Explanation",
    "Goal",
    "Guess",
    "Hidden",
    "ImpossibleError",
    "Judged",
    "Language",
    "Lay",
    "Level",
    "LimitError",
    "MachineError",
    "Marked",
    "Marking",
    "Meld",
    "Message",
    "NotationError",
    "Pass",
    "Place",
    "Play",
    "Problem",
    "Puzzle",
    "Replay",
    "Review",
    "Row",
    "RummikubColour",
    "RummikubGame",
    "RummikubMove",
    "RummikubPosition",
    "RummikubTile",
    "Scan",
    "Scores",
    "SolverError",
    "Stop",
    "TilesenseError",
    "Verdict",
    "check",
    "deal",
    "explain",
    "load",
    "mark",
    "puzzle",
    "read",
    "replay",
    "review",
    "say",
    "scan",
    "score",
    "solve",
    "to_svg",
]

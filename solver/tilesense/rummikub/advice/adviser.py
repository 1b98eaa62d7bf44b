"""Choose between playing all that can be played, playing some of it, and drawing. Importing this loads numpy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from tilesense.core.network import Floats
from tilesense.rummikub.advice.candidates import Candidate, Candidates, Rated
from tilesense.rummikub.advice.value import Networks, estimates, features_of, trained_networks
from tilesense.rummikub.solve.checked import CheckedPlay

_Amount = TypeVar("_Amount", float, Floats)

POINTS_A_WIN_IS_WORTH = 400
"""On top of its own score. The higher it is, the more the advice risks a dear loss for a chance to win."""


def worth(win: _Amount, score: _Amount) -> _Amount:
    return win + score / POINTS_A_WIN_IS_WORTH


def rated(candidate: Candidate, networks: Networks | None = None) -> Rated:
    if candidate.outlook is None:
        return Rated(candidate, win=1.0, score=0.0, danger=0.0)
    features, points = features_of(candidate.outlook)[None], np.array([candidate.outlook.points])
    found = estimates(networks or trained_networks(), features, points)
    return Rated(candidate, float(found.win[0]), float(found.score[0]), float(found.danger[0]))


class Advised(NamedTuple):
    """`plays` begins with the advised one. Others follow it only when it is the most tiles."""

    plays: list[CheckedPlay]
    rated: Rated
    most: Rated


def advise(candidates: Candidates, how_many: int = 1) -> Advised:
    weighed = list(map(rated, candidates.all))
    chosen = best_of(weighed).candidate
    is_most = chosen.kind == "most"
    plays = candidates.plays_of(chosen, how_many if is_most else 1)
    # The tie-breaks may have picked other tiles, and the figures must be those of the play that is shown.
    shown = rated(candidates.playing(plays[0].played, chosen.kind, chosen.options))
    return Advised(plays, shown, most=shown if is_most else weighed[0])


def best_of(candidates: Sequence[Rated]) -> Rated:
    """A sure win comes before any estimate."""
    return max(candidates, key=lambda each: (each.candidate.outlook is None, worth(each.win, each.score)))

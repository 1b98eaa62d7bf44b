"""Choose between playing all that can be played, playing some of it, and drawing. Importing this loads numpy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from tilesense.core.network import Floats
from tilesense.rummikub.advice.candidates import Option, Options, Rated
from tilesense.rummikub.advice.value import Networks, estimates, features_of, trained_networks
from tilesense.rummikub.solve.checked import CheckedPlay

_Amount = TypeVar("_Amount", float, Floats)

POINTS_A_WIN_IS_WORTH = 400
"""On top of its own score. The higher it is, the more the advice risks a dear loss for a chance to win."""


def worth(win: _Amount, score: _Amount) -> _Amount:
    return win + score / POINTS_A_WIN_IS_WORTH


def rated(option: Option, networks: Networks | None = None) -> Rated:
    if option.outlook is None:
        return Rated(option, win=1.0, score=0.0, danger=0.0)
    features, points = features_of(option.outlook)[None], np.array([option.outlook.points])
    found = estimates(networks or trained_networks(), features, points)
    return Rated(option, float(found.win[0]), float(found.score[0]), float(found.danger[0]))


class Advised(NamedTuple):
    """`plays` begins with the advised one. Others follow it only when it is the most tiles."""

    plays: list[CheckedPlay]
    rated: Rated
    most: Rated


def advise(options: Options, how_many: int = 1) -> Advised:
    weighed = list(map(rated, options.all))
    chosen = best_of(weighed).option
    is_most = chosen.kind == "most"
    plays = options.plays_of(chosen, how_many if is_most else 1)
    # The tie-breaks may have picked other tiles, and the figures must be those of the play that is shown.
    shown = rated(options.playing(plays[0].played, chosen.kind, chosen.wish))
    return Advised(plays, shown, most=shown if is_most else weighed[0])


def best_of(options: Sequence[Rated]) -> Rated:
    """A sure win comes before any estimate."""
    return max(options, key=lambda each: (each.option.outlook is None, worth(each.win, each.score)))

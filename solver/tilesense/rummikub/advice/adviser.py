"""Choose between playing all that can be played, playing some of it, and drawing. Importing this loads numpy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from tilesense.core.network import Floats
from tilesense.rummikub.advice.candidates import Candidate, Rating
from tilesense.rummikub.advice.endings import Ending
from tilesense.rummikub.advice.outlook import Outlook
from tilesense.rummikub.advice.value import Networks, estimates, features_of, trained_networks

_Amount = TypeVar("_Amount", float, Floats)

POINTS_A_WIN_IS_WORTH = 400
"""On top of its own score. The higher it is, the more the advice risks a dear loss for a chance to win."""
BENEFIT_OF_THE_DOUBT = 0.02
"""For the choice that holds most back. Tiles cannot be taken back, and a smaller gap may be the model's error."""


def worth(win: _Amount, score: _Amount) -> _Amount:
    return win + score / POINTS_A_WIN_IS_WORTH


def rating_of(outcome: Outlook | Ending, networks: Networks | None = None) -> Rating:
    if isinstance(outcome, Ending):
        return Rating(outcome.win, outcome.score)
    found = estimates(networks or trained_networks(), features_of(outcome)[None], np.array([outcome.points]))
    return Rating(*(float(each[0]) for each in found))


def best_of(candidates: Sequence[Candidate], networks: Networks | None = None) -> Candidate:
    """A sure win comes before any estimate, and a sure loss after."""
    if len(candidates) == 1:
        return candidates[0]
    most_patient = next((each for each in reversed(candidates) if isinstance(each.outcome, Outlook)), None)

    def merit(candidate: Candidate) -> tuple[bool, bool, float]:
        rating = rating_of(candidate.outcome, networks)
        benefit = BENEFIT_OF_THE_DOUBT if candidate is most_patient else 0
        return candidate.wins, not candidate.loses, worth(rating.win, rating.score) + benefit

    return max(candidates, key=merit)

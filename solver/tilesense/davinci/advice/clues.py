"""Which of the opponents' guesses a reading rests on, and what that guess says of its maker's tiles."""

from __future__ import annotations

import numpy as np

from tilesense.davinci.advice.arrays import number_indices
from tilesense.davinci.advice.beliefs import Beliefs
from tilesense.davinci.advice.plan import Clue
from tilesense.davinci.rules.position import Position
from tilesense.davinci.solve.odds import Target

_PLAINER = 3
"""That a player lacks the tile they named is the easiest reason to follow, so it counts this much more."""


def clue_for(position: Position, beliefs: Beliefs, guess: Target, is_raised: bool) -> Clue:
    """The past guess that alone does most to raise this one's chance, or to lower it."""
    rules, priors, direction = position.rules, beliefs.priors, 1 if is_raised else -1
    hits = number_indices(beliefs.tiles_at(guess.slot)) == rules.numbers.index(guess.number)
    readings = [(named, priors * likelihood / (priors @ likelihood)) for named, likelihood in beliefs.evidence]
    # Rounded, so that float noise does not break a tie one way here and another way in a browser.
    named, weights = max(readings, key=lambda reading: round(direction * float(reading[1] @ hits), 9))

    hands = beliefs.layouts[:, [position.players.index(named.player) == slot.row for slot in beliefs.slots]]
    holds = np.zeros((len(rules.tiles), len(hands)))
    holds[hands.T, np.arange(len(hands))] = 1
    before, after = holds @ priors, holds @ weights
    # For each tile: how much likelier the guess is to hit if that player holds it than if not.
    link = (holds @ (priors * hits) - before * (priors @ hits)) / np.maximum(before * (1 - before), 1e-6)
    explained = direction * link * (after - before) + 1e-6 * abs(after - before)
    if named.place.tile is not None and after[own := rules.rank[named.place.tile]] < before[own]:
        explained[own] *= _PLAINER
    tile = int(explained.round(10).argmax())
    return Clue(named, rules.tiles[tile], float(before[tile]), float(after[tile]))

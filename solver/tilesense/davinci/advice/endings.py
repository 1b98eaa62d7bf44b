"""The ways in which the user's turn can end, and how exposed each one leaves their row."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from tilesense.davinci.advice.arrays import Floats, distinct_hands, not_face_up
from tilesense.davinci.advice.beliefs import Beliefs
from tilesense.davinci.advice.sight import Sight
from tilesense.davinci.rules.choices import miss_places, stop_places
from tilesense.davinci.rules.edits import with_drawn_put_in, with_place
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Place, Slot


class Exposure(IntEnum):
    """What is measured of the user's row in an opponent's eyes."""

    LOG_WAYS = 0
    SWEEP_CHANCE = 1
    """The chance to name the whole row without a miss."""
    BEST_GUESS = 2
    SOLVED = 3
    """1 when they know all of it."""


@dataclass(frozen=True)
class Ending:
    at: int | None
    """The place, from 1, where the drawn tile goes or, with an empty bag, the one that is turned up."""
    hidden: int
    exposure: Floats
    """`exposure[layout, measure]`, as the mean over the opponents."""


class Endings(NamedTuple):
    """The user's choices after a stop, and after a miss."""

    stops: list[Ending]
    misses: list[Ending]


class Onlookers:
    """The opponents who are still in the game, with the hands that the beliefs give them."""

    def __init__(self, position: Position, beliefs: Beliefs) -> None:
        assert position.me is not None, "looking ahead needs the user's row"
        self._me, self._weights = position.me, beliefs.weights
        self._hands = [
            distinct_hands(position.rules, beliefs.layouts[:, [slot.row == row for slot in beliefs.slots]])
            for row in sorted({slot.row for slot in position.targets})
        ]

    def endings(self, position: Position) -> Endings:
        if position.drawn is not None:
            hidden, shown = Place.of(position.drawn), Place.of(position.drawn, face_up=True)
            return Endings(self._putting_in(position, hidden), self._putting_in(position, shown))
        unchanged = [self._ending(None, position)]
        if position.bag:
            # The tile is not drawn yet, so what a miss would show is not known.
            return Endings(unchanged, unchanged)
        misses = [self._turning_up(position, at) for at in miss_places(position)]
        # Turning up a tile that they know anyway costs nothing, so no estimate gets to prefer another.
        ways = unchanged[0].exposure[:, Exposure.LOG_WAYS]
        known = [miss for miss in misses if np.allclose(miss.exposure[:, Exposure.LOG_WAYS], ways)]
        return Endings(unchanged, known or misses)

    def exposed(self, position: Position) -> dict[Slot, float]:
        """For each of the user's hidden tiles, the odds that the best-placed opponent gives its true number."""
        row, sights = position.rows[self._me], self._sights(position)
        exposed = {}
        for nth, index in enumerate(row.hidden):
            tile = row.places[index].tile
            assert tile is not None, "looking ahead needs the user's whole row"
            exposed[Slot(self._me, index)] = max(
                float(self._weights @ sight.chances[nth, position.rules.rank[tile]][hands.of_layout])
                for sight, hands in zip(sights, self._hands, strict=True)
            )
        return exposed

    def _putting_in(self, position: Position, place: Place) -> list[Ending]:
        return [
            self._ending(at, with_drawn_put_in(position, Slot(self._me, at - 1), place)) for at in stop_places(position)
        ]

    def _turning_up(self, position: Position, at: int) -> Ending:
        slot = Slot(self._me, at - 1)
        return self._ending(at, with_place(position, slot, replace(position[slot], face_up=True)))

    def _sights(self, position: Position) -> list[Sight]:
        secret = not_face_up(position.rules, position.rows)
        return [
            Sight(position.rules, position.rows, self._me, position.misses, secret * (1 - hands.holds))
            for hands in self._hands
        ]

    def _ending(self, at: int | None, after: Position) -> Ending:
        exposure = np.zeros((len(self._weights), len(Exposure)))
        for sight, hands in zip(self._sights(after), self._hands, strict=True):
            ways = np.maximum(sight.total / sight.true_weight(), 1)
            of_hand = np.empty((len(ways), len(Exposure)))
            of_hand[:, Exposure.LOG_WAYS] = np.log(ways)
            of_hand[:, Exposure.SWEEP_CHANCE] = 1 / ways
            of_hand[:, Exposure.BEST_GUESS] = sight.chances.max(axis=(0, 1), initial=0)
            of_hand[:, Exposure.SOLVED] = ways < 1 + 1e-9
            exposure += of_hand[hands.of_layout]
        return Ending(at, len(after.rows[self._me].hidden), exposure / len(self._hands))

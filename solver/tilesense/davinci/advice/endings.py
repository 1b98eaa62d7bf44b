"""The ways in which the user's turn can end, and how exposed each one leaves their row."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from tilesense.davinci.advice.beliefs import Beliefs
from tilesense.davinci.advice.sight import Floats, Sight, column, distinct_hands, unseen
from tilesense.davinci.rules.edits import gaps_for, inserted, with_place
from tilesense.davinci.rules.position import Place, Position, Slot
from tilesense.davinci.rules.tiles import DASH

EXPOSURE = ("log_ways", "sweep_chance", "best_guess", "solved")
"""What is measured of the user's row in an opponent's eyes. `solved` is 1 when they know all of it."""


@dataclass(frozen=True)
class Ending:
    """`at` is where the drawn tile goes or, with an empty bag, which tile is turned up."""

    at: int | None
    hidden: int
    exposure: Floats


class Onlookers:
    """The opponents who are still in the game, with the hands that the beliefs give them."""

    def __init__(self, position: Position, beliefs: Beliefs) -> None:
        self._weights = beliefs.weights
        self._hands = [
            distinct_hands(position.rules, beliefs.layouts[:, [slot.row == row for slot in beliefs.slots]])
            for row in sorted({slot.row for slot in position.targets})
        ]

    def _sights(self, position: Position) -> list[Sight]:
        assert position.me is not None
        secret = unseen(position.rules, position.rows)[:, None]
        return [
            Sight(position.rules, position.rows, position.me, position.misses, secret * (1 - held))
            for held, _ in self._hands
        ]

    def ending(self, at: int | None, position: Position) -> Ending:
        assert position.me is not None
        row = position.rows[position.me]
        exposure = np.zeros((len(self._weights), len(EXPOSURE)))
        dashes = sum(row.places[index].number == DASH for index in row.hidden)
        for sight, (_, which) in zip(self._sights(position), self._hands, strict=True):
            ways = np.maximum(sight.total / sight.dash_weight**dashes, 1)
            best = sight.chances.max(axis=(0, 1), initial=0)
            exposure += np.stack([np.log(ways), 1 / ways, best, ways < 1 + 1e-9], axis=1)[which]
        return Ending(at, len(row.hidden), exposure / len(self._hands))

    def exposed(self, position: Position) -> dict[Slot, float]:
        """For each of the user's hidden tiles, the odds that the best-placed opponent gives its true number."""
        assert position.me is not None
        row, sights = position.rows[position.me], self._sights(position)
        return {
            Slot(position.me, at): max(
                float(self._weights @ sight.chances[index, column(position.rules, row.places[at].tile or 0)][which])
                for sight, (_, which) in zip(sights, self._hands, strict=True)
            )
            for index, at in enumerate(row.hidden)
        }


def endings_of(position: Position, onlookers: Onlookers) -> tuple[list[Ending], list[Ending]]:
    """The user's choices after a stop, and after a miss."""
    me = position.me
    assert me is not None
    if position.drawn is not None:
        hidden, shown = Place.of(position.drawn), Place.of(position.drawn, face_up=True)
        gaps = gaps_for(position.rows[me], hidden)
        stops = [onlookers.ending(gap, inserted(position, Slot(me, gap), hidden)) for gap in gaps]
        return stops, [onlookers.ending(gap, inserted(position, Slot(me, gap), shown)) for gap in gaps]
    same = [onlookers.ending(None, position)]
    if position.bag:
        return same, same
    slots = [Slot(me, at) for at in position.rows[me].hidden]
    turned = [with_place(position, slot, replace(position[slot], face_up=True)) for slot in slots]
    return same, [onlookers.ending(slot.place, after) for slot, after in zip(slots, turned, strict=True)]

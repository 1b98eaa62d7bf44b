"""What a player can see of the race to go out, once a turn is over."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilesense.rummikub.rules.moves import ME, Draw, Lay, NewRound
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Tile

ASSUMED_RACK = 10
"""The tiles of an opponent whose count is not known."""


class Rival(NamedTuple):
    tiles: int
    opened: bool
    draws: int
    """How many turns in a row they have drawn."""

    @property
    def hoards(self) -> bool:
        """Someone who could not play would seldom go on drawing to such a rack."""
        return self.draws >= 5 and self.tiles >= 16


@dataclass(frozen=True)
class Outlook:
    """`stuck` counts the rack tiles that no play could lay in this turn, and `limited` is true under `max-broken`."""

    rivals: tuple[Rival, ...]
    pool: int
    table: int
    rack: int
    points: int
    jokers: int
    stuck: int
    opened: bool
    drew: bool
    limited: bool

    @property
    def features(self) -> list[float]:
        """The order is that of the weights in value.json."""
        others, table, held = len(self.rivals), self.table / 100, (self.rack - self.stuck - self.drew) / 30
        reach = (self.table + self.rack) / 100
        nearness = [1 / rival.tiles for rival in self.rivals]
        opened = [rival for rival in self.rivals if rival.opened]
        hoard = max(((self.table + rival.tiles) / 100 for rival in opened if rival.hoards), default=0.0)
        biggest = max((rival.tiles for rival in opened), default=0) / 30
        waiting = min(max((rival.draws for rival in opened), default=0), 12) / 12
        ending = math.exp(-self.pool / (3 * (others + 1)))
        # If all go on drawing, whoever first finds the pool empty has to lay tiles that the next player can use.
        # It is reckoned as if the user drew: changing that by a play would hand over the very same tiles.
        first_to_run_dry = (self.pool + self.drew) % (others + 1) == 0
        stuck = min(self.stuck, 14) / 14
        return [
            *(1.0, others >= 2, others >= 3, self.opened, 1 - len(opened) / others, min(self.jokers, 2)),
            *(1 / (1 + self.stuck), stuck, reach, reach**2, table**2, table * (others - 1)),
            *(max(nearness), sum(nearness), sum(nearness) ** 0.5, sum(nearness) * table, sum(nearness) * stuck),
            *(hoard, hoard**2, max(0.0, biggest - 0.5), max(0.0, biggest - self.rack / 30), waiting),
            *(ending, first_to_run_dry * hoard, first_to_run_dry * waiting),
            *(self.limited, self.limited * stuck, self.limited * held, self.limited * reach),
        ]


def counts_are_known(position: Position) -> bool:
    others = [seat for seat in position.progress.seats if seat.name != ME]
    return bool(others) and all(seat.tiles is not None for seat in others)


def rivals_in(position: Position) -> tuple[Rival, ...]:
    progress, draws = position.progress, _draws_in_a_row(position)
    somebody_opened = bool(position.on_table) and not progress.from_the_start
    rivals = tuple(
        Rival(seat.tiles or ASSUMED_RACK, seat.has_laid or somebody_opened, draws[seat.name])
        for seat in progress.seats
        if seat.name != ME
    )
    return rivals or (Rival(ASSUMED_RACK, bool(position.on_table), 0),)


def _draws_in_a_row(position: Position) -> Counter[str]:
    draws: Counter[str] = Counter()
    for entry in position.history.entries if position.history else ():
        if isinstance(entry, Draw):
            draws[entry.player] += 1
        elif isinstance(entry, Lay):
            draws[entry.player] = 0
        elif isinstance(entry, NewRound):
            draws.clear()
    return draws


def outlook_after(position: Position, played: Sequence[Tile], *, stuck: int, limited: bool) -> Outlook:
    """Playing nothing is a draw."""
    rivals = rivals_in(position)
    pool = position.pool
    if pool is None:
        pool = max(0, position.unseen.total() - sum(rival.tiles for rival in rivals))
    left = Counter(position.rack) - Counter(played)
    drew = not played and pool > 0
    return Outlook(
        rivals,
        pool=pool - drew,
        table=position.on_table.total() + len(played),
        rack=left.total() + drew,
        points=position.rules.points(left.elements()),
        jokers=left[JOKER],
        stuck=stuck,
        opened=position.opened or bool(played),
        drew=drew,
        limited=limited,
    )

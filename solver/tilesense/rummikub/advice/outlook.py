"""What a player can see of the race to go out, once a turn is over."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilesense.rummikub.advice.rivals import Rival, pool_of, rivals_in, turns_of_this_round
from tilesense.rummikub.rules.moves import ME, Lay, Move
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Tile


class Fit(NamedTuple):
    """How well the rack fits the table now.

    No play could lay the `stuck` tiles, even after an opening. The `awkward` ones are barred by the user's choices.
    """

    stuck: int
    awkward: int
    most_broken: int | None


@dataclass(frozen=True)
class Outlook:
    """`fresh` counts the tiles that the rivals have laid since the user's last turn, and `laid` the user's own now."""

    rivals: tuple[Rival, ...]
    fit: Fit
    from_the_start: bool
    turns_seen: int
    pool: int
    table: int
    fresh: int
    rack: int
    points: int
    jokers: int
    opened: bool
    unseen_tile_points: float
    """The mean."""
    laid: int = 0
    drew: bool = False
    rival_stuck: int | None = None
    """Where the one rival's rack is known, the tiles of it that no play could lay."""

    @staticmethod
    def before_the_turn(position: Position, fit: Fit) -> Outlook:
        if position.opened and not fit.stuck and not fit.awkward:
            # The whole rack fits, so the game goes on only if the user fails to lay it. The next tile may not fit.
            fit = fit._replace(stuck=1)
        turns, unseen = turns_of_this_round(position), position.unseen
        return Outlook(
            rivals_in(position),
            fit,
            from_the_start=position.progress.from_the_start,
            turns_seen=len(turns),
            pool=pool_of(position),
            table=position.on_table.total(),
            fresh=_laid_since_my_turn(turns),
            rack=len(position.rack),
            points=position.rules.points(position.rack),
            jokers=position.rack.count(JOKER),
            opened=position.opened,
            unseen_tile_points=position.rules.points(unseen.elements()) / max(unseen.total(), 1),
        )

    def after(self, played: Sequence[Tile], rules: Rules) -> Outlook:
        """Playing nothing is a draw, or a pass."""
        if not played:
            return replace(self, pool=self.pool - 1, rack=self.rack + 1, drew=True) if self.pool else self
        return replace(
            self,
            table=self.table + len(played),
            laid=len(played),
            rack=self.rack - len(played),
            points=self.points - rules.points(played),
            jokers=self.jokers - played.count(JOKER),
            opened=True,
        )


def _laid_since_my_turn(turns: list[Move]) -> int:
    laid = 0
    for turn in reversed(turns):
        if turn.player == ME:
            break
        if isinstance(turn, Lay):
            laid += len(turn.tiles)
    return laid

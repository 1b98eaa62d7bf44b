"""Scores for rounds and a match, from the racks that are left."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tilesense.core.remarks import Remark, Remarked, remarks_json


@dataclass(frozen=True)
class Round:
    """`racks` is the value left on each rack. Several players win only by tying for the lowest."""

    racks: dict[str, int]
    scores: dict[str, int]
    winners: tuple[str, ...]
    pool_empty: bool


@dataclass(frozen=True)
class Scores(Remarked):
    rounds: tuple[Round, ...]
    remarks: tuple[Remark, ...] = field(default=(), compare=False)

    @property
    def totals(self) -> dict[str, int]:
        totals: dict[str, int] = {}
        for each in self.rounds:
            for name, score in each.scores.items():
                totals[name] = totals.get(name, 0) + score
        return totals

    def to_json(self) -> dict[str, Any]:
        rounds = [{**vars(each), "winners": list(each.winners)} for each in self.rounds]
        return {"game": "rummikub", "rounds": rounds, "totals": self.totals, **remarks_json(self.remarks)}


def scored(racks: Mapping[str, int], went_out: str | None) -> Round:
    """Each loser pays what their rack is worth above the lowest. Winners share that, the first getting odd points."""
    lowest = min(racks.values())
    winners = [name for name, points in racks.items() if points == lowest] if went_out is None else [went_out]
    scores = {name: lowest - points for name, points in racks.items()}
    share, odd_points = divmod(-sum(scores.values()), len(winners))
    for at, name in enumerate(winners):
        scores[name] = share + 1 if at < odd_points else share
    return Round(dict(racks), scores, tuple(winners), pool_empty=went_out is None)

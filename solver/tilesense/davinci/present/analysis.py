"""The result of solving a Da Vinci Code position."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from tilesense.core.display import Drawn
from tilesense.core.remarks import remarks_json
from tilesense.davinci.present.advice import Advice
from tilesense.davinci.present.compared import Compared
from tilesense.davinci.rules import refusals
from tilesense.davinci.rules.moves import Move
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Spot


@dataclass(frozen=True)
class Hidden:
    """One place that is not fully known, with the exact chance of each tile that it can be."""

    slot: Spot
    odds: dict[str, float]

    @property
    def certain(self) -> bool:
        return len(self.odds) == 1


@dataclass(frozen=True)
class Likeliest:
    slot: Spot
    value: str
    chance: float


@dataclass(frozen=True)
class Analysis(Drawn):
    game: ClassVar[Literal["davinci"]] = "davinci"

    position: Position = field(repr=False)
    layouts: int
    hidden: tuple[Hidden, ...]
    likeliest: Likeliest | None
    advice: Advice | None
    _move: Move | None = field(default=None, repr=False)
    guesses: tuple[Compared, ...] = ()

    @property
    def move(self) -> Move:
        """The advised move, or without advice the likeliest guess. It is an error to ask when there is none."""
        if self._move is None:
            raise refusals.no_move()
        return self._move

    def to_json(self) -> dict[str, Any]:
        hidden = [{"slot": each.slot, "odds": each.odds, "certain": each.certain} for each in self.hidden]
        answer = {"game": self.game, "layouts": self.layouts, "hidden": hidden}
        if self.likeliest is not None:
            answer["likeliest"] = dict(vars(self.likeliest))
        if self.advice is not None:
            answer["advice"] = self.advice.to_json()
        if self.guesses:
            answer["guesses"] = [each.to_json() for each in self.guesses]
        return answer | remarks_json(self.position.remarks)

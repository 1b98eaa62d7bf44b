"""A game's decisions, each judged by what the user could see at the time."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from tilesense.core.messages import Message, message
from tilesense.core.remarks import Remark, Remarked, remarks_json

_Position = TypeVar("_Position")
_Move = TypeVar("_Move")

_NOTICEABLE_LOSS = 0.02
"""The chances to win are estimates, and a smaller gap may be their error."""
_SURE = 1 - 1e-9
_COSTLIEST = 3


@dataclass(frozen=True)
class Decision(Generic[_Position, _Move]):
    """A move that the user chose, the same in `words`, and the position in which they chose it."""

    line: int | None
    position: _Position = field(repr=False)
    move: _Move
    words: Message = field(repr=False)


@dataclass(frozen=True)
class Judged:
    """`win` is the estimated chance after the `best` move, and `loss` how much of it the decision gave up."""

    decision: Decision[Any, Any]
    best: object
    win: float
    loss: float = 0.0
    reason: Message | None = None

    @property
    def chance(self) -> float:
        """To win, after the move that was made."""
        return self.win - self.loss

    @property
    def is_costly(self) -> bool:
        return is_clearly_worse(self.chance, than=self.win)

    def to_json(self) -> dict[str, Any]:
        judged = {"line": self.decision.line, "move": str(self.decision.move), "best": str(self.best)}
        reason = {"reason": self.reason} if self.reason else {}
        return judged | {"win": round(self.win, 4), "loss": round(self.loss, 4)} | reason


@dataclass(frozen=True)
class Review(Remarked):
    game: str
    moves: tuple[Judged, ...]
    remarks: tuple[Remark, ...] = ()

    @property
    def costliest(self) -> list[Judged]:
        costly = [each for each in self.moves if each.is_costly]
        return sorted(costly, key=lambda each: -each.loss)[:_COSTLIEST]

    def number_of(self, decision: Judged) -> int:
        """People count their decisions from 1."""
        return self.moves.index(decision) + 1

    def to_json(self) -> dict[str, Any]:
        return {"game": self.game, "moves": [each.to_json() for each in self.moves], **remarks_json(self.remarks)}


def is_clearly_worse(chance: float, than: float) -> bool:
    """A sure win is no estimate, so any chance short of it is worse."""
    return than - chance >= _NOTICEABLE_LOSS or chance < _SURE <= than


def better_to(choice: Message) -> Message:
    return message("review-better", "It was better to {choice}.", choice=choice)

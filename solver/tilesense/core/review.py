"""A game's decisions, each judged by what the user could see at the time."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from tilesense.core.messages import Message, message, plural
from tilesense.core.remarks import Remark, Remarked, remarks_json

_Position = TypeVar("_Position")
_Move = TypeVar("_Move")

NOTICEABLE_LOSS = 0.02
"""The chances to win are estimates, and a smaller gap may be their error."""
_SURE = 1 - 1e-9
_COSTLIEST = 3


@dataclass(frozen=True)
class Decision(Generic[_Position, _Move]):
    """A move that the user chose, the same in `words`, and the position in which they chose it.

    `max_broken` is the limit within which a Rummikub player wants it judged.
    """

    line: int | None
    position: _Position = field(repr=False)
    move: _Move
    words: Message = field(repr=False)
    max_broken: int | None = None
    recalled: Message | None = field(default=None, repr=False)
    """What the earlier moves showed, and the position no longer does."""


@dataclass(frozen=True)
class Judged:
    """`win` is the estimated chance after the `best` move, and `loss` how much of it the decision gave up.

    A `forced` move was the only one, and a `fatal` one gave the game away by the rules. `assumes` says how well the
    chances take the opponents to play.
    """

    decision: Decision[Any, Any]
    best: object
    win: float
    loss: float = 0.0
    reason: Message | None = None
    forced: bool = False
    assumes: Message | None = None
    fatal: bool = False
    rests_on: Message | None = None
    """What is read into the opponents' play, if the move's chance hangs on that. It gives no better move away."""

    @property
    def chance(self) -> float:
        """To win, after the move that was made."""
        return self.win - self.loss

    @property
    def is_costly(self) -> bool:
        return is_clearly_worse(self.chance, than=self.win)

    def to_json(self) -> dict[str, Any]:
        judged = {"line": self.decision.line, "move": str(self.decision.move), "best": str(self.best)}
        notes = {"reason": self.reason, "forced": self.forced, "assumes": self.assumes}
        return (
            judged
            | {"win": round(self.win, 4), "loss": round(self.loss, 4)}
            | {key: note for key, note in notes.items() if note}
        )


@dataclass(frozen=True)
class Review(Remarked):
    game: str
    moves: tuple[Judged, ...]
    remarks: tuple[Remark, ...] = ()

    @property
    def choices(self) -> dict[int, Judged]:
        """The moves that were not forced, by their numbers."""
        return {number: each for number, each in enumerate(self.moves, 1) if not each.forced}

    @property
    def costliest(self) -> list[Judged]:
        costly = [each for each in self.moves if each.is_costly]
        fatal = [each for each in reversed(costly) if each.fatal]
        others = sorted((each for each in costly if not each.fatal), key=lambda each: -each.loss)
        return [*fatal, *others][:_COSTLIEST]

    def number_of(self, decision: Judged) -> int:
        """People count their decisions from 1."""
        return self.moves.index(decision) + 1

    def to_json(self) -> dict[str, Any]:
        return {"game": self.game, "moves": [each.to_json() for each in self.moves], **remarks_json(self.remarks)}


def is_clearly_worse(chance: float, than: float) -> bool:
    """A sure win is no estimate, so any chance short of it is worse."""
    return than - chance >= NOTICEABLE_LOSS or chance < _SURE <= than


def assumes_strong(opponents: int) -> Message:
    return plural(
        "win-assumes-strong",
        "The chance assumes an opponent who plays as well as this advice.",
        "The chance assumes {count} opponents who play as well as this advice.",
        count=opponents,
    )


def better_to(choice: Message) -> Message:
    return message("review-better", "It was better to {choice}.", choice=choice)

"""Results that have the same shape in both games."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from tilesense.core.messages import Message, message
from tilesense.core.remarks import Remark, Remarked, remarks_json

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")

_Position = TypeVar("_Position", covariant=True)

# In English these are the names that JSON has.
_LEVEL_WORDS = {
    "easy": message("level-easy", "easy"),
    "medium": message("level-medium", "medium"),
    "hard": message("level-hard", "hard"),
}
_VERDICT_WORDS = {
    "correct": message("verdict-correct", "correct"),
    "wrong": message("verdict-wrong", "wrong"),
    "unproven": message("verdict-unproven", "unproven"),
    "incomplete": message("verdict-incomplete", "incomplete"),
    "suboptimal": message("verdict-suboptimal", "suboptimal"),
    "illegal": message("verdict-illegal", "illegal"),
    "unique": message("verdict-unique", "unique"),
    "several": message("verdict-several", "several"),
    "no-solution": message("verdict-no-solution", "no-solution"),
    "unreadable": message("verdict-unreadable", "unreadable"),
    "error": message("verdict-error", "error"),
}


def level_word(level: str) -> str:
    return _LEVEL_WORDS[level]


def verdict_word(verdict: str) -> str:
    return _VERDICT_WORDS[verdict]


class Indented(str):
    """A line of evidence that stands `depth` steps under the one before it. Its `content` stays a message."""

    content: str
    depth: int

    def __new__(cls, content: str) -> Indented:
        made = super().__new__(cls, f"  {content}")
        if isinstance(content, Indented):
            made.content, made.depth = content.content, content.depth + 1
        else:
            made.content, made.depth = content, 1
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return Indented, (self[2:],), vars(self)


@dataclass(frozen=True)
class Verdict(Remarked):
    """What `check` finds. `evidence` is for people, and `details` holds the same for programs."""

    game: str
    verdict: str
    reason: str
    evidence: tuple[str, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)
    remarks: tuple[Remark, ...] = ()
    cannot_occur: bool = False
    """The position itself is impossible, which is more than a puzzle without a solution."""

    @property
    def passed(self) -> bool:
        """The answer is correct, or the puzzle has exactly one solution."""
        return self.verdict in ("correct", "unique")

    def to_json(self) -> dict[str, Any]:
        head = {"game": self.game, "verdict": self.verdict, "reason": self.reason}
        return {**head, "evidence": list(self.evidence), **self.details, **remarks_json(self.remarks)}

    def json_without_spoilers(self) -> dict[str, Any]:
        """How many places are open gives nothing away."""
        still_open = self.details.get("open")
        return {"verdict": self.verdict, "open_places": len(still_open)} if still_open else {"verdict": self.verdict}


@dataclass(frozen=True)
class Explanation(Remarked):
    """What `explain` finds: a conclusion and the steps that lead to it."""

    game: str
    conclusion: str
    steps: tuple[str, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)
    remarks: tuple[Remark, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "conclusion": self.conclusion,
            "steps": list(self.steps),
            **self.details,
            **remarks_json(self.remarks),
        }


@dataclass(frozen=True)
class Worked(Generic[_Position]):
    """A position as an exercise."""

    question: Message
    steps: tuple[str, ...]
    answer: tuple[Message, ...]
    draw_answer: Callable[[], str]
    """Makes an SVG of the tiles as the answer has them."""
    places: tuple[object, ...] | None = None
    """Those that the question asks for one by one, if it does."""
    legend: Message | None = None
    """Says which colour is which, for a page that is printed in grey."""
    turned_up: _Position | None = None
    """The position with its hidden tiles shown, if the answer settles them all."""


@dataclass(frozen=True)
class Puzzle:
    """A new puzzle. `position` is its file. Three `hints` go from a nudge to a give-away, and `more_hints` go on."""

    game: str
    level: str
    seed: int
    position: str
    answer: str
    hints: tuple[str, ...]
    solution: tuple[str, ...]
    more_hints: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {name: list(value) if isinstance(value, tuple) else value for name, value in vars(self).items()}

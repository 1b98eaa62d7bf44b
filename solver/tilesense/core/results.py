"""Results that have the same shape in both games."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

LEVELS = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Verdict:
    """What `check` finds. `evidence` is for people, and `details` holds the same for programs."""

    game: str
    verdict: str
    reason: str
    evidence: tuple[str, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        """The answer is correct, or the puzzle has exactly one solution."""
        return self.verdict in ("correct", "unique")

    def to_json(self) -> dict[str, Any]:
        head = {"game": self.game, "verdict": self.verdict, "reason": self.reason}
        return {**head, "evidence": list(self.evidence), **self.details}


@dataclass(frozen=True)
class Explanation:
    """What `explain` finds: a conclusion and the steps that lead to it."""

    game: str
    conclusion: str
    steps: tuple[str, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {"game": self.game, "conclusion": self.conclusion, "steps": list(self.steps), **self.details}


@dataclass(frozen=True)
class Puzzle:
    """A new puzzle. `position` is its file, and `hints` go from a nudge to a give-away."""

    game: str
    level: str
    seed: int
    position: str
    answer: str
    hints: tuple[str, ...]
    solution: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "hints": list(self.hints), "solution": list(self.solution)}

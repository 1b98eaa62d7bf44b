"""The result of solving a Da Vinci Code position."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from tilesense.davinci.rules.position import Position, Slot
from tilesense.davinci.rules.tiles import number_of


@dataclass(frozen=True)
class Hidden:
    """One place that is not fully known, with the exact chance of each tile that it can be."""

    slot: str
    odds: dict[str, float]

    @property
    def certain(self) -> bool:
        return len(self.odds) == 1


@dataclass(frozen=True)
class Likeliest:
    slot: str
    value: str
    chance: float


@dataclass(frozen=True)
class Advice:
    """docs/json.md describes each field. When `action` is 'stop', `slot` and `value` are the best guess passed up."""

    action: str
    slot: str
    value: str
    chance: float
    read_chance: float
    reason: str = ""
    win: float | None = None
    win_if_guess: float | None = None
    win_if_stop: float | None = None
    exact: bool = False
    after_hit: str | None = None
    stop_at: int | None = None
    miss_at: int | None = None
    if_miss_show: str | None = None
    draw: str | None = None
    exposure: dict[str, float] | None = None
    read_odds: dict[str, dict[str, float]] | None = None

    @property
    def headline(self) -> str:
        if self.action == "stop":
            return "Stop" if self.stop_at is None else f"Stop, and put the drawn tile hidden at place {self.stop_at}"
        guess = f"{self.slot}={self.value}"
        if self.draw:
            return f"Draw {self.draw}. The best guess before the draw is {guess}"
        unsure = self.if_miss_show and self.chance < 1 - 1e-9
        return f"Guess {guess}" + (f", and turn up {self.if_miss_show} if it misses" if unsure else "")

    def to_json(self) -> dict[str, Any]:
        def rounded(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: rounded(item) for key, item in value.items()}
            return float(f"{value:.6g}") if isinstance(value, float) else value

        return {name: rounded(value) for name, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class Analysis:
    game: ClassVar[str] = "davinci"

    position: Position = field(repr=False)
    layouts: int
    hidden: tuple[Hidden, ...]
    likeliest: Likeliest | None
    advice: Advice | None

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "layouts": self.layouts,
            "hidden": [{"slot": each.slot, "odds": each.odds, "certain": each.certain} for each in self.hidden],
            **({"likeliest": dict(vars(self.likeliest))} if self.likeliest else {}),
            **({"advice": self.advice.to_json()} if self.advice else {}),
        }

    def _repr_svg_(self) -> str:
        from tilesense.davinci.present.picture import draw

        return draw(self.position, self)


def guess_chances(position: Position, chances: Mapping[Slot, Mapping[int, float]]) -> dict[tuple[Slot, int], float]:
    """The chance of each guess. A guess names a number, so both colours count where the colour is unknown."""
    guesses: dict[tuple[Slot, int], float] = defaultdict(float)
    for slot in position.targets:
        for tile, chance in chances[slot].items():
            guesses[slot, number_of(tile)] += chance
    return guesses


def likeliest(position: Position, chances: Mapping[Slot, Mapping[int, float]]) -> tuple[Slot, int, float]:
    (slot, number), chance = max(guess_chances(position, chances).items(), key=lambda guess: round(guess[1], 10))
    return slot, number, min(chance, 1.0)

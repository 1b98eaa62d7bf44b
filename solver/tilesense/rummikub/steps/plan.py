"""The steps that a hand can follow.

Tiles lie in numbered piles. The table's melds are piles 0, 1, ..., and each new meld takes the next number. People get
letters instead, and only for the piles that the play touches.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal

from tilesense.rummikub.rules.tiles import Meld, bare

RACK: Final = "rack"
LOOSE: Final = "loose"
ASIDE: Final = "aside"
Pile = int | Literal["rack", "loose", "aside"]
StepKind = Literal["make", "add", "split", "swap"]
Mark = Literal["played", "moved", ""]
Labels = Mapping[Pile, str]

# I and O look like digits, and J is the joker.
_LETTERS = "ABCDEFGHKLMNPQRSTUVWXYZ"


@dataclass(frozen=True)
class Take:
    """`lifted` leaves the pile `source`, which held `among` just before and then holds `left`.

    Jokers have the meanings that they had where they lay.
    """

    source: Pile
    lifted: Meld
    among: Meld
    left: Meld

    @property
    def taken(self) -> Meld:
        return Meld(bare(self.lifted))

    @property
    def tiles(self) -> tuple[str, ...]:
        return self.taken.names


@dataclass(frozen=True)
class Step:
    """The taken tiles go to the pile `target`, which held `before` and then holds `after`.

    A swap also sets `freed` jokers aside for a later step.
    """

    kind: StepKind
    takes: tuple[Take, ...]
    target: int
    before: Meld
    after: Meld
    freed: int = 0

    @property
    def result(self) -> tuple[str, ...]:
        return self.after.names

    @property
    def piles(self) -> list[int]:
        """The melds that it takes from, and then the one that it adds to."""
        return [*(take.source for take in self.takes if isinstance(take.source, int)), self.target]

    def to_json(self, labels: Labels | None = None) -> dict[str, Any]:
        labels = labels or {}
        return {
            "kind": self.kind,
            "takes": [
                {"source": take.source, "tiles": list(take.tiles), "label": labels.get(take.source)}
                for take in self.takes
            ],
            "target": self.target,
            "label": labels.get(self.target),
            "result": list(self.result),
            "freed": self.freed,
        }


@dataclass(frozen=True)
class Plan:
    """`table` keeps the earlier order. `marks` says where each of its tiles came from, and `piles` where melds lie."""

    table: tuple[Meld, ...]
    steps: tuple[Step, ...] = ()
    marks: tuple[tuple[Mark, ...], ...] = ()
    piles: tuple[int, ...] = ()

    @classmethod
    def without_steps(cls, table: tuple[Meld, ...]) -> Plan:
        unmarked: tuple[Mark] = ("",)
        return cls(table, marks=tuple(unmarked * len(meld) for meld in table), piles=tuple(range(len(table))))


def labels_of(steps: Sequence[Step]) -> Labels:
    """A letter for each pile that is touched: first the table's melds as they lie, then new ones as they are made."""
    touched = sorted({pile for step in steps for pile in step.piles})
    return dict(zip(touched, _labels(), strict=False))


def _labels() -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(_LETTERS, repeat=length))

"""The steps that a hand can follow.

Tiles lie in numbered piles. The table's melds are piles 0, 1, ..., and each new meld takes the next number.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final, Literal

from tilesense.rummikub.rules.tiles import Meld

RACK: Final = "rack"
LOOSE: Final = "loose"
ASIDE: Final = "aside"
Pile = int | Literal["rack", "loose", "aside"]
StepKind = Literal["make", "add", "split", "swap"]
Mark = Literal["played", "moved", ""]


@dataclass(frozen=True)
class Take:
    """`taken` leaves the pile `source`. If that is a meld, it held `among` just before."""

    source: Pile
    taken: Meld
    among: Meld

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

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "takes": [{"source": take.source, "tiles": list(take.tiles)} for take in self.takes],
            "target": self.target,
            "result": list(self.result),
            "freed": self.freed,
        }


@dataclass(frozen=True)
class Plan:
    """`table` keeps the earlier order, and `marks` says where each of its tiles came from."""

    table: tuple[Meld, ...]
    steps: tuple[Step, ...] = ()
    marks: tuple[tuple[Mark, ...], ...] = ()

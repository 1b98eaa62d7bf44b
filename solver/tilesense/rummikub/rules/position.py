"""A Rummikub position: the table, the user's rack, and whether they have opened."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from tilesense.rummikub.rules.melds import short_name
from tilesense.rummikub.rules.tiles import JOKER, Meld, Rules, names, spelt, stock

_LINE_WIDTH = 100


@dataclass(frozen=True, repr=False)
class Position:
    """Table melds are legal and in order, and their jokers have meanings. An empty `answer` is a draw."""

    game: ClassVar[str] = "rummikub"

    table: tuple[Meld, ...] = ()
    rack: tuple[int, ...] = ()
    opened: bool = True
    loose: tuple[int, ...] = ()
    rules: Rules = field(default_factory=Rules)
    answer: tuple[Meld, ...] | None = None
    opened_assumed: bool = field(default=False, compare=False)

    @cached_property
    def on_table(self) -> Counter[int]:
        return stock(*self.table, self.loose)

    @property
    def unseen(self) -> Counter[int]:
        """The tiles in the pool and on the other racks."""
        whole = Counter({tile: self.rules.copies_of(tile) for tile in (*self.rules.faces, JOKER)})
        return whole - stock(*self.table, self.loose, self.rack)

    @property
    def may_use_table(self) -> bool:
        return self.opened or self.rules.table_on_opening

    def __str__(self) -> str:
        lines = ["game: rummikub", *[f"rules: {self.rules}"] * bool(str(self.rules)), *meld_lines("table", self.table)]
        lines += [f"loose: {spelt(self.loose[at : at + 26])}" for at in range(0, len(self.loose), 26)]
        lines.append(f"rack: {spelt(self.rack)}".rstrip())
        if not self.opened_assumed:
            lines.append(f"opened: {'yes' if self.opened else 'no'}")
        if self.answer is not None:
            lines += meld_lines("answer", self.answer) or ["answer: draw"]
        return "\n".join(lines) + "\n"

    def __repr__(self) -> str:
        return f"tilesense.read({str(self)!r})"

    def _repr_svg_(self) -> str:
        from tilesense.rummikub.present.picture import draw_position

        return draw_position(self)


def table_text(melds: Iterable[Meld]) -> str:
    written = [short_name(names(meld)) for meld in melds]
    # A comma between single tiles does not part melds.
    return (", " if any(" " in meld or "-" in meld for meld in written) else "; ").join(written)


def meld_lines(key: str, melds: Iterable[Meld]) -> list[str]:
    lines: list[list[Meld]] = []
    for meld in melds:
        if not lines or len(table_text([*lines[-1], meld])) > _LINE_WIDTH:
            lines.append([])
        lines[-1].append(meld)
    return [f"{key}: {table_text(line)}" for line in lines]

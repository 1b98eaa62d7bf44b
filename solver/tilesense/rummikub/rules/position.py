"""A Rummikub position: what one player can see."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from tilesense.core.display import Drawn, Written
from tilesense.core.remarks import Remark, Remarked
from tilesense.rummikub.rules.moves import Entry
from tilesense.rummikub.rules.options import STANDARD, Rules
from tilesense.rummikub.rules.progress import Progress
from tilesense.rummikub.rules.scores import Scores
from tilesense.rummikub.rules.tiles import Meld, Tile, stock


class Placing(NamedTuple):
    """Tiles of a move that the solver had to place. They are the rack of `turn`, and `table` is where it put them."""

    turn: Position
    table: tuple[Meld, ...]


class History(NamedTuple):
    """How a position came about."""

    start: Position
    entries: tuple[Entry, ...] = ()


@dataclass(frozen=True, repr=False)
class Position(Written, Drawn, Remarked):
    """Table melds are legal and in order, and their jokers have meanings. An empty `answer` is a draw.

    Positions compare by their tiles. One that has a `history` prints as a game file.
    """

    game: ClassVar[Literal["rummikub"]] = "rummikub"

    table: tuple[Meld, ...] = ()
    rack: tuple[Tile, ...] = ()
    opened: bool = True
    loose: tuple[Tile, ...] = ()
    rules: Rules = STANDARD
    answer: tuple[Meld, ...] | None = None
    opened_assumed: bool = field(default=False, compare=False)
    progress: Progress = field(default=Progress(), compare=False)
    remarks: tuple[Remark, ...] = field(default=(), compare=False)
    history: History | None = field(default=None, compare=False)
    placed_by_solver: tuple[Placing, ...] = field(default=(), compare=False)
    """Since the table was last given whole."""
    has_guessed_move: bool = field(default=False, compare=False)
    """Likewise: whether a move was saved with a guess at its melds."""

    @cached_property
    def on_table(self) -> Counter[Tile]:
        return stock(*self.table, self.loose)

    @property
    def unseen(self) -> Counter[Tile]:
        """The tiles in the pool and on the other racks."""
        return self.rules.all_tiles - stock(*self.table, self.loose, self.rack)

    @property
    def may_use_table(self) -> bool:
        return self.opened or self.rules.table_on_opening

    @property
    def players(self) -> tuple[str, ...]:
        """In turn order, where that is known."""
        return self.progress.players

    @property
    def turn(self) -> str | None:
        """None when the order of play is not known, or nobody has moved."""
        return self.progress.turn

    @property
    def racks(self) -> dict[str, int]:
        """How many tiles each player holds, where that is known."""
        return self.progress.racks

    @property
    def pool(self) -> int | None:
        return self.progress.pool

    @property
    def over(self) -> bool:
        return self.progress.over

    @property
    def winners(self) -> tuple[str, ...]:
        """After an empty pool, these are known only once the leftover racks are."""
        return self.progress.winners

    @property
    def scores(self) -> Scores:
        return Scores(self.progress.rounds)

    def tiles_alone(self) -> Position:
        """The position without the game around it."""
        return replace(self, progress=Progress(), history=None, placed_by_solver=(), has_guessed_move=False)

    def __repr__(self) -> str:
        return f"tilesense.read({str(self)!r})"

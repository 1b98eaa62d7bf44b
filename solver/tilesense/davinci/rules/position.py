"""A Da Vinci Code position: what the user can see, and nothing that a solver works out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from tilesense.core.display import Drawn, Written
from tilesense.core.remarks import Remark, Remarked
from tilesense.davinci.rules.moves import RecordedMove
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.rows import ME, Place, Row, Side, Slot, Spot
from tilesense.davinci.rules.tiles import COLOURS, Colour, Tile


@dataclass(frozen=True)
class Miss:
    """A wrong guess. `holding` lists the places that its maker had by then; None means all of them."""

    slot: Slot
    number: int
    by: int | None = None
    holding: tuple[int, ...] | None = None
    line: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class PastGuess:
    """A guess in a game, with the rows and the misses as they were just before it."""

    by: int
    slot: Slot
    number: int
    rows: tuple[Row, ...]
    misses: tuple[Miss, ...]


class Held(NamedTuple):
    """The tile that an opponent has drawn and holds aside."""

    row: int
    colour: Colour
    since: int = 0


@dataclass(frozen=True)
class Claim:
    """`values` are the ways to name what a place can be: a number, with or without its colour."""

    slot: Slot
    values: tuple[Place, ...]

    def covers(self, tile: Tile) -> bool:
        return any(value.fits(tile) for value in self.values)


class Progress(NamedTuple):
    """Whose turn it is, and whether they have had a hit in it."""

    row: int
    has_hit: bool = False


class History(NamedTuple):
    start: Position
    moves: tuple[RecordedMove, ...] = ()


@dataclass(frozen=True, repr=False)
class Position(Written, Drawn, Remarked):
    """Two positions are equal when they hold the same facts, however they came about."""

    game: ClassVar[Literal["davinci"]] = "davinci"

    rows: tuple[Row, ...]
    rules: Rules = field(default_factory=Rules)
    drawn: Tile | None = None
    misses: tuple[Miss, ...] = ()
    can_stop: bool = False
    held: Held | None = None
    answer: tuple[Claim, ...] | None = None
    asks_all: bool = False
    """An answer must name every hidden tile."""
    remarks: tuple[Remark, ...] = field(default=(), compare=False)
    low_ends: tuple[tuple[str, Side], ...] = field(default=(), compare=False)
    """On which side the user sees each player's lowest tile, where that is known. Places count from that end."""
    guesses: tuple[PastGuess, ...] = field(default=(), compare=False)
    progress: Progress | None = field(default=None, compare=False)
    """None until there has been a move."""
    history: History | None = field(default=None, compare=False)
    """A view of a game has this, and so prints as a game file."""

    def __repr__(self) -> str:
        return f"tilesense.read({str(self)!r})"

    # Rows and places

    @cached_property
    def me(self) -> int | None:
        return next((index for index, row in enumerate(self.rows) if row.name == ME), None)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(row.name for row in self.rows)

    def __getitem__(self, slot: Slot) -> Place:
        return self.rows[slot.row].places[slot.place]

    def slots(self) -> Iterator[tuple[Slot, Place]]:
        for row_index, row in enumerate(self.rows):
            for index, place in enumerate(row.places):
                yield Slot(row_index, index), place

    def spot(self, slot: Slot) -> Spot:
        return Spot(self.rows[slot.row].name, slot.place + 1)

    def slot(self, spot: Spot) -> Slot:
        return Slot(self.players.index(spot.player), spot.place - 1)

    @cached_property
    def open_slots(self) -> tuple[Slot, ...]:
        """The places that are not fully known, in row order."""
        return tuple(slot for slot, place in self.slots() if place.tile is None)

    @cached_property
    def targets(self) -> tuple[Slot, ...]:
        """The places whose numbers the user has yet to find."""
        return tuple(slot for slot in self.open_slots if slot.row != self.me and self[slot].number is None)

    def guessable_by(self, row: int) -> list[Slot]:
        return [slot for slot, place in self.slots() if slot.row != row and not place.face_up]

    @property
    def knows_own_row(self) -> bool:
        return self.me is not None and all(place.tile is not None for place in self.rows[self.me].places)

    # The bag

    @property
    def bag(self) -> int:
        aside = [tile for tile in (self.drawn, self.held) if tile is not None]
        return len(self.rules.tiles) - sum(len(row.places) for row in self.rows) - len(aside)

    def in_bag(self, colour: Colour) -> int:
        """At most this many tiles of a colour are left to draw; exactly this many when all colours are known."""
        out = [place.colour for row in self.rows for place in row.places]
        out += [tile.colour for tile in (self.drawn, self.held) if tile is not None]
        return min(self.bag, len(self.rules.numbers) - out.count(colour))

    @property
    def colours_to_draw(self) -> list[Colour]:
        return [colour for colour in COLOURS if self.in_bag(colour) > 0]

    @property
    def unseen(self) -> list[Tile]:
        """The tiles whose whereabouts the user does not see."""
        seen = {self.drawn, *(place.tile for row in self.rows for place in row.places)}
        return [tile for tile in self.rules.tiles if tile not in seen]

    @property
    def tiles_to_draw(self) -> list[Tile]:
        colours = self.colours_to_draw
        return [tile for tile in self.unseen if tile.colour in colours]

    # The turn

    @property
    def mover(self) -> int | None:
        """The row in turn. Before any move, only a drawn tile or a hit can tell."""
        if self.progress is not None:
            return self.progress.row
        if self.held is not None:
            return self.held.row
        return self.me if self.drawn is not None or self.can_stop else None

    @property
    def turn(self) -> str | None:
        """The player in turn. None when that is not known, or the game is over."""
        mover = self.mover
        return None if mover is None or self.over else self.rows[mover].name

    @property
    def has_hit(self) -> bool:
        """Whether the player in turn may stop. A file cannot say that of an opponent, who gets the benefit of it."""
        if self.progress is not None:
            return self.progress.has_hit
        return self.can_stop or self.held is not None

    def tiles_alone(self) -> Position:
        """The position without the moves that led to it."""
        return replace(self, history=None)

    @property
    def holds_tile(self) -> bool:
        return self.drawn is not None or self.held is not None

    @property
    def must_draw(self) -> bool:
        return not self.holds_tile and not self.has_hit and self.bag > 0

    @property
    def standing(self) -> list[int]:
        """The rows that are still in the game."""
        return [index for index, row in enumerate(self.rows) if row.hidden]

    @property
    def winners(self) -> tuple[str, ...]:
        standing = self.standing
        if len(standing) == 1 and len(self.rows) > 1:
            return (self.rows[standing[0]].name,)
        return ()

    @property
    def over(self) -> bool:
        return bool(self.winners)

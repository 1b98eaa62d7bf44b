"""A Da Vinci Code position: what the user can see, and nothing that a solver works out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple

from tilesense.davinci.rules.tiles import (
    COLOUR_LETTERS,
    Rules,
    colour_of,
    number_name,
    number_of,
    tile_name,
    tile_of,
)

ME = "me"


class Slot(NamedTuple):
    row: int
    place: int


Layout = Mapping[Slot, int]


@dataclass(frozen=True)
class Place:
    """What the user knows of one tile. `since` counts the guesses made before it was drawn."""

    colour: int | None
    number: int | None
    face_up: bool = False
    since: int = field(default=0, compare=False)

    @classmethod
    def of(cls, tile: int, face_up: bool = False, since: int = 0) -> Place:
        return cls(colour_of(tile), number_of(tile), face_up, since)

    @property
    def tile(self) -> int | None:
        return None if self.colour is None or self.number is None else tile_of(self.colour, self.number)

    def fits(self, tile: int) -> bool:
        return self.colour in (None, colour_of(tile)) and self.number in (None, number_of(tile))

    def __str__(self) -> str:
        letter = "" if self.colour is None else COLOUR_LETTERS[self.colour]
        return letter + ("?" if self.number is None else number_name(self.number))


@dataclass(frozen=True)
class Row:
    name: str
    places: tuple[Place, ...]
    line: int | None = field(default=None, compare=False)

    @property
    def hidden(self) -> list[int]:
        """The places that the other players have yet to guess."""
        return [index for index, place in enumerate(self.places) if not place.face_up]

    @property
    def whose(self) -> str:
        return "your" if self.name == ME else f"{self.name}'s"

    def __str__(self) -> str:
        tiles = (str(place) + "*" * (self.name == ME and place.face_up) for place in self.places)
        return f"{self.name}: {' '.join(tiles)}"


@dataclass(frozen=True)
class Miss:
    """A wrong guess. `holding` lists the places that its maker had by then; None means all of them."""

    slot: Slot
    number: int
    by: int | None = None
    holding: tuple[int, ...] | None = None
    line: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Guess:
    """A guess in a game, with the table as its maker saw it."""

    by: int
    slot: Slot
    number: int
    rows: tuple[Row, ...]
    misses: tuple[Miss, ...]


class Held(NamedTuple):
    """The tile that an opponent has drawn and holds aside."""

    row: int
    colour: int
    since: int = 0


@dataclass(frozen=True)
class Claim:
    """`values` are the ways to name what a place can be: a number, with or without its colour."""

    slot: Slot
    values: tuple[Place, ...]

    def covers(self, tile: int) -> bool:
        return any(value.fits(tile) for value in self.values)


@dataclass(frozen=True, repr=False)
class Position:
    game: ClassVar[str] = "davinci"

    rows: tuple[Row, ...]
    rules: Rules = field(default_factory=Rules)
    drawn: int | None = None
    misses: tuple[Miss, ...] = ()
    can_stop: bool = False
    held: Held | None = None
    answer: tuple[Claim, ...] | None = None
    guesses: tuple[Guess, ...] = field(default=(), compare=False)

    @cached_property
    def me(self) -> int | None:
        return next((index for index, row in enumerate(self.rows) if row.name == ME), None)

    def __getitem__(self, slot: Slot) -> Place:
        return self.rows[slot.row].places[slot.place]

    def slots(self) -> Iterator[tuple[Slot, Place]]:
        for row_index, row in enumerate(self.rows):
            for index, place in enumerate(row.places):
                yield Slot(row_index, index), place

    @cached_property
    def open_slots(self) -> tuple[Slot, ...]:
        """The places that are not fully known, in row order."""
        return tuple(slot for slot, place in self.slots() if place.tile is None)

    @cached_property
    def targets(self) -> tuple[Slot, ...]:
        """The places that the user can guess at."""
        return tuple(slot for slot in self.open_slots if slot.row != self.me and self[slot].number is None)

    @property
    def bag(self) -> int:
        aside = (self.drawn is not None) + (self.held is not None)
        return len(self.rules.tiles) - sum(len(row.places) for row in self.rows) - aside

    def in_bag(self, colour: int) -> int:
        """At most this many tiles of a colour are left to draw; exactly this many when all colours are known."""
        out = [place.colour for _, place in self.slots()]
        out += [colour_of(self.drawn)] if self.drawn is not None else []
        out += [self.held.colour] if self.held else []
        return min(self.bag, len(self.rules.numbers) - out.count(colour))

    def name(self, slot: Slot) -> str:
        if slot.row < len(self.rows):
            return f"{self.rows[slot.row].name}.{slot.place + 1}"
        if self.held and slot.row == len(self.rows) + 1:
            return f"{self.rows[self.held.row].name}'s drawn tile"
        return "your drawn tile"

    def layout_lines(self, layout: Layout) -> list[str]:
        """The rows that a layout fills, in the notation."""
        return [
            f"{row.name}: " + " ".join(tile_name(layout[Slot(index, at)]) for at in range(len(row.places)))
            for index, row in enumerate(self.rows)
            if any(place.tile is None for place in row.places)
        ]

    def miss_text(self, miss: Miss) -> str:
        by = "" if miss.by is None else f" by {self.rows[miss.by].name}"
        return f"{self.name(miss.slot)}={number_name(miss.number)}{by}"

    def claim_text(self, claim: Claim) -> str:
        return f"{self.name(claim.slot)}={'|'.join(map(str, claim.values))}"

    def __str__(self) -> str:
        lines = ["game: davinci", *[f"rules: {self.rules}"] * bool(str(self.rules)), *map(str, self.rows)]
        if self.drawn is not None:
            lines.append(f"drawn: {tile_name(self.drawn)}")
        if self.held:
            lines.append(f"drawn: {COLOUR_LETTERS[self.held.colour]}? by {self.rows[self.held.row].name}")
        for miss in self.misses:
            holding = "" if miss.holding is None else " holding " + " ".join(str(at + 1) for at in miss.holding)
            lines.append(f"miss: {self.miss_text(miss)}{holding}")
        if self.can_stop:
            lines.append("can-stop: yes")
        if self.answer is not None:
            lines.append("answer: " + " ".join(map(self.claim_text, self.answer)))
        return "\n".join(lines) + "\n"

    def __repr__(self) -> str:
        return f"tilesense.read({str(self)!r})"

    def _repr_svg_(self) -> str:
        from tilesense.davinci.present.picture import draw

        return draw(self)

"""What a person notices about one hidden tile, going by the table and by what they have worked out so far."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve.deductions import by_misses, closed_groups, may_be_dash
from tilesense.davinci.solve.places import all_places, known_tiles
from tilesense.davinci.solve.reasons import Dealt, NamedByOwner, Side, UsedUp

Tiles = frozenset[Tile]


class Fence(NamedTuple):
    """The nearest known number on each side."""

    low: Tile | None
    high: Tile | None


class Limit(NamedTuple):
    """The highest that a hidden neighbour on the right can be, or the lowest on the left."""

    slot: Slot
    tile: Tile
    taken: tuple[Tile, ...]
    """Those that would let it go further, if they were free."""
    removes: Tiles


class Room(NamedTuple):
    """Hidden neighbours need tiles of their own inside the fence. The farthest comes first."""

    side: Side
    limits: tuple[Limit, ...]


@dataclass(frozen=True)
class Taken:
    """The tiles are known to be elsewhere."""


@dataclass(frozen=True)
class Missed:
    """The tiles were guessed here."""


class InTheWay(NamedTuple):
    """The solver cannot fill these other places, each with the tiles that it allows on its own."""

    places: Mapping[Slot, set[Tile]]


class Clue(NamedTuple):
    reason: Fence | Room | Taken | Missed | NamedByOwner | Dealt | UsedUp | InTheWay
    removes: Tiles


@dataclass(frozen=True)
class Notes:
    """`left` is what each open place can be, going by the steps that have been told."""

    position: Position
    left: Mapping[Slot, Tiles]

    @classmethod
    def blank(cls, position: Position) -> Notes:
        tiles = position.rules.tiles
        return cls(position, {slot: frozenset(filter(position[slot].fits, tiles)) for slot in position.open_slots})

    def without(self, slot: Slot, tiles: Tiles) -> Notes:
        return replace(self, left={**self.left, slot: self.left[slot] - tiles})

    @cached_property
    def known(self) -> dict[Tile, Slot]:
        """Where each tile is that is in sight or has been found."""
        found = {min(tiles): slot for slot, tiles in self.left.items() if len(tiles) == 1}
        return known_tiles(all_places(self.position)) | found

    def clues(self, slot: Slot) -> list[Clue]:
        """The fence, and then every clue that rules out a tile inside it, plainest first."""
        fence, dashes = self._fence(slot), frozenset(self.position.rules.dash_tiles)
        outside = self._from(fence.low, Side.LEFT) | self._from(fence.high, Side.RIGHT)
        rooms = [*self._rooms(slot, Side.LEFT, fence.low), *self._rooms(slot, Side.RIGHT, fence.high)]
        rooms.sort(key=lambda room: sum(1 + len(limit.taken) for limit in room.limits))
        others = [
            Clue(Taken(), frozenset(tile for tile, where in self.known.items() if where != slot)),
            *self._misses(slot),
            Clue(Dealt(), frozenset() if may_be_dash(self.position, slot) else dashes),
            *(Clue(room, self._from(room.limits[-1].tile, room.side)) for room in rooms),
            *(Clue(group, frozenset(group.tiles)) for group in self._groups if slot not in group.slots),
        ]
        inside = self.left[slot] - outside
        return [Clue(fence, outside), *(clue for clue in others if clue.removes & inside)]

    def _fence(self, slot: Slot) -> Fence:
        in_row = {at.place: tile for tile, at in self.known.items() if at.row == slot.row and not tile.is_dash}
        low = max((at for at in in_row if at < slot.place), default=-1)
        high = min((at for at in in_row if at > slot.place), default=-1)
        return Fence(in_row.get(low), in_row.get(high))

    def _from(self, edge: Tile | None, side: Side) -> Tiles:
        """This tile, and the numbers that belong to this side of it."""
        if edge is None:
            return frozenset()
        numbered, rank = self.position.rules.numbered_tiles, self.position.rules.rank[edge]
        return frozenset(numbered[: rank + 1] if side is Side.LEFT else numbered[rank:])

    def _misses(self, slot: Slot) -> Iterator[Clue]:
        missed: set[Tile] = set()
        for deduction in by_misses(self.position, slot):
            if isinstance(deduction.reason, NamedByOwner):
                yield Clue(deduction.reason, frozenset(deduction.tiles))
            else:
                missed.update(deduction.tiles)
        yield Clue(Missed(), frozenset(missed))

    def _rooms(self, slot: Slot, side: Side, fence: Tile | None) -> Iterator[Room]:
        """For the nearest hidden neighbour, the nearest two and so on: by their colours, and by the free tiles."""
        end = None if fence is None else self.known[fence]
        neighbours: list[Slot] = []
        at = Slot(slot.row, slot.place + side.value)
        while at != end and 0 <= at.place < len(self.position.rows[slot.row].places):
            if at in self.left:
                neighbours.insert(0, at)
                for taken in (frozenset[Tile](), frozenset(self.known)):
                    if limits := tuple(self._limits(neighbours, side, fence, taken)):
                        yield Room(side, limits)
            at = Slot(at.row, at.place + side.value)

    def _limits(self, neighbours: Sequence[Slot], side: Side, edge: Tile | None, taken: Tiles) -> Iterator[Limit]:
        """Push each neighbour as far from the place as it goes. One that may be a dash needs no room."""
        rank = self.position.rules.rank
        for slot in neighbours:
            tiles = self.left[slot] - self._from(edge, side)
            if any(tile.is_dash for tile in tiles - taken) or not tiles - taken:
                continue
            edge = max(tiles - taken, key=lambda tile: side.value * rank[tile])
            beyond = self._from(edge, side).union(self.position.rules.dash_tiles) - {edge}
            yield Limit(slot, edge, tuple(sorted(tiles & beyond)), beyond)

    @cached_property
    def _groups(self) -> list[UsedUp]:
        """Those with a tile that has been found are left out: a step says first that it is taken."""
        groups = (group for group in closed_groups(self.left) if self.known.keys().isdisjoint(group.tiles))
        return sorted(dict.fromkeys(groups), key=lambda group: len(group.slots))

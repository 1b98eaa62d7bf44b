"""Eliminations that a person could make, cheapest first. They grade a puzzle, and `explain` lists them as data."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set

from tilesense.core.deadline import check_time
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve import reasons
from tilesense.davinci.solve.facts import bluffs
from tilesense.davinci.solve.places import Pair, all_places, is_aside, known_early_dashes, known_tiles
from tilesense.davinci.solve.reasons import Deduction, Effort, Side


class Reasoner:
    """`left` is what each open place can still be. `steps[why[slot][tile]]` is the step that ruled a tile out."""

    def __init__(self, position: Position) -> None:
        self._position, self._rank = position, position.rules.rank
        places = all_places(position)
        self.known = known_tiles(places)
        self._start = {
            slot: [tile for tile in position.rules.tiles if place.fits(tile)]
            for slot, place in places.items()
            if place.tile is None
        }
        self.left = {slot: set(tiles) for slot, tiles in self._start.items()}
        self.steps: list[Deduction] = []
        self.why: dict[Slot, dict[Tile, int]] = {slot: {} for slot in self._start}

    def apply(self, deduction: Deduction) -> bool:
        """Take the step if it rules out anything new."""
        check_time()
        tiles = self.left[deduction.slot].intersection(deduction.tiles)
        if not tiles:
            return False
        self.left[deduction.slot] -= tiles
        self.why[deduction.slot] |= dict.fromkeys(tiles, len(self.steps))
        self.steps.append(deduction)
        return True

    def run(self, effort: Effort = Effort.ACROSS_ROWS) -> None:
        """Take steps that ask no more than this, until none rules out a tile."""
        for slot in self.left:
            misses = by_misses(self._position, slot)
            for deduction in (*self._bounds(slot), self._seen(slot), self._dealt(slot), *misses):
                if deduction.reason.effort <= effort:
                    self.apply(deduction)
        while self._take_one_more_step(effort):
            pass

    def _take_one_more_step(self, effort: Effort) -> bool:
        if reasons.NoRoom.effort <= effort and any(map(self.apply, self._room())):
            return True
        return reasons.UsedUp.effort <= effort and any(map(self.apply, self._used_up()))

    def rests_on(self, step: int, tile: Tile) -> list[Pair]:
        """The earlier removals that a step needs, to rule out this one of its tiles."""
        match self.steps[step].reason:
            case reasons.NoRoom(neighbour, side):
                gone = self._gone_before(step, neighbour)
                helpful = self._at_or_beyond(self._rank[tile] + side.value, side, gone)
                return [Pair(neighbour, other) for other in gone if other.is_dash or other in helpful]
            case reasons.UsedUp(slots, tiles):
                return [
                    Pair(slot, other) for slot in slots for other in self._gone_before(step, slot) if other not in tiles
                ]
            case _:
                return []

    def _gone_before(self, step: int, slot: Slot) -> list[Tile]:
        why = self.why[slot]
        return [tile for tile in self._start[slot] if tile in why and why[tile] < step]

    def _at_or_beyond(self, edge: int, side: Side, tiles: Iterable[Tile]) -> list[Tile]:
        """The numbered tiles whose rank is the edge, or to this side of it."""
        rank = self._rank
        if side is Side.LEFT:
            return [tile for tile in tiles if rank[tile] <= edge and not tile.is_dash]
        return [tile for tile in tiles if rank[tile] >= edge and not tile.is_dash]

    def _seen(self, slot: Slot) -> Deduction:
        return Deduction(slot, tuple(self.known), reasons.SeenElsewhere())

    def _dealt(self, slot: Slot) -> Deduction:
        dashes = () if may_be_dash(self._position, slot) else self._position.rules.dash_tiles
        return Deduction(slot, dashes, reasons.Dealt())

    def _bounds(self, slot: Slot) -> Iterator[Deduction]:
        """What the nearest known number on each side rules out."""
        in_row = {at.place: tile for tile, at in self.known.items() if at.row == slot.row and not tile.is_dash}
        left = max((at for at in in_row if at < slot.place), default=None)
        right = min((at for at in in_row if at > slot.place), default=None)
        for at, side in ((left, Side.LEFT), (right, Side.RIGHT)):
            if at is None:
                continue
            neighbour = in_row[at]
            beyond = self._at_or_beyond(self._rank[neighbour], side, self._start[slot])
            twin = tuple(tile for tile in beyond if tile.number == neighbour.number and tile != neighbour)
            others = tuple(tile for tile in beyond if tile not in twin)
            yield Deduction(slot, others, reasons.PastNeighbour(neighbour, side))
            if twin:
                yield Deduction(slot, twin, reasons.TieOrder(neighbour, side))

    def _room(self) -> Iterator[Deduction]:
        """A hidden neighbour that is surely a number needs a tile on its own side."""
        dashes = self._position.rules.dash_tiles
        numbered = [slot for slot, tiles in self.left.items() if tiles and tiles.isdisjoint(dashes)]
        for slot in self.left:
            in_row = [other for other in numbered if other.row == slot.row]
            left = max((other for other in in_row if other < slot), default=None)
            right = min((other for other in in_row if other > slot), default=None)
            for neighbour, side in ((left, Side.LEFT), (right, Side.RIGHT)):
                if neighbour is None:
                    continue
                ranks = [self._rank[tile] for tile in self.left[neighbour]]
                edge = min(ranks) if side is Side.LEFT else max(ranks)
                if tiles := self._at_or_beyond(edge, side, self.left[slot]):
                    yield Deduction(slot, tuple(tiles), reasons.NoRoom(neighbour, side))

    def _used_up(self) -> Iterator[Deduction]:
        for group in sorted(closed_groups(self.left), key=lambda group: len(group.slots)):
            for slot in self.left:
                if slot not in group.slots:
                    yield Deduction(slot, group.tiles, group)


def may_be_dash(position: Position, slot: Slot) -> bool:
    """As far as the deal goes."""
    if is_aside(position, slot) or position[slot].late:
        return True
    row = position.rows[slot.row]
    return bool(position.rules.next_dash_weight(len(position.rows), len(row.early), known_early_dashes(row)))


def by_misses(position: Position, slot: Slot) -> Iterator[Deduction]:
    """What the misses at this place rule out, and those of its owner."""
    for miss in position.misses:
        if miss.slot == slot:
            named = tuple(tile for tile in position.rules.tiles if tile.number == miss.number)
            yield Deduction(slot, named, reasons.MissedHere(miss.number))
        if position.rules.no_bluff and miss.by == slot.row and position[miss.slot].colour is not None:
            named = tuple(bluff.tile for bluff in bluffs(position, miss) if bluff.slot == slot)
            yield Deduction(slot, named, reasons.NamedByOwner(miss.slot))


def closed_groups(left: Mapping[Slot, Set[Tile]]) -> Iterator[reasons.UsedUp]:
    """Places that have only as many tiles between them as they are places.

    Give each place a tile of its own. A group is closed if all that its places can be went to the group.
    """
    owner = _matching(left)
    if owner is None:
        return
    for first in left:
        group = [first]
        for slot in group:
            group += {owner[tile] for tile in left[slot] if tile in owner} - set(group)
        tiles = {tile for slot in group for tile in left[slot]}
        if tiles <= owner.keys():
            yield reasons.UsedUp(tuple(sorted(group)), tuple(sorted(tiles)))


def _matching(left: Mapping[Slot, Set[Tile]]) -> dict[Tile, Slot] | None:
    """A different tile for each place, found by moving earlier places on to other tiles."""
    owner: dict[Tile, Slot] = {}

    def seat(slot: Slot, tried: set[Tile]) -> bool:
        check_time()
        for tile in sorted(left[slot] - tried):
            if tile not in tried:
                tried.add(tile)
                if tile not in owner or seat(owner[tile], tried):
                    owner[tile] = slot
                    return True
        return False

    return owner if all(seat(slot, set()) for slot in left) else None

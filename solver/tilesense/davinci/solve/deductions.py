"""Human steps that rule tiles out, cheapest first. Each step records the earlier removals that it rests on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from tilesense.core.text import listed
from tilesense.davinci.rules.position import Position, Slot
from tilesense.davinci.rules.tiles import colour_of, is_dash, number_name, number_of, tile_name, tile_names
from tilesense.davinci.solve.facts import Pair, all_places, bluffs

LEVEL_OF = {"seen": 0, "bound": 0, "tie": 0, "miss": 1, "no-bluff": 1, "room": 1, "used-up": 2, "core": 3}
"""0 needs only the visible tiles, 1 one row or a miss, 2 reasons across rows, and 3 needs the solver."""


@dataclass(frozen=True)
class Deduction:
    """`because` words the reason for some of the tiles, and `rests_on` lists the removals that one tile needs."""

    kind: str
    slot: Slot
    tiles: tuple[int, ...]
    because: Callable[[list[int]], str]
    rests_on: Callable[[int], Iterable[Pair]] = lambda _: ()


def in_short(tiles: Iterable[int], last: str = "or") -> str:
    """'b0 to b4 or w7'."""
    stretches: list[list[int]] = []
    for tile in sorted(tiles, key=lambda tile: (colour_of(tile), tile)):
        if stretches and stretches[-1][-1] == tile - 2:
            stretches[-1].append(tile)
        else:
            stretches.append([tile])
    parts = ([f"{tile_name(s[0])} to {tile_name(s[-1])}"] if len(s) > 2 else tile_names(s) for s in stretches)
    return listed((name for part in parts for name in part), last)


class Reasoner:
    """`left` is what each open place can still be, and `why` gives the deduction behind each removal."""

    def __init__(self, position: Position) -> None:
        self.position, self.places = position, all_places(position)
        self.known = {place.tile: slot for slot, place in self.places.items() if place.tile is not None}
        self.start = {
            slot: [tile for tile in position.rules.tiles if place.fits(tile)]
            for slot, place in self.places.items()
            if place.tile is None
        }
        self.left = {slot: set(tiles) for slot, tiles in self.start.items()}
        self.chain: list[Deduction] = []
        self.why: dict[Pair, int] = {}

    def apply(self, deduction: Deduction) -> bool:
        tiles = self.left[deduction.slot].intersection(deduction.tiles)
        if tiles:
            self.left[deduction.slot] -= tiles
            self.why |= {(deduction.slot, tile): len(self.chain) for tile in tiles}
            self.chain.append(deduction)
        return bool(tiles)

    def run(self, level: int = 2) -> None:
        """Apply steps up to this level until none removes a tile."""
        for slot in self.left:
            for deduction in (*self._bounds(slot), self._seen(slot), *self._misses(slot)):
                if LEVEL_OF[deduction.kind] <= level:
                    self.apply(deduction)
        while (level >= 1 and any(map(self.apply, self._room()))) or (
            level >= 2 and any(map(self.apply, self._used_up()))
        ):
            pass

    def _gone(self, slot: Slot) -> list[Pair]:
        return [(slot, tile) for tile in self.start[slot] if tile not in self.left[slot]]

    def _seen(self, slot: Slot) -> Deduction:
        def where(tile: int) -> str:
            spot = self.known[tile]
            return self.position.name(spot) if spot.row >= len(self.position.rows) else f"at {self.position.name(spot)}"

        return Deduction(
            "seen", slot, tuple(self.known), lambda tiles: listed(f"{tile_name(t)} is {where(t)}" for t in tiles)
        )

    def _bounds(self, slot: Slot) -> Iterator[Deduction]:
        ranked = [(spot.place, tile) for tile, spot in self.known.items() if spot.row == slot.row and not is_dash(tile)]
        lower = max((each for each in ranked if each[0] < slot.place), default=None)
        upper = min((each for each in ranked if each[0] > slot.place), default=None)
        for neighbour, side, sign in ((lower, "after", -1), (upper, "before", 1)):
            if neighbour is not None:
                tile = neighbour[1]
                beyond = [t for t in self.start[slot] if not is_dash(t) and (t - tile) * sign >= 0]
                twin = tuple(t for t in beyond if t == tile ^ 1)
                stands = f"it stands {side} {tile_name(tile)}"
                yield Deduction(
                    "bound", slot, tuple(t for t in beyond if t not in twin), _says(f"{stands}, and rows ascend")
                )
                yield Deduction("tie", slot, twin, _says(f"{stands}, and of two equal numbers black comes first"))

    def _misses(self, slot: Slot) -> Iterator[Deduction]:
        position = self.position
        for miss in position.misses:
            if miss.slot == slot:
                tiles = tuple(t for t in self.start[slot] if number_of(t) == miss.number)
                yield Deduction("miss", slot, tiles, _says(f"a guess of {number_name(miss.number)} missed here"))
            if position.rules.no_bluff and miss.by == slot.row:
                tiles = tuple(ban[0][1] for ban in bluffs(position, miss) if len(ban) == 1 and ban[0][0] == slot)
                named = f"{position.rows[slot.row].name} named that tile at {position.name(miss.slot)}"
                yield Deduction("no-bluff", slot, tiles, _says(f"{named}, and nobody names a tile that they hold"))

    def _room(self) -> Iterator[Deduction]:
        """A hidden neighbour that is surely a number needs a tile on its own side."""
        for slot in self.left:
            numbered = [s for s in self.left if s.row == slot.row and self.left[s] and not is_dash(max(self.left[s]))]
            for others, sign in (
                ([s for s in numbered if s < slot][-1:], -1),
                ([s for s in numbered if s > slot][:1], 1),
            ):
                for other in others:
                    edge = max(self.left[other]) if sign > 0 else min(self.left[other])
                    tiles = tuple(t for t in self.left[slot] if not is_dash(t) and (t - edge) * sign >= 0)
                    if tiles:
                        yield self._needs_room(slot, tiles, other, sign)

    def _needs_room(self, slot: Slot, tiles: tuple[int, ...], other: Slot, sign: int) -> Deduction:
        gone = self._gone(other)
        side, rank = ("after", "higher") if sign > 0 else ("before", "lower")
        reason = f"{self.position.name(other)} comes {side} it, and has no {rank} tile left"
        return Deduction(
            "room",
            slot,
            tiles,
            _says(reason),
            lambda tile: [p for p in gone if is_dash(p[1]) or (p[1] - tile) * sign > 0],
        )

    def _used_up(self) -> Iterator[Deduction]:
        """Some places may have only as many tiles between them as they are places. Fewest places first."""
        owner: dict[int, Slot] = {}

        def seat(slot: Slot, tried: set[int]) -> bool:
            for tile in sorted(self.left[slot] - tried):
                if tile not in tried:
                    tried.add(tile)
                    if tile not in owner or seat(owner[tile], tried):
                        owner[tile] = slot
                        return True
            return False

        if not all(seat(slot, set()) for slot in self.left):
            return
        closed = []
        for first in self.left:
            places = [first]
            for slot in places:
                places += {owner[t] for t in self.left[slot] if t in owner} - set(places)
            if all(tile in owner for slot in places for tile in self.left[slot]):
                closed.append(sorted(places))
        for places in sorted(closed, key=len):
            tiles = tuple(sorted(set().union(*(self.left[slot] for slot in places))))
            gone = [pair for slot in places for pair in self._gone(slot) if pair[1] not in tiles]
            who = listed(map(self.position.name, places))
            needs = (
                f"must be {tile_name(tiles[0])}"
                if len(places) == 1
                else f"use up {in_short(tiles, 'and')} between them"
            )
            for slot in self.left:
                if slot not in places:
                    yield Deduction("used-up", slot, tiles, _says(f"{who} {needs}"), _always(gone))


def _says(reason: str) -> Callable[[list[int]], str]:
    return lambda _: reason


def _always(pairs: list[Pair]) -> Callable[[int], Iterable[Pair]]:
    return lambda _: pairs

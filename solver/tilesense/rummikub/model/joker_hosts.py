"""The part of the model in which a table meld with jokers may stay together.

It chooses a host: any shape that holds its real tiles. Its jokers may move within that shape, even past the tiles of
other table melds, which lie there as guests.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from tilesense.core.cpsat import Solution
from tilesense.core.linear import Sum, Variable, total
from tilesense.rummikub.model.meld_model import Laid, MeldModel
from tilesense.rummikub.model.shapes import all_shapes
from tilesense.rummikub.rules.locks import Release
from tilesense.rummikub.rules.tiles import Meld, Tile


class Host:
    def __init__(self, melds: MeldModel, meld: Meld) -> None:
        self._melds, self._model, self._meld = melds, melds.model, meld
        self.shapes = {melds.option(shape): shape for shape in self._possible_shapes()}
        self._room = self._room_beside_real_tiles()
        """For each face, the places in the chosen shape that are still free."""
        self.jokers = {face: self._model.count(max(room.weights.values())) for face, room in self._room.items()}
        self._guests: dict[Variable, Meld] = {}
        self._releases: dict[Variable, Release] = {}

    def _possible_shapes(self) -> list[Meld]:
        real = self._meld.real_tiles
        shapes = all_shapes(self._melds.rules).holding(real).within_reach(self._melds.supply)
        # A run that wraps all the way round has its first face twice.
        return [
            shape
            for shape in shapes
            if len(shape) >= len(self._meld) and (not real or shape.count(real[0]) >= real.count(real[0]))
        ]

    def _room_beside_real_tiles(self) -> dict[Tile, Sum]:
        real = self._meld.real_tiles
        room: dict[Tile, Sum] = defaultdict(Sum)
        for chosen, shape in self.shapes.items():
            for face in set(shape):
                if free := shape.count(face) - real.count(face):
                    room[face].add(chosen, free)
        return room

    def could_take(self, guest: Meld) -> bool:
        return all(tile in self._room for tile in guest.real_tiles)

    def may_take(self, guest: Meld) -> Variable:
        """Whether another table meld lies whole in this host."""
        guest_stays_whole = self._model.boolean()
        self._guests[guest_stays_whole] = guest
        for tile in guest.real_tiles:
            self._room[tile].add(guest_stays_whole, -1)
        self._model.implies_any(guest_stays_whole, self.shapes)
        return guest_stays_whole

    def may_stay_whole(self) -> Variable:
        """Whether the meld is unbroken. The host then holds its jokers, besides those of the guests."""
        stays_whole = self._model.boolean()
        self._model.implies_any(stays_whole, self.shapes)
        jokers_to_spare = total(self.jokers.values())
        for whole, meld in (*self._guests.items(), (stays_whole, self._meld)):
            jokers_to_spare.add(whole, -len(meld.jokers))
        self._model.at_least(jokers_to_spare, 0)
        return stays_whole

    def stays_locked(self, releases: Mapping[Variable, Release]) -> None:
        """Until all its jokers are released, the host holds the meld, the tiles swapped in and the other jokers."""
        self._releases = {chosen: release for chosen, release in releases.items() if release.pinned}
        if not self._releases:
            return
        self._model.at_least(total(self.shapes), total(self._releases))
        for chosen, release in self._releases.items():
            for tile in release.swapped:
                self._room[tile].add(chosen, -1)
        for face in sorted({face for release in self._releases.values() for face in release.pinned}):
            self._pinned_jokers_keep_meaning(face)

    def _pinned_jokers_keep_meaning(self, face: Tile) -> None:
        pinned = Sum({chosen: release.pinned.count(face) for chosen, release in self._releases.items()})
        self._model.at_least(self.jokers.get(face, Sum()), pinned)

    def everything_fits(self) -> None:
        for face, room in self._room.items():
            self._model.at_least(room, self.jokers.get(face, 0))

    def laid(self, solution: Solution) -> list[Laid]:
        """The host, if one is chosen."""
        real = self._meld.real_tiles
        real += [tile for guest in solution.chosen(self._guests) for tile in guest.real_tiles]
        real += [tile for release in solution.chosen(self._releases) for tile in release.swapped]
        return [Laid(list(shape), real, solution.counted(self.jokers)) for shape in solution.chosen(self.shapes)]

"""The part of the model in which a table meld without jokers may stay, and be extended."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.core.cpsat import Solution
from tilesense.core.linear import Variable, total
from tilesense.rummikub.model.meld_model import Laid, MeldModel
from tilesense.rummikub.rules.tiles import Meld, Tile

Extensions = dict[Variable, Sequence[Tile]]


class KeptMeld:
    def __init__(self, melds: MeldModel, meld: Meld) -> None:
        self._melds, self._meld = melds, meld
        self.stays = melds.option(meld)
        self._lower: Extensions = {}
        self._upper: Extensions = {}
        if meld.is_run:
            self._may_grow_at_each_end()
        else:
            self._may_take_missing_colours()

    def _may_grow_at_each_end(self) -> None:
        """A longer extension is a meld by itself, so each end needs less than the shortest meld."""
        rules = self._melds.rules
        ladder, sizes = rules.ladders[self._meld[0].colour], range(1, rules.min_meld)
        start = ladder.index(self._meld[0])
        end = start + len(self._meld)
        self._lower = self._at_most_one_of([ladder[start - size : start] for size in sizes if size <= start])
        self._upper = self._at_most_one_of([ladder[end : end + size] for size in sizes if end + size <= len(ladder)])

    def _may_take_missing_colours(self) -> None:
        for face in self._melds.rules.full_group(self._meld[0].number):
            if face not in self._meld:
                self._upper |= self._at_most_one_of([(face,)])

    def _at_most_one_of(self, extensions: Sequence[Sequence[Tile]]) -> Extensions:
        """And none unless the meld stays."""
        melds = self._melds
        options = {
            melds.option(faces): faces
            for faces in extensions
            if sum(not melds.supply.get(face) for face in faces) <= melds.spare_jokers
        }
        if options:
            melds.model.at_most(total(options), self.stays)
        return options

    def laid(self, solution: Solution) -> list[Laid]:
        """The meld as it ends up, if it stays."""
        if not solution[self.stays]:
            return []
        lower = [face for faces in solution.chosen(self._lower) for face in faces]
        upper = [face for faces in solution.chosen(self._upper) for face in faces]
        faces = [*lower, *self._meld, *upper]
        return [Laid(faces if self._meld.is_run else sorted(faces), real=list(self._meld))]

"""The part of a CP-SAT model that lays melds from one supply of tiles.

There is a count for each joker-free meld shape, and for each face a count of the jokers that stand for it. For each
face, its uses in melds equal the real tiles plus those jokers. Jokers get their places afterwards.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tilesense.core.cpsat import Model, Solution
from tilesense.core.deadline import check_time
from tilesense.core.linear import Linear, Sum, Variable
from tilesense.rummikub.model.shapes import Shapes, Supply
from tilesense.rummikub.rules.melds import room_in, with_jokers
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile


def new_model(*, full_lp: bool = True) -> Model:
    """With `full_lp` the LP also gets the constraints that hold only under a condition."""
    return Model(linearization_level=2 if full_lp else 1, cut_level=0)


@dataclass
class Laid:
    """A meld of the solution. Its `real` faces must be real tiles and its `jokers` faces jokers; the rest are open."""

    faces: list[Tile]
    real: list[Tile] = field(default_factory=list)
    jokers: list[Tile] = field(default_factory=list)

    def has_open(self, face: Tile) -> bool:
        return self.faces.count(face) > self.real.count(face) + self.jokers.count(face)

    def meld(self) -> Meld:
        """Where a face is there twice, the joker takes the later place."""
        backwards = self.faces[::-1]
        for face in self.jokers:
            backwards[backwards.index(face)] = face.as_joker
        return Meld(backwards[::-1])


class MeldModel:
    """With `lean`, a joker that no meld needs is idle: it is only counted, and goes wherever there is room.

    That lays the same tiles with far fewer shapes, but says nothing of what the melds are worth or which stay whole.
    """

    def __init__(self, model: Model, rules: Rules, supply: Supply, shapes: Shapes, *, lean: bool = False) -> None:
        self.model, self.rules, self.supply = model, rules, supply
        self.spare_jokers = supply.get(JOKER, 0)
        self.shapes: dict[Variable, Meld] = {}
        self.stand_ins: dict[Tile, Variable] = {}
        """The jokers that stand for a face. Only faces that the supply has need one: any use of another is a joker."""
        self._uses: dict[Tile, dict[Variable, int]] = defaultdict(dict)
        self._idle_jokers: Variable | None = None
        if lean and self.spare_jokers:
            shapes, self._idle_jokers = shapes.without_padding(supply), model.count(self.spare_jokers)
        for most, found in shapes.by_copies(supply):
            check_time()
            for shape in found:
                self.shapes[self.option(shape, most)] = shape

    def option(self, faces: Sequence[Tile], most: int = 1) -> Variable:
        """How often these faces are laid."""
        variable, uses = self.model.count(most), self._uses
        for face in faces:
            uses[face][variable] = 1
        # Only a run that wraps all the way round has a face twice.
        if faces[0] is faces[-1] and len(faces) > 1:
            uses[faces[0]][variable] = 2
        return variable

    @property
    def options(self) -> list[Variable]:
        """The variables that settle which faces lie together."""
        return list(dict.fromkeys(variable for uses in self._uses.values() for variable in uses))

    def use_exactly(self, fixed: Supply, extra: Mapping[Tile, Linear]) -> None:
        """Of each tile, the melds use the `fixed` count plus the `extra` sum."""
        jokers = Sum()
        for face in sorted({*self._uses, *fixed, *extra} - {JOKER}):
            uses = self._uses.get(face, {})
            if not self.supply.get(face):
                for variable, count in uses.items():
                    jokers.add(variable, count)
                continue
            real_tiles = Sum(uses.copy())
            if uses and self.spare_jokers:
                self.stand_ins[face] = self.model.count(self.spare_jokers)
                real_tiles.add(self.stand_ins[face], -1)
                jokers.add(self.stand_ins[face])
            self._comes_to(real_tiles, fixed.get(face, 0), extra.get(face))
        if self._idle_jokers is not None:
            jokers.add(self._idle_jokers)
            self._idle_jokers_find_room(self._idle_jokers)
        if jokers or self.spare_jokers:
            self._comes_to(jokers, fixed.get(JOKER, 0), extra.get(JOKER))

    def _comes_to(self, used: Sum, fixed: int, extra: Linear | None) -> None:
        self.model.between(used if extra is None else used - extra, fixed, fixed)

    def _idle_jokers_find_room(self, idle_jokers: Variable) -> None:
        room = Sum({laid: room for laid, shape in self.shapes.items() if (room := room_in(shape, self.rules))})
        self.model.at_least(room, idle_jokers)

    def value(self) -> Sum:
        return Sum({laid: shape.value for laid, shape in self.shapes.items()})

    def joker_faces(self, solution: Solution, faces: Sequence[Tile]) -> Counter[Tile]:
        """How many jokers stand for each face, when the melds use these faces."""
        absent = [face for face in faces if not self.supply.get(face)]
        return Counter([*absent, *solution.counted(self.stand_ins)])

    def melds(self, solution: Solution, kept: Sequence[Laid] = ()) -> list[Meld]:
        """The melds, with the jokers put in their places."""
        laid = [*kept, *(Laid(list(shape)) for shape in solution.chosen(self.shapes))]
        unplaced = self.joker_faces(solution, [face for meld in laid for face in meld.faces])
        unplaced.subtract(face for meld in kept for face in meld.jokers)
        for face in unplaced.elements():
            next(meld for meld in reversed(laid) if meld.has_open(face)).jokers.append(face)
        melds = [meld.meld() for meld in laid]
        return melds if self._idle_jokers is None else with_jokers(melds, solution[self._idle_jokers], self.rules)

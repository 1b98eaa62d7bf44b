"""The part of a CP-SAT model that lays melds from one supply of tiles.

There is a count for each joker-free meld shape, and for each face a count of the jokers that stand for it. For each
face, its uses in melds equal the real tiles plus those jokers. Jokers get their places afterwards.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tilesense.core.engine import Model, Solution, Terms
from tilesense.rummikub.rules.melds import room_in, with_jokers
from tilesense.rummikub.rules.tiles import JOKER, Meld, Rules, number_of
from tilesense.rummikub.solve.shapes import Shapes


def new_model() -> Model:
    return Model(linearization_level=2, cut_level=0)


@dataclass
class Laid:
    """A meld of the solution. Its `real` faces must be real tiles and its `jokers` faces jokers; the rest are open."""

    faces: list[int]
    real: list[int] = field(default_factory=list)
    jokers: list[int] = field(default_factory=list)


class Layer:
    """With `lean`, a joker that no meld needs is only counted, and goes wherever there is room.

    That lays the same tiles with far fewer shapes, but says nothing of what the melds are worth or which stay whole.
    """

    def __init__(
        self, model: Model, rules: Rules, supply: Mapping[int, int], shapes: Shapes, *, lean: bool = False
    ) -> None:
        self.model, self.rules, self.supply = model, rules, supply
        self.spare_jokers = supply.get(JOKER, 0)
        self.uses: dict[int, dict[int, int]] = defaultdict(dict)
        self.shapes: dict[int, Meld] = {}
        self.jokers: dict[int, int] = {}
        """Only for faces that the supply has. Any use of another face is a joker."""
        self._idle: int | None = None
        if lean and self.spare_jokers:
            shapes, self._idle = shapes.without_padding(supply), model.count(self.spare_jokers)
        for most, found in shapes.by_copies(supply):
            for shape in found:
                self.shapes[self.lay(shape, model.count(most))] = shape

    def lay(self, faces: Sequence[int], variable: int) -> int:
        uses = self.uses
        for each in faces:
            uses[each][variable] = 1
        # Only a run that wraps all the way round has a face twice.
        if faces[0] == faces[-1] and len(faces) > 1:
            uses[faces[0]][variable] = 2
        return variable

    def balance(self, fixed: Mapping[int, int], extra: Mapping[int, Terms]) -> None:
        """For each tile, what the melds use is the `fixed` count plus the `extra` sum."""
        jokers: dict[int, int] = {}
        for each in sorted({*self.uses, *fixed, *extra} - {JOKER}):
            terms = self.uses.get(each, {})
            if not self.supply.get(each):
                for variable, count in terms.items():
                    jokers[variable] = jokers.get(variable, 0) + count
                continue
            if terms and self.spare_jokers:
                self.jokers[each] = self.model.count(self.spare_jokers)
                terms, jokers[self.jokers[each]] = terms | {self.jokers[each]: -1}, 1
            self._balance(terms, fixed.get(each, 0), extra.get(each, {}))
        if self._idle is not None:
            jokers[self._idle] = 1
            roomy = {at: room for at, shape in self.shapes.items() if (room := room_in(shape, self.rules))}
            self.model.at_least(roomy | {self._idle: -1}, 0)
        if jokers or self.spare_jokers:
            self._balance(jokers, fixed.get(JOKER, 0), extra.get(JOKER, {}))

    def _balance(self, terms: dict[int, int], fixed: int, extra: Terms) -> None:
        self.model.equal(terms | {variable: -weight for variable, weight in extra.items()} if extra else terms, fixed)

    def worth(self) -> Terms:
        return {variable: sum(map(number_of, shape)) for variable, shape in self.shapes.items()}

    def laid(self, solution: Solution) -> list[Meld]:
        return [shape for at, shape in self.shapes.items() if (count := solution.values[at]) for _ in range(count)]

    def stand_ins(self, solution: Solution, faces: Sequence[int]) -> Counter[int]:
        """How many jokers stand for each face, when the melds use these faces."""
        absent = [each for each in faces if not self.supply.get(each)]
        return Counter([*absent, *(each for each, at in self.jokers.items() for _ in range(solution.values[at]))])

    def read(self, solution: Solution, kept: Sequence[Laid] = ()) -> list[Meld]:
        """The melds, with the jokers put in their places."""
        laid = [*kept, *(Laid(list(shape)) for shape in self.laid(solution))]
        spare = self.stand_ins(solution, [each for meld in laid for each in meld.faces])
        spare.subtract(each for meld in kept for each in meld.jokers)
        for each in spare.elements():
            holder = next(m for m in reversed(laid) if m.faces.count(each) > m.real.count(each) + m.jokers.count(each))
            holder.jokers.append(each)
        for meld in laid:
            for each in meld.jokers:
                meld.faces[len(meld.faces) - 1 - meld.faces[::-1].index(each)] += JOKER
        melds = [tuple(meld.faces) for meld in laid]
        return melds if self._idle is None else with_jokers(melds, solution.values[self._idle], self.rules)

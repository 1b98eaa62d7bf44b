"""The meld shapes of a rule set, worked out once, and the ones that a supply of tiles leaves."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from tilesense.rummikub.rules.melds import is_run
from tilesense.rummikub.rules.tiles import JOKER, Meld, Rules, face

_FLAGS = bytes.maketrans(b"01", b"\0\1")


class _Catalogue:
    """Any set of these shapes is an integer with a bit for each, so that one step deals with all of them."""

    def __init__(self, rules: Rules, longest: int) -> None:
        sizes = range(rules.min_meld, longest + 1)
        self.shapes = [
            ladder[at : at + size] for ladder in rules.ladders for size in sizes for at in range(len(ladder) - size + 1)
        ] + [
            group
            for number in range(rules.lowest, rules.highest + 1)
            for size in sizes
            for group in itertools.combinations([face(colour, number) for colour in range(rules.colours)], size)
        ]
        self.bits = {shape: 1 << at for at, shape in enumerate(self.shapes)}
        self.holding = dict.fromkeys(rules.faces, 0)
        self.no_longer: dict[tuple[bool, int], int] = defaultdict(int)
        for shape, bit in self.bits.items():
            for each in shape:
                self.holding[each] |= bit
            self.no_longer[is_run(shape), len(shape)] |= bit
        for kind, size in itertools.product((False, True), sizes):
            self.no_longer[kind, size] |= self.no_longer[kind, size - 1]


@dataclass(frozen=True, slots=True)
class Shapes:
    _catalogue: _Catalogue
    _chosen: int

    def __iter__(self) -> Iterator[Meld]:
        return itertools.compress(self._catalogue.shapes, f"{self._chosen:b}"[::-1].encode().translate(_FLAGS))

    def __bool__(self) -> bool:
        return bool(self._chosen)

    def _only(self, bits: int) -> Shapes:
        return Shapes(self._catalogue, self._chosen & bits)

    def _tally(self, lacking: list[int], supply: Mapping[int, int], copies: int) -> list[int]:
        """`lacking[n]` is the shapes that lack n faces or more. Count in the faces that have fewer tiles than this."""
        counts = range(len(lacking) - 1, 0, -1)
        for each, holding in self._catalogue.holding.items():
            if supply.get(each, 0) < copies:
                for count in counts:
                    lacking[count] |= lacking[count - 1] & holding
        return lacking

    def _lacking(self, supply: Mapping[int, int]) -> list[int]:
        return self._tally([self._chosen, 0, *[0] * supply.get(JOKER, 0)], supply, 1)

    def holding(self, faces: Iterable[int]) -> Shapes:
        bits = self._chosen
        for each in faces:
            bits &= self._catalogue.holding[each]
        return Shapes(self._catalogue, bits)

    def can_hold(self, tile: int) -> bool:
        return bool(self._chosen & self._catalogue.holding.get(tile, -1))

    def within_reach(self, supply: Mapping[int, int], needed: Iterable[int] = ()) -> Shapes:
        """The shapes that lack no more faces than there are jokers.

        A `needed` face that fits no meld without a joker ties a joker up, which other melds then cannot have.
        """
        lacking, holding = self._lacking(supply), self._catalogue.holding
        plain, reached = self._chosen & ~lacking[1], ~lacking[-1]
        lonely = [holding[each] for each in needed if each != JOKER and not holding[each] & plain]
        if not lonely or len(lacking) == 2:
            return self._only(reached)
        with_some, with_all = 0, self._chosen
        for bits in lonely:
            with_some, with_all = with_some | bits, with_all & bits
        tied = 1 if with_all & ~lacking[2] else 2
        return self._only(reached & (with_some | ~lacking[-1 - tied]))

    def by_copies(self, supply: Mapping[int, int]) -> Iterator[tuple[int, Shapes]]:
        """The shapes that the supply can make, under a bound on how often."""
        lacking = self._lacking(supply)
        copies, left = 1, self._only(~lacking[-1])
        while left:
            self._tally(lacking, supply, copies + 1)
            yield copies, left._only(lacking[-1])
            copies, left = copies + 1, left._only(~lacking[-1])

    def without_padding(self, supply: Mapping[int, int]) -> Shapes:
        """Drop each shape whose real tiles also fit another of its kind that is no longer."""
        catalogue, chosen = self._catalogue, self._chosen
        for shape in self._only(self._lacking(supply)[1]):
            others = chosen & ~catalogue.bits[shape]
            rivals = others & catalogue.no_longer[is_run(shape), len(shape)]
            for each in shape:
                if supply.get(each):
                    rivals &= catalogue.holding[each]
            # A run that wraps all the way round has a face twice, and a rival might have it once.
            if rivals and shape[0] != shape[-1]:
                chosen = others
        return Shapes(catalogue, chosen)


def _shapes(rules: Rules, longest: int) -> Shapes:
    catalogue = _Catalogue(rules, longest)
    return Shapes(catalogue, (1 << len(catalogue.shapes)) - 1)


@lru_cache(maxsize=16)
def short_shapes(rules: Rules) -> Shapes:
    """Shapes too short to cut in two. Longer melds split into these."""
    return _shapes(rules, 2 * rules.min_meld - 1)


@lru_cache(maxsize=16)
def all_shapes(rules: Rules) -> Shapes:
    return _shapes(rules, rules.max_meld)

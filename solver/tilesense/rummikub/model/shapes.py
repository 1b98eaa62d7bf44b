"""The meld shapes of a rule set, worked out once, and the ones that a supply of tiles leaves."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile

Supply = Mapping[Tile, int]
Bits = int
"""A set of shapes, with a bit for each, so that one step deals with all of them."""

_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")


class Catalogue:
    def __init__(self, rules: Rules, longest: int) -> None:
        sizes = range(rules.min_meld, longest + 1)
        self.shapes = [*_runs(rules, sizes), *_groups(rules, sizes)]
        self.bit_of: dict[Meld, Bits] = {shape: 1 << at for at, shape in enumerate(self.shapes)}
        self.holding: dict[Tile, Bits] = dict.fromkeys(rules.faces, 0)
        self.no_longer: dict[tuple[bool, int], Bits] = defaultdict(int)
        """The runs, or the groups, of up to a given size."""
        for shape, bit in self.bit_of.items():
            for face in shape:
                self.holding[face] |= bit
            self.no_longer[shape.is_run, len(shape)] |= bit
        for is_run, size in itertools.product((False, True), sizes):
            self.no_longer[is_run, size] |= self.no_longer[is_run, size - 1]


def _runs(rules: Rules, sizes: range) -> Iterator[Meld]:
    for ladder, size in itertools.product(rules.ladders, sizes):
        for start in range(len(ladder) - size + 1):
            yield Meld(ladder[start : start + size])


def _groups(rules: Rules, sizes: range) -> Iterator[Meld]:
    for number, size in itertools.product(rules.numbers, sizes):
        yield from map(Meld, itertools.combinations(rules.full_group(number), size))


@dataclass(frozen=True, slots=True)
class Shapes:
    """Some of a rule set's joker-free melds."""

    catalogue: Catalogue
    _chosen: Bits

    def __iter__(self) -> Iterator[Meld]:
        flags = f"{self._chosen:b}"[::-1].encode().translate(_DIGITS_TO_FLAGS)
        return itertools.compress(self.catalogue.shapes, flags)

    def __len__(self) -> int:
        return self._chosen.bit_count()

    def only(self, bits: Bits) -> Shapes:
        return Shapes(self.catalogue, self._chosen & bits)

    def lacking(self, supply: Supply) -> list[Bits]:
        """Item n is the shapes that lack n faces or more. The last item lacks more than the jokers can fill."""
        lacking = [self._chosen] + [0] * (supply.get(JOKER, 0) + 1)
        self._count_in(lacking, supply, copies=1)
        return lacking

    def _count_in(self, lacking: list[Bits], supply: Supply, copies: int) -> None:
        """Count in one more lack for each face that has fewer tiles than `copies`."""
        for face, holding in self.catalogue.holding.items():
            if supply.get(face, 0) < copies:
                count_a_lack(lacking, holding)

    def holding(self, faces: Iterable[Tile]) -> Shapes:
        bits = self._chosen
        for face in faces:
            bits &= self.catalogue.holding[face]
        return self.only(bits)

    def can_hold(self, tile: Tile) -> bool:
        return bool(self._chosen if tile.is_joker else self._chosen & self.catalogue.holding[tile])

    def within_reach(self, supply: Supply, needed: Iterable[Tile] = ()) -> Shapes:
        """The shapes that lack no more faces than there are jokers.

        A `needed` face that fits no meld without a joker is lonely. It ties a joker up, which other melds cannot have.
        """
        lacking, holding = self.lacking(supply), self.catalogue.holding
        complete, reached = self._chosen & ~lacking[1], ~lacking[-1]
        lonely = [holding[face] for face in needed if face is not JOKER and not holding[face] & complete]
        if not lonely or not supply.get(JOKER):
            return self.only(reached)
        with_some_lonely, with_every_lonely = 0, self._chosen
        for bits in lonely:
            with_some_lonely |= bits
            with_every_lonely &= bits
        jokers_tied_up = 1 if with_every_lonely & ~lacking[2] else 2
        return self.only(reached & (with_some_lonely | ~lacking[-1 - jokers_tied_up]))

    def by_copies(self, supply: Supply) -> Iterator[tuple[int, Shapes]]:
        """The shapes that the supply can make, under a bound on how often."""
        lacking = self.lacking(supply)
        copies, left = 1, self.only(~lacking[-1])
        while left:
            self._count_in(lacking, supply, copies + 1)
            yield copies, left.only(lacking[-1])
            copies, left = copies + 1, left.only(~lacking[-1])

    def without_padding(self, supply: Supply) -> Shapes:
        """Drop each shape whose real tiles also fit another of its kind that is no longer."""
        catalogue, chosen = self.catalogue, self._chosen
        for shape in self.only(self.lacking(supply)[1]):
            others = chosen & ~catalogue.bit_of[shape]
            rivals = others & catalogue.no_longer[shape.is_run, len(shape)]
            for face in shape:
                if supply.get(face):
                    rivals &= catalogue.holding[face]
            # A run that wraps all the way round has a face twice, and a rival might have it once.
            if rivals and shape[0] != shape[-1]:
                chosen = others
        return self.only(chosen)


def count_a_lack(lacking: list[Bits], shapes: Bits) -> None:
    """These shapes lack one face more than before."""
    for count in range(len(lacking) - 1, 0, -1):
        lacking[count] |= lacking[count - 1] & shapes


def _shapes(rules: Rules, longest: int) -> Shapes:
    catalogue = Catalogue(rules, longest)
    return Shapes(catalogue, (1 << len(catalogue.shapes)) - 1)


@lru_cache(maxsize=16)
def short_shapes(rules: Rules) -> Shapes:
    """Shapes too short to cut in two. Longer melds split into these."""
    return _shapes(rules, 2 * rules.min_meld - 1)


@lru_cache(maxsize=16)
def all_shapes(rules: Rules) -> Shapes:
    return _shapes(rules, rules.max_meld)

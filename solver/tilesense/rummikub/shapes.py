"""The meld shapes of a rule set, worked out once."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from tilesense.rummikub.tiles import JOKER, Meld, Rules, face


def _shapes(rules: Rules, longest: int) -> list[Meld]:
    sizes = range(rules.min_meld, longest + 1)
    runs = [
        ladder[at : at + size] for ladder in rules.ladders for size in sizes for at in range(len(ladder) - size + 1)
    ]
    groups = [
        group
        for number in range(rules.lowest, rules.highest + 1)
        for size in sizes
        for group in itertools.combinations([face(colour, number) for colour in range(rules.colours)], size)
    ]
    return runs + groups


def mask_of(faces: Meld) -> int:
    return sum({1 << each for each in faces})


@lru_cache(maxsize=16)
def short_shapes(rules: Rules) -> list[tuple[Meld, int]]:
    """Shapes too short to cut in two, each with a bit mask of its faces. Longer melds split into these."""
    return [(shape, mask_of(shape)) for shape in _shapes(rules, 2 * rules.min_meld - 1)]


@lru_cache(maxsize=16)
def all_shapes(rules: Rules) -> list[tuple[Meld, int]]:
    return [(shape, mask_of(shape)) for shape in _shapes(rules, max(rules.colours, len(rules.ladders[0])))]


def within_reach(shapes: list[tuple[Meld, int]], supply: Mapping[int, int], jokers: int) -> list[Meld]:
    """The shapes that lack no more faces than there are jokers."""
    absent = ~sum(1 << each for each, count in supply.items() if count and each != JOKER)
    return [shape for shape, mask in shapes if (mask & absent).bit_count() <= jokers]


def by_copies(shapes: list[tuple[Meld, int]], supply: Mapping[int, int]) -> dict[int, list[Meld]]:
    """The shapes that the supply can make, under a bound on how often."""
    jokers, found = supply.get(JOKER, 0), defaultdict(list)
    # short[n] marks the faces that have too few tiles for n + 1 copies.
    most = max(supply.values(), default=0) + jokers
    short = [~sum(1 << each for each, count in supply.items() if count > n and each != JOKER) for n in range(most)]
    for shape, mask in shapes:
        copies, spare = 0, jokers
        for lacking in short:
            spare -= (mask & lacking).bit_count()
            if spare < 0:
                break
            copies += 1
        if copies:
            found[copies].append(shape)
    return found


@lru_cache(maxsize=16)
def shortest_shapes(rules: Rules) -> list[tuple[Meld, int]]:
    return [each for each in short_shapes(rules) if len(each[0]) == rules.min_meld]

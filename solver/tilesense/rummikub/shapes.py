"""The meld shapes of a rule set, worked out once."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping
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
    absent = _short_of(supply, 1)
    return [shape for shape, mask in shapes if (mask & absent).bit_count() <= jokers]


def by_copies(shapes: list[tuple[Meld, int]], supply: Mapping[int, int]) -> dict[int, list[Meld]]:
    """The shapes that the supply can make, under a bound on how often."""
    jokers, found = supply.get(JOKER, 0), defaultdict(list)
    short = [_short_of(supply, copies + 1) for copies in range(max(supply.values(), default=0) + jokers)]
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


def shapes_worth_trying(rules: Rules, supply: Mapping[int, int], needed: Iterable[int]) -> list[tuple[Meld, int]]:
    """The short shapes within reach, when some faces must be used.

    A needed face that fits no meld without a joker ties a joker up, which other melds then cannot have.
    """
    jokers, absent = supply.get(JOKER, 0), _short_of(supply, 1)
    lacking = [(each, count) for each in short_shapes(rules) if (count := (each[1] & absent).bit_count()) <= jokers]
    lonely = mask_of(tuple(each for each in needed if each != JOKER))
    for (_, mask), count in lacking:
        lonely &= ~mask if not count else -1
    tied = 0 if not lonely else 1 if any(count == 1 and not lonely & ~mask for (_, mask), count in lacking) else 2
    return [each for each, count in lacking if count <= jokers - tied or each[1] & lonely]


def _short_of(supply: Mapping[int, int], copies: int) -> int:
    """A mask of the faces that have fewer tiles than this."""
    return ~sum(1 << each for each, count in supply.items() if count >= copies and each != JOKER)

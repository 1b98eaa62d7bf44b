"""What makes one meld legal, and what its jokers can stand for."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from tilesense.core.text import listed
from tilesense.rummikub.rules.tiles import JOKER, Meld, Rules, colour_of, face, face_of, is_joker, number_of, tile_name


def is_run(meld: Sequence[int]) -> bool:
    """For a legal meld whose jokers have their meanings."""
    return colour_of(meld[0]) == colour_of(meld[1])


def value(melds: Iterable[Meld]) -> int:
    """What melds are worth in an opening: a joker counts as the tile that it stands for."""
    return sum(number_of(tile) for meld in melds for tile in meld)


@lru_cache(maxsize=8192)
def readings(meld: Meld, rules: Rules) -> tuple[Meld, ...]:
    """Every way to lay these tiles out as a legal meld, with each joker given a meaning."""
    if not rules.min_meld <= len(meld) <= rules.max_meld:
        return ()
    fixed = [tile for tile in meld if tile != JOKER]
    return tuple(laid for shape in _shapes_for(fixed, len(meld), rules) if (laid := _lay(fixed, shape)))


def _shapes_for(fixed: Sequence[int], size: int, rules: Rules) -> Iterator[Meld]:
    colours, numbers = set(map(colour_of, fixed)), set(map(number_of, fixed))
    for colour in (colours or range(rules.colours)) if len(colours) < 2 else ():
        ladder = rules.ladders[colour]
        yield from (ladder[start : start + size] for start in range(len(ladder) - size + 1))
    for number in (numbers or range(rules.lowest, rules.highest + 1)) if len(numbers) < 2 else ():
        yield from itertools.combinations([face(colour, number) for colour in range(rules.colours)], size)


def _lay(fixed: Sequence[int], shape: Meld) -> Meld | None:
    laid, free = [JOKER + each for each in shape], list(shape)
    for tile in fixed:
        if face_of(tile) not in free:
            return None
        at = free.index(face_of(tile))
        laid[at], free[at] = tile, 0
    return tuple(laid)


def as_written(meld: Meld, rules: Rules) -> list[Meld]:
    """The readings that the written order leaves open: `r5 r6 j` puts the joker at 7, and `j r5 r6` at 4."""
    found = readings(meld, rules)
    if len(found) < 2:
        return list(found)

    def follows(order: Sequence[int], reading: Meld) -> bool:
        return all(a == b or (a == JOKER and is_joker(b)) for a, b in zip(order, reading, strict=True))

    runs = [reading for reading in reversed(found) if is_run(reading)]
    ordered = [run for run in runs if follows(meld, run)] or [run for run in runs if follows(meld[::-1], run)]
    return (ordered or runs) + [reading for reading in found if not is_run(reading)]


def room_in(meld: Meld, rules: Rules) -> int:
    """How many more tiles a legal meld could take."""
    return (len(rules.ladders[0]) if is_run(meld) else rules.colours) - len(meld)


def with_jokers(melds: Sequence[Meld], jokers: int, rules: Rules) -> list[Meld]:
    """The melds with more jokers added, as far as there is room."""
    table = list(melds)
    for at, meld in enumerate(melds) if jokers else ():
        if added := min(jokers, room_in(meld, rules)):
            table[at], jokers = readings((*meld, *[JOKER] * added), rules)[0], jokers - added
    return table


def flaw(meld: Meld, rules: Rules) -> str | None:
    """Why a meld is not legal, in a player's words."""
    if readings(meld, rules):
        return None
    fixed = [tile for tile in meld if tile != JOKER]
    colours, numbers = set(map(colour_of, fixed)), sorted(set(map(number_of, fixed)))
    faces = [face_of(tile) for tile in fixed]
    if len(meld) < rules.min_meld:
        return f"a meld needs at least {rules.min_meld} tiles"
    if len(colours) > 1 and len(numbers) > 1:
        return "a run has one colour and a group has one number, and this has several of both"
    if twice := next((each for each in faces if faces.count(each) > 1), None):
        kind = "a group has each colour once" if len(numbers) == 1 else "a run has each number once"
        return f"{kind}, and {tile_name(twice)} is there twice"
    if len(colours) > 1:
        return f"a group has at most {rules.colours} tiles"
    if len(meld) > len(rules.ladders[0]) or not fixed:
        return "it is longer than any run"
    gaps = [number for number in range(numbers[0], numbers[-1]) if number not in numbers]
    if numbers[0] == rules.lowest and numbers[-1] == rules.highest and len(gaps) > len(numbers):
        if rules.wrap:
            return f"nothing follows the {rules.lowest} that follows {rules.highest}, and a run has no gaps"
        return f"{rules.lowest} does not follow {rules.highest} without the wrap rule"
    missing = listed(tile_name(face(min(colours), number)) for number in gaps)
    return f"a run has no gaps, and this lacks {missing}" + (
        ", more than its jokers can fill" if fixed != list(meld) else ""
    )


def short_name(tiles: Sequence[str]) -> str:
    """Tile names as a player says them: 'r4-8' for a plain run."""
    if len(tiles) > 2 and all(tile[0] == tiles[0][0] != "j" for tile in tiles):
        numbers = [int(tile[1:]) for tile in tiles]
        if numbers == list(range(numbers[0], numbers[0] + len(tiles))):
            return f"{tiles[0]}-{numbers[-1]}"
    return " ".join(tiles)

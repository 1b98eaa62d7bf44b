"""The rule locked-jokers: a table meld with a joker stays whole until rack tiles release its jokers."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tilesense.core.deadline import check_time
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile


@dataclass(frozen=True)
class Release:
    """One way to deal with a locked meld: the rack tiles that replace jokers, and the faces of the jokers that stay."""

    swapped: tuple[Tile, ...]
    pinned: tuple[Tile, ...]


@dataclass(frozen=True)
class Unlocking:
    """What became of the locked table meld at `index`. While a joker is pinned, it lies in the final meld `home`."""

    index: int
    release: Release
    home: int | None


def locked_melds(position: Position) -> list[int]:
    if not position.rules.locked_jokers:
        return []
    return [index for index, meld in enumerate(position.table) if meld.has_joker]


def releases_of(meld: Meld, rules: Rules) -> list[Release]:
    """Fewest swaps first."""
    jokers = len(meld.jokers)
    found = []
    for swaps in range(jokers + 1):
        for faces in _meanings(meld, rules):
            for gone in itertools.combinations(range(jokers), swaps):
                swapped = tuple(faces[at] for at in gone)
                pinned = tuple(face for at, face in enumerate(faces) if at not in gone)
                found.append(Release(swapped, pinned))
    return list(dict.fromkeys(found))


def _meanings(meld: Meld, rules: Rules) -> list[tuple[Tile, ...]]:
    """A group's jokers can stand for any of its missing colours."""
    if meld.is_run:
        return [tuple(joker.face for joker in meld.jokers)]
    missing = [face for face in rules.full_group(meld[0].number) if face not in meld]
    return list(itertools.combinations(missing, len(meld.jokers)))


def keys_to(meld: Meld, rules: Rules) -> list[Tile]:
    """The tiles that can release a joker of this meld."""
    return list(dict.fromkeys(face for faces in _meanings(meld, rules) for face in faces))


def offended_locks(position: Position, table: Sequence[Meld], played: Counter[Tile]) -> list[Meld]:
    """For a play that breaks the rule: the melds that it upsets, or all if each could be excused on its own."""
    locked = locked_melds(position)
    upset = [index for index in locked if next(unlockings(position, table, played, [index]), None) is None]
    return [position.table[index] for index in upset or locked]


def unlockings(
    position: Position, table: Sequence[Meld], played: Counter[Tile], locked: Sequence[int]
) -> Iterator[list[Unlocking]]:
    """The ways in which each of these melds was either released from the rack or left whole with its meanings."""
    rules = position.rules

    def fits(needed: Counter[Tile], home: int) -> bool:
        return any(needed <= Counter(reading) for reading in readings(table[home], rules))

    def ways(left: Sequence[int], spare: Counter[Tile], housed: dict[int, Counter[Tile]]) -> Iterator[list[Unlocking]]:
        if not left:
            yield []
            return
        check_time()
        index, meld = left[0], position.table[left[0]]
        for release in releases_of(meld, rules):
            if not Counter(release.swapped) <= spare:
                continue
            still_spare = spare - Counter(release.swapped)
            if not release.pinned:
                for rest in ways(left[1:], still_spare, housed):
                    yield [Unlocking(index, release, None), *rest]
                continue
            together = Counter([*meld.real_tiles, *release.swapped, *(face.as_joker for face in release.pinned)])
            for home in range(len(table)):
                needed = housed.get(home, Counter()) + together
                if fits(needed, home):
                    for rest in ways(left[1:], still_spare, housed | {home: needed}):
                        yield [Unlocking(index, release, home), *rest]

    return ways(locked, played, {})

"""The rule checker. It uses no solver, and every play passes it before it is shown."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from tilesense.core.text import listed
from tilesense.rummikub.rules.melds import flaw, is_run, readings, value
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, Rules, bare, face, face_of, is_joker, number_of, spelt, stock

OpeningFinder = Callable[[Counter[int]], Sequence[Meld]]
"""Offers opening melds made of the given tiles. The checker does not take its word for them."""


class IllegalPlayError(Exception):
    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(reason)
        self.rule = rule


@dataclass(frozen=True)
class Release:
    """One way to deal with a locked meld: the rack tiles that replace jokers, and the jokers that stay."""

    swapped: tuple[int, ...]
    pinned: tuple[int, ...]


@dataclass(frozen=True)
class Ruling:
    """A legal play. `releases` and `locked_in` go by the index of a table meld; the latter gives its final meld."""

    played: Counter[int]
    opening: Sequence[Meld] = ()
    releases: dict[int, Release] = field(default_factory=dict)
    locked_in: dict[int, int] = field(default_factory=dict)


def judge(position: Position, table: Sequence[Meld], find_opening: OpeningFinder, *, must_play: bool = True) -> Ruling:
    """Check the move from the position to this table, or raise IllegalPlayError."""
    rules = position.rules
    for meld in table:
        if why := flaw(meld, rules):
            raise IllegalPlayError("meld", f"'{spelt(meld)}' is not a legal meld: {why}.")
    before, after = position.on_table, stock(*table)
    if any(after[tile] < count for tile, count in before.items()):
        reason = (
            f"The table loses {_all(before - after)}. Every table tile must end in a meld, and none may go to the rack."
        )
        raise IllegalPlayError("table-tile-lost", reason)
    played = after - before
    if foreign := played - Counter(position.rack):
        raise IllegalPlayError("not-on-rack", f"The rack does not hold {_all(foreign)} to play.")
    if not played and must_play:
        raise IllegalPlayError("nothing-played", "No tile leaves the rack. A turn that plays nothing is a draw.")
    opening: Sequence[Meld] = _plain_opening(position, table, played) if played and not position.may_use_table else ()
    failure = None
    for releases, locked_in in _unlockings(position, table, played):
        if position.opened or not played or not position.may_use_table:
            return Ruling(played, opening, releases, locked_in)
        spare = played - stock(*(release.swapped for release in releases.values()))
        opening = find_opening(spare)
        fair = stock(*opening) <= spare and all(meld in readings(meld, rules) for meld in opening)
        if fair and opening and value(opening) >= rules.opening:
            return Ruling(played, opening, releases, locked_in)
        failure = failure or _short(value(opening) if fair else 0, rules)
    raise failure or _lock_broken(position, table, played)


def _all(tiles: Counter[int]) -> str:
    return listed(spelt(sorted(tiles.elements())).split())


def _short(points: int, rules: Rules) -> IllegalPlayError:
    reason = f"The opening is worth {points} from the rack alone, and it must reach {rules.opening}."
    return IllegalPlayError("opening-short", reason)


def _plain_opening(position: Position, table: Sequence[Meld], played: Counter[int]) -> list[Meld]:
    rules, new = position.rules, list(table)
    for meld in position.table if not position.loose else ():
        same = [each for each in new if stock(each) == stock(meld)]
        if not same:
            reason = f"The opening changes '{spelt(meld)}'. Until a player has opened, the table is not touched."
            raise IllegalPlayError("opening-touches-table", reason)
        # Of two melds with the same tiles, the table's is the one that reads the same, or else is worth less.
        new.remove(min(same, key=lambda each: (meld not in readings(each, rules), _best_reading(each, rules))))
    best = max(_covers([max(readings(meld, rules), key=_worth) for meld in new], played), key=value, default=None)
    if best is None:
        raise IllegalPlayError("opening-touches-table", "The opening mixes rack tiles with table tiles.")
    if value(best) < rules.opening:
        raise _short(value(best), rules)
    return best


def _worth(meld: Meld) -> int:
    return value([meld])


def _best_reading(meld: Meld, rules: Rules) -> int:
    return max(map(_worth, readings(meld, rules)))


def _covers(melds: Sequence[Meld], tiles: Counter[int]) -> Iterator[list[Meld]]:
    """The sets of melds that hold exactly these tiles."""
    if stock(*melds) == tiles:
        yield list(melds)
    elif not tiles:
        yield []
    else:
        for at, meld in enumerate(melds):
            if min(tiles) in bare(meld) and stock(meld) <= tiles:
                for rest in _covers([*melds[:at], *melds[at + 1 :]], tiles - stock(meld)):
                    yield [meld, *rest]


def releases_of(meld: Meld, rules: Rules) -> list[Release]:
    """Fewest swaps first. A group's jokers can stand for any of its missing colours."""
    meanings = [tuple(face_of(tile) for tile in meld if is_joker(tile))]
    if not is_run(meld):
        missing = [each for colour in range(rules.colours) if (each := face(colour, number_of(meld[0]))) not in meld]
        meanings = list(itertools.combinations(missing, len(meanings[0])))
    found = (
        Release(tuple(faces[at] for at in gone), tuple(each for at, each in enumerate(faces) if at not in gone))
        for count in range(len(meanings[0]) + 1)
        for faces in meanings
        for gone in itertools.combinations(range(len(faces)), count)
    )
    return list(dict.fromkeys(found))


def locked_melds(position: Position) -> list[int]:
    locked = position.table if position.rules.locked_jokers else ()
    return [index for index, meld in enumerate(locked) if any(map(is_joker, meld))]


def _unlockings(
    position: Position, table: Sequence[Meld], played: Counter[int], only: Sequence[int] | None = None
) -> Iterator[tuple[dict[int, Release], dict[int, int]]]:
    """The ways in which each locked meld was either released from the rack or left whole with its meanings."""
    locked = locked_melds(position) if only is None else only

    def extend(done: int, spare: Counter[int], needs: dict[int, Counter[int]]) -> Iterator[list[tuple[Release, int]]]:
        if done == len(locked):
            yield []
            return
        meld = position.table[locked[done]]
        for release in releases_of(meld, position.rules):
            if not Counter(release.swapped) <= spare:
                continue
            need = Counter(
                [*(t for t in meld if not is_joker(t)), *release.swapped, *(JOKER + f for f in release.pinned)]
            )
            for home in range(len(table)) if release.pinned else [-1]:
                total = needs.get(home, Counter()) + need
                if home < 0 or any(total <= Counter(each) for each in readings(table[home], position.rules)):
                    for rest in extend(done + 1, spare - Counter(release.swapped), needs | {home: total}):
                        yield [(release, home), *rest]

    for way in extend(0, played, {}):
        chosen = dict(zip(locked, way, strict=True))
        yield {at: release for at, (release, _) in chosen.items()}, {at: h for at, (_, h) in chosen.items() if h >= 0}


def _lock_broken(position: Position, table: Sequence[Meld], played: Counter[int]) -> IllegalPlayError:
    locked = locked_melds(position)
    alone = [at for at in locked if next(_unlockings(position, table, played, [at]), None) is None]
    melds = listed(f"'{spelt(position.table[at])}'" for at in alone[:1] or locked)
    reason = (
        f"A locked joker is moved, in {melds}. Its meld may only be extended, until the tile that the joker "
        "stands for is played from the rack. One tile releases one joker."
    )
    return IllegalPlayError("locked-joker", reason)


def whole_melds(before: Sequence[Meld], after: Sequence[Meld]) -> dict[int, int]:
    """For as many earlier melds as can be, the later meld in which their tiles still lie together."""
    homes: dict[int, int] = {}
    waiting: dict[Meld, list[int]] = {}
    shortest = min(map(len, before), default=0)
    for index, meld in enumerate(after):
        waiting.setdefault(meld, []).append(index)
    for index, meld in enumerate(before):
        # No longer meld could use the room that an identical meld takes, unless it is merged from several.
        if waiting.get(meld) and len(meld) < 2 * shortest:
            homes[index] = waiting[meld].pop(0)
    room = {index: bare(after[index]) for indices in waiting.values() for index in indices}
    options = {
        index: fits
        for index, meld in enumerate(before)
        if index not in homes and (fits := [at for at, tiles in room.items() if _without(tiles, meld) is not None])
    }
    for cluster in _clusters(options):
        homes |= _most_housed([(index, before[index], options[index]) for index in cluster], room, 0)
    return homes


def _without(tiles: list[int], meld: Meld) -> list[int] | None:
    if min(meld[0], JOKER) not in tiles:
        return None
    rest = list(tiles)
    for tile in bare(meld):
        if tile not in rest:
            return None
        rest.remove(tile)
    return rest


def _clusters(options: dict[int, list[int]]) -> list[list[int]]:
    """Melds that compete for the same homes."""
    clusters: list[tuple[list[int], set[int]]] = []
    for index, homes in options.items():
        touching = [cluster for cluster in clusters if not cluster[1].isdisjoint(homes)]
        merged = [each for cluster in touching for each in cluster[0]], set(homes).union(*(c[1] for c in touching))
        clusters = [*(cluster for cluster in clusters if cluster not in touching), ([*merged[0], index], merged[1])]
    return [members for members, _ in clusters]


def _most_housed(melds: Sequence[tuple[int, Meld, list[int]]], room: dict[int, list[int]], beat: int) -> dict[int, int]:
    """A largest assignment, provided that one with more than `beat` melds exists."""
    best: dict[int, int] = {}
    if len(melds) <= max(beat, 0):
        return best
    index, meld, homes = melds[0]
    for home in sorted(homes, key=lambda home: len(room[home])):
        if len(best) < len(melds) and (rest := _without(room[home], meld)) is not None:
            found = {index: home} | _most_housed(melds[1:], room | {home: rest}, max(beat, len(best)) - 1)
            best = max(best, found, key=len)
    return max(best, _most_housed(melds[1:], room, max(beat, len(best))), key=len)

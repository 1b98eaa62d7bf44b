"""What keeps a player from a better play than the one found: their own choices, or a locked joker."""

from __future__ import annotations

import itertools
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from tilesense.rummikub.rules.locks import locked_melds, offended_locks
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tiles, in_order
from tilesense.rummikub.solve.checked import verified
from tilesense.rummikub.solve.search import SearchOptions, best_table

Cause = Literal["hold-jokers", "hold", "max-broken", "locked-jokers"]


@dataclass(frozen=True)
class Hindrance:
    """But for the `causes`, taken together, `played` could be played. That play would upset the `locked` melds."""

    causes: tuple[Cause, ...]
    played: Tiles
    locked: tuple[Meld, ...] = ()


def hindrances(position: Position, options: SearchOptions, played: Tiles | None = None) -> list[Hindrance]:
    """The smallest sets of causes without which the wish would get more than `played`, or any play at all."""
    if played is not None and len(played) == len(position.rack):
        return []
    causes = _causes_in_force(position, options)
    for count in range(1, len(causes) + 1):
        trials = (_best_without(some, position, options) for some in itertools.combinations(causes, count))
        if found := [each for each in trials if each and _is_better(each.played, played, position, options)]:
            return found
    return []


def _causes_in_force(position: Position, options: SearchOptions) -> list[Cause]:
    causes: list[Cause] = []
    if options.hold_jokers and JOKER in position.rack:
        causes.append("hold-jokers")
    if options.hold:
        causes.append("hold")
    if options.most_broken is not None and position.may_use_table:
        causes.append("max-broken")
    if locked_melds(position) and position.may_use_table:
        causes.append("locked-jokers")
    return causes


def _best_without(causes: tuple[Cause, ...], position: Position, options: SearchOptions) -> Hindrance | None:
    eased, options = position, replace(options, tidy=False, unproven=False)
    if "hold-jokers" in causes:
        options = replace(options, hold_jokers=False)
    if "hold" in causes:
        options = replace(options, hold=Counter())
    if "max-broken" in causes:
        options = replace(options, most_broken=None)
    if "locked-jokers" in causes:
        # A tidy play leaves alone the locked melds that are not in its way.
        eased, options = (
            replace(position, rules=replace(position.rules, locked_jokers=False)),
            replace(options, tidy=True),
        )
    found = best_table(eased, options)
    if found is None:
        return None
    played = verified(eased, found).played
    locked = offended_locks(position, found.table, played) if "locked-jokers" in causes else []
    return Hindrance(causes, in_order(played), tuple(locked))


def _is_better(other: Tiles, played: Tiles | None, position: Position, options: SearchOptions) -> bool:
    if not played:
        return True
    if options.goal == "points":
        return position.rules.points(other) > position.rules.points(played)
    return len(other) > len(played)

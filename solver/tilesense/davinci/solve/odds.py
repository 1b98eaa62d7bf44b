"""The exact odds of each open place, from the sweeps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilesense.davinci.rules.position import Held, Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve.domains import domain_cases
from tilesense.davinci.solve.places import Pair, is_aside
from tilesense.davinci.solve.sweep import Sweep, sweeps_of

Chances = Mapping[Slot, Mapping[Tile, float]]
"""For each open place, the chance of each tile that it can be, in rank order."""


class Target(NamedTuple):
    """A guess: this number, at this place."""

    slot: Slot
    number: int


@dataclass(frozen=True)
class Odds:
    layouts: int
    chances: Chances
    sweeps: Sequence[Sweep]


def odds_of(position: Position) -> Odds:
    """An impossible position has 0 layouts."""
    sweeps = sweeps_of(position)
    totals: dict[Pair, float] = defaultdict(float)
    for sweep in sweeps:
        sweep.add_weights(totals)
    whole = sum(sweep.weight for sweep in sweeps)
    chances: dict[Slot, dict[Tile, float]] = {slot: {} for slot in position.open_slots}
    rank = position.rules.rank
    for pair in sorted(totals, key=lambda pair: rank[pair.tile]):
        if pair.slot in chances:
            # Rounding removes float noise, so that equal chances compare equal.
            chances[pair.slot][pair.tile] = float(f"{totals[pair] / whole:.12g}")
    if sweeps and position.held is not None:
        return Odds(_layouts_of_rows(position, position.held), chances, sweeps)
    return Odds(sum(sweep.layouts for sweep in sweeps), chances, sweeps)


def _layouts_of_rows(position: Position, held: Held) -> int:
    """An opponent's drawn tile is in no row yet: count the layouts that leave some tile for it."""
    layouts = 0
    for case in domain_cases(position):
        domains = {slot: tiles for slot, tiles in case.items() if not is_aside(position, slot)}
        layouts += Sweep(position, domains).layouts - Sweep(position, domains, exhausted=held.colour).layouts
    return layouts


def chance_of(guess: Target, chances: Chances) -> float:
    return sum(chance for tile, chance in chances[guess.slot].items() if tile.number == guess.number)


def guess_chances(position: Position, chances: Chances) -> dict[Target, float]:
    """The chance of each guess. A guess names a number, so both colours count where the colour is unknown."""
    guesses: dict[Target, float] = defaultdict(float)
    for slot in position.targets:
        for tile, chance in chances[slot].items():
            guesses[Target(slot, tile.number)] += chance
    return dict(guesses)


def likeliest(position: Position, chances: Chances) -> tuple[Target, float]:
    """The first of the likeliest guesses, and its chance."""
    guesses = guess_chances(position, chances)
    best = max(guesses, key=lambda target: round(guesses[target], 10))
    return best, min(guesses[best], 1.0)

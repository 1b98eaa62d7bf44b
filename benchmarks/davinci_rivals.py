"""The rivals of the Da Vinci advice that practice does not have."""

from __future__ import annotations

import random
from dataclasses import dataclass

from tilesense.davinci import Draw, Move, Position, Slot, Tile
from tilesense.davinci.advice.beliefs import beliefs_of, read_odds
from tilesense.davinci.players import guess_at_random_end, stop_at_random_place
from tilesense.davinci.solve.domains import domain_cases
from tilesense.davinci.solve.odds import Target, guess_chances, odds_of


@dataclass(frozen=True)
class ByEye:
    """Counts no layouts. It picks a narrow gap between face-up tiles, and a number near the place's share of it."""

    stops_over: int = 2
    """After a hit, it stops if even the narrowest gap has more tiles than this."""

    def __call__(self, position: Position, rng: random.Random) -> Move:
        if position.must_draw:
            return Draw(rng.choice(position.colours_to_draw))
        fitting = next(domain_cases(position))
        fewest = min(len(fitting[slot]) for slot in position.targets)
        if position.can_stop and fewest > self.stops_over:
            return stop_at_random_place(position, rng)
        slot = rng.choice([slot for slot in position.targets if len(fitting[slot]) == fewest])
        return guess_at_random_end(position, Target(slot, _about_right(position, slot, fitting[slot], rng).number), rng)


def _about_right(position: Position, slot: Slot, tiles: list[Tile], rng: random.Random) -> Tile:
    hidden, first, last = position.rows[slot.row].hidden, slot.place, slot.place
    while first - 1 in hidden:
        first -= 1
    while last + 1 in hidden:
        last += 1
    return tiles[int(len(tiles) * rng.betavariate(slot.place - first + 1, last - slot.place + 1))]


@dataclass(frozen=True)
class Leaning:
    """Picks a guess in proportion to a power of its exact chance. With 0, any possible guess is as good."""

    power: float
    stops_under: float = 0.0

    def __call__(self, position: Position, rng: random.Random) -> Move:
        if position.must_draw:
            return Draw(rng.choice(position.colours_to_draw))
        guesses = guess_chances(position, odds_of(position).chances)
        if position.can_stop and max(guesses.values()) < self.stops_under:
            return stop_at_random_place(position, rng)
        [guess] = rng.choices(list(guesses), [chance**self.power for chance in guesses.values()])
        return guess_at_random_end(position, guess, rng)


def attentive(position: Position, rng: random.Random) -> Move:
    """Reads the others' guesses and names a likeliest tile, but does not look ahead. It stops under 50%."""
    if position.must_draw:
        return Draw(rng.choice(position.colours_to_draw))
    odds = odds_of(position)
    guesses = guess_chances(position, read_odds(position, odds, beliefs_of(position, odds)))
    best = max(guesses.values())
    if position.can_stop and best < 0.5:
        return stop_at_random_place(position, rng)
    likeliest = [guess for guess, chance in guesses.items() if chance > best - 1e-9]
    return guess_at_random_end(position, rng.choice(likeliest), rng)

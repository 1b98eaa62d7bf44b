"""Computer players of Da Vinci Code. Each is handed only the position that it can see."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from tilesense.davinci.game import Game
from tilesense.davinci.rules import choices
from tilesense.davinci.rules.edits import for_onlookers
from tilesense.davinci.rules.moves import Draw, Move
from tilesense.davinci.rules.position import Position
from tilesense.davinci.solve.odds import Target, guess_chances, odds_of

Strategy = Callable[[Position, random.Random], Move]
"""Chooses a move from the view of the player in turn."""

_NOISE = 1e-9
_LONG_SHOT = 0.5


@dataclass(frozen=True)
class Rival:
    """Names a likeliest tile on exact odds. Every choice between equals is made at random."""

    stops_under: float = 0.0
    """After a hit, it stops if its best guess is less likely than this."""
    bluffs: float = 0.0
    """The share of long shots on which it names one of its own tiles instead."""

    def __call__(self, position: Position, rng: random.Random) -> Move:
        if position.must_draw:
            return Draw(rng.choice(position.colours_to_draw))
        guesses = guess_chances(position, odds_of(position).chances)
        best = max(guesses.values())
        if position.can_stop and best < self.stops_under - _NOISE:
            return stop_at_random_place(position, rng)
        candidates = [guess for guess, chance in guesses.items() if chance > best - _NOISE]
        if best < _LONG_SHOT - _NOISE and not position.rules.no_bluff and rng.random() < self.bluffs:
            candidates = _believable_bluffs(position) or candidates
        guess = rng.choice(candidates)
        return guess_at_random_end(position, guess, rng)


def any_possible_guess(position: Position, rng: random.Random) -> Move:
    """A beginner, who goes by the face-up tiles alone, picks any guess that fits them, and never stops."""
    if position.must_draw:
        return Draw(rng.choice(position.colours_to_draw))
    fitting = odds_of(for_onlookers(position)).chances
    guesses = [Target(slot, tile.number) for slot in position.targets for tile in fitting[slot]]
    guess = rng.choice([each for each in guesses if not choices.forbidden_bluff(position, each.slot, each.number)])
    return guess_at_random_end(position, guess, rng)


def play_out(game: Game, strategies: Mapping[str, Strategy], rng: random.Random) -> Iterator[Game]:
    """The game as it is, and after each move until it is over."""
    yield game
    while not game.over:
        game = game.after(strategies[game.turn](game.view(game.turn), rng))
        yield game


def stop_at_random_place(position: Position, rng: random.Random) -> Move:
    return choices.stop_move(position, _any_of(choices.stop_places(position), rng))


def guess_at_random_end(position: Position, guess: Target, rng: random.Random) -> Move:
    """Where a miss shows a tile is left to chance."""
    return choices.guess_move(position, guess.slot, guess.number, _any_of(choices.miss_places(position), rng))


def _any_of(places: list[int], rng: random.Random) -> int | None:
    return rng.choice(places) if places else None


def _believable_bluffs(position: Position) -> list[Target]:
    """Guesses that name one of the guesser's hidden tiles, at places where onlookers could believe it."""
    believable = odds_of(for_onlookers(position)).chances
    own = [place.tile for slot, place in position.slots() if slot.row == position.me and not place.face_up]
    return [Target(slot, tile.number) for slot in position.targets for tile in believable[slot] if tile in own]

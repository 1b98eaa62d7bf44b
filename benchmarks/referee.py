"""Plays seeded Da Vinci Code games. Each player is handed only the position that they can see."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tilesense.davinci.notation.moves import Move
from tilesense.davinci.present.analysis import guess_chances
from tilesense.davinci.replay import Game
from tilesense.davinci.rules.edits import gaps_for
from tilesense.davinci.rules.position import ME, Place, Position, Row, Slot
from tilesense.davinci.rules.tiles import Rules, colour_of, is_dash, number_of
from tilesense.davinci.solve.sweep import odds_of

NAMES = ("ann", "bob", "cy", "di")


@dataclass(frozen=True)
class Choice:
    """A guess, or a stop when there is no slot. If the turn ends, `at` is where the tile goes or is turned up."""

    slot: Slot | None = None
    number: int | None = None
    at: int | None = None


Player = Callable[[Position, random.Random], Choice]


@dataclass(frozen=True)
class Rival:
    """Names a likeliest tile on exact odds, at random among equals."""

    stops_under: float = 0.0
    bluffs: float = 0.0

    def __call__(self, position: Position, rng: random.Random) -> Choice:
        guesses = guess_chances(position, odds_of(position).chances)
        best = max(guesses.values())
        if position.can_stop and best < self.stops_under - 1e-9:
            return Choice()
        if best < 0.5 - 1e-9 and rng.random() < self.bluffs and (bluffs := _bluffs(position)):
            return Choice(*rng.choice(bluffs))
        return Choice(*rng.choice([guess for guess, chance in guesses.items() if chance > best - 1e-9]))


def _bluffs(position: Position) -> list[tuple[Slot, int]]:
    """Guesses that name one of the guesser's hidden tiles, where onlookers could believe it."""
    assert position.me is not None
    mine = position.rows[position.me].places
    public = Row(ME, tuple(place if place.face_up else Place(place.colour, None) for place in mine))
    rows = tuple(public if row.name == ME else row for row in position.rows)
    believable = odds_of(replace(position, rows=rows, drawn=None)).chances
    own = [place.tile for place in mine if not place.face_up and place.tile is not None]
    return [(slot, number_of(tile)) for slot in position.targets for tile in own if tile in believable[slot]]


class Table:
    """One game. `games[seat]` is that seat's view, and `records[seat]` the game file that it would keep."""

    def __init__(self, players: Sequence[Player], seed: int, rules: Rules = Rules()) -> None:  # noqa: B008
        self.players, self.rng, self.turn = players, random.Random(seed), 0
        self.bag = self.rng.sample(rules.tiles, len(rules.tiles))
        self.hands = [self._deal(3 if len(players) == 4 else 4) for _ in players]
        self.games = [Game.start(self._view(seat, rules)) for seat in range(len(players))]
        self.records = [[*str(game.position).splitlines(), "moves:"] for game in self.games]

    def _deal(self, size: int) -> list[int]:
        tiles = sorted(self.bag.pop() for _ in range(size))
        hand = [tile for tile in tiles if not is_dash(tile)]
        for dash in filter(is_dash, tiles):
            hand.insert(self.rng.randint(0, len(hand)), dash)
        return hand

    def _view(self, seat: int, rules: Rules) -> Position:
        rows = [
            Row(name, tuple(Place(colour_of(t), None) for t in hand))
            for name, hand in zip(NAMES, self.hands, strict=False)
        ]
        rows[seat] = Row(ME, tuple(Place.of(tile) for tile in self.hands[seat]))
        return Position(tuple(rows), rules)

    def _announce(self, move: Move, private: Move | None = None) -> None:
        for seat, game in enumerate(self.games):
            seen = private if private and seat == move.player else move
            self.records[seat].append(seen.text(game.position))
            self.games[seat] = game.after(seen)

    def step(self) -> bool:
        """Play one decision, with the draw before it, and say whether it was a hit."""
        seat = self.turn
        if self.games[seat].must_draw:
            tile = self.bag.pop()
            self._announce(
                Move(seat, "draws", tile=Place(colour_of(tile), None)), Move(seat, "draws", tile=Place.of(tile))
            )
        position = self.games[seat].position
        choice = self.players[seat](position, self.rng)
        if choice.slot and number_of(self.hands[choice.slot.row][choice.slot.place]) == choice.number:
            self._announce(Move(seat, "hits", choice.slot, choice.number))
            return True
        at = choice.at
        if position.drawn is not None:
            at = self.rng.choice(gaps_for(position.rows[seat], Place.of(position.drawn))) if at is None else at
            self.hands[seat].insert(at, position.drawn)
        if choice.slot is None:
            self._announce(Move(seat, "stops", at=at))
        else:
            at = self.rng.choice(position.rows[seat].hidden) if at is None else at
            self._announce(Move(seat, "misses", choice.slot, choice.number, Place.of(self.hands[seat][at]), at))
        self.turn = self.games[0].turn or 0
        return False

    @property
    def winner(self) -> int | None:
        return self.games[0].winner

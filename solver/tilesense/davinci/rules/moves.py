"""The moves that a player chooses, and the moves that a game file records. Places count from 1."""

from __future__ import annotations

from dataclasses import dataclass

from tilesense.core.display import Written
from tilesense.davinci.rules.rows import Place, Spot
from tilesense.davinci.rules.tiles import Colour


@dataclass(frozen=True)
class Guess(Written):
    """Name the number of an opponent's tile. The game decides whether that hits.

    On a miss, the drawn tile goes in at the place `at`. With an empty bag, the tile at that place is turned up.
    """

    opponent: str
    place: int
    number: int
    at: int | None = None


@dataclass(frozen=True)
class Stop(Written):
    """End the turn after a hit, and put the drawn tile in hidden at the place `at`."""

    at: int | None = None


@dataclass(frozen=True)
class Draw(Written):
    """Pick the colour to draw, under `choose-colour`."""

    colour: Colour


Move = Guess | Stop | Draw
"""What the player in turn can choose."""


@dataclass(frozen=True)
class Drew(Written):
    """Of an opponent's `tile`, only the colour is known."""

    player: str
    tile: Place


@dataclass(frozen=True)
class Hit(Written):
    player: str
    target: Spot
    number: int


@dataclass(frozen=True)
class Missed(Written):
    """`shown` is the tile that the miss turned up, and `at` where it now stands. Either may follow from the rest."""

    player: str
    target: Spot
    number: int
    shown: Place | None = None
    at: int | None = None


@dataclass(frozen=True)
class Stopped(Written):
    """`at` is where the drawn tile went."""

    player: str
    at: int | None = None


RecordedMove = Drew | Hit | Missed | Stopped
"""What somebody saw happen."""

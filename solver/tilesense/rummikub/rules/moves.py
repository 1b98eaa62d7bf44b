"""The moves of a game, and the other entries that its record can hold."""

from __future__ import annotations

from dataclasses import dataclass

from tilesense.core.display import Written
from tilesense.core.names import ME as ME
from tilesense.rummikub.rules.tiles import Meld, Tile


@dataclass(frozen=True)
class Lay(Written):
    """Plays `tiles` from the rack. `melds` lie as given, and may take in table tiles; other tiles go where they fit."""

    player: str
    tiles: tuple[Tile, ...]
    melds: tuple[Meld, ...] = ()
    opening: tuple[Meld, ...] = ()
    """Under table-on-opening, the melds that were laid first, before the table was used."""
    guessed: bool = False
    """The move was typed short, and its tiles could also have made other melds than these."""


@dataclass(frozen=True)
class Draw(Written):
    """Takes `count` tiles from the pool: one, or more as a penalty. Only the player's own view has the `tiles`."""

    player: str
    count: int = 1
    tiles: tuple[Tile, ...] = ()


@dataclass(frozen=True)
class Pass(Written):
    """Plays nothing when the pool is empty."""

    player: str


@dataclass(frozen=True)
class GoOut(Written):
    """Wins with tiles that are not entered."""

    player: str


@dataclass(frozen=True)
class Leftover(Written):
    """What a rack is worth once the round is over, with its `tiles` if they are given."""

    player: str
    points: int
    tiles: tuple[Tile, ...] = ()


@dataclass(frozen=True)
class Rearrangement(Written):
    """How the table's tiles really lie."""

    table: tuple[Meld, ...]


@dataclass(frozen=True)
class Recount(Written):
    """How many tiles some opponents really hold."""

    racks: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class NewRound(Written):
    """The next round of the match begins with this rack."""

    rack: tuple[Tile, ...]


Move = Lay | Draw | Pass
"""What a player can choose to do in a turn."""
Turn = Move | GoOut
Entry = Turn | Leftover | Rearrangement | Recount | NewRound

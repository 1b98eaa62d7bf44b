"""What the adviser decides, before it is put into words. This file needs no numpy."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tilesense.davinci.rules import choices
from tilesense.davinci.rules.moves import Draw, Move
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Place, Row, Slot
from tilesense.davinci.rules.tiles import Colour, Tile
from tilesense.davinci.solve.odds import Chances, Target

Action = Literal["guess", "stop"]

_NOTICEABLE_TELL = 0.3
LONG_SHOT = 0.1


def is_certain(chance: float) -> bool:
    """Sums of chances carry float noise."""
    return chance > 1 - 1e-9


class Named(NamedTuple):
    """An opponent's guess: `player` took a tile of `owner` for this one."""

    player: str
    owner: str
    place: Place

    @staticmethod
    def of(by: int, rows: Sequence[Row], slot: Slot, number: int) -> Named:
        row = rows[slot.row]
        return Named(rows[by].name, row.name, Place(row.places[slot.place].colour, number))


class Clue(NamedTuple):
    """The guess that a reading rests on most. It moves the chance that its maker holds `tile`."""

    named: Named
    tile: Tile
    before: float
    after: float


@dataclass(frozen=True)
class Rated:
    """One guess. `clue` is why `read_chance` differs. Only looking ahead gives `win`, and `given_away` in `Tells`."""

    guess: Target
    chance: float
    read_chance: float
    clue: Clue | None = None
    win: float | None = None
    given_away: float = 0.0

    @property
    def is_long_shot(self) -> bool:
        return self.read_chance < LONG_SHOT

    def gives_less_away_than(self, other: Rated) -> bool:
        return self.given_away < other.given_away - _NOTICEABLE_TELL


@dataclass(frozen=True)
class Outlook:
    """What looking ahead through the turn shows."""

    win_if_guess: float
    win_if_stop: float
    exact: bool
    after_hit: Action | None
    stop_at: int | None
    miss_at: int | None
    """Each a place, from 1, where the drawn tile goes in or a tile is turned up."""
    draw: Colour | None
    exposure: Mapping[Slot, float]
    likeliest: Rated
    weaker: Sequence[str]
    """The opponents who are not taken to play as well as the advice."""
    last_chance: float | None
    """When the user must win in this turn or lose in the next, the chance of that on facts alone."""


@dataclass(frozen=True)
class Plan:
    """`best` is the best guess, even when the action is to stop."""

    action: Action
    best: Rated
    read_odds: Chances | None = None
    """The odds once the opponents' guesses are read, if that changes them."""
    clues: Sequence[Clue] = ()
    outlook: Outlook | None = None
    """None unless the user's whole row is known."""


def move_of(position: Position, plan: Plan) -> Move:
    outlook = plan.outlook
    if choices.must_choose_colour(position):
        advised = outlook.draw if outlook else None
        return Draw(advised or max(position.colours_to_draw, key=position.in_bag))
    if plan.action == "stop":
        return choices.stop_move(position, outlook.stop_at if outlook else None)
    return choices.guess_move(position, *plan.best.guess, outlook.miss_at if outlook else None)

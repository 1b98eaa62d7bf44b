"""What the adviser decides, before it is put into words. This file needs no numpy."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tilesense.davinci.rules import choices
from tilesense.davinci.rules.moves import Draw, Move
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import Colour
from tilesense.davinci.solve.odds import Chances, Target

Action = Literal["guess", "stop"]

_NOTICEABLE_TELL = 0.3


def is_certain(chance: float) -> bool:
    """Sums of chances carry float noise."""
    return chance > 1 - 1e-9


@dataclass(frozen=True)
class Rated:
    """One guess. Without looking ahead, `win` is None and `given_away`, its `Tell.ROW` after a miss, is 0."""

    guess: Target
    chance: float
    read_chance: float
    win: float | None = None
    given_away: float = 0.0

    def gives_less_away_than(self, other: Rated) -> bool:
        return self.given_away < other.given_away - _NOTICEABLE_TELL


@dataclass(frozen=True)
class TurnEnd:
    """What a stop or a miss does to the user's row."""

    at: int | None
    """The place, from 1, where the drawn tile goes in or a tile is turned up."""
    hidden: int


@dataclass(frozen=True)
class Outlook:
    """What looking ahead through the turn shows."""

    win_if_guess: float
    win_if_stop: float
    exact: bool
    after_hit: Action | None
    stop: TurnEnd
    miss: TurnEnd
    draw: Colour | None
    saved: Target | None
    """A sure guess that is kept for a later turn."""
    exposure: Mapping[Slot, float]
    is_feint: bool
    """The guess gives less away than the likeliest one would."""


@dataclass(frozen=True)
class Plan:
    """`guess` is the best guess, even when the action is to stop."""

    action: Action
    guess: Target
    chance: float
    read_chance: float
    read_odds: Chances | None = None
    """The odds once the opponents' guesses are read, if that changes them."""
    outlook: Outlook | None = None
    """None unless the user's whole row is known."""


def has_a_guess(position: Position) -> bool:
    """Whether there is a tile to guess, and the user is still in the game."""
    return bool(position.targets) and (position.me is None or position.me in position.standing)


def move_of(position: Position, plan: Plan) -> Move:
    outlook = plan.outlook
    if choices.must_choose_colour(position):
        advised = outlook.draw if outlook else None
        return Draw(advised or max(position.colours_to_draw, key=position.in_bag))
    if plan.action == "stop":
        return choices.stop_move(position, outlook.stop.at if outlook else None)
    return choices.guess_move(position, plan.guess.slot, plan.guess.number, outlook.miss.at if outlook else None)

"""Choose between playing all that can be played, playing some of it, and drawing."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib import resources
from typing import Literal

from tilesense.rummikub.advice.outlook import Outlook, outlook_after
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Tiles
from tilesense.rummikub.solve.choices import Choices
from tilesense.rummikub.solve.search import Wish

Kind = Literal["most", "some", "draw"]

_SUREST = 15
"""In log odds. Sets far larger than the fitted one would otherwise overflow."""
_POINTS_A_WIN_IS_WORTH = 300
_GOES_OUT_NEXT = {1: 0.2, 2: 0.12, 3: 0.06, 4: 0.03, 5: 0.02}
"""A rough guess at how often a rival with so many tiles goes out in a turn, with four players."""


@dataclass(frozen=True)
class Option:
    """`wish` finds the play again, with steps. `outlook` is None when the play ends the round."""

    kind: Kind
    played: Tiles
    wish: Wish
    outlook: Outlook | None


@cache
def fitted_weights() -> tuple[float, ...]:
    return tuple(json.loads(resources.files(__package__).joinpath("value.json").read_text("utf-8")))


def options_of(position: Position, choices: Choices, wish: Wish) -> list[Option]:
    """The most tiles come first. That is a draw when nothing can be played."""
    [most] = choices.best(replace(wish, tidy=False))
    if most.goes_out:
        return [Option("most", most.played, wish, None)]
    stuck, limited = len(position.rack) - len(most.played), wish.most_broken is not None
    after = partial(outlook_after, position, stuck=stuck, limited=limited)
    options = [Option("most", most.played, wish, after(most.played))]
    drawing = after(())
    # With an empty pool, holding back could end the round with the racks as they are.
    if not most.played or not drawing.drew:
        return options
    if sparing := _sparing_wish(position, wish, most.played):
        [some] = choices.best(replace(sparing, tidy=False) if position.opened else sparing)
        if some.played and some.played != most.played:
            options.append(Option("some", some.played, sparing, after(some.played)))
    if position.opened and not wish.must:
        options.append(Option("draw", Tiles(), wish, drawing))
    return options


def _sparing_wish(position: Position, wish: Wish, most: Tiles) -> Wish | None:
    """The smallest opening, or later the most tiles that keep the jokers."""
    if not position.opened:
        return replace(wish, goal="gentle", hold_jokers=True, tidy=True)
    if JOKER in most and not wish.must:
        return wish.holding_jokers(position.rack.count(JOKER))
    return None


def chance_to_win(option: Option, weights: Sequence[float]) -> float:
    if option.outlook is None:
        return 1.0
    score = sum(weight * feature for weight, feature in zip(weights, option.outlook.features, strict=True))
    return 1 / (1 + math.exp(-max(-_SUREST, min(_SUREST, score))))


def danger(outlook: Outlook) -> float:
    """The chance that a rival goes out before the user's next turn. They mostly need others to change the table."""
    others_lend = min(1.0, ((len(outlook.rivals) - 1) / 2) ** 2)
    return others_lend * (1 - math.prod(1 - _GOES_OUT_NEXT.get(rival.tiles, 0) for rival in outlook.rivals))


def best_of(options: Sequence[Option], weights: Sequence[float]) -> Option:
    """Holding tiles back must raise the chance to win by more than it puts at risk in points."""

    def worth(option: Option) -> float:
        at_risk = danger(option.outlook) * option.outlook.points if option.outlook else 0
        return chance_to_win(option, weights) - at_risk / _POINTS_A_WIN_IS_WORTH

    return max(options, key=worth)

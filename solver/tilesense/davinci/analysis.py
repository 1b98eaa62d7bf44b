"""Solve a position: CP-SAT lists the candidates, the sweep counts them, and the adviser picks a move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilesense.core.errors import NotationError
from tilesense.core.messages import Listed, Quoted, message
from tilesense.core.review import NOTICEABLE_LOSS
from tilesense.core.solve_options import SolveOptions
from tilesense.davinci.advice.plan import Plan, Rated, move_of
from tilesense.davinci.present.advice import advice_of, by_name
from tilesense.davinci.present.analysis import Analysis, Hidden, Likeliest
from tilesense.davinci.present.compared import Compared, compared
from tilesense.davinci.present.impossible import impossible_position
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import Number
from tilesense.davinci.solve.facts import facts_of
from tilesense.davinci.solve.model import LayoutModel, disagreement, is_too_large
from tilesense.davinci.solve.odds import Odds, guess_chances, likeliest, odds_of
from tilesense.davinci.solve.sweep import is_possible

if TYPE_CHECKING:
    from tilesense.davinci.advice.adviser import Adviser

_SPARE_GUESSES = 4
"""A less likely guess may win more often, so a few more are tried than are listed."""


def require_possible(position: Position) -> None:
    """Refuse a position that no layout of the hidden tiles fits."""
    if not is_possible(position):
        raise impossible_position(position)


def proven_odds(position: Position) -> Odds:
    """The sweep's odds, once CP-SAT has found the very same candidates. A very large position skips that."""
    odds = odds_of(position)
    if not odds.sweeps:
        raise impossible_position(position)
    if is_too_large(position):
        return odds
    candidates = LayoutModel(position, facts_of(position)).candidates()
    if candidates != {slot: list(chances) for slot, chances in odds.chances.items()}:
        raise disagreement()
    return odds


def solve_position(position: Position, options: SolveOptions) -> Analysis:
    of_rummikub = {
        "hold": options.hold,
        "must": options.must,
        "hold-jokers": options.hold_jokers,
        "outs": options.outs,
        "max-broken": options.max_broken is not None,
    }
    if unfit := [Quoted(name) for name, value in of_rummikub.items() if value]:
        raise NotationError(
            message(
                "options-of-rummikub",
                "This is a Da Vinci Code position. Leave out Rummikub's {options}.",
                options=Listed(unfit),
            )
        )
    return analyse(position, options.advice, options.top)


def analyse(position: Position, with_advice: bool = True, top: int = 1) -> Analysis:
    odds = proven_odds(position)
    hidden = tuple(Hidden(position.spot(slot), by_name(chances)) for slot, chances in odds.chances.items())
    if not position.targets:
        return Analysis(position, odds.layouts, hidden, None, None)
    guess, chance = likeliest(position, odds.chances)
    best = Likeliest(position.spot(guess.slot), str(Number(guess.number)), chance)
    if position.me is not None and position.me not in position.standing:
        return Analysis(position, odds.layouts, hidden, best, None)
    if with_advice:
        # Imported here because it loads numpy, which nothing else needs.
        from tilesense.davinci.advice.adviser import Adviser

        adviser = Adviser(position, odds)
        plan = adviser.plan()
    else:
        adviser, plan = None, Plan("guess", Rated(guess, chance, chance))
    advice = advice_of(position, plan) if with_advice else None
    guesses = _compared(position, odds, plan, adviser, top) if top > 1 else ()
    return Analysis(position, odds.layouts, hidden, best, advice, move_of(position, plan), guesses)


def _compared(position: Position, odds: Odds, plan: Plan, adviser: Adviser | None, top: int) -> tuple[Compared, ...]:
    """The advised guess, then the best of the others."""
    if adviser is None:
        rated = [Rated(guess, chance, chance) for guess, chance in guess_chances(position, odds.chances).items()]
    else:
        rated = [adviser.rated(guess) for guess in adviser.worth_comparing(top + _SPARE_GUESSES)]
    others = [each for each in rated if each.guess != plan.best.guess]
    listed = [plan.best, *_best_first(others)][:top]
    # A reader who is told that another guess is likelier looks for it here.
    plainest = max([*listed, *others], key=lambda each: round(each.chance, 9))
    if (top > 2 or plan.best.is_long_shot) and plainest not in listed:
        listed[-1] = plainest
    return tuple(compared(position, each, above) for each, above in zip(listed, [None, *listed], strict=False))


def _best_first(guesses: list[Rated]) -> list[Rated]:
    """A long shot must be clearly better to go before another guess."""

    def rank(guess: Rated) -> tuple[float, float]:
        handicap = NOTICEABLE_LOSS if guess.is_long_shot else 0
        return round((guess.win or 0) - handicap, 9), round(guess.read_chance, 9)

    return sorted(guesses, key=rank, reverse=True)

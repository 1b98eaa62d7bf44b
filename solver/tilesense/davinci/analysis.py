"""Solve a position: CP-SAT lists the candidates, the sweep counts them, and the adviser picks a move."""

from __future__ import annotations

from tilesense.davinci.advice.plan import Plan, has_a_guess, move_of
from tilesense.davinci.present.advice import advice_of, by_name
from tilesense.davinci.present.analysis import Analysis, Compared, Hidden, Likeliest
from tilesense.davinci.present.impossible import impossible_position
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import Number
from tilesense.davinci.solve.facts import facts_of
from tilesense.davinci.solve.model import LayoutModel, disagreement, is_too_large
from tilesense.davinci.solve.odds import Odds, Target, guess_chances, likeliest, odds_of
from tilesense.davinci.solve.sweep import is_possible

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


def analyse(position: Position, with_advice: bool = True, top: int = 1) -> Analysis:
    odds = proven_odds(position)
    hidden = tuple(Hidden(position.spot(slot), by_name(chances)) for slot, chances in odds.chances.items())
    if not position.targets:
        return Analysis(position, odds.layouts, hidden, None, None)
    guess, chance = likeliest(position, odds.chances)
    best = Likeliest(position.spot(guess.slot), str(Number(guess.number)), chance)
    if not has_a_guess(position):
        return Analysis(position, odds.layouts, hidden, best, None)
    if with_advice:
        # Imported here because it loads numpy, which nothing else needs.
        from tilesense.davinci.advice.adviser import advise

        plan = advise(position, odds)
    else:
        plan = Plan("guess", guess, chance, read_chance=chance)
    advice = advice_of(position, plan, chance) if with_advice else None
    guesses = _compared(position, odds, plan, top) if top > 1 else ()
    return Analysis(position, odds.layouts, hidden, best, advice, move_of(position, plan), guesses)


def _compared(position: Position, odds: Odds, plan: Plan, top: int) -> tuple[Compared, ...]:
    """The advised guess, then the best of the other likely ones."""
    chances = guess_chances(position, odds.chances)
    likely = guess_chances(position, plan.read_odds or odds.chances)
    others = sorted((each for each in likely if each != plan.guess), key=lambda each: -round(likely[each], 9))
    others = others[: top + _SPARE_GUESSES]
    wins: dict[Target, float] = {}
    if plan.outlook is not None:
        from tilesense.davinci.advice.adviser import wins_after

        wins = wins_after(position, odds, others) | {plan.guess: plan.outlook.win_if_guess}
        others.sort(key=lambda each: -round(wins[each], 9))
    return tuple(
        Compared(position.spot(each.slot), str(Number(each.number)), min(chances[each], 1.0), wins.get(each))
        for each in [plan.guess, *others][:top]
    )

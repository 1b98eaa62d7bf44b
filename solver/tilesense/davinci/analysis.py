"""Solve a position: CP-SAT lists the candidates, the sweep counts them, and the adviser picks a move."""

from __future__ import annotations

from tilesense.davinci.advice.plan import Plan, has_a_guess, move_of
from tilesense.davinci.present.advice import advice_of, by_name
from tilesense.davinci.present.analysis import Analysis, Hidden, Likeliest
from tilesense.davinci.present.impossible import impossible_position
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import Number
from tilesense.davinci.solve.facts import facts_of
from tilesense.davinci.solve.model import LayoutModel, disagreement, is_too_large
from tilesense.davinci.solve.odds import Odds, likeliest, odds_of
from tilesense.davinci.solve.sweep import is_possible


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


def analyse(position: Position, with_advice: bool = True) -> Analysis:
    odds = proven_odds(position)
    hidden = tuple(Hidden(position.spot(slot), by_name(chances)) for slot, chances in odds.chances.items())
    if not position.targets:
        return Analysis(position, odds.layouts, hidden, None, None)
    guess, chance = likeliest(position, odds.chances)
    best = Likeliest(position.spot(guess.slot), str(Number(guess.number)), chance)
    if not has_a_guess(position):
        return Analysis(position, odds.layouts, hidden, best, None)
    if not with_advice:
        plan = Plan("guess", guess, chance, read_chance=chance)
        return Analysis(position, odds.layouts, hidden, best, None, move_of(position, plan))
    # Imported here because it loads numpy, which nothing else needs.
    from tilesense.davinci.advice.adviser import advise

    plan = advise(position, odds)
    return Analysis(position, odds.layouts, hidden, best, advice_of(position, plan, chance), move_of(position, plan))

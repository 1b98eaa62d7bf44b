"""Solve a Da Vinci Code position: CP-SAT lists the candidates, the sweep counts them, and the two must agree."""

from __future__ import annotations

from tilesense.davinci.present.analysis import Analysis, Hidden, Likeliest, likeliest
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import number_name, tile_name
from tilesense.davinci.solve.conflict import impossibility
from tilesense.davinci.solve.facts import facts_of
from tilesense.davinci.solve.model import DisagreementError, LayoutModel
from tilesense.davinci.solve.sweep import Odds, Sweep, odds_of, sweeps_of


def proven_odds(position: Position) -> tuple[list[Sweep], Odds]:
    sweeps = sweeps_of(position)
    if not sweeps:
        raise impossibility(position)
    odds = odds_of(position, sweeps)
    candidates = LayoutModel(position, facts_of(position)).candidates()
    if candidates != {slot: list(chances) for slot, chances in odds.chances.items()}:
        raise DisagreementError
    return sweeps, odds


def analyse(position: Position, with_advice: bool = True) -> Analysis:
    sweeps, odds = proven_odds(position)
    hidden = tuple(
        Hidden(position.name(slot), {tile_name(tile): chance for tile, chance in chances.items()})
        for slot, chances in odds.chances.items()
    )
    guess = advice = None
    if position.targets:
        slot, number, chance = likeliest(position, odds.chances)
        guess = Likeliest(position.name(slot), number_name(number), chance)
    if with_advice:
        # Imported here because it loads numpy, which nothing else needs.
        from tilesense.davinci.advice.adviser import advise

        advice = advise(position, sweeps, odds)
    return Analysis(position, odds.layouts, hidden, guess, advice)

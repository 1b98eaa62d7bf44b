"""Decide the user's move: weigh the layouts, look ahead, and choose."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from tilesense.davinci.advice.beliefs import Beliefs, beliefs_of, read_odds
from tilesense.davinci.advice.leaves import Leaf
from tilesense.davinci.advice.lookahead import LookAhead, Node, Option
from tilesense.davinci.advice.plan import Action, Outlook, Plan, TurnEnd, is_certain
from tilesense.davinci.advice.value import trained_networks
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import COLOURS, Colour
from tilesense.davinci.solve.odds import Chances, Odds, Target, chance_of, likeliest

_ROUGHNESS = 0.01
"""Estimated chances to win that are closer than this cannot be told apart."""

_NOTICEABLE_SHIFT = 1e-6


def advise(position: Position, odds: Odds) -> Plan:
    """The user must be in the game, with a tile left to guess."""
    beliefs = beliefs_of(position, odds)
    read = read_odds(position, odds, beliefs)
    if position.knows_own_row:
        action, guess, outlook = _look_ahead(position, beliefs.thinned())
    else:
        guess, chance = likeliest(position, read)
        action, outlook = "stop" if position.can_stop and chance < 0.5 else "guess", None
    shown = read if _differ(read, odds.chances) else None
    return Plan(action, guess, chance_of(guess, odds.chances), chance_of(guess, read), shown, outlook)


def wins_after(position: Position, odds: Odds, guesses: Iterable[Target]) -> dict[Target, float]:
    """The chance to win with each of these guesses, on the scale of the advice's own."""
    search = LookAhead(position, beliefs_of(position, odds).thinned(), trained_networks())
    return {guess: search.win_after(guess) for guess in guesses}


def wins_by_colour(position: Position, odds: Odds) -> dict[Colour, float]:
    return _wins_by_colour(position, beliefs_of(position, odds).thinned())


def _differ(read: Chances, exact: Chances) -> bool:
    return any(abs(read[slot][tile] - exact[slot][tile]) > _NOTICEABLE_SHIFT for slot in read for tile in read[slot])


def _look_ahead(position: Position, beliefs: Beliefs) -> tuple[Action, Target, Outlook]:
    search = LookAhead(position, beliefs, trained_networks())
    root = search.root()
    exact = beliefs.complete and _game_ends_soon(root)
    best = root.options[0] if exact else _likeliest_of_the_best(position, root)
    action: Action = root.action if position.can_stop else "guess"
    sure = next((option for option in root.options if is_certain(option.chance)), None)
    is_saved = sure is not best or action == "stop"
    outlook = Outlook(
        win_if_guess=best.win,
        win_if_stop=root.stop.win,
        exact=exact,
        after_hit=None if best.then is None else best.then.action,
        stop=_turn_end(root.stop),
        miss=_turn_end(best.miss),
        draw=_colour_to_draw(position, beliefs),
        saved=sure.guess if sure is not None and is_saved else None,
        exposure=search.onlookers.exposed(position),
    )
    return action, best.guess, outlook


def _game_ends_soon(root: Node) -> bool:
    """The user surely wins in this turn, or else surely loses in the next. Then nothing is estimated."""
    best = root.options[0]
    return is_certain(best.win) or (is_certain(root.stop.solved) and is_certain(best.miss.solved))


def _likeliest_of_the_best(position: Position, root: Node) -> Option:
    """The likeliest of the guesses that a rough estimate cannot tell from the best."""
    best = root.options[0]
    floor = best.win - _ROUGHNESS
    if position.can_stop:
        floor = max(floor, root.stop.win)
    close = [option for option in root.options if option.win >= floor]
    return max(close, key=lambda option: round(option.chance, 9), default=best)


def _turn_end(leaf: Leaf) -> TurnEnd:
    return TurnEnd(leaf.ending.at, leaf.ending.hidden)


def _colour_to_draw(position: Position, beliefs: Beliefs) -> Colour | None:
    if not position.rules.choose_colour or position.drawn is not None or position.can_stop or not position.bag:
        return None
    wins = _wins_by_colour(position, beliefs)
    return max(wins, key=lambda colour: round(wins[colour], 9))


def _wins_by_colour(position: Position, beliefs: Beliefs) -> dict[Colour, float]:
    """Look ahead from each tile that could be drawn."""
    wins: dict[Colour, float] = defaultdict(float)
    shares: dict[Colour, float] = defaultdict(float)
    for tile in position.unseen:
        in_bag = beliefs.without(position.rules.rank[tile])
        if len(in_bag):
            share = float(beliefs.weights[in_bag].sum())
            search = LookAhead(replace(position, drawn=tile), beliefs.where(in_bag), trained_networks(), widths=(1,))
            wins[tile.colour] += share * search.root().options[0].win
            shares[tile.colour] += share
    return {colour: wins[colour] / shares[colour] for colour in COLOURS if shares[colour]}

"""The advice on a position, with its reason in a line."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tilesense.core.text import percent
from tilesense.davinci.advice.beliefs import Beliefs, beliefs_of
from tilesense.davinci.advice.lookahead import Leaf, LookAhead, Node, Option
from tilesense.davinci.advice.sight import column
from tilesense.davinci.advice.value import FEATURES, trained_networks
from tilesense.davinci.present.analysis import Advice, likeliest
from tilesense.davinci.rules.position import Position, Slot
from tilesense.davinci.rules.tiles import BLACK, COLOUR_NAMES, WHITE, colour_of, number_name, number_of, tile_name
from tilesense.davinci.solve.sweep import Odds, Sweep

_ROUGHNESS = 0.01
_LOG_WAYS = FEATURES.index("my_log_ways")


def advise(position: Position, sweeps: Sequence[Sweep], odds: Odds) -> Advice | None:
    """None when the user has nothing to guess, or is out."""
    mine = None if position.me is None else position.rows[position.me]
    if not position.targets or (mine and not mine.hidden):
        return None
    beliefs, read = beliefs_of(position, sweeps, odds)
    moved = any(abs(chance - odds.chances[slot][tile]) > 1e-6 for slot in read for tile, chance in read[slot].items())

    def guessing(slot: Slot, number: int) -> Advice:
        exact, soft = (sum(p for t, p in each[slot].items() if number_of(t) == number) for each in (odds.chances, read))
        shown = {position.name(at): {tile_name(t): p for t, p in read[at].items()} for at in read} if moved else None
        return Advice("guess", position.name(slot), number_name(number), exact, soft, read_odds=shown)

    if mine is None or any(place.tile is None for place in mine.places):
        slot, number, chance = likeliest(position, read)
        advice = guessing(slot, number)
        stops = position.can_stop and chance < 0.5
        reason = f"{_hits(advice)}, and no guess is likelier. Give your whole row as 'me:' for advice that looks ahead."
        return replace(advice, action="stop" if stops else "guess", reason=reason)

    beliefs = beliefs.thinned()
    search = LookAhead(position, beliefs, trained_networks())
    root = search.root()
    best = root.options[0]
    last_turn = all(leaf.solved > 1 - 1e-9 for leaf in (root.stop, best.miss))
    exact = beliefs.complete and (last_turn or best.win > 1 - 1e-9)
    best = best if exact else _chosen(position, root)
    stops = position.can_stop and root.stops
    miss_at, stop_at = (None if leaf.ending.at is None else leaf.ending.at + 1 for leaf in (best.miss, root.stop))
    advice = replace(
        guessing(best.slot, best.number),
        action="stop" if stops else "guess",
        win=root.stop.win if stops else best.win,
        win_if_guess=best.win,
        win_if_stop=root.stop.win if position.can_stop else None,
        exact=exact,
        after_hit=None if best.then is None else "stop" if best.then.stops else "guess",
        stop_at=stop_at if position.can_stop else None,
        miss_at=miss_at if position.drawn is not None else None,
        if_miss_show=f"me.{miss_at}" if position.drawn is None and miss_at else None,
        draw=_colour_to_draw(position, beliefs),
        exposure={position.name(slot): chance for slot, chance in search.onlookers.exposed(position).items()},
    )
    return replace(advice, reason=_reason(position, advice, root, best))


def _chosen(position: Position, root: Node) -> Option:
    """The likeliest of the guesses that a rough estimate cannot tell from the best."""
    best = root.options[0]
    floor = max(best.win - _ROUGHNESS, root.stop.win * position.can_stop)
    close = [option for option in root.options if option.win >= floor]
    return max(close, key=lambda option: round(option.chance, 9), default=best)


def _colour_to_draw(position: Position, beliefs: Beliefs) -> str | None:
    """Look ahead from each tile that could be drawn."""
    if not position.rules.choose_colour or position.drawn is not None or position.can_stop or not position.bag:
        return None
    known = {place.tile for _, place in position.slots()}
    wins, mass = [0.0, 0.0], [0.0, 0.0]
    free = [tile for tile in position.rules.tiles if tile not in known]
    for tile in free:
        in_bag = np.flatnonzero((beliefs.layouts != column(position.rules, tile)).all(axis=1))
        if len(in_bag):
            share = float(beliefs.weights[in_bag].sum())
            search = LookAhead(replace(position, drawn=tile), beliefs.where(in_bag), trained_networks(), widths=(1,))
            wins[colour_of(tile)] += share * search.root().options[0].win
            mass[colour_of(tile)] += share
    colours = [colour for colour in (BLACK, WHITE) if mass[colour]]
    return COLOUR_NAMES[max(colours, key=lambda colour: round(wins[colour] / mass[colour], 9))]


def _hits(advice: Advice) -> str:
    guess = f"{advice.slot}={advice.value}"
    if advice.chance > 1 - 1e-9:
        return f"{guess} is certain"
    if percent(advice.read_chance) == percent(advice.chance):
        return f"{guess} hits {percent(advice.chance)} of the time"
    return f"{guess} hits {percent(advice.read_chance)} reading their guesses ({percent(advice.chance)} on facts)"


def _cost(position: Position, advice: Advice, stop: Leaf, miss: Leaf) -> str:
    if advice.chance > 1 - 1e-9:
        return ""
    if position.drawn is None and advice.if_miss_show is None:
        return "; a miss shows the tile that you draw"
    if not miss.ending.hidden:
        return "; a miss turns up your last tile"
    shown = advice.if_miss_show if position.drawn is None else f"your {tile_name(position.drawn)}"
    before, after = (round(math.exp(leaf.features[_LOG_WAYS])) for leaf in (stop, miss))
    cut = f", which cuts the ways your row can look from about {before:,} to {after:,}" if after < before else ""
    return f"; a miss shows {shown}{cut}"


def _reason(position: Position, advice: Advice, root: Node, best: Option) -> str:
    facts = f"{_hits(advice)}{_cost(position, advice, root.stop, best.miss)}."
    sure = next((option for option in root.options if option.chance > 1 - 1e-9), None)
    if sure and (sure is not best or advice.action == "stop"):
        saved = "It" if sure is best else f"The sure {position.name(sure.slot)}={number_name(sure.number)}"
        facts += f" {saved} is worth saving as a safe guess for later."
    if advice.exact and best.win > 1 - 1e-9:
        return f"{facts} You know every tile, so guess on and win."
    if advice.exact:
        return f"{facts} Your opponent can name your whole row next turn, so guess on: you win {percent(best.win)}."
    if position.can_stop:
        return f"{facts} You win about {percent(root.stop.win)} if you stop and {percent(best.win)} if you guess."
    return f"{facts} You win about {percent(best.win)}."

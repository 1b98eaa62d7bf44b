"""Fresh positions in which one idea decides the answer. A finder plays one game, and gives None if it has none."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tilesense.core.messages import message
from tilesense.core.stand_ins import usual_names
from tilesense.core.themes import Find, Theme
from tilesense.davinci.analysis import analyse
from tilesense.davinci.game import deal
from tilesense.davinci.players import Rival, play_out
from tilesense.davinci.puzzles import WIDE_RANGE
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.solve.deductions import Reasoner
from tilesense.davinci.solve.odds import guess_chances, odds_of
from tilesense.davinci.solve.reasons import Effort, TieOrder

_READER = "you"
_PLAYER = Rival(stops_under=0.5)
_LONG_SHOT, _CLEAR_LEAD = 0.4, 0.05
_LEAST_IN_BAG = 4
"""Later than this, nearly every tile is in sight, and counting them is the whole lesson."""


def _readers_turns(rng: random.Random, opponents: int) -> Iterator[Position]:
    """What the reader sees before each of their decisions in one game, with the moves that led there."""
    players = (_READER, *usual_names()[:opponents])
    for game in play_out(deal(players, rng.getrandbits(32)), dict.fromkeys(players, _PLAYER), rng):
        if game.turn == _READER and not game.over:
            yield game.view(_READER)


def find_pinned(rng: random.Random, by_tie: bool) -> Find | None:
    """A tile that its face-up neighbours make certain: with the tie order, or with no need of it."""
    for position in _readers_turns(rng, opponents=2):
        if position.bag < _LEAST_IN_BAG:
            break
        for slot in position.targets:
            if _is_pinned(position, slot, by_tie):
                # The misses play no part, and would only distract.
                return Find(replace(position, misses=()), {"slot": position.spot(slot)})
    return None


def _is_pinned(position: Position, slot: Slot, by_tie: bool) -> bool:
    row = position.rows[slot.row].places
    if slot.place in (0, len(row) - 1):
        return False
    low, high = row[slot.place - 1].number, row[slot.place + 1].number
    if low is None or high is None or (not by_tie and high - low < WIDE_RANGE):
        return False
    reasoner = Reasoner(position)
    reasoner.run(Effort.VISIBLE_TILES)
    ties = [step for step in reasoner.steps if step.slot == slot and isinstance(step.reason, TieOrder)]
    needs_tie = any(step.tiles[0] not in reasoner.known for step in ties)
    return len(reasoner.left[slot]) == 1 and needs_tie == by_tie


def find_stop(rng: random.Random) -> Find | None:
    """A position after a hit in which stopping is clearly better than guessing on."""
    for position in _readers_turns(rng, opponents=1):
        if not position.can_stop or max(guess_chances(position, odds_of(position).chances).values()) > _LONG_SHOT:
            continue
        # The lesson shows the tiles and the misses, so the advice may not rest on earlier guesses.
        advice = analyse(replace(position, guesses=(), history=None)).advice
        if advice and (advice.win_if_stop or 0) - (advice.win_if_guess or 0) >= _CLEAR_LEAD:
            return Find(position, {})
    return None


THEMES = {
    "range": Theme(message("theme-range", "Narrow the range"), "pinned", partial(find_pinned, by_tie=False)),
    "tie": Theme(message("theme-tie", "Use the tie order"), "pinned", partial(find_pinned, by_tie=True)),
    "stop": Theme(message("theme-stop", "Stop after a hit"), "stop", find_stop),
}

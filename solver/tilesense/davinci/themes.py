"""Fresh positions in which one idea decides the answer. A finder deals once, and gives None if the deal fails."""

from __future__ import annotations

import random
from dataclasses import replace
from functools import partial

from tilesense.core.messages import message
from tilesense.core.themes import Find, Theme
from tilesense.core.voices import voice
from tilesense.davinci.analysis import analyse
from tilesense.davinci.puzzles import WIDE_RANGE, hide, open_deal
from tilesense.davinci.rules.edits import with_place
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.solve.deductions import Reasoner
from tilesense.davinci.solve.reasons import Effort, TieOrder

_ME, _ANN, _BOB = range(3)
_CLEAR_LEAD = 0.02
_OPPONENTS = {"ann": message("lesson-first-opponent", "ann"), "bob": message("lesson-second-opponent", "bob")}


def find_pinned(rng: random.Random, by_tie: bool) -> Find | None:
    """A tile that its face-up neighbours make certain: with the tie order, or with no need of it."""
    deal = open_deal(rng, opponents=2, tiles=rng.randint(14, 17))
    row = deal.rows[_ANN].places
    slot = Slot(_ANN, rng.randint(1, len(row) - 2))
    position = hide(deal, slot)
    for at in rng.sample(range(len(deal.rows[_BOB].places)), 2):
        position = hide(position, Slot(_BOB, at))

    reasoner = Reasoner(position)
    reasoner.run(Effort.VISIBLE_TILES)
    ties = [step for step in reasoner.steps if step.slot == slot and isinstance(step.reason, TieOrder)]
    needs_tie = any(step.tiles[0] not in reasoner.known for step in ties)
    if len(reasoner.left[slot]) != 1 or needs_tie != by_tie:
        return None
    low, high = row[slot.place - 1].number or 0, row[slot.place + 1].number or 0
    if not by_tie and high - low < WIDE_RANGE:
        return None
    position = _with_native_names(position)
    return Find(position, {"slot": position.spot(slot)})


def find_stop(rng: random.Random) -> Find | None:
    """A position after a hit in which stopping is clearly better than guessing on."""
    position = deal = open_deal(rng, opponents=1, tiles=rng.randint(9, 12))
    mine, theirs = (len(row.places) for row in deal.rows)
    for at in rng.sample(range(theirs), theirs - rng.randint(1, 2)):
        position = hide(position, Slot(_ANN, at))
    for at in rng.sample(range(mine), rng.randint(1, 3)):
        slot = Slot(_ME, at)
        position = with_place(position, slot, replace(deal[slot], face_up=True))
    position = replace(position, drawn=rng.choice(deal.unseen), can_stop=True)

    advice = analyse(position).advice
    if advice is None or (advice.win_if_stop or 0) - (advice.win_if_guess or 0) < _CLEAR_LEAD:
        return None
    return Find(_with_native_names(position), {})


def _with_native_names(position: Position) -> Position:
    names = {old: voice().say(new) for old, new in _OPPONENTS.items()}
    return replace(position, rows=tuple(replace(row, name=names.get(row.name, row.name)) for row in position.rows))


THEMES = {
    "range": Theme(message("theme-range", "Narrow the range"), "pinned", partial(find_pinned, by_tie=False)),
    "tie": Theme(message("theme-tie", "Use the tie order"), "pinned", partial(find_pinned, by_tie=True)),
    "stop": Theme(message("theme-stop", "Stop after a hit"), "stop", find_stop),
}

"""Fresh positions in which one idea decides the answer. A finder deals once, and gives None if the deal fails."""

from __future__ import annotations

import random
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Literal

from tilesense.core.messages import message
from tilesense.core.themes import Find, Theme
from tilesense.rummikub.puzzles import random_table
from tilesense.rummikub.rules.options import DEALT_TILES, STANDARD
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Tiles, value_of
from tilesense.rummikub.solve.checked import CheckedPlay
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions

Idea = Literal["extend", "fourth", "split", "joker"]

_MOST_ABOVE_THRESHOLD = 6
_MOST_STEPS = 3


def _dealt(rng: random.Random, position: Position, tiles: int) -> Position:
    pool = [tile for tile in position.unseen.elements() if not tile.is_joker]
    return replace(position, rack=Tiles(sorted(rng.sample(pool, tiles))))


def _after_two_openings(rng: random.Random, joker: bool) -> Position | None:
    """The reader's second turn. They have opened with two melds, and so has their opponent."""
    table = random_table(rng, 4, rng.randint(9, 13), joker)
    mine, theirs = table[::2], table[1::2]
    if min(value_of(mine), value_of(theirs)) < STANDARD.opening:
        return None
    return _dealt(rng, Position(table), DEALT_TILES - sum(map(len, mine)))


def _best(position: Position, *, tidy: bool = True) -> CheckedPlay:
    return PlayFinder(position).best(SearchOptions(tidy=tidy))[0]


def find_opening(rng: random.Random) -> Find | None:
    """No one meld reaches the threshold, and the melds together only just do."""
    position = _dealt(rng, Position(opened=False), DEALT_TILES)
    melds, threshold = _best(position).plan.table, position.rules.opening
    if len(melds) < 2 or value_of(melds) > threshold + _MOST_ABOVE_THRESHOLD:
        return None
    return Find(position, {}) if value_of(melds) - min(meld.value for meld in melds) < threshold else None


def find_table_idea(rng: random.Random, idea: Idea) -> Find | None:
    """The best play is one use of the idea, and without the meld that it works on fewer tiles could be played."""
    position = _after_two_openings(rng, joker=idea == "joker")
    if position is None:
        return None
    play = _best(position)
    if not _shows(play, idea):
        return None
    if idea == "extend":
        return Find(position, {})
    others = list(position.table)
    others.remove(play.broken[0])
    without_it = _best(replace(position, table=tuple(others)), tidy=False)
    return Find(position, {}) if len(without_it.played) < len(play.played) else None


def _shows(play: CheckedPlay, idea: Idea) -> bool:
    kinds = Counter(step.kind for step in play.plan.steps)
    if idea == "extend":
        return not play.broken and set(kinds) == {"add"} and len(play.played) >= 3
    if len(play.broken) != 1 or kinds.total() > _MOST_STEPS:
        return False
    if idea == "split":
        return kinds["split"] == 1
    if idea == "joker":
        return kinds["swap"] == kinds["make"] == 1
    [group], moved = play.broken, sum(marks.count("moved") for marks in play.plan.marks)
    return not group.is_run and len(group) == 4 and kinds == Counter(["make"]) and moved == 1


THEMES = {
    "opening": Theme(message("theme-opening", "Add melds up to an opening"), "play", find_opening),
    "extend": Theme(
        message("theme-extend", "Extend the table's melds"), "play", partial(find_table_idea, idea="extend")
    ),
    "fourth": Theme(message("theme-fourth", "Take the fourth tile"), "play", partial(find_table_idea, idea="fourth")),
    "split": Theme(message("theme-split", "Split a run"), "play", partial(find_table_idea, idea="split")),
    "joker": Theme(message("theme-joker", "Free a joker"), "play", partial(find_table_idea, idea="joker")),
}

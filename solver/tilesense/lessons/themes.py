"""Fresh positions in which one idea decides the answer. A finder deals once, and gives None if the deal fails."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tilesense import api
from tilesense.core import text
from tilesense.core.errors import NotationError
from tilesense.davinci.puzzles import hide, random_deal
from tilesense.davinci.rules.edits import with_place
from tilesense.davinci.rules.position import Place, Slot
from tilesense.davinci.solve.deductions import Reasoner
from tilesense.davinci.solve.odds import analyse
from tilesense.lessons.lesson import Lesson
from tilesense.rummikub.puzzles import random_table
from tilesense.rummikub.rules.legality import whole_melds
from tilesense.rummikub.rules.melds import is_run, value
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER
from tilesense.rummikub.solve.choices import solve
from tilesense.rummikub.solve.search import Wish, best_table, play_of

Find = tuple[api.Position, dict[str, object]] | None
"""A position, and what its template needs to know."""

_CLEAR_LEAD = 0.02


def _pinned(rng: random.Random, by_tie: bool) -> Find:
    """A tile that its face-up neighbours make certain: with the tie order, or with no need of it."""
    deal = random_deal(rng, 2, rng.randint(14, 17))
    slot = Slot(1, rng.randint(1, len(deal.rows[1].places) - 2))
    position = deal
    for hidden in (slot, *(Slot(2, at) for at in rng.sample(range(len(deal.rows[2].places)), 2))):
        position = hide(position, hidden)
    reasoner = Reasoner(position)
    reasoner.run(level=0)
    tied = any(
        step.kind == "tie" and step.slot == slot and step.tiles[0] not in reasoner.known for step in reasoner.chain
    )
    low, high = (deal[Slot(1, slot.place + side)].number or 0 for side in (-1, 1))
    decides = len(reasoner.left[slot]) == 1 and tied == by_tie and (by_tie or high - low >= 4)
    return (position, {"slot": position.name(slot)}) if decides else None


def _stop(rng: random.Random) -> Find:
    position = deal = random_deal(rng, 1, rng.randint(9, 12))
    mine, theirs = (len(row.places) for row in deal.rows)
    for at in rng.sample(range(theirs), theirs - rng.randint(1, 2)):
        position = hide(position, Slot(1, at))
    for at in rng.sample(range(mine), rng.randint(1, 3)):
        position = with_place(position, Slot(0, at), Place.of(deal[Slot(0, at)].tile or 0, face_up=True))
    dealt = {place.tile for _, place in deal.slots()}
    position = replace(position, drawn=rng.choice([t for t in deal.rules.tiles if t not in dealt]), can_stop=True)
    advice = analyse(position).advice
    clear = advice and (advice.win_if_stop or 0) - (advice.win_if_guess or 0) >= _CLEAR_LEAD
    return (position, {}) if clear else None


def _dealt(rng: random.Random, position: Position, tiles: int) -> Position:
    pool = [tile for tile in position.unseen.elements() if tile != JOKER]
    return replace(position, rack=tuple(sorted(rng.sample(pool, tiles))))


def _opening(rng: random.Random) -> Find:
    """No one meld reaches the threshold, and the melds together only just do."""
    position = _dealt(rng, Position(opened=False), 14)
    found = best_table(position, Wish())
    if found is None or not value(found.opening) <= position.rules.opening + 6:
        return None
    play = play_of(position, found)
    worths = [sum(int(tile[1:]) for tile in meld) for meld in play.table]
    return (position, {}) if len(worths) > 1 and sum(worths) - min(worths) < position.rules.opening else None


def _table_idea(rng: random.Random, idea: str) -> Find:
    """The best play is one use of the idea, and without the meld that it works on fewer tiles could be played."""
    table = list(random_table(rng, 4, rng.randint(9, 13), joker=idea == "joker"))
    position = _dealt(rng, Position(tuple(table)), 6)
    found = best_table(position, Wish())
    if found is None:
        return None
    play, whole = play_of(position, found), whole_melds(table, found.table)
    kinds = Counter(step.kind for step in play.moves)
    broken = [meld for index, meld in enumerate(table) if index not in whole]
    if idea == "extend":
        return (position, {}) if not broken and set(kinds) == {"add"} and len(play.played) >= 3 else None
    if len(broken) != 1 or len(play.moves) > 3:
        return None
    shows = {
        "fourth": not is_run(broken[0]) and len(broken[0]) == 4 and kinds == Counter(["make"]),
        "split": kinds["split"] == 1,
        "joker": kinds["swap"] == 1 and kinds["make"] == 1,
    }
    table.remove(broken[0])
    decides = shows[idea] and len(solve(replace(position, table=tuple(table)), tidy=False).played) < len(play.played)
    one_taken = idea != "fourth" or sum(marks.count("moved") for marks in play.marks) == 1
    return (position, {}) if decides and one_taken else None


THEMES: dict[str, tuple[str, str, Callable[[random.Random], Find]]] = {
    "range": ("Narrow the range", "pinned", partial(_pinned, by_tie=False)),
    "tie": ("Use the tie order", "pinned", partial(_pinned, by_tie=True)),
    "stop": ("Stop after a hit", "stop", _stop),
    "opening": ("Add melds up to an opening", "play", _opening),
    "extend": ("Extend the table's melds", "play", partial(_table_idea, idea="extend")),
    "fourth": ("Take the fourth tile", "play", partial(_table_idea, idea="fourth")),
    "split": ("Split a run", "play", partial(_table_idea, idea="split")),
    "joker": ("Free a joker", "play", partial(_table_idea, idea="joker")),
}
"""Each theme's title, template and finder."""


def themed(theme: str, seed: int, number: int) -> Lesson:
    """The lesson with this number in the seed's series."""
    name = theme.casefold()
    if name not in THEMES:
        hint = text.did_you_mean(name, THEMES)
        raise NotationError(f"{text.quoted(theme)} is not a theme.{hint} The themes are {text.listed(THEMES)}.")
    title, template, find = THEMES[name]
    rng = random.Random(f"{name} {seed} {number}")
    while (found := find(rng)) is None:
        pass
    source = (Path(__file__).parent / "themed" / f"{template}.md").read_text(encoding="utf-8")
    return Lesson(f"{name}-{seed}-{number}", str(found[0]), source, {"title": f"{title}, example {number}", **found[1]})

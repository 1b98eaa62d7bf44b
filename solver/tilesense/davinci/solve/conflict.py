"""Why a position is impossible: a smallest set of its facts that cannot hold together."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tilesense.core.engine import Model
from tilesense.core.errors import ImpossibleError
from tilesense.core.text import counted, listed
from tilesense.davinci.rules.position import Layout, Position, Slot
from tilesense.davinci.rules.tiles import COLOUR_NAMES, is_dash, number_of, tile_name
from tilesense.davinci.solve.facts import Fact, all_places, facts_of
from tilesense.davinci.solve.model import DisagreementError, LayoutModel
from tilesense.davinci.solve.sweep import sweeps_of


def smallest_conflict(
    position: Position, doubted: Sequence[Fact], fixed: Sequence[Fact] = (), rounds: int = 150
) -> list[Fact]:
    """The fewest of the doubted facts that leave no layout.

    Every layout breaks some fact of a conflict. So the smallest set that meets each layout's broken facts is a
    smallest conflict as soon as it has no layout. Past `rounds` solves, the answer is a set with no fact to spare.
    """
    model = LayoutModel(position, fixed, doubted)
    core = _shrink(model, len(doubted))
    if not core:
        return []
    chooser = Model()
    chosen = [chooser.boolean() for _ in doubted]
    chooser.at_most(dict.fromkeys(chosen, 1), len(core) - 1)
    chooser.maximise(dict.fromkeys(chosen, -1))
    while rounds > 0 and (choice := chooser.solve()):
        trial = [index for index in chosen if choice.values[index]]
        layout = model.find(trial)
        if layout is None:
            return [doubted[index] for index in trial]
        # A layout that keeps as many facts as it can says the most about where the conflict lies.
        for index in range(len(doubted)):
            if _breaks(layout, doubted[index]):
                kept = [at for at, fact in enumerate(doubted) if not _breaks(layout, fact)]
                layout = model.find([*kept, index]) or layout
                rounds -= 1
        chooser.any_of(index for index, fact in enumerate(doubted) if _breaks(layout, fact))
    return [doubted[index] for index in core]


def _breaks(layout: Layout, fact: Fact) -> bool:
    return any(all(layout[slot] == tile for slot, tile in ban) for ban in fact.bans)


def _shrink(model: LayoutModel, facts: int) -> list[int]:
    if model.find(range(facts)) is not None:
        raise DisagreementError
    core = model.core()
    for index in list(core):
        if index in core and model.find(at for at in core if at != index) is None:
            core = model.core()
    return core


def impossibility(position: Position, *, may_be_mirrored: bool = True) -> ImpossibleError:
    """The error for a position that has no layout."""
    if shortage := _shortage(position):
        return ImpossibleError(f"This position cannot occur: {shortage}.")
    facts = smallest_conflict(position, facts_of(position))
    texts = listed(fact.text for fact in facts)
    summary = f"These facts cannot all hold: {texts}" if len(facts) > 1 else f"This cannot hold: {texts}"
    message = f"{summary}. {_cause(position, facts)}{_mirror_hint(position) if may_be_mirrored else ''}"
    lines = {fact.line for fact in facts}
    about = dict.fromkeys(position.name(fact.slot) for fact in facts)
    return ImpossibleError(message, lines.pop() if len(lines) == 1 else None, list(about))


def _shortage(position: Position) -> str | None:
    places = len(all_places(position))
    if places > len(position.rules.tiles):
        return f"it has {counted(places, 'tile')}, and the set has only {len(position.rules.tiles)}"
    return None


def _cause(position: Position, facts: Sequence[Fact]) -> str:
    places = all_places(position)
    tiles = [tile for slot in sorted({fact.slot for fact in facts}) if (tile := places[slot].tile) is not None]
    if len(facts) == len(tiles) == 2:
        if tiles[0] == tiles[1]:
            return f"There is only one {tile_name(tiles[0])}."
        if number_of(tiles[0]) == number_of(tiles[1]) and tiles[0] > tiles[1]:
            return "Of two equal numbers, black comes first."
        if tiles[0] < tiles[1]:
            return "There is no room between them for the tiles that stand there."
    for colour, count in Counter(places[slot].colour for slot in {fact.slot for fact in facts}).items():
        if colour is not None and count > len(position.rules.numbers):
            return f"There are only {len(position.rules.numbers)} {COLOUR_NAMES[colour]} tiles."
    return "Rows ascend, and each tile exists once."


def _mirror_hint(position: Position) -> str:
    """Across a table, an opponent's row is seen highest first."""
    rows = range(len(position.rows))
    backwards = [row for row in rows if _descends(position, row)]
    trials = [[row] for row in rows] + [backwards, [row for row in rows if row != position.me]]
    for trial in filter(None, trials):
        mirrored = _mirrored(position, trial)
        if sweeps_of(mirrored):
            names = listed(f"{position.rows[row].whose} row" for row in trial)
            fix = listed(f"'{mirrored.rows[row]}'" for row in trial)
            verb = "fits" if len(trial) == 1 else "fit"
            return f" Hint: {names} {verb} backwards. Across a table a row looks mirrored; type it lowest first: {fix}."
    return ""


def _descends(position: Position, row: int) -> bool:
    tiles = [p.tile for p in position.rows[row].places if p.tile is not None and not is_dash(p.tile)]
    return any(left > right for left, right in itertools.pairwise(tiles))


def _mirrored(position: Position, rows: Sequence[int]) -> Position:
    def flip(slot: Slot) -> Slot:
        return Slot(slot.row, len(position.rows[slot.row].places) - 1 - slot.place) if slot.row in rows else slot

    return replace(
        position,
        rows=tuple(
            replace(row, places=row.places[::-1]) if at in rows else row for at, row in enumerate(position.rows)
        ),
        misses=tuple(replace(miss, slot=flip(miss.slot)) for miss in position.misses),
    )

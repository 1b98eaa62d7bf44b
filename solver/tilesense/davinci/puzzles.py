"""New puzzles: find every hidden tile. Tiles of a full deal are hidden for as long as human steps can recover them."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import NamedTuple

from tilesense.core.errors import SolverError
from tilesense.core.messages import Message, message, sentences
from tilesense.core.results import Puzzle
from tilesense.davinci.present.steps import step_sentence
from tilesense.davinci.rules.edits import with_place
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Miss, Position
from tilesense.davinci.rules.rows import ME, Naming, Place, Row, Slot
from tilesense.davinci.solve.chain import chain
from tilesense.davinci.solve.deductions import Reasoner
from tilesense.davinci.solve.model import two_layouts
from tilesense.davinci.solve.places import Layout, Pair
from tilesense.davinci.solve.reasons import Effort


class _Level(NamedTuple):
    hardest_step: Effort
    fewest_hidden: int
    most_hidden: int


_LEVELS = {
    "easy": _Level(Effort.VISIBLE_TILES, 3, 4),
    "medium": _Level(Effort.ONE_ROW, 5, 6),
    "hard": _Level(Effort.ACROSS_ROWS, 7, 9),
}
_OPPONENTS = ("ann", "bob", "cy")
_MOST_MISSES = 2
_RULES = Rules()


def make_puzzle(seed: int, level: str) -> Puzzle:
    rng, wanted = random.Random(f"davinci {level} {seed}"), _LEVELS[level]
    while True:
        opponents = rng.choice((2, 3)) if wanted.hardest_step == Effort.ACROSS_ROWS else 2
        deal = open_deal(rng, opponents, tiles=rng.randint(17, 20))
        position = _without_spare_misses(_with_tiles_hidden(deal, wanted, rng), wanted.hardest_step)
        hides_enough = len(position.open_slots) >= wanted.fewest_hidden
        if hides_enough and len(position.standing) == len(position.rows) and effort_of(position) == wanted.hardest_step:
            return _written(position, _layout_of(deal), seed, level)


def open_deal(rng: random.Random, opponents: int, tiles: int) -> Position:
    """A table on which every opponent's tile is still face up."""
    dealt = rng.sample(_RULES.tiles, tiles)
    names = (ME, *_OPPONENTS[:opponents])
    rows = (
        Row(name, tuple(Place.of(tile, face_up=name != ME) for tile in sorted(dealt[seat :: len(names)])))
        for seat, name in enumerate(names)
    )
    return Position(tuple(rows), _RULES)


def hide(position: Position, slot: Slot) -> Position:
    return with_place(position, slot, Place(position[slot].colour, None))


def effort_of(position: Position) -> Effort | None:
    """The hardest step that solving needs, or None if human steps do not solve it."""
    reasoner = Reasoner(position)
    for level in _LEVELS.values():
        reasoner.run(level.hardest_step)
        if all(len(tiles) == 1 for tiles in reasoner.left.values()):
            return level.hardest_step
    return None


def _layout_of(deal: Position) -> Layout:
    return {slot: place.tile for slot, place in deal.slots() if place.tile is not None}


def _with_tiles_hidden(deal: Position, level: _Level, rng: random.Random) -> Position:
    """Hide one tile after another, as long as the level's steps still find them all."""
    position = deal
    slots = [slot for slot, _ in deal.slots() if slot.row != deal.me]
    for slot in rng.sample(slots, len(slots)):
        if len(position.open_slots) == level.most_hidden:
            break
        trial = hide(position, slot)
        if level.hardest_step >= Effort.ONE_ROW:
            trial = _with_a_miss(trial, slot, deal)
        effort = effort_of(trial)
        if effort is not None and effort <= level.hardest_step:
            position = trial
    return position


def _with_a_miss(position: Position, slot: Slot, deal: Position) -> Position:
    """Add one wrong guess as a clue, when it would settle the place."""
    if len(position.misses) >= _MOST_MISSES:
        return position
    reasoner = Reasoner(position)
    reasoner.run()
    wrong = [tile for tile in reasoner.left[slot] if tile != deal[slot].tile]
    if len(wrong) != 1:
        return position
    return replace(position, misses=(*position.misses, Miss(slot, wrong[0].number)))


def _without_spare_misses(position: Position, effort: Effort) -> Position:
    for miss in position.misses:
        trial = replace(position, misses=tuple(each for each in position.misses if each != miss))
        if effort_of(trial) == effort:
            position = trial
    return position


def _written(position: Position, truth: Layout, seed: int, level: str) -> Puzzle:
    if two_layouts(position) != [truth]:
        raise SolverError(
            message(
                "davinci-puzzle-unconfirmed",
                "CP-SAT does not confirm the puzzle's one solution, which is a fault in Tilesense.",
            )
        )
    title = message(
        "davinci-puzzle-title",
        "Da Vinci Code puzzle, {level}, seed {seed}: find every hidden tile.",
        level=level,
        seed=seed,
    )
    answer = " ".join(str(Naming.of(position.spot(slot), truth[slot].number)) for slot in position.open_slots)
    file = f"# {title}\n{position}"
    return Puzzle(position.game, level, seed, file, answer, _hints(position, truth), _worked(position, truth))


def _wrong_pairs(position: Position, slot: Slot, truth: Layout) -> list[Pair]:
    place = position[slot]
    return [Pair(slot, tile) for tile in position.rules.tiles if place.fits(tile) and tile != truth[slot]]


def _hints(position: Position, truth: Layout) -> tuple[Message, ...]:
    """From a nudge to a give-away, all about the place that takes the fewest steps."""
    chains = {slot: chain(position, _wrong_pairs(position, slot, truth)) for slot in position.open_slots}
    easiest = min(chains, key=lambda slot: len(chains[slot]))
    all_but_the_last = chains[easiest][:-1] or chains[easiest]
    spot = position.spot(easiest)
    return (
        message("davinci-hint-start", "Start with {place}.", place=spot),
        sentences(*(step_sentence(position, step) for step in all_but_the_last)),
        message("davinci-hint-tile", "{place} is {tile}.", place=spot, tile=truth[easiest]),
    )


def _worked(position: Position, truth: Layout) -> tuple[Message, ...]:
    wrong = [pair for slot in position.open_slots for pair in _wrong_pairs(position, slot, truth)]
    to_rule_out = {slot: {pair.tile for pair in wrong if pair.slot == slot} for slot in position.open_slots}
    worked = []
    for step in chain(position, wrong):
        to_rule_out[step.slot] -= set(step.tiles)
        sentence = step_sentence(position, step)
        if not to_rule_out[step.slot]:
            sentence = sentences(sentence, message("davinci-so-it-is", "So it is {tile}.", tile=truth[step.slot]))
        worked.append(sentence)
    return tuple(worked)

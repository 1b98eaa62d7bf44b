"""New puzzles: find every hidden tile. Tiles of a full deal are hidden for as long as human steps can recover them."""

from __future__ import annotations

import random
from dataclasses import replace

from tilesense.core.errors import SolverError
from tilesense.core.results import LEVELS, Puzzle
from tilesense.davinci.check import solutions
from tilesense.davinci.explain import chain
from tilesense.davinci.rules.edits import with_place
from tilesense.davinci.rules.position import ME, Miss, Place, Position, Row, Slot
from tilesense.davinci.rules.tiles import Rules, number_of, tile_name
from tilesense.davinci.solve.deductions import Reasoner

_HIDDEN = {"easy": (3, 4), "medium": (5, 6), "hard": (7, 9)}
_OPPONENTS = ("ann", "bob", "cy")


def random_deal(rng: random.Random, opponents: int, tiles: int) -> Position:
    """A table on which every opponent's tile is still face up."""
    dealt = rng.sample(Rules().tiles, tiles)
    names = (ME, *_OPPONENTS[:opponents])
    hands = [sorted(dealt[at :: len(names)]) for at in range(len(names))]
    return Position(
        tuple(Row(n, tuple(Place.of(t, n != ME) for t in hand)) for n, hand in zip(names, hands, strict=True))
    )


def hide(position: Position, slot: Slot) -> Position:
    return with_place(position, slot, Place(position[slot].colour, None))


def level_of(position: Position) -> int | None:
    """The level of the hardest step that solving needs, or None if human steps do not solve it."""
    reasoner = Reasoner(position)
    for level in range(len(LEVELS)):
        reasoner.run(level)
        if all(len(tiles) == 1 for tiles in reasoner.left.values()):
            return level
    return None


def puzzle(seed: int, level: str) -> Puzzle:
    rng, wanted, (fewest, most) = random.Random(f"davinci {level} {seed}"), LEVELS.index(level), _HIDDEN[level]
    while True:
        deal = position = random_deal(rng, 2 if wanted < 2 else rng.choice((2, 3)), rng.randint(17, 20))
        slots = [slot for slot, _ in deal.slots() if slot.row != deal.me]
        for slot in rng.sample(slots, len(slots)):
            trial = _with_a_miss(hide(position, slot), slot, deal) if wanted else hide(position, slot)
            if len(position.open_slots) < most and (found := level_of(trial)) is not None and found <= wanted:
                position = trial
        position = _without_spare_misses(position, wanted)
        everyone_in = all(row.hidden for row in position.rows)
        if len(position.open_slots) >= fewest and everyone_in and level_of(position) == wanted:
            return _written(position, deal, seed, level)


def _with_a_miss(position: Position, slot: Slot, deal: Position) -> Position:
    """Add one wrong guess as a clue, when it would settle the place."""
    reasoner = Reasoner(position)
    reasoner.run()
    wrong = [tile for tile in reasoner.left[slot] if tile != deal[slot].tile]
    if len(wrong) != 1 or len(position.misses) >= 2:
        return position
    return replace(position, misses=(*position.misses, Miss(slot, number_of(wrong[0]))))


def _without_spare_misses(position: Position, wanted: int) -> Position:
    for miss in position.misses:
        trial = replace(position, misses=tuple(each for each in position.misses if each != miss))
        if level_of(trial) == wanted:
            position = trial
    return position


def _written(position: Position, deal: Position, seed: int, level: str) -> Puzzle:
    if solutions(position) != [position.layout_lines({slot: place.tile or 0 for slot, place in deal.slots()})]:
        raise SolverError("CP-SAT does not confirm the puzzle's one solution, which is a fault in Tilesense.")
    truth = {slot: deal[slot].tile or 0 for slot in position.open_slots}
    left = {slot: {t for t in position.rules.tiles if position[slot].fits(t)} for slot in truth}
    wrong = {slot: [(slot, tile) for tile in sorted(left[slot] - {truth[slot]})] for slot in truth}
    worked = []
    for step in chain(position, [pair for pairs in wrong.values() for pair in pairs]):
        left[step.slot] -= set(step.tiles)
        worked.append(step.text + f" So it is {tile_name(truth[step.slot])}." * (len(left[step.slot]) == 1))
    chains = {slot: chain(position, pairs) for slot, pairs in wrong.items()}
    first = min(truth, key=lambda slot: len(chains[slot]))
    name = position.name(first)
    hints = (
        f"Start with {name}.",
        " ".join(step.text for step in chains[first][:-1] or chains[first]),
        f"{name} is {tile_name(truth[first])}.",
    )
    answer = " ".join(f"{position.name(slot)}={number_of(tile)}" for slot, tile in truth.items())
    title = f"# Da Vinci Code puzzle, {level}, seed {seed}: find every hidden tile.\n"
    return Puzzle(position.game, level, seed, title + str(position), answer, hints, tuple(worked))

"""Steps as a person takes them: one for each tile, in the order in which they can be found.

A tile gets an earlier step only where it must be narrowed before another can be found.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from tilesense.core.deadline import check_time
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve.clash import needed, places_in_the_way
from tilesense.davinci.solve.clues import Clue, Fence, InTheWay, Limit, Notes, Room, Tiles
from tilesense.davinci.solve.model import disagreement
from tilesense.davinci.solve.reasons import UsedUp

Candidates = Mapping[Slot, Collection[Tile]]
"""What the solver finds that each open place can be."""

_Goals = Mapping[Slot, Tiles]
"""The tiles to rule out of each place."""


@dataclass(frozen=True)
class Step:
    """One look at one place. Each clue `removes` what the clues before it left."""

    slot: Slot
    before: Notes
    clues: tuple[Clue, ...]
    refutes: bool = False
    """It only shows what the place is not, and may leave tiles that the place cannot be."""

    @property
    def removes(self) -> Tiles:
        return _removed_by(self.clues)

    @property
    def left(self) -> Tiles:
        return self.before.left[self.slot] - self.removes

    @property
    def limits(self) -> list[Limit]:
        return [limit for room, _ in self.clues if isinstance(room, Room) for limit in room.limits]

    @property
    def after(self) -> Notes:
        return self.before.without(self.slot, self.removes)


def walkthrough(position: Position, candidates: Candidates, slots: Iterable[Slot]) -> list[Step]:
    """Steps that leave these places with just their candidates."""
    notes = Notes.blank(position)
    goals = {slot: notes.left[slot].difference(candidates[slot]) for slot in slots}
    steps: list[Step] = []
    while goals := {slot: tiles for slot, tiles in goals.items() if tiles & notes.left[slot]}:
        steps += _to_a_goal(notes, goals, last_row=steps[-1].slot.row if steps else None)
        notes = _with_limits_noted(steps[-1], candidates)
    return _checked(steps, candidates)


def refutation(position: Position, candidates: Candidates, slot: Slot, tiles: Iterable[Tile]) -> list[Step]:
    """Steps that rule these tiles out of a place. The last tells no more about it than that takes."""
    wrong = frozenset(tiles)
    *earlier, last = _to_a_goal(Notes.blank(position), {slot: wrong})
    clues = [*last.before.clues(slot), *(clue for clue in last.clues if isinstance(clue.reason, InTheWay))]
    told = _as_told(clues, wrong & last.before.left[slot])
    return _checked([*earlier, Step(slot, last.before, told, refutes=True)], candidates)


def _to_a_goal(notes: Notes, goals: _Goals, last_row: int | None = None) -> list[Step]:
    """One step if any will do, or else a few, or else the solver's."""
    looks = [_look(notes, slot) for slot in goals]
    if ready := [step for step in looks if _reaches(step, goals)]:
        return [min(ready, key=lambda step: _effort(step, last_row))]
    if way := _narrow_all(notes, goals):
        return _shortened(way, goals)
    closest = min(looks, key=lambda step: len(step.left))
    wrong = closest.left & goals[closest.slot]
    by_solver = Clue(InTheWay(places_in_the_way(notes.position, closest.slot, wrong)), wrong)
    return [Step(closest.slot, notes, (*closest.clues, by_solver))]


def _with_limits_noted(step: Step, candidates: Candidates) -> Notes:
    """Limits that took some working out are not worked out again, but each neighbour still gets its own step."""
    notes = step.after
    for limit in step.limits:
        took_work = limit.taken or len(step.limits) > 1
        if took_work and (notes.left[limit.slot] - limit.removes).difference(candidates[limit.slot]):
            notes = notes.without(limit.slot, limit.removes)
    return notes


def _reaches(step: Step, goals: _Goals) -> bool:
    return step.slot in goals and step.left.isdisjoint(goals[step.slot])


def _effort(step: Step, last_row: int | None) -> tuple[bool, bool, bool, int]:
    """A tile that is found helps with others, and may spare them a harder clue. The reader likes to stay in a row."""
    is_hard = any(isinstance(clue.reason, Room | UsedUp) for clue in step.clues)
    return len(step.left) > 1, is_hard, step.slot.row != last_row, len(step.clues)


def _look(notes: Notes, slot: Slot) -> Step:
    """All that the clues say of a place."""
    check_time()
    clues = notes.clues(slot)
    return Step(slot, notes, _as_told(clues, notes.left[slot] & _removed_by(clues)))


def _as_told(clues: Sequence[Clue], wrong: Tiles) -> tuple[Clue, ...]:
    """The plainest clues that rule these tiles out. Room follows the fence, so that fewer taken tiles are named."""
    fence, *others = clues
    kept = needed(others[::-1], lambda rest: wrong <= _removed_by([fence, *rest]))[::-1]
    kept.sort(key=lambda clue: not isinstance(clue.reason, Room))
    needs_fence = fence.removes & wrong or any(isinstance(clue.reason, Room) for clue in kept)
    told = []
    for clue in [fence if needs_fence else Clue(Fence(None, None), frozenset()), *kept]:
        told.append(Clue(clue.reason, clue.removes & wrong))
        wrong -= clue.removes
    return tuple(told)


def _removed_by(clues: Iterable[Clue]) -> Tiles:
    return frozenset(tile for clue in clues for tile in clue.removes)


def _narrow_all(notes: Notes, goals: _Goals) -> list[Step]:
    """Go round the places until a goal is reached. There are no steps if the clues run out first."""
    steps: list[Step] = []
    while further := _looks(notes, list(notes.left), goals):
        steps += further
        if _reaches(steps[-1], goals):
            return steps
        notes = steps[-1].after
    return []


def _looks(notes: Notes, slots: Sequence[Slot], goals: _Goals) -> list[Step]:
    """Those that rule a tile out, up to the first that reaches a goal."""
    steps = []
    for slot in slots:
        step = _look(notes, slot)
        if step.removes:
            steps.append(step)
            notes = step.after
            if _reaches(step, goals):
                break
    return steps


def _shortened(way: list[Step], goals: _Goals) -> list[Step]:
    """Leave out steps for as long as a goal is still reached."""
    notes = way[0].before

    def arrives(slots: Sequence[Slot]) -> bool:
        return any(_reaches(step, goals) for step in _looks(notes, slots, goals))

    while True:
        slots = needed([step.slot for step in way], arrives)
        if len(slots) == len(way):
            return way
        way = _looks(notes, slots, goals)


def _checked(steps: list[Step], candidates: Candidates) -> list[Step]:
    """No step may rule out what the solver finds possible, for its own place or for a neighbour."""
    for step in steps:
        claims = [(step.slot, step.removes), *((limit.slot, limit.removes) for limit in step.limits)]
        if any(removed.intersection(candidates[slot]) for slot, removed in claims):
            raise disagreement()
    return steps

"""The different ways to empty the rack. Tables that differ only in where long runs are cut count as one."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tilesense.core.engine import Model, Solution, negated
from tilesense.core.errors import LimitError
from tilesense.rummikub.rules.legality import IllegalPlayError, judge
from tilesense.rummikub.rules.melds import is_run, readings
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, Rules, bare, colour_of, stock
from tilesense.rummikub.solve.layer import Layer, new_model
from tilesense.rummikub.solve.search import Found, best_opening
from tilesense.rummikub.solve.shapes import all_shapes

_MOST_TABLES = 400
Heap = tuple[Meld, ...]
"""A table as sorted melds of sorted tiles, with jokers that mean nothing."""


def other_solution(position: Position, known: Sequence[Meld]) -> Found | None:
    """A way to empty the rack that is not the known one, or None once it is proved that there is none."""
    rules = position.rules
    untouched = [] if position.may_use_table or position.loose else list(position.table)
    tiles = stock(*known) - stock(*untouched)
    model = new_model()
    layer = Layer(model, rules, tiles, all_shapes(rules))
    layer.balance(tiles, {})
    if position.may_use_table or not position.loose:
        _no_two_runs_meet(model, layer)
    for _ in range(_MOST_TABLES):
        solution = model.solve()
        if solution is None:
            return None
        for melds in _joker_placings(layer, solution):
            if not same_solution(known, table := untouched + melds, rules):
                with suppress(IllegalPlayError):
                    return Found(table, judge(position, table, lambda spare: best_opening(spare, rules)).opening)
        model.differ([*(at for at in layer.shapes if solution.values[at]), *layer.jokers.values()], solution)
    raise LimitError("There are too many arrangements to tell whether this puzzle has a second solution.")


def _no_two_runs_meet(model: Model, layer: Layer) -> None:
    """Look only at tables whose runs are joined as far as they go."""
    ends: dict[int, dict[int, int]] = defaultdict(dict)
    starts: dict[int, dict[int, int]] = defaultdict(dict)
    for variable, shape in layer.shapes.items():
        if is_run(shape):
            starts[shape[0]][variable] = 1
            if shape[-1] > shape[-2]:
                ends[shape[-1] + 1][variable] = 1
    for face in sorted(ends.keys() & starts.keys()):
        some_end = model.boolean()
        model.equal(ends[face], 0, [negated(some_end)])
        model.equal(starts[face], 0, [some_end])


def _joker_placings(layer: Layer, solution: Solution) -> Iterator[list[Meld]]:
    """Where a joker and a real tile have the same face, either can be in either meld."""
    shapes = layer.laid(solution)
    choices = [
        itertools.combinations(
            [(m, i) for m, shape in enumerate(shapes) for i, f in enumerate(shape) if f == face], count
        )
        for face, count in layer.stand_ins(solution, [face for shape in shapes for face in shape]).items()
    ]
    for choice in itertools.product(*choices):
        spots = set(itertools.chain(*choice))
        yield [tuple(f + JOKER * ((m, i) in spots) for i, f in enumerate(shape)) for m, shape in enumerate(shapes)]


def _heap(melds: Sequence[Sequence[int]]) -> Heap:
    return tuple(sorted(tuple(sorted(bare(meld))) for meld in melds))


def same_solution(first: Sequence[Meld], second: Sequence[Meld], rules: Rules) -> bool:
    """Whether cutting and joining runs turns one table into the other."""
    a, b = Counter(_heap(first)), Counter(_heap(second))
    start, goal = _heap(list((a - b).elements())), _heap(list((b - a).elements()))
    if _in_groups(start, rules) != _in_groups(goal, rules):
        return False
    # Runs of different colours never mix, unless a meld of jokers alone passes between them.
    mixing = any(meld[0] == JOKER for meld in start + goal)
    colours = {colour_of(meld[0]) * (not mixing) for meld in start + goal}
    parts = [
        [tuple(m for m in heap if mixing or colour_of(m[0]) == colour) for heap in (start, goal)] for colour in colours
    ]
    return all(_reaches(part[0], part[1], rules) for part in parts)


def _runs(meld: Meld, rules: Rules) -> list[Meld]:
    return [reading for reading in readings(meld, rules) if is_run(reading)]


def _in_groups(heap: Heap, rules: Rules) -> list[Meld]:
    return [meld for meld in heap if not _runs(meld, rules)]


def _reaches(start: Heap, goal: Heap, rules: Rules) -> bool:
    if stock(*start) != stock(*goal):
        return False
    seen, queue = {start}, [start]
    for heap in queue:
        if heap == goal:
            return True
        if len(seen) > 50 * _MOST_TABLES:
            raise LimitError("There are too many ways to cut these runs to compare two solutions.")
        for neighbour in set(_recut(heap, rules)) - seen:
            seen.add(neighbour)
            queue.append(neighbour)
    return False


def _recut(heap: Heap, rules: Rules) -> Iterator[Heap]:
    for at, meld in enumerate(heap):
        rest = heap[:at] + heap[at + 1 :]
        for run in _runs(meld, rules):
            for cut in range(rules.min_meld, len(run) - rules.min_meld + 1):
                yield _heap([*rest, run[:cut], run[cut:]])
        for other in range(at, len(rest)):
            if _runs(tuple(sorted(meld + rest[other])), rules):
                yield _heap([*rest[:other], *rest[other + 1 :], meld + rest[other]])

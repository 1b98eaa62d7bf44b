"""Whether there is a second way to empty the rack."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tilesense.core.cpsat import Solution
from tilesense.core.deadline import check_time
from tilesense.core.errors import LimitError
from tilesense.core.linear import Sum, total
from tilesense.core.messages import message
from tilesense.rummikub.model.meld_model import MeldModel, new_model
from tilesense.rummikub.model.shapes import all_shapes
from tilesense.rummikub.rules.legality import IllegalPlayError, judge
from tilesense.rummikub.rules.locks import Release, locked_melds, releases_of
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, stock, value_of
from tilesense.rummikub.solve.recuts import Recuts
from tilesense.rummikub.solve.search import Proposal, best_opening

_MOST_TABLES = 400
# How many ways to cut the runs a comparison may try: while looking ahead, at first, and in the end.
_FEWER_HEAPS, _FEW_HEAPS, _MOST_HEAPS = 750, 3_000, 100_000
_LOOK_AHEAD = 24


def other_solution(position: Position, known: Sequence[Meld]) -> Proposal | None:
    """A way to empty the rack that is not the known one, or None once it is proved that there is none."""
    recuts = Recuts(known, position.rules)
    tables = _legal_tables(position, known)
    for found in tables:
        is_same = recuts.reach(found.table, _FEW_HEAPS)
        if is_same is False:
            return found
        if is_same is None:
            # Long runs can be cut in very many ways. One of the next tables may plainly differ, which is quicker.
            hard = [found]
            for later in itertools.islice(tables, _LOOK_AHEAD):
                is_same = recuts.reach(later.table, _FEWER_HEAPS)
                if is_same is False:
                    return later
                if is_same is None:
                    hard.append(later)
            if other := next((each for each in hard if not _is_surely_same(recuts, each)), None):
                return other
    return None


def _is_surely_same(recuts: Recuts, found: Proposal) -> bool:
    is_same = recuts.reach(found.table, _MOST_HEAPS)
    if is_same is None:
        raise LimitError(
            message("too-many-cuts", "There are too many ways to cut these runs to compare two solutions.")
        )
    return is_same


def _legal_tables(position: Position, known: Sequence[Meld]) -> Iterator[Proposal]:
    """Those with the same tiles as the known one."""
    rules = position.rules
    untouched = [] if position.may_use_table or position.loose else list(position.table)
    tiles = stock(*known) - stock(*untouched)
    model = new_model()
    layer = MeldModel(model, rules, tiles, all_shapes(rules))
    layer.use_exactly(tiles, {})
    if position.may_use_table or not position.loose:
        _no_two_runs_meet(layer)
    if position.may_use_table:
        _locked_melds_stay(layer, position)
    for _ in range(_MOST_TABLES):
        solution = model.solve()
        if solution is None:
            return
        for melds in _joker_placings(layer, solution):
            table = untouched + melds
            with suppress(IllegalPlayError):
                yield Proposal(table, judge(position, table, lambda spare: best_opening(spare, rules)).opening)
        laid = [count for count in layer.shapes if solution[count]]
        model.differ([*laid, *layer.stand_ins.values()], solution)
    raise LimitError(
        message("too-many-tables", "There are too many arrangements to tell whether this puzzle has a second solution.")
    )


def _locked_melds_stay(layer: MeldModel, position: Position) -> None:
    """Most tables of the same tiles break a lock. This rules out nearly all of them, and the rule checker the rest."""
    model, rack = layer.model, Counter(position.rack)
    swapped: dict[Tile, Sum] = defaultdict(Sum)
    pinned: dict[Tile, Sum] = defaultdict(Sum)
    for meld in (position.table[index] for index in locked_melds(position)):
        releases = {model.boolean(): each for each in releases_of(meld, layer.rules) if _can_spare(each, position)}
        model.equal(total(releases), 1)
        for chosen, release in releases.items():
            for tile in release.swapped:
                swapped[tile].add(chosen)
            for face in release.pinned:
                pinned[face].add(chosen)
            if release.pinned:
                faces = {*meld.real_tiles, *release.swapped, *release.pinned}
                model.implies_any(chosen, (count for count, shape in layer.shapes.items() if faces <= set(shape)))
    for tile, uses in swapped.items():
        model.at_most(uses, rack[tile])
    for face in sorted(pinned.keys() & layer.stand_ins.keys()):
        model.at_most(pinned[face], layer.stand_ins[face])


def _can_spare(release: Release, position: Position) -> bool:
    """Whether the rack has the tiles, besides those of an opening."""
    rack, swapped = Counter(position.rack), Counter(release.swapped)
    if not swapped <= rack:
        return False
    if position.opened or not swapped:
        return True
    return value_of(best_opening(rack - swapped, position.rules)) >= max(position.rules.opening, 1)


def _no_two_runs_meet(layer: MeldModel) -> None:
    """Look only at tables whose runs are joined as far as they go."""
    starting_at: dict[Tile, Sum] = defaultdict(Sum)
    ending_before: dict[Tile, Sum] = defaultdict(Sum)
    for count, shape in layer.shapes.items():
        if shape.is_run:
            starting_at[shape[0]].add(count)
            last = shape[-1]
            if shape[-2].number < last.number < layer.rules.highest:
                ending_before[Tile.of(last.colour, last.number + 1)].add(count)
    for face in sorted(ending_before.keys() & starting_at.keys()):
        some_run_ends = layer.model.boolean()
        layer.model.equal(ending_before[face], 0, when=~some_run_ends)
        layer.model.equal(starting_at[face], 0, when=some_run_ends)


def _joker_placings(layer: MeldModel, solution: Solution) -> Iterator[list[Meld]]:
    """Where a joker and a real tile have the same face, either can be in either meld."""
    shapes = solution.chosen(layer.shapes)
    faces = [face for shape in shapes for face in shape]
    choices = [
        itertools.combinations([at for at, each in enumerate(faces) if each == face], count)
        for face, count in layer.joker_faces(solution, faces).items()
    ]
    for choice in itertools.product(*choices):
        check_time()
        jokers = set(itertools.chain(*choice))
        tiles = (face.as_joker if at in jokers else face for at, face in enumerate(faces))
        yield [Meld(itertools.islice(tiles, len(shape))) for shape in shapes]

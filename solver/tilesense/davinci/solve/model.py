"""The CP-SAT model, which is the authority on what is possible: a Boolean for each place and tile."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence

from tilesense.core.cpsat import Model
from tilesense.core.deadline import check_time
from tilesense.core.errors import SolverError
from tilesense.core.linear import Condition, Variable, total
from tilesense.core.messages import message
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve.facts import ClaimFact, Fact, facts_of
from tilesense.davinci.solve.odds import odds_of
from tilesense.davinci.solve.places import Layout, Pair, all_places
from tilesense.davinci.solve.sweep import layout_without

# The published set with its dashes, when all 26 tiles are hidden and show their colours.
_MOST_WORK = 26 * 13 * 26


class DisagreementError(SolverError):
    """Two methods that must give the same answer did not."""


def disagreement() -> DisagreementError:
    return DisagreementError(
        message("davinci-solvers-disagree", "CP-SAT and the counting sweep disagree, which is a fault in Tilesense.")
    )


class LayoutModel:
    """`fixed` facts always hold. Each of the `doubted` ones holds only while its switch is assumed."""

    def __init__(self, position: Position, fixed: Sequence[Fact], doubted: Sequence[Fact] = ()) -> None:
        # The LP sees at once that more places than tiles cannot be filled; clause learning alone does not.
        self._model = Model(linearization_level=2 if doubted else 1, cut_level=0)
        self._position = position
        self._is: dict[Slot, dict[Tile, Variable]] = {
            slot: {tile: self._model.boolean() for tile in tiles} for slot, tiles in _domains(position, fixed).items()
        }
        self._switches = [self._model.boolean() for _ in doubted]
        self._one_tile_in_each_place()
        self._each_tile_at_most_once()
        self._rows_ascend()
        self._dashes_fit_the_deal()
        for fact in fixed:
            self._holds(fact, unless=[])
        for fact, switch in zip(doubted, self._switches, strict=True):
            self._holds(fact, unless=[~switch])

    def _one_tile_in_each_place(self) -> None:
        for tiles in self._is.values():
            self._model.equal(total(tiles.values()), 1)

    def _each_tile_at_most_once(self) -> None:
        for tile in self._position.rules.tiles:
            self._model.at_most_one_of(tiles[tile] for tiles in self._is.values() if tile in tiles)

    def _rows_ascend(self) -> None:
        # The dashes can stand between one number and the next.
        reach = 1 + len(self._position.rules.dash_tiles)
        for index, row in enumerate(self._position.rows):
            for first, second in itertools.combinations(range(len(row.places)), 2):
                if second - first <= reach:
                    self._ascend(Slot(index, first), Slot(index, second))

    def _ascend(self, left: Slot, right: Slot) -> None:
        """For any rank, the left tile cannot be at or above it while the right one is at or below it."""
        check_time()
        lefts, rights = self._by_rank(left), self._by_rank(right)
        for rank in lefts:
            below = [variable for other, variable in rights.items() if other <= rank]
            if below:
                above = [variable for other, variable in lefts.items() if other >= rank]
                self._model.at_most_one_of([*above, *below])

    def _by_rank(self, slot: Slot) -> dict[int, Variable]:
        rank = self._position.rules.rank
        return {rank[tile]: variable for tile, variable in self._is[slot].items() if not tile.is_dash}

    def _dashes_fit_the_deal(self) -> None:
        rules, rows = self._position.rules, self._position.rows
        for index, row in enumerate(rows):
            early = [self._is[Slot(index, at)] for at in row.early]
            dashes = total(tiles[dash] for tiles in early for dash in rules.dash_tiles if dash in tiles)
            for count in range(1, len(rules.dash_tiles) + 1):
                if dashes and not rules.deal_weight(len(rows), len(early), count):
                    self._model.at_most(dashes, count - 1)

    def _holds(self, fact: Fact, unless: list[Condition]) -> None:
        check_time()
        for ban in fact.bans:
            excuses = unless
            if ban.given is not None:
                if (given := self._variable(ban.given)) is None:
                    continue
                excuses = [*unless, ~given]
            tiles = self._is[ban.slot]
            for tile in ban.tiles:
                if tile in tiles:
                    self._model.any_of([*excuses, ~tiles[tile]])

    def _variable(self, pair: Pair) -> Variable | None:
        return self._is[pair.slot].get(pair.tile)

    def find(self, assuming: Iterable[int] = ()) -> Layout | None:
        """A layout in which the doubted facts with these indices hold."""
        solution = self._model.solve([self._switches[index] for index in assuming])
        if solution is None:
            return None
        return {slot: tile for slot, tiles in self._is.items() for tile in solution.counted(tiles)}

    def blamed(self) -> list[int]:
        """After a failed `find`: the doubted facts that were enough to make it fail."""
        return [index for index, switch in enumerate(self._switches) if switch in self._model.blamed]

    def exclude(self, layout: Layout, slots: Iterable[Slot]) -> None:
        self._model.any_of(~self._is[slot][layout[slot]] for slot in slots)

    def candidates(self) -> dict[Slot, list[Tile]] | None:
        """Every tile that each open place can be, or None if there is no layout. This uses the model up."""
        layout = self.find()
        if layout is None:
            return None
        unseen = {slot: dict(self._is[slot]) for slot in self._position.open_slots}
        while layout is not None:
            for slot, tiles in unseen.items():
                tiles.pop(layout[slot], None)
            wanted = [variable for tiles in unseen.values() for variable in tiles.values()]
            if not wanted:
                break
            self._model.any_of(wanted)
            self._model.prefer(wanted)
            layout = self.find()
        return {slot: [tile for tile in self._is[slot] if tile not in tiles] for slot, tiles in unseen.items()}


def _domains(position: Position, facts: Iterable[Fact]) -> dict[Slot, list[Tile]]:
    """What each place can be, going only by the bans that always apply."""
    banned: dict[Slot, set[Tile]] = {slot: set() for slot in all_places(position)}
    for fact in facts:
        for ban in fact.bans:
            if ban.given is None:
                banned[ban.slot].update(ban.tiles)
    return {slot: [tile for tile in position.rules.tiles if tile not in out] for slot, out in banned.items()}


def is_too_large(position: Position) -> bool:
    """Whether CP-SAT would take seconds. Its work grows with the pairs of place and tile, times the tiles."""
    tiles = len(position.rules.tiles)
    pairs = sum(tiles if position[slot].colour is None else tiles // 2 for slot in position.open_slots)
    return pairs * tiles > _MOST_WORK


def layout_with(position: Position, claims: Sequence[ClaimFact]) -> Layout | None:
    """A layout in which these claims hold too."""
    if is_too_large(position):
        return layout_without(
            position, {Pair(ban.slot, tile) for claim in claims for ban in claim.bans for tile in ban.tiles}
        )
    return LayoutModel(position, [*facts_of(position), *claims]).find()


def example(position: Position, extra: ClaimFact) -> Layout:
    """A layout in which the claim holds too. The sweep must have shown that there is one."""
    layout = layout_with(position, [extra])
    if layout is None:
        raise disagreement()
    return layout


def two_layouts(position: Position) -> list[Layout]:
    """Up to two layouts that differ in the rows. CP-SAT alone finds them, unless the position is too large."""
    if is_too_large(position):
        return _two_layouts_by_sweep(position)
    model = LayoutModel(position, facts_of(position))
    found: list[Layout] = []
    while len(found) < 2 and (layout := model.find()) is not None:
        found.append(layout)
        model.exclude(layout, position.open_slots)
    return found


def _two_layouts_by_sweep(position: Position) -> list[Layout]:
    odds = odds_of(position)
    if not odds.sweeps:
        return []
    first = odds.sweeps[0].first_layout()
    doubtful = [slot for slot, chances in odds.chances.items() if len(chances) > 1]
    second = layout_without(position, [Pair(doubtful[0], first[doubtful[0]])]) if doubtful else None
    return [first] if second is None else [first, second]

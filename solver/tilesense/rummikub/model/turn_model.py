"""The CP-SAT model of a turn, with a method for each rule. docs/architecture.md explains it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping

from tilesense.core.cpsat import Solution
from tilesense.core.deadline import check_time
from tilesense.core.linear import Linear, Sum, Variable, total
from tilesense.rummikub.model.joker_hosts import Host
from tilesense.rummikub.model.kept_melds import KeptMeld
from tilesense.rummikub.model.meld_model import MeldModel, new_model
from tilesense.rummikub.model.shapes import all_shapes, short_shapes
from tilesense.rummikub.rules.locks import Release, locked_melds, releases_of
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile, Tiles


class TurnModel:
    """With `tidy`, `unbroken` counts the table melds that stay whole. `strand` lets table tiles go unused.

    A long run is laid as several short ones, unless `long_runs` gives it a shape of its own.
    """

    def __init__(
        self, position: Position, playable: Counter[Tile], *, tidy: bool, strand: bool = False, long_runs: bool = False
    ) -> None:
        # The conditions that join long runs only slow the LP down.
        self.model = new_model(full_lp=not long_runs)
        self._position, self._rules = position, position.rules
        if not position.may_use_table:
            playable = self._rules.fit_to_open(playable)
        on_table = position.on_table
        self.played = {tile: self.model.count(count) for tile, count in playable.items() if count}
        self.stranded = {tile: self.model.count(count) for tile, count in on_table.items()} if strand else {}
        self.unbroken = Sum()

        supply = on_table + playable
        shapes = all_shapes(self._rules) if long_runs else short_shapes(self._rules)
        shapes = shapes.within_reach(supply, needed=() if strand else on_table)
        lean = position.opened and not (tidy or strand or long_runs or locked_melds(position))
        self._melds = MeldModel(self.model, self._rules, supply, shapes, lean=lean)
        self._opening: MeldModel | None = None
        self._kept: list[KeptMeld] = []
        self._hosts: list[Host] = []
        self._spoken_for: dict[Tile, Sum] = defaultdict(Sum)
        """For each rack tile, the copies that release a joker or make the opening."""

        self._table_melds_may_stay(tidy)
        if not position.opened:
            self._opening_reaches_threshold(playable)
        self._every_tile_lies_in_a_meld()
        self._hosts_share_the_jokers()
        self._spoken_for_tiles_are_played()

    def _table_melds_may_stay(self, tidy: bool) -> None:
        """Without `tidy`, only the locked melds are followed."""
        table = self._position.table
        releases = {index: self._one_release_holds(table[index]) for index in locked_melds(self._position)}
        fates: list[list[Variable]] = [[] for _ in table]
        for index, meld in enumerate(table):
            check_time()
            if index in releases or (tidy and meld.has_joker):
                host = Host(self._melds, meld)
                fates[index] += host.shapes
                if tidy:
                    self._count_unbroken_in(host, index, fates)
                host.stays_locked(releases.get(index, {}))
                host.everything_fits()
                self._hosts.append(host)
            elif tidy:
                kept = KeptMeld(self._melds, meld)
                fates[index].append(kept.stays)
                self.unbroken.add(kept.stays)
                self._kept.append(kept)
        self._each_meld_has_one_fate(fates)

    def _count_unbroken_in(self, host: Host, index: int, fates: list[list[Variable]]) -> None:
        for other, guest in enumerate(self._position.table):
            if other != index and host.could_take(guest):
                guest_stays_whole = host.may_take(guest)
                fates[other].append(guest_stays_whole)
                self.unbroken.add(guest_stays_whole)
        self.unbroken.add(host.may_stay_whole())

    def _each_meld_has_one_fate(self, fates: list[list[Variable]]) -> None:
        for options in fates:
            if len(options) > 1:
                self.model.at_most(total(options), 1)

    def _one_release_holds(self, meld: Meld) -> dict[Variable, Release]:
        """Each tile that it swaps in comes from the rack."""
        releases = {
            self.model.boolean(): release
            for release in releases_of(meld, self._rules)
            if all(tile in self.played for tile in release.swapped)
        }
        self.model.equal(total(releases), 1)
        for chosen, release in releases.items():
            for tile in release.swapped:
                self._spoken_for[tile].add(chosen)
        return releases

    def _opening_reaches_threshold(self, playable: Counter[Tile]) -> None:
        turn_is_all_opening = not (self._rules.table_on_opening or self._position.on_table)
        self._opening = self._melds if turn_is_all_opening else self._opening_from_the_rack(playable)
        self.model.at_least(self._opening.value(), max(self._rules.opening, 1))

    def _opening_from_the_rack(self, playable: Counter[Tile]) -> MeldModel:
        """The opening melds as a model of their own, which the turn may then rearrange."""
        supply = self._rules.fit_to_open(playable)
        opening = MeldModel(self.model, self._rules, supply, short_shapes(self._rules))
        used = {tile: self.model.count(count) for tile, count in supply.items() if count}
        opening.use_exactly({}, used)
        for tile, count in used.items():
            self._spoken_for[tile].add(count)
        return opening

    def _every_tile_lies_in_a_meld(self) -> None:
        change: dict[Tile, Linear] = dict(self.played)
        for tile, stranded in self.stranded.items():
            change[tile] = change.get(tile, Sum()) - stranded
        self._melds.use_exactly(self._position.on_table, change)

    def _hosts_share_the_jokers(self) -> None:
        stand_ins = self._melds.stand_ins
        for face in {face for host in self._hosts for face in host.jokers if face in stand_ins}:
            self.model.at_most(total(host.jokers[face] for host in self._hosts if face in host.jokers), stand_ins[face])

    def _spoken_for_tiles_are_played(self) -> None:
        for tile, spoken_for in self._spoken_for.items():
            self.model.at_most(spoken_for, self.played[tile])

    @property
    def tiles_played(self) -> Sum:
        return total(self.played.values())

    @property
    def points_played(self) -> Sum:
        return Sum({count: self._rules.points([tile]) for tile, count in self.played.items()})

    @property
    def _host_shapes(self) -> dict[Variable, Meld]:
        return {chosen: shape for host in self._hosts for chosen, shape in host.shapes.items()}

    def must_play(self, tiles: Mapping[Tile, int]) -> None:
        for tile, count in tiles.items():
            self.model.at_least(self.played.get(tile, Sum()), count)

    def must_break_at_most(self, melds: int) -> None:
        """The model must be tidy."""
        if melds < len(self._position.table):
            self.model.at_least(self.unbroken, len(self._position.table) - melds)

    def must_lay_together(self, faces: Meld) -> None:
        shapes = self._melds.shapes | self._host_shapes
        self.model.at_least(total(chosen for chosen, shape in shapes.items() if set(faces) <= set(shape)), 1)

    def must_join_runs_that_meet(self) -> None:
        """The model must have long runs. Two hosts may still meet, because each holds only its own locked meld."""
        plain, hosts = self._melds.shapes, self._host_shapes
        self._no_run_goes_on(plain, plain | hosts)
        self._no_run_goes_on(hosts, plain)

    def _no_run_goes_on(self, lower: Mapping[Variable, Meld], upper: Mapping[Variable, Meld]) -> None:
        """None of the upper runs starts just after one of the lower."""
        starting_at: dict[int, Sum] = defaultdict(Sum)
        ending_before: dict[int, Sum] = defaultdict(Sum)
        for count, shape in lower.items():
            if shape.is_run:
                ending_before[shape[0] + len(shape)].add(count)
        for count, shape in upper.items():
            if shape.is_run:
                starting_at[shape[0]].add(count)
        for face in sorted(ending_before.keys() & starting_at.keys()):
            some_run_ends = self.model.boolean()
            self.model.equal(ending_before[face], 0, when=~some_run_ends)
            self.model.equal(starting_at[face], 0, when=some_run_ends)

    def must_release_no_joker(self) -> None:
        self.model.equal(total(chosen for each in self._spoken_for.values() for chosen in each.weights), 0)

    def must_go_out_to_play_more_jokers_than(self, most: int) -> None:
        if JOKER in self.played:
            goes_out = self.model.boolean()
            self.model.at_most(self.played[JOKER], most, when=~goes_out)
            self.model.at_least(self.tiles_played, len(self._position.rack), when=goes_out)

    def must_play_other_tiles_than(self, solution: Solution) -> None:
        self.model.differ(self.played.values(), solution)

    def must_lay_otherwise_than(self, solution: Solution) -> None:
        """With the same tiles, so that any other table drops something of this one."""
        self.model.differ([option for option in self._melds.options if solution[option]], solution)

    def table(self, solution: Solution) -> list[Meld]:
        kept = [laid for meld in self._kept for laid in meld.laid(solution)]
        hosts = [laid for host in self._hosts for laid in host.laid(solution)]
        return self._melds.melds(solution, kept + hosts)

    def opening(self, solution: Solution) -> list[Meld]:
        return self._opening.melds(solution) if self._opening else []

    def stranded_tiles(self, solution: Solution) -> Tiles:
        return Tiles(sorted(solution.counted(self.stranded)))

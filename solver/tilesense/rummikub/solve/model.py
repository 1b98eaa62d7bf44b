"""The CP-SAT model of a turn. docs/architecture.md explains how table melds are kept whole."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tilesense.core.engine import Solution, Terms, negated
from tilesense.rummikub.rules.legality import Release, locked_melds, releases_of
from tilesense.rummikub.rules.melds import is_run
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, colour_of, face, is_joker, number_of
from tilesense.rummikub.solve.layer import Laid, Layer, new_model
from tilesense.rummikub.solve.shapes import all_shapes, short_shapes


@dataclass
class _Kept:
    """A joker-free table meld that may stay, with the tiles that may be added on each side."""

    meld: Meld
    stays: int
    lower: dict[int, Meld]
    upper: dict[int, Meld]


@dataclass
class _Host:
    """The meld in which a table meld with jokers ends. Its jokers may move within it, even past other table melds."""

    real: list[int]
    shapes: dict[int, Meld]
    jokers: dict[int, int]
    guests: dict[int, list[int]]
    swaps: dict[int, Release]


class TurnModel:
    """With `tidy`, `whole` counts the table melds that stay unbroken. `strand` lets table tiles go unused."""

    def __init__(self, position: Position, playable: Mapping[int, int], *, tidy: bool, strand: bool = False) -> None:
        self.model, self.position, self.rules = new_model(), position, position.rules
        self._on_table = position.on_table
        self.played = {tile: self.model.count(count) for tile, count in playable.items() if count}
        self.stranded = {tile: self.model.count(count) for tile, count in self._on_table.items()} if strand else {}
        supply = self._on_table + Counter(playable)
        shapes = short_shapes(self.rules).within_reach(supply, () if strand else self._on_table)
        lean = position.opened and not (tidy or strand or locked_melds(position))
        self.layer = Layer(self.model, self.rules, supply, shapes, lean=lean)
        self.whole: dict[int, int] = {}
        self._kept: list[_Kept] = []
        self._hosts: list[_Host] = []
        self._reserved: dict[int, dict[int, int]] = defaultdict(dict)
        self._opening: Layer | None = None
        self._keep_table_melds(tidy)
        if not position.opened:
            self._open_from_the_rack(playable)
        self._use_every_tile()

    @property
    def tiles(self) -> Terms:
        return dict.fromkeys(self.played.values(), 1)

    @property
    def points(self) -> Terms:
        return {variable: self.rules.points([tile]) for tile, variable in self.played.items()}

    @property
    def melds(self) -> dict[int, Meld]:
        """Every variable that lays a whole meld."""
        return self.layer.shapes | {at: shape for host in self._hosts for at, shape in host.shapes.items()}

    def _use_every_tile(self) -> None:
        extra: dict[int, dict[int, int]] = {tile: {variable: 1} for tile, variable in self.played.items()}
        for tile, variable in self.stranded.items():
            extra.setdefault(tile, {})[variable] = -1
        self.layer.balance(self._on_table, extra)
        for each in {each for host in self._hosts for each in host.jokers if each in self.layer.jokers}:
            placed = {host.jokers[each]: 1 for host in self._hosts if each in host.jokers}
            self.model.at_most(placed | {self.layer.jokers[each]: -1}, 0)
        for tile, terms in self._reserved.items():
            self.model.at_most(terms | {self.played[tile]: -1}, 0)

    def _open_from_the_rack(self, playable: Mapping[int, int]) -> None:
        """Under table-on-opening, the opening melds are a layer of their own, which the turn may then rearrange."""
        opening = self.layer
        if self.rules.table_on_opening or self._on_table:
            opening = Layer(self.model, self.rules, playable, short_shapes(self.rules))
            used = {tile: self.model.count(playable[tile]) for tile in self.played}
            opening.balance({}, {tile: {variable: 1} for tile, variable in used.items()})
            for tile, variable in used.items():
                self._reserved[tile][variable] = 1
        self.model.at_least(opening.worth(), max(self.rules.opening, 1))
        self._opening = opening

    def _keep_table_melds(self, tidy: bool) -> None:
        table, locked = self.position.table, locked_melds(self.position)
        # The roles that a table meld can take. Its tiles can take only one.
        roles: dict[int, dict[int, int]] = {index: {} for index in range(len(table))}
        released = {index: self._lock(table[index]) for index in locked}
        for index, meld in enumerate(table):
            if max(meld) < JOKER:
                if tidy:
                    roles[index][self._keep(meld)] = 1
            elif tidy or index in locked:
                self._host(index, roles, released, tidy)
        for terms in roles.values():
            if len(terms) > 1:
                self.model.at_most(terms, 1)

    def _keep(self, meld: Meld) -> int:
        """A longer extension is a meld by itself, so each side needs less than the shortest meld."""
        stays, reach = self.layer.lay(meld, self.model.boolean()), range(1, self.rules.min_meld)
        self.whole[stays] = 1
        if is_run(meld):
            ladder = self.rules.ladders[colour_of(meld[0])]
            start = ladder.index(meld[0])
            end = start + len(meld)
            lower = self._one_extension([ladder[start - size : start] for size in reach if size <= start], stays)
            upper = self._one_extension(
                [ladder[end : end + size] for size in reach if end + size <= len(ladder)], stays
            )
        else:
            lower, upper = {}, {}
            for each in (face(colour, number_of(meld[0])) for colour in range(self.rules.colours)):
                upper |= self._one_extension([(each,)] if each not in meld else [], stays)
        self._kept.append(_Kept(meld, stays, lower, upper))
        return stays

    def _one_extension(self, options: Sequence[Meld], stays: int) -> dict[int, Meld]:
        supply, jokers = self.layer.supply, self.layer.spare_jokers
        possible = [faces for faces in options if sum(not supply.get(each) for each in faces) <= jokers]
        chosen = {self.layer.lay(faces, self.model.boolean()): faces for faces in possible}
        if chosen:
            self.model.at_most(dict.fromkeys(chosen, 1) | {stays: -1}, 0)
        return chosen

    def _lock(self, meld: Meld) -> dict[int, Release]:
        """Exactly one release holds, and each tile that it swaps in comes from the rack."""
        options = [each for each in releases_of(meld, self.rules) if all(tile in self.played for tile in each.swapped)]
        releases = {self.model.boolean(): release for release in options}
        self.model.equal(dict.fromkeys(releases, 1), 1)
        for variable, release in releases.items():
            for tile, count in Counter(release.swapped).items():
                self._reserved[tile][variable] = count
        return releases

    def _host(
        self, index: int, roles: dict[int, dict[int, int]], released: dict[int, dict[int, Release]], tidy: bool
    ) -> None:
        model, layer, table = self.model, self.layer, self.position.table
        real = [tile for tile in table[index] if not is_joker(tile)]
        # A run that wraps all the way round has its first face twice.
        shapes = {
            layer.lay(shape, model.boolean()): shape
            for shape in all_shapes(self.rules).holding(real).within_reach(layer.supply)
            if len(shape) >= len(table[index]) and all(shape.count(tile) >= real.count(tile) for tile in real[:1])
        }
        roles[index] |= dict.fromkeys(shapes, 1)

        # room[face] >= 0: what the chosen shape offers, less what the meld's tiles, its jokers and its guests take.
        room: dict[int, dict[int, int]] = defaultdict(dict)
        for variable, shape in shapes.items():
            for each in set(shape):
                if spare := shape.count(each) - real.count(each):
                    room[each][variable] = spare
        jokers = {each: model.count(max(terms.values())) for each, terms in room.items()}
        held = dict.fromkeys(jokers.values(), 1)
        guests: dict[int, list[int]] = {}
        for other, meld in enumerate(table) if tidy else ():
            tiles = [tile for tile in meld if not is_joker(tile)]
            if other != index and all(tile in room for tile in tiles):
                guest = model.boolean()
                guests[guest], roles[other][guest], self.whole[guest] = tiles, 1, 1
                held[guest] = len(tiles) - len(meld)
                for tile in tiles:
                    room[tile][guest] = -tiles.count(tile)
                model.at_least(dict.fromkeys(shapes, 1) | {guest: -1}, 0)
        if tidy:
            whole = model.boolean()
            self.whole[whole], held[whole] = 1, len(real) - len(table[index])
            model.at_least(dict.fromkeys(shapes, 1) | {whole: -1}, 0)
            model.at_least(held, 0)

        swaps = {variable: release for variable, release in released.get(index, {}).items() if release.pinned}
        if swaps:
            model.at_least(dict.fromkeys(shapes, 1) | dict.fromkeys(swaps, -1), 0)
        for variable, release in swaps.items():
            for each, count in Counter(release.swapped).items():
                room[each][variable] = -count
        for each in sorted({each for release in swaps.values() for each in release.pinned}):
            pins = {variable: -release.pinned.count(each) for variable, release in swaps.items()}
            model.at_least(pins | ({jokers[each]: 1} if each in jokers else {}), 0)
        for each, terms in room.items():
            model.at_least(terms | ({jokers[each]: -1} if each in jokers else {}), 0)
        self._hosts.append(_Host(real, shapes, jokers, guests, swaps))

    def require(self, tiles: Mapping[int, int]) -> None:
        """Play at least these rack tiles."""
        for tile, count in tiles.items():
            self.model.at_least({self.played[tile]: 1} if tile in self.played else {}, count)

    def forbid_releases(self) -> None:
        self.model.equal({variable: 1 for terms in self._reserved.values() for variable in terms}, 0)

    def cap_jokers(self, most: int) -> None:
        """Play more rack jokers than this only to go out."""
        if JOKER in self.played:
            goes_out = self.model.boolean()
            self.model.at_most({self.played[JOKER]: 1}, most, [negated(goes_out)])
            self.model.at_least(self.tiles, len(self.position.rack), [goes_out])

    def exclude(self, solution: Solution) -> None:
        """Play other tiles than this solution does."""
        self.model.differ(list(self.played.values()), solution)

    def table(self, solution: Solution) -> list[Meld]:
        values, kept = solution.values, []
        for each in self._kept:
            if values[each.stays]:
                lower, upper = (
                    [f for at, faces in side.items() if values[at] for f in faces] for side in (each.lower, each.upper)
                )
                faces = [*lower, *each.meld, *upper]
                kept.append(Laid(faces if is_run(each.meld) else sorted(faces), list(each.meld)))
        for host in self._hosts:
            for shape in (shape for at, shape in host.shapes.items() if values[at]):
                real = [tile for at, tiles in host.guests.items() if values[at] for tile in tiles]
                real += [tile for at, release in host.swaps.items() if values[at] for tile in release.swapped]
                jokers = [each for each, at in host.jokers.items() for _ in range(values[at])]
                kept.append(Laid(list(shape), host.real + real, jokers))
        return self.layer.read(solution, kept)

    def left_out(self, solution: Solution) -> list[int]:
        """The table tiles that are stranded."""
        return [tile for tile, at in sorted(self.stranded.items()) for _ in range(solution.values[at])]

    def opening(self, solution: Solution) -> list[Meld]:
        return self._opening.read(solution) if self._opening else []

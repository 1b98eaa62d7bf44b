"""The CP-SAT model of a turn.

There is a count for each joker-free meld shape, and for each face a count of the jokers that stand for it. For each
face, its uses in melds equal the tiles on the table, plus those played, plus those jokers. Jokers get their places
afterwards. docs/architecture.md explains how table melds are kept whole.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tilesense.engine import Model, Solution, Terms, negated
from tilesense.rummikub.legality import Release, locked_melds, releases_of
from tilesense.rummikub.melds import is_run
from tilesense.rummikub.position import Position
from tilesense.rummikub.shapes import all_shapes, by_copies, mask_of, shapes_worth_trying, short_shapes, within_reach
from tilesense.rummikub.tiles import JOKER, Meld, Rules, colour_of, face, is_joker, number_of

_PARAMETERS = {"linearization_level": 2, "cut_level": 0}


def new_model() -> Model:
    return Model(**_PARAMETERS)


@dataclass
class Laid:
    """A meld of the solution. Its `real` faces must be real tiles and its `jokers` faces jokers; the rest are open."""

    faces: list[int]
    real: list[int] = field(default_factory=list)
    jokers: list[int] = field(default_factory=list)


class Layer:
    """Melds laid from one supply of tiles."""

    def __init__(self, model: Model, rules: Rules, supply: Mapping[int, int], shapes: list[tuple[Meld, int]]) -> None:
        self.model, self.rules, self.supply = model, rules, supply
        self.spare_jokers = supply.get(JOKER, 0)
        self.uses: dict[int, dict[int, int]] = defaultdict(dict)
        self.shapes: dict[int, Meld] = {}
        self.jokers: dict[int, int] = {}
        for most, found in by_copies(shapes, supply).items():
            for shape in found:
                self.shapes[self.lay(shape, model.count(most))] = shape

    def lay(self, faces: Sequence[int], variable: int) -> int:
        for each in faces:
            self.uses[each][variable] = 1
        # Only a run that wraps all the way round has a face twice.
        if len(faces) > 1 and faces[0] == faces[-1]:
            self.uses[faces[0]][variable] = 2
        return variable

    def balance(self, fixed: Mapping[int, int], extra: Mapping[int, Terms]) -> None:
        """For each tile, what the melds use is the `fixed` count plus the `extra` sum."""
        if self.spare_jokers:
            self.jokers = {each: self.model.count(self.spare_jokers) for each in sorted(self.uses)}
        for each in sorted({*self.uses, *fixed, *extra} - {JOKER}):
            terms = dict(self.uses.get(each, ()))
            if each in self.jokers:
                terms[self.jokers[each]] = -1
            self._balance(terms, fixed.get(each, 0), extra.get(each, {}))
        if self.spare_jokers:
            self._balance(dict.fromkeys(self.jokers.values(), 1), fixed.get(JOKER, 0), extra.get(JOKER, {}))

    def _balance(self, terms: dict[int, int], fixed: int, extra: Terms) -> None:
        for variable, weight in extra.items():
            terms[variable] = -weight
        self.model.equal(terms, fixed)

    def worth(self) -> Terms:
        return {variable: sum(map(number_of, shape)) for variable, shape in self.shapes.items()}

    def read(self, solution: Solution, kept: Sequence[Laid] = ()) -> list[Meld]:
        """The melds, with the jokers put in their places."""
        values = solution.values
        laid = [*kept, *(Laid(list(shape)) for at, shape in self.shapes.items() for _ in range(values[at]))]
        spare = Counter({each: values[at] for each, at in self.jokers.items() if values[at]})
        spare.subtract(each for meld in kept for each in meld.jokers)
        for each in spare.elements():
            holder = next(m for m in reversed(laid) if m.faces.count(each) > m.real.count(each) + m.jokers.count(each))
            holder.jokers.append(each)
        for meld in laid:
            for each in meld.jokers:
                meld.faces[len(meld.faces) - 1 - meld.faces[::-1].index(each)] += JOKER
        return [tuple(meld.faces) for meld in laid]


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
        shapes = shapes_worth_trying(self.rules, supply, () if strand else self._on_table)
        self.layer = Layer(self.model, self.rules, supply, shapes)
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
        for each in {each for host in self._hosts for each in host.jokers}:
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
        needed = mask_of(tuple(real))
        fitting = [(s, mask) for s, mask in all_shapes(self.rules) if mask & needed == needed]
        # A run that wraps all the way round has its first face twice.
        fitting = [
            (s, m)
            for s, m in fitting
            if len(s) >= len(table[index]) and all(s.count(t) >= real.count(t) for t in real[:1])
        ]
        shapes = {layer.lay(s, model.boolean()): s for s in within_reach(fitting, layer.supply, layer.spare_jokers)}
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

    def opening(self, solution: Solution) -> list[Meld]:
        return self._opening.read(solution) if self._opening else []

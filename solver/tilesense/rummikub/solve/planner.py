"""From the table before and the table after to steps. Each tile is given a home, and then each home is built."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.rummikub.rules.legality import Ruling
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, bare
from tilesense.rummikub.rules.unbroken import Homes
from tilesense.rummikub.solve.piles import Piece, Piles, meld_of
from tilesense.rummikub.solve.steps import ASIDE, LOOSE, RACK, Pile, Plan, StepKind


def plan(position: Position, table: Sequence[Meld], ruling: Ruling, whole: Homes) -> Plan:
    return _Planner(position, table, ruling, whole).plan()


class _Planner:
    """A home is the index of a final meld."""

    def __init__(self, position: Position, table: Sequence[Meld], ruling: Ruling, whole: Homes) -> None:
        self._position, self._table, self._ruling, self._whole = position, table, ruling, whole
        self._piles = Piles(position, ruling.played.elements())
        self._wanted: list[list[Tile | None]] = [list(bare(meld)) for meld in table]
        """For each home, the tiles that no piece is bound for yet."""
        self._members: list[list[Piece]] = [[] for _ in table]
        self._bases: dict[int, list[Piece]] = {}
        """For a home, the pieces that stay where they lie while it grows around them."""

    def plan(self) -> Plan:
        self._lay_the_opening()
        self._release_jokers()
        pile_of = self._untouched()
        self._assign_homes()
        self._split_runs()
        for home in self._building_order():
            if home not in pile_of:
                pile_of[home] = self._build(home)
        homes = sorted(pile_of, key=lambda home: self._piles.spot[pile_of[home]])
        marks = tuple(tuple([piece.mark for piece in self._piles[pile_of[home]]]) for home in homes)
        return Plan(tuple(self._table[home] for home in homes), tuple(self._piles.steps), marks)

    def _lay_the_opening(self) -> None:
        for meld in self._ruling.opening:
            pieces: list[Piece] = []
            for tile in meld:
                pieces.append(self._piles.from_rack(tile, besides=pieces))
            self._piles.move("make", pieces, self._piles.new_pile())
            self._piles.settle(pieces)

    def _release_jokers(self) -> None:
        """A locked joker must be replaced from the rack before its meld is taken apart."""
        for unlocking in self._ruling.unlocked:
            index, swapped = unlocking.index, unlocking.release.swapped
            if index in self._whole and all(tile in self._table[self._whole[index]] for tile in swapped):
                continue
            for tile in swapped:
                self._swap_for_joker(tile, index)

    def _swap_for_joker(self, tile: Tile, index: int) -> None:
        pile, piece = self._piles[index], self._piles.from_rack(tile)
        jokers = [each for each in pile if each.tile.is_joker]
        joker = next((each for each in jokers if each.tile.face == tile), jokers[0])
        laid = [piece if each is joker else each for each in pile]
        self._piles.move("swap", [piece], index, freed=[joker])
        self._piles.settle(laid)

    def _untouched(self) -> dict[int, int]:
        """The pile of each final meld that already lies there. Most do, and they need no planning."""
        pile_of: dict[int, int] = {}
        if self._ruling.unlocked:
            return pile_of
        for index, home in self._whole.items():
            if self._position.table[index] == self._table[home]:
                pile_of[home], self._wanted[home] = index, []
                for piece in self._piles[index]:
                    piece.home = home
        return pile_of

    def _assign_homes(self) -> None:
        """Locked and unbroken melds first, then table tiles that can travel together, then all others."""
        locked_in = [(each.index, each.home) for each in self._ruling.unlocked if each.home is not None]
        for index, home in [*locked_in, *self._whole.items()]:
            lot = self._lot(index, home) if self._wanted[home] else []
            if len(lot) == len(self._piles[index]):
                self._send(lot, home)
        homes = [home for home, wanted in enumerate(self._wanted) if any(wanted)]
        self._send_largest_lots(homes)
        for source in (ASIDE, LOOSE, RACK):
            for home in homes:
                self._send(self._lot(source, home), home)

    def _send_largest_lots(self, homes: Sequence[int]) -> None:
        piles = [pile for pile in self._piles.spot if any(piece.home is None for piece in self._piles[pile])]
        lots = {(pile, home): lot for pile in piles for home in homes if (lot := self._lot(pile, home))}
        while lots:
            pile, home = max(lots, key=lambda route: self._appeal(lots[route], route[1]))
            self._send(lots.pop((pile, home)), home)
            for route in [route for route in lots if route[0] == pile or route[1] == home]:
                lots[route] = self._lot(*route)
                if not lots[route]:
                    del lots[route]

    def _lot(self, pile: Pile, home: int) -> list[Piece]:
        """The pieces of a pile that have no home yet, and that this one wants."""
        wanted, lot = list(self._wanted[home]), []
        for piece in self._piles[pile]:
            if piece.home is None and piece.tile.bare in wanted:
                wanted.remove(piece.tile.bare)
                lot.append(piece)
        return lot

    def _appeal(self, lot: list[Piece], home: int) -> tuple[int, int]:
        """A joker that would change its meaning does not hold a lot together."""
        return sum(piece.tile in self._table[home] for piece in lot), len(lot)

    def _send(self, lot: list[Piece], home: int) -> None:
        meld, wanted = self._table[home], self._wanted[home]
        for piece in lot:
            # A joker keeps its meaning when it can.
            places = [at for at, tile in enumerate(wanted) if tile is piece.tile.bare]
            piece.home, piece.at = home, next((at for at in places if meld[at] is piece.tile), places[0])
            wanted[piece.at] = None
        self._members[home] += lot
        if home not in self._bases and self._can_stay(lot, home):
            self._bases[home] = lot

    def _can_stay(self, lot: list[Piece], home: int) -> bool:
        """Whether a meld can grow around these tiles where they lie."""
        if len(lot) < 2 or not isinstance(lot[0].pile, int):
            return False
        pile = self._piles[lot[0].pile]
        if len(lot) == len(pile):
            return True
        is_run = meld_of(pile).is_run
        first, last = pile.index(lot[0]), pile.index(lot[-1])
        rivals = self._bases_in(lot[0].pile)
        apart = all(is_run and (pile.index(base[-1]) < first or pile.index(base[0]) > last) for base in rivals)
        return apart and is_run == self._table[home].is_run

    def _bases_in(self, pile: Pile) -> list[list[Piece]]:
        return [base for base in self._bases.values() if base[0].pile == pile]

    def _split_runs(self) -> None:
        """Where several melds grow from one run, it is first cut between them."""
        for source in list(self._piles.spot):
            bases = self._bases_in(source)
            if len(bases) < 2:
                continue
            pile = source
            for base in sorted(bases, key=lambda base: self._piles[source].index(base[0]))[:-1]:
                tail = self._piles[pile][self._piles[pile].index(base[-1]) + 1 :]
                pile = self._piles.new_pile(after=pile)
                self._piles.move("split", tail, pile)
                self._piles.settle(tail)

    def _building_order(self) -> list[int]:
        """A meld gets its new tiles before it gives any away, so that it stays legal where that is possible."""
        grows_in = {base[0].pile: home for home, base in self._bases.items()}
        order: list[int] = []
        seen: set[int] = set()

        def visit(home: int) -> None:
            if home not in seen:
                seen.add(home)
                for piece in self._members[home]:
                    if piece.pile in grows_in:
                        visit(grows_in[piece.pile])
                order.append(home)

        for home in sorted(range(len(self._table)), key=lambda home: home not in self._bases):
            visit(home)
        return order

    def _build(self, home: int) -> int:
        """Bring a home's pieces together, and give the pile that they lie in."""
        meld, base = self._table[home], self._bases.get(home)
        pile = self._piles.new_pile() if base is None else base[0].pile
        assert isinstance(pile, int)
        members = sorted(self._members[home], key=lambda piece: piece.at)
        incoming = [piece for piece in members if piece.pile != pile]
        leaving = [piece for piece in self._piles[pile] if piece.home != home]
        freed = _displaced_jokers(leaving, incoming, meld)
        if incoming:
            kind: StepKind = "swap" if freed else "add"
            self._piles.move("make" if base is None else kind, incoming, pile, freed)
        for piece in members:
            piece.tile = meld[piece.at]
        laid = _side_by_side(members, [piece for piece in leaving if piece not in freed], meld)
        if incoming:
            self._piles.settle(laid)
        elif not leaving:
            self._piles.reorder(pile, laid)
        return pile


def _displaced_jokers(leaving: list[Piece], incoming: list[Piece], meld: Meld) -> list[Piece]:
    if not incoming:
        return []
    faces = [meld[piece.at].face for piece in incoming]
    return [piece for piece in leaving if piece.tile.is_joker and (piece.tile.face in faces or not meld.is_run)]


def _side_by_side(members: list[Piece], lingering: list[Piece], meld: Meld) -> list[Piece]:
    """A meld's pieces in order, among those that a later step takes away."""
    if not lingering:
        return members
    wraps = meld.is_run and meld[-1].number < meld[-2].number
    return sorted(members + lingering, key=lambda piece: (wraps and piece is members[-1], piece.tile.face))

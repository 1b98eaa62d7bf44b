"""Which physical tile ends in which final meld, and which tiles can stay where they lie."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter

from tilesense.rummikub.rules.legality import Ruling
from tilesense.rummikub.rules.locks import Unlocking
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, bare, stock
from tilesense.rummikub.rules.unbroken import whole_melds
from tilesense.rummikub.steps.piles import Piece, Piles, meld_of
from tilesense.rummikub.steps.plan import ASIDE, LOOSE, RACK, Mark, Pile


class TileAssignment:
    """A home is the index of a final meld. `piles` has the steps that the rules put first: the opening and releases.

    The properties describe the play only until the planner moves the piles on.
    """

    def __init__(self, position: Position, table: Sequence[Meld], ruling: Ruling) -> None:
        self.position, self.table, self.ruling = position, table, ruling
        self.whole = whole_melds(position.table, table)
        self.piles = Piles(position, ruling.played.elements(), table)
        self.members: list[list[Piece]] = [[] for _ in table]
        self.bases: dict[int, list[Piece]] = {}
        """For a home, the pieces that stay where they lie while it grows around them."""
        self._wanted: list[list[Tile | None]] = [list(bare(meld)) for meld in table]
        """For each home, the tiles that no piece is bound for yet."""

        opening = [self._lay_down(meld) for meld in ruling.opening]
        released_in_place = [each for each in ruling.unlocked if self._is_released_in_place(each)]
        for unlocking in ruling.unlocked:
            if unlocking not in released_in_place:
                self._release(unlocking)
        self._send_whole_melds(opening)
        for unlocking in released_in_place:
            for tile in unlocking.release.swapped:
                self._send([self.piles.from_rack(tile)], self.whole[unlocking.index])
        self._send_the_rest()

    @property
    def broken(self) -> tuple[Meld, ...]:
        return tuple(meld for index, meld in enumerate(self.position.table) if index not in self.whole)

    @property
    def step_count(self) -> int:
        """Those made so far, a cut between any two bases of one run, and one for each meld that gets tiles."""
        cuts = len(self.bases) - len({base[0].pile for base in self.bases.values()})
        return len(self.piles.steps) + cuts + len(self.growing)

    @property
    def growing(self) -> list[int]:
        """In order, the homes that have tiles to get."""
        return [home for home in self.order if len(self.members[home]) > len(self.bases.get(home, ()))]

    @cached_property
    def order(self) -> list[int]:
        """The homes as they will lie: each where it grows, and new melds at the end."""
        spots = {home: (base[0].pile, self.piles[base[0].pile].index(base[0])) for home, base in self.bases.items()}
        return sorted(spots, key=spots.__getitem__) + [home for home in range(len(self.table)) if home not in spots]

    @cached_property
    def marks(self) -> tuple[tuple[Mark, ...], ...]:
        """For the homes in their order."""
        return tuple(map(self._marks_of, self.order))

    def _marks_of(self, home: int) -> tuple[Mark, ...]:
        base = self.bases.get(home, ())
        return tuple(["played" if each.from_rack else "" if each in base else "moved" for each in self.members[home]])

    def incoming(self, home: int) -> list[Piece]:
        base = self.bases.get(home, ())
        return [piece for piece in self.members[home] if piece not in base]

    def bases_in(self, pile: Pile) -> list[list[Piece]]:
        return [base for base in self.bases.values() if base[0].pile == pile]

    def _lay_down(self, meld: Meld) -> int:
        pieces: list[Piece] = []
        for tile in meld:
            pieces.append(self.piles.from_rack(tile, besides=pieces))
        pile = self.piles.new_pile()
        self.piles.move("make", pile, list(zip(pieces, meld, strict=True)))
        return pile

    def _is_released_in_place(self, unlocking: Unlocking) -> bool:
        """Whether the freed joker only moves along its own meld, so that one step can add the tile and move it."""
        home = self.whole.get(unlocking.index)
        if home is None or not unlocking.release.swapped or unlocking.home not in (None, home):
            return False
        lodgers = {index for index, other in self.whole.items() if other == home}
        lodgers |= {each.index for each in self.ruling.unlocked if each.home == home}
        needed = stock(*(self.position.table[index] for index in lodgers))
        needed += stock(*(each.release.swapped for each in self.ruling.unlocked if each.index in lodgers))
        return needed <= stock(self.table[home])

    def _release(self, unlocking: Unlocking) -> None:
        """A locked joker must be replaced from the rack before its meld is taken apart."""
        for tile in unlocking.release.swapped:
            pile = self.piles[unlocking.index]
            jokers = [each for each in pile if each.tile.is_joker]
            joker = next((each for each in jokers if each.tile.face == tile), jokers[0])
            laid = [self.piles.from_rack(tile) if each is joker else each for each in pile]
            if not meld_of(pile).is_run:
                laid.sort(key=lambda piece: piece.tile.face)
            self.piles.move("swap", unlocking.index, [(piece, piece.tile) for piece in laid])

    def _send_whole_melds(self, opening: Sequence[int]) -> None:
        """An opening that may not touch the table, then locked melds, then unbroken ones."""
        if not self.position.may_use_table and self.position.loose:
            for pile in opening:
                tiles: list[Tile | None] = list(bare(meld_of(self.piles[pile])))
                if tiles in self._wanted:
                    self._send(list(self.piles[pile]), self._wanted.index(tiles))
        locked_in = [(each.index, each.home) for each in self.ruling.unlocked if each.home is not None]
        for index, home in [*locked_in, *self.whole.items()]:
            pieces = self.piles[index]
            if not self.ruling.unlocked and self.position.table[index] == self.table[home] and not self.members[home]:
                self._leave_untouched(pieces, home)
            elif len(lot := self._lot(index, home)) == len(pieces):
                self._send(lot, home)

    def _leave_untouched(self, pile: list[Piece], home: int) -> None:
        """Most melds already lie as they should, and this is quicker than sending them."""
        for at, piece in enumerate(pile):
            piece.home, piece.at = home, at
        self.members[home], self.bases[home] = list(pile), list(pile)
        self._wanted[home] = []

    def _send_the_rest(self) -> None:
        """Table tiles that can travel together go first."""
        homes = [home for home, wanted in enumerate(self._wanted) if any(wanted)]
        appeals: dict[tuple[int, int], tuple[int, int]] = {}
        for pile in self.piles.melds:
            if leaving := {piece.tile.bare for piece in self.piles[pile] if piece.home is None}:
                takers = [home for home in homes if not leaving.isdisjoint(self._wanted[home])]
                appeals |= {(pile, home): self._appeal(pile, home) for home in takers}
        while appeals:
            pile, home = max(appeals, key=appeals.__getitem__)
            del appeals[pile, home]
            if lot := self._lot(pile, home):
                self._send(lot, home)
                appeals |= {route: self._appeal(*route) for route in appeals if route[0] == pile or route[1] == home}
        for source in (ASIDE, LOOSE, RACK):
            for home in homes if self.piles[source] else ():
                if lot := self._lot(source, home):
                    self._send(lot, home)

    def _lot(self, pile: Pile, home: int) -> list[Piece]:
        """The pieces of a pile that have no home yet, and that this one wants."""
        wanted, lot = list(self._wanted[home]), []
        for piece in self.piles[pile]:
            if piece.home is None and piece.tile.bare in wanted:
                wanted.remove(piece.tile.bare)
                lot.append(piece)
        return lot

    def _appeal(self, pile: Pile, home: int) -> tuple[int, int]:
        """A joker that would change its meaning does not hold a lot together."""
        lot, meld = self._lot(pile, home), self.table[home]
        return len([piece for piece in lot if piece.tile in meld]), len(lot)

    def _send(self, lot: list[Piece], home: int) -> None:
        meld, wanted, members = self.table[home], self._wanted[home], self.members[home]
        for piece in lot:
            piece.home, piece.at = home, wanted.index(piece.tile.bare)
            if piece.tile.is_joker:
                # A joker keeps its meaning when it can.
                same_meaning = (at for at, tile in enumerate(meld) if tile is piece.tile and wanted[at])
                piece.at = next(same_meaning, piece.at)
            wanted[piece.at] = None
        members += lot
        members.sort(key=attrgetter("at"))
        if home not in self.bases and self._can_stay(lot, home):
            self.bases[home] = lot

    def _can_stay(self, lot: list[Piece], home: int) -> bool:
        """Whether a meld can grow around these tiles where they lie."""
        if len(lot) < 2 or not isinstance(lot[0].pile, int):
            return False
        pile = self.piles[lot[0].pile]
        if len(lot) == len(pile):
            return True
        is_run = meld_of(pile).is_run
        first, last = pile.index(lot[0]), pile.index(lot[-1])
        rivals = self.bases_in(lot[0].pile)
        apart = all(is_run and (pile.index(base[-1]) < first or pile.index(base[0]) > last) for base in rivals)
        return apart and is_run == self.table[home].is_run

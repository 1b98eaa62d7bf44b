"""From the table before and the table after to the steps that a hand can follow.

Tiles lie in numbered piles. The table's melds are piles 0, 1, ..., and each new meld takes the next number.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tilesense.rummikub.rules.legality import Ruling
from tilesense.rummikub.rules.melds import is_run
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, bare, face_of, is_joker, names, number_of

RACK, LOOSE, ASIDE = "rack", "loose", "aside"
Pile = int | str


@dataclass(frozen=True)
class Take:
    """Tiles that leave a pile, which held `among` just before."""

    source: Pile
    tiles: tuple[str, ...]
    among: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    """The taken tiles go to the pile `target`, which held `onto` and then holds `result`.

    `kind` is 'make', 'add', 'split', or 'swap', which also sets `freed` jokers aside for a later step.
    """

    kind: str
    takes: tuple[Take, ...]
    target: int
    onto: tuple[str, ...]
    result: tuple[str, ...]
    freed: int = 0

    def to_json(self) -> dict[str, Any]:
        takes = [{"source": take.source, "tiles": list(take.tiles)} for take in self.takes]
        return {
            "kind": self.kind,
            "takes": takes,
            "target": self.target,
            "result": list(self.result),
            "freed": self.freed,
        }


@dataclass(frozen=True)
class Plan:
    """`table` keeps the earlier order, and `marks` says of each of its tiles: 'played', 'moved' or ''."""

    steps: list[Step]
    table: list[Meld]
    marks: list[tuple[str, ...]]


@dataclass(eq=False, slots=True)
class _Piece:
    """One physical tile. It ends at index `at` of the final meld `home`."""

    tile: int
    pile: Pile
    mark: str = ""
    home: int = -1
    at: int = -1


def plan(position: Position, table: Sequence[Meld], ruling: Ruling, whole: dict[int, int]) -> Plan:
    return _Planner(position, table, ruling, whole).plan()


class _Planner:
    def __init__(self, position: Position, table: Sequence[Meld], ruling: Ruling, whole: dict[int, int]) -> None:
        self._position, self._table, self._ruling, self._whole = position, table, ruling, whole
        self._piles: dict[Pile, list[_Piece]] = {
            index: [_Piece(tile, index) for tile in meld] for index, meld in enumerate(position.table)
        }
        self._piles[LOOSE] = [_Piece(tile, LOOSE, "moved") for tile in position.loose]
        self._piles[RACK] = [_Piece(tile, RACK, "played") for tile in ruling.played.elements()]
        self._piles[ASIDE] = []
        self._order: dict[int, tuple[int, ...]] = {index: (index,) for index in range(len(position.table))}
        self._missing = [bare(meld) for meld in table]
        self._members: list[list[_Piece]] = [[] for _ in table]
        self._bases: dict[int, list[_Piece]] = {}
        self._steps: list[Step] = []

    def plan(self) -> Plan:
        self._open()
        self._release_jokers()
        piles = self._untouched()
        self._assign_homes()
        self._split_runs()
        piles |= {home: self._build(home) for home in self._in_order() if home not in piles}
        homes = sorted(piles, key=lambda home: self._order[piles[home]])
        marks = [tuple(piece.mark for piece in self._piles[piles[home]]) for home in homes]
        return Plan(self._steps, [self._table[home] for home in homes], marks)

    def _untouched(self) -> dict[int, int]:
        """The pile of each final meld that already lies there. Most do, and they need no planning."""
        piles = {}
        for index, home in self._whole.items() if not self._ruling.releases else ():
            if self._position.table[index] == self._table[home]:
                piles[home], self._missing[home] = index, []
                for piece in self._piles[index]:
                    piece.home = home
        return piles

    def _new_pile(self, after: int | None = None) -> int:
        pile = len(self._order)
        self._piles[pile], self._order[pile] = [], (pile,) if after is None else (*self._order[after], pile)
        return pile

    def _move(self, kind: str, pieces: Iterable[_Piece], target: int, freed: Sequence[_Piece] = ()) -> None:
        """Move the pieces, and record the step. `_settle` then says how the target lies."""
        by_source: dict[Pile, list[_Piece]] = {}
        for piece in pieces:
            by_source.setdefault(piece.pile, []).append(piece)
        takes, onto = [], names(piece.tile for piece in self._piles[target])
        for source, taken in sorted(by_source.items(), key=lambda item: isinstance(item[0], str) + (item[0] == RACK)):
            among = names(piece.tile for piece in self._piles[source]) if isinstance(source, int) else ()
            takes.append(Take(source, names(bare(piece.tile for piece in taken)), among))
            self._shift(taken, target, moved=kind != "split")
        self._shift(freed, ASIDE, moved=True)
        self._steps.append(Step(kind, tuple(takes), target, onto, (), len(freed)))

    def _shift(self, pieces: Sequence[_Piece], target: Pile, moved: bool) -> None:
        for piece in pieces:
            self._piles[piece.pile].remove(piece)
            self._piles[target].append(piece)
            piece.pile, piece.mark = target, piece.mark or "moved" * moved

    def _settle(self, pieces: list[_Piece]) -> None:
        step = self._steps[-1]
        self._piles[step.target] = pieces
        self._steps[-1] = Step(step.kind, step.takes, step.target, step.onto, names(p.tile for p in pieces), step.freed)

    def _from_rack(self, tile: int, besides: Sequence[_Piece] = ()) -> _Piece:
        piece = next(each for each in self._piles[RACK] if each.tile == min(tile, JOKER) and each not in besides)
        piece.tile = tile
        return piece

    def _open(self) -> None:
        """The opening melds go down before anything else."""
        for meld in self._ruling.opening:
            pieces: list[_Piece] = []
            for tile in meld:
                pieces.append(self._from_rack(tile, pieces))
            self._move("make", pieces, self._new_pile())
            self._settle(pieces)

    def _release_jokers(self) -> None:
        """A locked joker must be replaced from the rack before its meld is taken apart."""
        for index, release in self._ruling.releases.items():
            home = self._table[self._whole[index]] if index in self._whole else ()
            if all(tile in home for tile in release.swapped) and (home or not release.swapped):
                continue
            for tile in release.swapped:
                pile, piece = self._piles[index], self._from_rack(tile)
                jokers = [each for each in pile if is_joker(each.tile)]
                joker = next((each for each in jokers if face_of(each.tile) == tile), jokers[0])
                laid = [piece if each is joker else each for each in pile]
                self._move("swap", [piece], index, [joker])
                self._settle(laid)

    def _overlap(self, pile: Pile, home: int) -> list[_Piece]:
        missing, found = list(self._missing[home]), []
        for piece in self._piles[pile]:
            if piece.home < 0 and (tile := min(piece.tile, JOKER)) in missing:
                missing.remove(tile)
                found.append(piece)
        return found

    def _send(self, pieces: list[_Piece], home: int) -> None:
        for piece in pieces:
            # A joker keeps its meaning when it can.
            meld, missing = self._table[home], self._missing[home]
            spots = [at for at, tile in enumerate(missing) if tile == min(piece.tile, JOKER)]
            piece.home, piece.at = home, next((at for at in spots if meld[at] == piece.tile), spots[0])
            missing[piece.at] = 0
        self._members[home] += pieces
        if home not in self._bases and self._can_stay(pieces, home):
            self._bases[home] = pieces

    def _can_stay(self, pieces: list[_Piece], home: int) -> bool:
        """Whether a meld can grow around these tiles where they lie."""
        if len(pieces) < 2 or not isinstance(pieces[0].pile, int):
            return False
        pile = self._piles[pieces[0].pile]
        if len(pieces) == len(pile):
            return True
        run = is_run([piece.tile for piece in pile])
        first, last = pile.index(pieces[0]), pile.index(pieces[-1])
        rivals = [base for base in self._bases.values() if base[0].pile == pieces[0].pile]
        apart = all(run and (pile.index(base[-1]) < first or pile.index(base[0]) > last) for base in rivals)
        return apart and run == is_run(self._table[home])

    def _assign_homes(self) -> None:
        """Locked and unbroken melds first, then always the largest lot of tiles that can travel together."""
        for index, home in [*self._ruling.locked_in.items(), *self._whole.items()]:
            pieces = self._overlap(index, home) if self._missing[home] else []
            if len(pieces) == len(self._piles[index]):
                self._send(pieces, home)
        piles = [p for p, pieces in self._piles.items() if isinstance(p, int) and any(each.home < 0 for each in pieces)]
        homes = [home for home, missing in enumerate(self._missing) if any(missing)]
        lots = {(pile, home): lot for pile in piles for home in homes if (lot := self._overlap(pile, home))}
        while lots:
            pile, home = max(lots, key=lambda pair: self._appeal(lots[pair], pair[1]))
            self._send(lots.pop((pile, home)), home)
            for pair in [pair for pair in lots if pair[0] == pile or pair[1] == home]:
                lots[pair] = self._overlap(*pair)
                if not lots[pair]:
                    del lots[pair]
        for source in (ASIDE, LOOSE, RACK):
            for home in homes:
                self._send(self._overlap(source, home), home)

    def _appeal(self, lot: list[_Piece], home: int) -> tuple[int, int]:
        """A joker that would change its meaning does not hold a lot together."""
        return sum(piece.tile in self._table[home] for piece in lot), len(lot)

    def _split_runs(self) -> None:
        for source in list(self._order):
            bases = [base for base in self._bases.values() if base[0].pile == source]
            if len(bases) < 2:
                continue
            pile = source
            for base in sorted(bases, key=lambda base: self._piles[source].index(base[0]))[:-1]:
                tail = self._piles[pile][self._piles[pile].index(base[-1]) + 1 :]
                pile = self._new_pile(after=pile)
                self._move("split", tail, pile)
                self._settle(tail)

    def _in_order(self) -> list[int]:
        """A meld gets its new tiles before it gives any away, so that it stays legal where that is possible."""
        owner = {base[0].pile: home for home, base in self._bases.items()}
        order: list[int] = []
        seen: set[int] = set()

        def visit(home: int) -> None:
            if home not in seen:
                seen.add(home)
                for piece in self._members[home]:
                    if piece.pile in owner:
                        visit(owner[piece.pile])
                order.append(home)

        for home in sorted(range(len(self._table)), key=lambda home: home not in self._bases):
            visit(home)
        return order

    def _build(self, home: int) -> int:
        meld, base = self._table[home], self._bases.get(home)
        pile = self._new_pile() if base is None else base[0].pile
        assert isinstance(pile, int)
        members = sorted(self._members[home], key=lambda piece: piece.at)
        incoming = [piece for piece in members if piece.pile != pile]
        leaving = [piece for piece in self._piles[pile] if piece.home != home]
        faces = [face_of(meld[piece.at]) for piece in incoming]
        freed = [p for p in leaving if is_joker(p.tile) and faces and (face_of(p.tile) in faces or not is_run(meld))]
        if incoming:
            self._move("make" if base is None else "swap" if freed else "add", incoming, pile, freed)
        for piece in members:
            piece.tile = meld[piece.at]
        laid = members + [piece for piece in leaving if piece not in freed]
        if len(laid) > len(members):
            wraps = is_run(meld) and number_of(meld[-1]) < number_of(meld[-2])
            laid.sort(key=lambda piece: (wraps and piece is members[-1], face_of(piece.tile)))
        if incoming:
            self._settle(laid)
        elif not leaving:
            self._piles[pile] = laid
        return pile

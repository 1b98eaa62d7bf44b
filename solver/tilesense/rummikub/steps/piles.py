"""The physical tiles of a turn, as they are moved step by step."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile
from tilesense.rummikub.steps.plan import ASIDE, LOOSE, RACK, Pile, Step, StepKind, Take


@dataclass(eq=False, slots=True)
class Piece:
    """One physical tile. Once it has a `home`, it ends at index `at` of that final meld."""

    tile: Tile
    pile: Pile
    from_rack: bool = False
    home: int | None = None
    at: int = 0


def meld_of(pieces: Iterable[Piece]) -> Meld:
    return Meld([piece.tile for piece in pieces])


class Piles:
    """`table` is how the melds are to lie in the end."""

    def __init__(self, position: Position, played: Iterable[Tile], table: Sequence[Meld]) -> None:
        self._table = table
        self._piles: dict[Pile, list[Piece]] = {
            index: [Piece(tile, index) for tile in meld] for index, meld in enumerate(position.table)
        }
        self._piles[LOOSE] = [Piece(tile, LOOSE) for tile in position.loose]
        self._piles[RACK] = [Piece(tile, RACK, from_rack=True) for tile in played]
        self._piles[ASIDE] = []
        self.melds = list(range(len(position.table)))
        self.steps: list[Step] = []

    def __getitem__(self, pile: Pile) -> list[Piece]:
        return self._piles[pile]

    def new_pile(self) -> int:
        pile = len(self.melds)
        self._piles[pile] = []
        self.melds.append(pile)
        return pile

    def from_rack(self, tile: Tile, besides: Sequence[Piece] = ()) -> Piece:
        spare = (each for each in self._piles[RACK] if each.home is None and each not in besides)
        return next(each for each in spare if each.tile is tile.bare)

    def move(self, kind: StepKind, target: int, laid: Sequence[tuple[Piece, Tile]]) -> None:
        """Record one step, after which the target holds these pieces as these tiles. Others there go aside."""
        pieces = [piece for piece, _ in laid]
        arriving = [piece for piece in pieces if piece.pile != target]
        freed = [piece for piece in self._piles[target] if piece not in pieces]
        sources = sorted(dict.fromkeys(piece.pile for piece in arriving), key=_table_first)
        takes = tuple(self._take(source, [each for each in arriving if each.pile == source]) for source in sources)
        before = meld_of(self._piles[target])
        for piece, tile in laid:
            piece.pile, piece.tile = target, tile
        self._piles[target] = pieces
        self._close_up(target)
        for piece in freed:
            piece.pile = ASIDE
        self._piles[ASIDE] += freed
        self.steps.append(Step(kind, takes, target, before, meld_of(self._piles[target]), len(freed)))

    def _take(self, source: Pile, pieces: Sequence[Piece]) -> Take:
        among = meld_of(self._piles[source])
        self._piles[source] = [piece for piece in self._piles[source] if piece not in pieces]
        if isinstance(source, int):
            self._close_up(source)
        return Take(source, meld_of(pieces), among, meld_of(self._piles[source]))

    def _close_up(self, pile: int) -> None:
        """Once a pile holds just the tiles of a final meld, it lies as that meld does. So a joker may fill a gap."""
        pieces = self._piles[pile]
        home = pieces[0].home if pieces else None
        if home is not None and len(pieces) == len(self._table[home]) and all(each.home == home for each in pieces):
            pieces.sort(key=lambda piece: piece.at)
            for piece, tile in zip(pieces, self._table[home], strict=True):
                piece.tile = tile


def _table_first(source: Pile) -> int:
    if isinstance(source, int):
        return 0
    return 2 if source == RACK else 1

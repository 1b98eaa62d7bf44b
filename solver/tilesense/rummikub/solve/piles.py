"""The physical tiles of a turn, as they are moved step by step."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile
from tilesense.rummikub.solve.steps import ASIDE, LOOSE, RACK, Mark, Pile, Step, StepKind, Take


@dataclass(eq=False, slots=True)
class Piece:
    """One physical tile. Once it has a `home`, it ends at index `at` of that final meld."""

    tile: Tile
    pile: Pile
    mark: Mark = ""
    home: int | None = None
    at: int = 0


def meld_of(pieces: Iterable[Piece]) -> Meld:
    return Meld([piece.tile for piece in pieces])


class Piles:
    def __init__(self, position: Position, played: Iterable[Tile]) -> None:
        self._piles: dict[Pile, list[Piece]] = {
            index: [Piece(tile, index) for tile in meld] for index, meld in enumerate(position.table)
        }
        self._piles[LOOSE] = [Piece(tile, LOOSE, "moved") for tile in position.loose]
        self._piles[RACK] = [Piece(tile, RACK, "played") for tile in played]
        self._piles[ASIDE] = []
        self.spot: dict[int, tuple[int, ...]] = {index: (index,) for index in range(len(position.table))}
        """Sorts the melds as they lie. The tail of a split run lies right after its head."""
        self.steps: list[Step] = []

    def __getitem__(self, pile: Pile) -> list[Piece]:
        return self._piles[pile]

    def new_pile(self, after: int | None = None) -> int:
        pile = len(self.spot)
        self._piles[pile] = []
        self.spot[pile] = (pile,) if after is None else (*self.spot[after], pile)
        return pile

    def from_rack(self, tile: Tile, besides: Sequence[Piece] = ()) -> Piece:
        piece = next(each for each in self._piles[RACK] if each.tile is tile.bare and each not in besides)
        piece.tile = tile
        return piece

    def move(self, kind: StepKind, pieces: Iterable[Piece], target: int, freed: Sequence[Piece] = ()) -> None:
        """Record one step. `settle` then says how the target lies."""
        by_source: dict[Pile, list[Piece]] = {}
        for piece in pieces:
            by_source.setdefault(piece.pile, []).append(piece)
        takes, before = [], meld_of(self._piles[target])
        for source in sorted(by_source, key=_table_first):
            among = meld_of(self._piles[source]) if isinstance(source, int) else Meld()
            takes.append(Take(source, Meld([piece.tile.bare for piece in by_source[source]]), among))
            self._shift(by_source[source], target, mark="" if kind == "split" else "moved")
        self._shift(freed, ASIDE, mark="moved")
        self.steps.append(Step(kind, tuple(takes), target, before, Meld(), len(freed)))

    def settle(self, pieces: list[Piece]) -> None:
        self.reorder(self.steps[-1].target, pieces)
        self.steps[-1] = replace(self.steps[-1], after=meld_of(pieces))

    def reorder(self, pile: int, pieces: list[Piece]) -> None:
        self._piles[pile] = pieces

    def _shift(self, pieces: Sequence[Piece], target: Pile, mark: Mark) -> None:
        for piece in pieces:
            self._piles[piece.pile].remove(piece)
            self._piles[target].append(piece)
            piece.pile, piece.mark = target, piece.mark or mark


def _table_first(source: Pile) -> int:
    if isinstance(source, int):
        return 0
    return 2 if source == RACK else 1

"""A Da Vinci Code position to look at. It shows no odds."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from tilesense import davinci
from tilesense.core import Judged, Message, message
from tilesense.davinci import Guess, Position, RecordedMove, Slot, Spot
from tilesense_page.davinci import rows, standing
from tilesense_page.widgets import Action, Group, Screen, Tile, Widget


class BoardView:
    """What has been turned up since the `earlier` position is marked."""

    def __init__(self, position: Position, earlier: Position | None = None) -> None:
        self.position = position
        self._turned_up = _face_up(position) - _face_up(earlier or position)

    def seats(self, action: Action) -> list[Widget]:
        return standing.seats(self.position, self.position.turn, lambda _: action, action)

    def said(self, move: object) -> Message:
        assert isinstance(move, RecordedMove)
        return standing.said(move)

    def told(self, move: object) -> Message:
        """In full, with the tile that a miss showed."""
        assert isinstance(move, RecordedMove)
        return davinci.told(move)

    def news(self, moves: Sequence[object]) -> list[Message]:
        """A drawn tile is left out, since it shows in its row."""
        return [self.told(move) for move in moves if not isinstance(move, davinci.Drew)]

    def ending(self) -> Message:
        return standing.game_over(self.position.winners[0])

    def screen(self) -> Screen:
        return Screen(board=self.board(lambda _slot, _tile: None))

    def board(
        self,
        dress: Callable[[Slot, Tile], None],
        gaps: Mapping[int, bool] | None = None,
        advised_gap: int | None = None,
    ) -> list[Widget | None]:
        """`gaps` are those of the user's row."""
        position = self.position

        def dressed(slot: Slot, tile: Tile) -> None:
            if position[slot].tile in self._turned_up:
                tile.marks = [*tile.marks, "fresh"]
            dress(slot, tile)

        active = position.me if gaps else None
        return [
            rows.Rows(position, dressed, active, gaps or {}, advised_gap=advised_gap).widget(),
            rows.misses(position),
        ]

    def screen_with(self, move: object) -> Screen:
        """A guess is pointed out. Nobody is told whether it would have hit."""
        return Screen(board=self.board(self._pointing_out(move, None)))

    def picture(self, judged: Judged) -> list[Widget]:
        better = judged.best if judged.is_costly else None
        return [Group("felt", self.board(self._pointing_out(judged.decision.move, better)))]

    def better_move(self, judged: Judged) -> list[Widget]:
        """The picture has shown it already."""
        return []

    def _pointing_out(self, own: object, better: object) -> Callable[[Slot, Tile], None]:
        def dress(slot: Slot, tile: Tile) -> None:
            spot = self.position.spot(slot)
            if _aims_at(better, spot):
                tile.marks, tile.caption = [*tile.marks, "advised"], message("page-better-guess", "better")
            elif _aims_at(own, spot):
                tile.marks, tile.caption = [*tile.marks, "guessed"], message("page-own-guess", "yours")

        return dress


def _aims_at(move: object, spot: Spot) -> bool:
    return isinstance(move, Guess) and Spot(move.opponent, move.place) == spot


def _face_up(position: Position) -> set[davinci.Tile]:
    return {place.tile for _, place in position.slots() if place.face_up and place.tile}

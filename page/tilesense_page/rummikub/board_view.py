"""A Rummikub position to look at. It shows no advice."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense import rummikub
from tilesense.core import Judged, Message, message
from tilesense.rummikub import ME, Lay, Position
from tilesense_page.rummikub import players, standing, tiles
from tilesense_page.widgets import Action, Group, Screen, Text, Widget


class BoardView:
    """What has been laid since the `earlier` position is marked."""

    def __init__(self, position: Position, earlier: Position | None = None) -> None:
        self.position, earlier = position, earlier or position
        self.marks = tiles.new_tiles(position.table, earlier.table, earlier.loose)
        self._others = players.after_me(position.progress.players)

    def seats(self, action: Action) -> list[Widget]:
        return standing.seats(self.position, self._others, self.position.turn or ME, lambda _: action, action)

    def said(self, move: object) -> Message:
        assert isinstance(move, rummikub.Entry)
        return standing.said(move)

    def told(self, move: object) -> Message:
        return self.said(move)

    def news(self, moves: Sequence[object]) -> list[Message]:
        return [self.said(move) for move in moves]

    def ending(self) -> Message:
        return rummikub.ending(self.position)

    def screen(self) -> Screen:
        position = self.position
        score = standing.score_card(position, self._others) if position.over and position.scores.rounds else None
        table = tiles.still_table(position.table, self.marks, position.loose)
        return Screen(board=[score, table], rack=[tiles.still_rack(position.rack)])

    def screen_with(self, move: object) -> Screen:
        """A play is shown on the table. Nobody is told what a draw would have brought."""
        if not isinstance(move, Lay):
            return BoardView(self.position).screen()
        return BoardView(rummikub.after(self.position, move), self.position).screen()

    def picture(self, judged: Judged) -> list[Widget]:
        position, better = self.position, _better_play(judged)
        table = tiles.still_table(position.table, (), position.loose) if position.on_table else None
        rack = tiles.still_rack(position.rack, advised=[tile.bare for tile in better.tiles] if better else ())
        found: list[Widget] = [Group("felt", [table, rack])]
        if counts := rummikub.counts(position):
            found.append(Text(counts, "faint"))
        return found

    def better_move(self, judged: Judged) -> list[Widget]:
        better = _better_play(judged)
        if better is None:
            return []
        heading = Text(message("page-better-melds", "The melds of the better play:"), "faint")
        return [heading, Group("felt", [tiles.still_table(better.melds)])]


def _better_play(judged: Judged) -> Lay | None:
    return judged.best if judged.is_costly and isinstance(judged.best, Lay) else None

"""What practice and a retry show of the game so far."""

from __future__ import annotations

from typing import Any

from tilesense.core import Replay
from tilesense_page import views, words
from tilesense_page.game import last_move_button, listed_move
from tilesense_page.widgets import Action, Group, Screen, Text, Widget


class Story:
    """A game up to a position, which the user can read and not change.

    `last_decision` is the index of their last move. What has happened since then is news, and is marked on the board.
    """

    def __init__(self, replay: Replay[Any, Any], position: Any, last_decision: int | None) -> None:
        self._moves, self._since = replay.moves, last_decision or 0
        earlier = replay.positions[0 if last_decision is None else last_decision + 1]
        self.board = views.board_view(position, earlier)

    def framed(self, screen: Screen, at_seats: Action) -> Screen:
        screen.seats = self.board.seats(at_seats)
        screen.last = [last_move_button(self.board.said(self._moves[-1]) if self._moves else None)]
        return screen

    def news(self, most: int | None = None) -> Group | None:
        said = self.board.news(self._moves[self._since :])
        if most is not None:
            said = said[-most:]
        return Group("news", [Text(each) for each in said]) if said else None

    def all_moves(self) -> Widget:
        """The latest comes first."""
        listed = [Text(listed_move(index, self.board.told(move))) for index, move in enumerate(self._moves)]
        return Group("list", listed[::-1]) if listed else Text(words.NO_MOVES, "faint")

"""What the shared scenes need of each game, and the table of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

import tilesense
from tilesense.core import GameName, Message
from tilesense.games import Position, Rules
from tilesense.play import Practice
from tilesense_page import davinci, rummikub
from tilesense_page.scene import Scene, Visit
from tilesense_page.state import Preferences, State
from tilesense_page.switches import HouseRule
from tilesense_page.widgets import Button, Screen

AnyBoardView = davinci.BoardView | rummikub.BoardView

_Position = TypeVar("_Position", contravariant=True)
_BoardView = TypeVar("_BoardView")


class Views(Protocol[_Position, _BoardView]):
    def scene(self, visit: Visit) -> Scene:
        """Of a game at a real table, or of a puzzle."""

    # The first screen and the dialogs

    @property
    def EMBLEM(self) -> Sequence[str]: ...

    @property
    def LEGEND(self) -> Message: ...

    @property
    def COLOUR_WORDS(self) -> Mapping[str, Message]:
        """By their letters in the notation."""

    @property
    def HOW_TO_PLAY(self) -> Sequence[Message]: ...

    @property
    def HOUSE_RULES(self) -> Sequence[HouseRule]: ...

    def preference_switches(self, preferences: Preferences) -> list[Button]: ...

    def arrange(self, screen: Screen, preferences: Preferences) -> None:
        """Puts the tiles of a finished screen in the order that the user prefers."""

    # The start of a game, which may be half entered

    def empty_start(self, others: Sequence[str]) -> list[str]:
        """Its lines before any tile is entered."""

    def players_of(self, state: State) -> Sequence[str]: ...

    def rules_of(self, state: State) -> Rules: ...

    def ready_for(self, source: str, rule: HouseRule) -> str:
        """The text without what could not stay if this rule were switched."""

    # Practice, review and retry

    def BoardView(self, position: _Position, earlier: _Position | None = None) -> _BoardView: ...

    def Choosing(self, visit: Visit, board_view: _BoardView) -> davinci.Choosing | rummikub.Choosing: ...

    def Practising(
        self, visit: Visit, board_view: _BoardView, practice: Practice
    ) -> davinci.Practising | rummikub.Practising: ...


_RUMMIKUB: Views[tilesense.RummikubPosition, rummikub.BoardView] = rummikub
_DAVINCI: Views[tilesense.DaVinciPosition, davinci.BoardView] = davinci

VIEWS: dict[GameName, Views[Any, Any]] = {"rummikub": _RUMMIKUB, "davinci": _DAVINCI}
"""In the order of the first screen."""


def board_view(position: Position, earlier: Position | None = None) -> AnyBoardView:
    view: AnyBoardView = VIEWS[position.game].BoardView(position, earlier)
    return view

"""A scene is one thing that the user can be doing. It draws its screen, and takes the taps on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from tilesense import games
from tilesense.core import ImpossibleError, Indented, NotationError, TilesenseError, message
from tilesense.play import Script
from tilesense_page import words
from tilesense_page.sighting import Sighting
from tilesense_page.state import Focus, Preferences, State, Tap
from tilesense_page.widgets import Content, Dialog, Group, Screen, Text, Widget
from tilesense_page.work import Work

_Item = TypeVar("_Item")


@dataclass
class Visit:
    """One request. A tap changes `state`, `focus` and `preferences` in place, and the browser keeps them."""

    state: State
    focus: Focus
    preferences: Preferences
    work: Work
    notice: list[Widget] = field(default_factory=list)
    """Shown above the controls until the next tap."""
    is_new: bool = False
    """The state begins another game, and the one before is kept."""
    photos: Sequence[Sighting] = ()
    """The confirmed photos that the browser can still show."""

    def begin(self, state: State) -> None:
        self.state, self.focus, self.is_new = state, Focus(), True

    def settle(self, text: str) -> None:
        """The game moves on to this text, with nothing half entered."""
        self.state = State(game=self.state.game, text=text, practice=self.state.practice)
        self.focus = Focus()

    def waiting(self) -> Text:
        """Stands in for a result that is not there."""
        if failure := self.work.failure:
            return Text(failure.problems[0].message, "alarm")
        return Text(words.THINKING, "faint")


class Scene:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.state, self.focus = visit, visit.state, visit.focus

    def screen(self) -> Screen:
        raise NotImplementedError

    def dialog(self, name: str) -> Dialog | None:
        """The dialogs that only this scene has."""
        return None

    def tapped(self, tap: Tap) -> None:
        """A tap that was meant for an earlier screen does nothing."""

    def remarks(self) -> list[Text]:
        """On text that was just opened: the lines that the reader passed over, or why it cannot occur."""
        try:
            position = Script.read(self.state.text, self.state.game).record.position
            games.of(position).require_possible(position)
        except ImpossibleError as error:
            return [Text(each.message, "alarm") for each in error.problems]
        except TilesenseError:
            return []
        return [Text(remarks.note) for remarks in position.remarks]

    def waiting(self) -> Text:
        return self.visit.waiting()


def pick(items: Sequence[_Item], index: int | None) -> _Item:
    if index is None or not 0 <= index < len(items):
        raise NotationError(message("tile-is-gone", "That tile is no longer there."))
    return items[index]


def numbered(steps: Sequence[Content]) -> Group:
    return Group("steps", [Text(step, "under" if isinstance(step, Indented) else "") for step in steps])

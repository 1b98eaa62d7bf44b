"""The user's turn against the computer, with the advice if they ask for it."""

from __future__ import annotations

from collections.abc import Iterable

import tilesense
from tilesense import rummikub
from tilesense.core import PlayGoal
from tilesense.play import Practice
from tilesense.rummikub import Move, Play, Tile
from tilesense_page import words
from tilesense_page.rummikub import advice, steps
from tilesense_page.rummikub.board_view import BoardView
from tilesense_page.rummikub.choosing import Choosing
from tilesense_page.scene import Visit
from tilesense_page.state import Tap
from tilesense_page.widgets import Button, Dialog, Screen, Text, Widgets, tap


class Practising(Choosing):
    def __init__(self, visit: Visit, board_view: BoardView, practice: Practice) -> None:
        super().__init__(visit, board_view)
        self._source = practice.record.source

    def _best(self, goal: PlayGoal) -> Play | None:
        position, limit = self.position, self.visit.preferences.max_broken
        key = ("hint", self._source, goal, limit)
        return self.visit.work.result(key, lambda: tilesense.solve(position, goal=goal, max_broken=limit))

    def _hints(self) -> list[Play]:
        """The advice to win, and the most tiles if it holds some back. Empty unless they have been asked for."""
        to_win = self._best("win") if self.visit.focus.hint else None
        if to_win is None:
            return []
        if not (to_win.advice and to_win.advice.held_back):
            return [to_win]
        # Both show at once, or the second would move the controls under the finger.
        most = self._best("tiles")
        return [to_win, most] if most else []

    def _hint(self) -> Play | None:
        hints = self._hints()
        return hints[self.visit.focus.play % len(hints)] if hints else None

    def advised(self) -> Iterable[Tile]:
        hint = self._hint()
        if hint is None:
            return ()
        return (rummikub.stock(map(Tile, hint.played)) - self.editor.added).elements()

    def screen(self, remarks: Widgets, buttons: Widgets) -> Screen:
        hint, step = self._hint(), self.visit.focus.step
        if hint and hint.played and step is not None:
            return steps.screen(hint, step, _follow(hint))
        screen = super().screen(remarks, buttons)
        if self.visit.focus.hint and not self.has_begun and not self.editor.chosen:
            self._advise(hint, screen)
        return screen

    def _advise(self, hint: Play | None, screen: Screen) -> None:
        if hint is None:
            screen.say = [self.visit.waiting()]
            return
        screen.say = [Text(steps.headline(hint) if hint.played else hint.summary, "lead"), advice.reason(hint)]
        screen.keys = advice.other_plays(self._hints(), hint)
        if hint.played and (hint.broken or self.visit.preferences.max_broken is not None):
            screen.keys = [*screen.keys, advice.limit_button("other")]
        if hint.played:
            # A second tap where 'Hint' was must make no move.
            screen.actions = [self.draw_button(""), steps.button(hint), _follow(hint)]
        else:
            screen.actions = [advice.limit_button(), self.draw_button("main")]

    def dialog(self, name: str) -> Dialog | None:
        if name == "waiting":
            return advice.reason_dialog(self._hint())
        return advice.limit_dialog(self.visit.preferences) if name == "limit" else None

    def tapped(self, tap: Tap) -> Move | None:
        if tap.op == "step":
            self.visit.focus.step = tap.at
        elif tap.op == "other-play":
            self.visit.focus.play = tap.at or 0
        elif tap.op == "max-broken":
            advice.set_limit(self.visit.preferences, tap)
        elif tap.op == "follow":
            return rummikub.lay_making(self.position, rummikub.read_melds(tap.move, self.position.rules), rummikub.ME)
        return super().tapped(tap)


def _follow(hint: Play) -> Button:
    """The tap carries the table that was shown, so what is played never depends on solving again."""
    return Button(words.FOLLOW_HINT, tap("follow", move=hint.table_text), "main")

"""The user's own move in Rummikub, where no real table has to be followed. It shows no advice."""

from __future__ import annotations

from collections.abc import Iterable

from tilesense import rummikub
from tilesense.core import ImpossibleError, message
from tilesense.rummikub import ME, Move, Tile
from tilesense_page.rummikub.board_view import BoardView
from tilesense_page.rummikub.table_editor import LAY_FIRST, TableEditor, as_it_lies
from tilesense_page.scene import Visit
from tilesense_page.state import Tap
from tilesense_page.widgets import Button, Screen, Text, Widget, Widgets, tap


class Choosing:
    def __init__(self, visit: Visit, board_view: BoardView) -> None:
        self.visit, self.board_view, self.position = visit, board_view, board_view.position
        self.has_begun = visit.state.draft is not None
        self.editor = TableEditor(
            visit.state.draft or as_it_lies(self.position), visit.focus, self.position, has_rack=True
        )

    def screen(self, remarks: Widgets, buttons: Widgets) -> Screen:
        """The remarks and the buttons show until a move is begun."""
        editor = self.editor
        marks = None if self.has_begun else [*self.board_view.marks, [""] * len(self.position.loose)]
        screen = Screen(board=[editor.table(marks)], rack=[editor.rack_shelf(self.advised())])
        if editor.chosen:
            screen.say, screen.actions = [editor.prompt(with_keypad=False)], editor.choices(with_keypad=False)
        elif self.has_begun:
            screen.say, screen.actions = [self._so_far(), self._opening()], editor.finishing()
        else:
            prompt = Text(message("page-lay-or-draw", "Tap tiles to lay them, or draw."), "lead")
            screen.say, screen.actions = [prompt, *remarks, self._opening()], [*buttons, self.draw_button("main")]
        return screen

    def advised(self) -> Iterable[Tile]:
        """The tiles to point out on the rack."""
        return ()

    def _so_far(self) -> Widget:
        if self.visit.focus.question == "flaw" and (flaw := self.editor.flaw()):
            return Text(flaw, "alarm")
        if not self.editor.added:
            return Text(LAY_FIRST)
        return Text(message("page-you-lay", "You lay {tiles}", tiles=rummikub.in_order(self.editor.added)), "lead")

    def _opening(self) -> Text | None:
        return None if self.position.opened else Text(rummikub.opening_needed(self.position.rules), "faint")

    def draw_button(self, style: str) -> Button:
        if self.position.pool == 0:
            return Button(message("page-pass", "Pass"), tap("pass"), style)
        return Button(message("page-draw", "Draw a tile"), tap("draw"), style)

    def tapped(self, tap: Tap) -> Move | None:
        """The move, once it is whole."""
        state, focus = self.visit.state, self.visit.focus
        focus.question = None
        if tap.op == "draw":
            return rummikub.Draw(ME)
        if tap.op == "pass":
            return rummikub.Pass(ME)
        if tap.op == "done":
            return self._play()
        if tap.op == "cancel":
            state.draft, focus.chosen = None, []
        elif tap.op == "arrange":
            self.editor.arrange(ME)
        elif self.editor.tapped(tap):
            is_as_it_was = self.editor.draft.melds == as_it_lies(self.position).melds
            state.draft = None if is_as_it_was else self.editor.draft
        return None

    def _play(self) -> Move | None:
        if not self.editor.added:
            raise ImpossibleError(LAY_FIRST)
        if self.editor.flaw():
            self.visit.focus.question = "flaw"
            return None
        return rummikub.lay_making(self.position, self.editor.melds, ME)

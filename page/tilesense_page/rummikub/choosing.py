"""The user's own move in Rummikub, where no real table has to be followed. It shows no advice."""

from __future__ import annotations

from collections.abc import Iterable

from tilesense import rummikub
from tilesense.core import ImpossibleError, message
from tilesense.rummikub import ME, Move, Tile
from tilesense_cli.web.page.rummikub.bench import LAY_FIRST, Bench, as_it_lies
from tilesense_cli.web.page.rummikub.still import Still
from tilesense_cli.web.page.scene import Visit
from tilesense_cli.web.page.state import Tap
from tilesense_cli.web.page.widgets import Button, Screen, Text, Widget, Widgets, tap


class Choosing:
    def __init__(self, visit: Visit, still: Still) -> None:
        self.visit, self.still, self.position = visit, still, still.position
        self.has_begun = visit.state.draft is not None
        self.bench = Bench(visit.state.draft or as_it_lies(self.position), visit.focus, self.position, has_rack=True)

    def screen(self, remarks: Widgets, buttons: Widgets) -> Screen:
        """The remarks and the buttons show until a move is begun."""
        bench = self.bench
        marks = None if self.has_begun else [*self.still.marks, [""] * len(self.position.loose)]
        screen = Screen(board=[bench.table(marks)], rack=[bench.rack_shelf(self.advised())])
        if bench.chosen:
            screen.say, screen.actions = [bench.prompt(with_keypad=False)], bench.choices(with_keypad=False)
        elif self.has_begun:
            screen.say, screen.actions = [self._so_far(), self._opening()], bench.finishing()
        else:
            prompt = Text(message("page-lay-or-draw", "Tap tiles to lay them, or draw."), "lead")
            screen.say, screen.actions = [prompt, *remarks, self._opening()], [*buttons, self.draw_button("main")]
        return screen

    def advised(self) -> Iterable[Tile]:
        """The tiles to point out on the rack."""
        return ()

    def _so_far(self) -> Widget:
        if self.visit.focus.question == "flaw" and (flaw := self.bench.flaw()):
            return Text(flaw, "alarm")
        if not self.bench.added:
            return Text(LAY_FIRST)
        return Text(message("page-you-lay", "You lay {tiles}", tiles=rummikub.in_order(self.bench.added)), "lead")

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
            self.bench.arrange(ME)
        elif self.bench.tapped(tap):
            is_as_it_was = self.bench.draft.melds == as_it_lies(self.position).melds
            state.draft = None if is_as_it_was else self.bench.draft
        return None

    def _play(self) -> Move | None:
        if not self.bench.added:
            raise ImpossibleError(LAY_FIRST)
        if self.bench.flaw():
            self.visit.focus.question = "flaw"
            return None
        return rummikub.lay_making(self.position, self.bench.melds, ME)

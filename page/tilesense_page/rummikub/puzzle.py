"""A Rummikub puzzle. The answer is the table as the user has laid it out."""

from __future__ import annotations

from collections.abc import Sequence

import tilesense
from tilesense import rummikub
from tilesense.core import Verdict, message
from tilesense.rummikub import Tiles
from tilesense_page.puzzle import SOLVED, PuzzleScene
from tilesense_page.rummikub.table_editor import TableEditor, piles_of
from tilesense_page.scene import Visit
from tilesense_page.state import Draft, Puzzle, Tap
from tilesense_page.widgets import Content, Screen, Text, Widgets


class RummikubPuzzle(PuzzleScene):
    EXAMPLE = "r4 r5 r6, k7 b7 o7"

    def __init__(self, visit: Visit, puzzle: Puzzle) -> None:
        super().__init__(visit, puzzle)
        self._position = tilesense.read(self.state.text, game="rummikub")
        if self.state.draft is None:
            self._lay_out([*self._position.table, self._position.loose])
            self.take_written_answer()

    @property
    def _editor(self) -> TableEditor:
        assert self.state.draft is not None
        return TableEditor(self.state.draft, self.focus, self._position, has_rack=True)

    def _lay_out(self, table: Sequence[Sequence[rummikub.Tile]]) -> None:
        position = self._position
        rack = rummikub.in_order(rummikub.stock(position.rack) - (rummikub.stock(*table) - position.on_table))
        melds = piles_of(rummikub.settled(meld, position.rules) for meld in table)
        self.state.draft = Draft(kind="answer", melds=melds, rack=list(rack.names))

    def answer(self) -> str:
        if self.puzzle.answer:
            return self.puzzle.answer
        editor = self._editor
        return "; ".join(str(Tiles(meld)) for meld in editor.melds) if editor.added else ""

    def judged(self) -> Verdict:
        if self.puzzle.answer:
            return super().judged()
        return rummikub.check_table(self._position, self._editor.melds)

    def take_answer(self, typed: str) -> None:
        """It is judged as it was typed, until a tile is moved. A whole table of these very tiles is also laid out."""
        table = tilesense.read(self.state.text, game="rummikub", answer=typed).answer or ()
        position, laid = self._position, rummikub.stock(*table)
        if table and position.on_table <= laid <= position.on_table + rummikub.stock(position.rack):
            self._lay_out(table)
        self.puzzle.answer = typed

    def screen(self) -> Screen:
        editor = self._editor
        screen = Screen(board=[editor.table()], rack=[editor.rack_shelf()])
        if editor.chosen:
            screen.say, screen.actions = [editor.prompt(with_keypad=False)], editor.choices(with_keypad=False)
        else:
            screen.say = [Text(message("page-how-to-move", "Tap tiles and then where they go, or drag them."), "faint")]
        if self.puzzle.level is None:
            return self.framed(screen, message("page-task-best", "Play as many tiles as you can."))
        return self.framed(screen, message("page-task-rummikub", "Play every tile on the rack."))

    def verdict_said(self, verdict: Verdict) -> Widgets:
        if verdict.passed:
            return [Text(SOLVED, "lead good"), Text(verdict.reason, "faint")]
        return [Text(verdict.reason, "alarm")]

    def solution(self) -> Sequence[Content] | None:
        play = self.visit.work.result(("solution", self._position), lambda: tilesense.solve(self._position))
        return None if play is None else [*play.steps] or [play.summary]

    def tapped(self, tap: Tap) -> None:
        super().tapped(tap)
        if self.state.draft and self._editor.tapped(tap) and not self.focus.chosen:
            self.puzzle.answer = ""

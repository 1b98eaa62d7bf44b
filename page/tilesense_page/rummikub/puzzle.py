"""A Rummikub puzzle. The answer is the table as the user has laid it out."""

from __future__ import annotations

from collections.abc import Sequence

import tilesense
from tilesense import rummikub
from tilesense.core import Listed, Message, Quoted, TilesenseError, Verdict, message, rewriting
from tilesense.rummikub import Meld, Tile, Tiles
from tilesense_page.puzzle import SOLVED, PuzzleScene
from tilesense_page.rummikub import tiles
from tilesense_page.rummikub.table_editor import TableEditor, piles_of
from tilesense_page.scene import Visit, numbered
from tilesense_page.state import Draft, Puzzle, Tap
from tilesense_page.widgets import Button, Content, Group, Screen, Text, Widgets, tap

_NO_PLAY = message("page-answer-no-play", "No play")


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

    def _lay_out(self, table: Sequence[Sequence[Tile]]) -> None:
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
        """It is judged by its best fair reading, and shown above the controls, until a tile is moved."""
        self._show(rummikub.table_as_written(self._position, self._read(typed)))
        self.puzzle.answer = typed

    def _read(self, typed: str) -> Sequence[Meld]:
        return tilesense.read(self.state.text, game="rummikub", answer=typed).answer or ()

    def _show(self, table: Sequence[Meld]) -> None:
        """A table of other tiles than the puzzle's cannot be laid out, and leaves the table as it began."""
        position, laid = self._position, rummikub.stock(*table)
        fits = position.on_table <= laid <= position.on_table + rummikub.stock(position.rack)
        self._lay_out(table if fits else [*position.table, position.loose])

    def conditions(self) -> Sequence[Message]:
        position = self._position
        others = rummikub.conditions(position)
        if not position.opened or position.opened_assumed:
            return others
        return [message("page-puzzle-opened", "You have opened."), *others]

    def _opened_question(self) -> Group | None:
        """The verdict may hang on it, so where the text does not say, the user can."""
        if not (self._position.opened and self._position.opened_assumed):
            return None
        assumed = message("page-opened-assumed", "It is not stated, but assumed, that you have opened.")
        unopened = Button(message("page-have-not-opened", "I have not opened"), tap("unopened"))
        return Group("beside conditions", [Text(assumed), unopened])

    def glimpse(self) -> Sequence[str]:
        return Tiles(self._position.rack).names

    def screen(self) -> Screen:
        verdict = self.verdict()
        if verdict and (reading := verdict.details.get("read_as")):
            self._show([Meld(map(Tile, meld)) for meld in reading["table"]])
        editor = self._editor
        screen = Screen(board=[self._opened_question(), editor.table()], rack=[editor.rack_shelf()])
        if editor.chosen:
            screen.say, screen.actions = [editor.prompt(with_keypad=False)], editor.choices(with_keypad=False)
        elif not self.puzzle.answer:
            screen.say = [Text(message("page-how-to-move", "Tap tiles and then where they go, or drag them."), "faint")]
        if self.puzzle.level is None:
            task = message("page-task-best", "Play as many tiles as you can.")
        else:
            task = message("page-task-rummikub", "Play every tile on the rack.")
        screen = self.framed(screen, task, [Button(_NO_PLAY, tap("no-play"))])
        screen.say = [*screen.say, self._answer_said()]
        return screen

    def _answer_said(self) -> Text | None:
        if not self.puzzle.answer:
            return None
        try:
            melds = self._read(self.puzzle.answer)
        except TilesenseError:
            answer: Content = Quoted(self.puzzle.answer)
        else:
            answer = Listed(map(Tiles, melds), "plain") if melds else _NO_PLAY
        return Text(message("page-your-answer", "Your answer: {answer}", answer=answer), "faint")

    def verdict_said(self, verdict: Verdict) -> Widgets:
        if verdict.passed:
            return [Text(SOLVED, "lead good"), Text(verdict.reason, "faint")]
        return [Text(verdict.reason, "alarm")]

    def solution(self) -> Widgets | None:
        """The steps call melds by letters, which the table before them and the table after them show."""
        position = self._position.tiles_alone()
        play = self.visit.work.result(("solution", position), lambda: tilesense.solve(position))
        if play is None:
            return None
        if not play.played:
            return [Text(play.summary)]
        before = tiles.still_table(position.table, (), position.loose, play.labels_before)
        marks = tiles.new_tiles(play.melds, position.table, position.loose)
        after = tiles.still_table(play.melds, marks, labels=play.labels)
        return [Group("felt", [before]) if before.children else None, numbered(play.steps), Group("felt", [after])]

    def tapped(self, tap: Tap) -> None:
        super().tapped(tap)
        if tap.op == "no-play":
            self.take_answer("draw")
            self.focus.question = "check"
        elif tap.op == "unopened":
            self.state.text = rewriting.with_key(self.state.text, "opened", ["opened: no"])
            self.puzzle.is_solved = False
        elif self.state.draft:
            before = self._editor.melds
            if self._editor.tapped(tap) and self._editor.melds != before:
                self.puzzle.answer = ""

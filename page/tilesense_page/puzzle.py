"""What the puzzles of both games have in common: hints, the check and the solution."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

import tilesense
from tilesense import games
from tilesense.core import GAME_TITLES, LEVELS, Message, TilesenseError, Verdict, message, sentences
from tilesense_page import words
from tilesense_page.scene import Scene, Visit, numbered
from tilesense_page.state import Puzzle, Tap
from tilesense_page.widgets import Button, Dialog, Field, Screen, Text, Widget, Widgets, tap

SOLVED = message("page-solved", "Correct. You solved it!")
_CHECK = message("page-check", "Check")
_SOLUTION = message("page-solution", "Show the solution")
_TYPE = message("page-type-answer", "Type the answer")
_HEADING = re.compile(r"(?m)^# puzzle: level=([a-z]+) seed=([0-9]{1,30})$\n?")


def as_file(puzzle: Puzzle, source: str) -> str:
    """The text under a line that keeps the puzzle's level and number."""
    return f"# puzzle: level={puzzle.level} seed={puzzle.seed}\n{source}" if puzzle.level else source


def from_file(source: str) -> tuple[Puzzle | None, str]:
    """What `as_file` was given."""
    heading = _HEADING.search(source)
    level = next((each for each in LEVELS if heading and each == heading[1]), None)
    if heading is None or level is None:
        return None, source
    return Puzzle(level=level, seed=int(heading[2])), _HEADING.sub("", source)


def title(puzzle: Puzzle) -> Message:
    return (
        message("page-solved-puzzle", "{puzzle} ✓ Solved", puzzle=_name(puzzle)) if puzzle.is_solved else _name(puzzle)
    )


def _name(puzzle: Puzzle) -> Message:
    if puzzle.level is None:
        return message("page-own-puzzle", "Your own puzzle")
    return message("page-puzzle-title", "{level} puzzle {seed}", level=words.LEVELS[puzzle.level], seed=puzzle.seed)


class PuzzleScene(Scene):
    EXAMPLE: str
    """Of an answer in the notation."""

    def __init__(self, visit: Visit, puzzle: Puzzle) -> None:
        super().__init__(visit)
        self.puzzle = puzzle

    def remarks(self) -> list[Text]:
        """Lines that were passed over stay in sight with the conditions, since the verdict may hang on them."""
        return [each for each in super().remarks() if each.style == "alarm"]

    def answer(self) -> str:
        """What has been tapped or typed so far, in the notation."""
        raise NotImplementedError

    def take_answer(self, typed: str) -> None:
        raise NotImplementedError

    def verdict_said(self, verdict: Verdict) -> Widgets:
        raise NotImplementedError

    def solution(self) -> Widgets | None:
        """None until it is worked out."""
        raise NotImplementedError

    def conditions(self) -> Sequence[Message]:
        raise NotImplementedError

    def glimpse(self) -> Sequence[str]:
        """The names of the tiles by which a list tells this puzzle from another."""
        raise NotImplementedError

    def take_written_answer(self) -> None:
        """One that came with the text is kept as it is if it cannot be read, to be mended."""
        with suppress(TilesenseError):
            if self.puzzle.answer:
                self.take_answer(self.puzzle.answer)

    def verdict(self) -> Verdict | None:
        if self.focus.question != "check":
            return None
        return self.visit.work.result(("check", self.state.text, self.puzzle.answer, self.answer()), self.judged)

    def judged(self) -> Verdict:
        return tilesense.check(tilesense.read(self.state.text, answer=self.answer()))

    def framed(self, screen: Screen, task: Message, answers: Sequence[Button] = ()) -> Screen:
        """`answers` are this game's own buttons, which stand before the one that checks."""
        if self.focus.question == "check":
            verdict = self.verdict()
            self.puzzle.is_solved |= bool(verdict and verdict.passed and not verdict.details.get("open"))
            screen.say = self.verdict_said(verdict) if verdict else [self.waiting()]
        else:
            screen.say = [Text(task, "lead"), *screen.say]
        screen.seats = [Text(GAME_TITLES[self.state.game], "title")]
        screen.last = [Text(title(self.puzzle), "faint")]
        skipped = [each.note for each in tilesense.read(self.state.text).remarks]
        if conditions := [*self.conditions(), *skipped]:
            screen.board = [Text(sentences(*conditions), "conditions"), *screen.board]
        screen.actions = screen.actions or [
            Button(words.MORE, tap("dialog", name="puzzle")),
            Button(words.HINT, tap("dialog", name="hints")),
            *answers,
            self.check_button(),
        ]
        return screen

    def check_button(self) -> Button:
        unanswered = None if self.answer() else message("page-answer-first", "Give an answer first.")
        return Button(_CHECK, tap("check"), "main", off=unanswered)

    def dialog(self, name: str) -> Dialog | None:
        if name == "puzzle":
            choices = [
                Button(_TYPE, tap("dialog", name="answer")),
                Button(message("page-start-over", "Start over"), tap("start-over")),
                Button(message("page-is-it-sound", "Has it exactly one solution?"), tap("dialog", name="sound")),
                Button(_SOLUTION, tap("dialog", name="solution")),
                Button(message("page-another-puzzle", "Another puzzle"), tap("dialog", name=f"new-{self.state.game}")),
            ]
            return Dialog(title(self.puzzle), choices)
        if name == "answer":
            label = message("page-answer-like", "Your answer, as in {example}", example=self.EXAMPLE)
            return Dialog(
                _TYPE, [Field("answer", label, self.answer(), "lines"), Button(_CHECK, tap("type-answer"), "main")]
            )
        if name == "hints":
            return Dialog(words.HINT, self._hints())
        if name == "solution":
            return Dialog(message("page-the-solution", "The solution"), self.solution() or [self.waiting()])
        if name == "sound":
            text = self.state.text
            verdict = self.visit.work.result(("sound", text), lambda: tilesense.check(text))
            return Dialog(title(self.puzzle), [Text(verdict.reason) if verdict else self.waiting()])
        return None

    def _hints(self) -> list[Widget]:
        """Worked out from the tiles, so that no answer is kept in the browser, and any release's puzzle has them."""
        position = tilesense.read(self.state.text)
        hints = self.visit.work.result(("hints", position), lambda: games.of(position).hints_for(position))
        if hints is None:
            return [self.waiting()]
        if not hints:
            none = Text(message("page-no-hints", "There are no hints for this puzzle."))
            return [none, Button(_SOLUTION, tap("dialog", name="solution"))]
        shown = hints[: max(self.puzzle.hints, 1)]
        if len(shown) == len(hints):
            return [numbered(shown), Button(_SOLUTION, tap("dialog", name="solution"))]
        return [numbered(shown), Button(message("page-next-hint", "Another hint"), tap("hint"))]

    def tapped(self, tap: Tap) -> None:
        self.focus.question = None
        if tap.op == "hint":
            self.puzzle.hints = max(self.puzzle.hints, 1) + 1
        elif tap.op == "start-over":
            self.state.draft, self.puzzle.answer, self.focus.dialog, self.focus.chosen = None, "", None, []
        elif tap.op in ("check", "type-answer"):
            if tap.op == "type-answer":
                self.take_answer(tap.fields.get("answer", ""))
            self.focus.question, self.focus.dialog, self.focus.chosen = "check", None, []

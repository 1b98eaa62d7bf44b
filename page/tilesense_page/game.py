"""What a game in progress has in common, whichever it is: the list of moves, and changing an earlier one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tilesense.core import Message, message
from tilesense.play import Script, in_full
from tilesense_page import words
from tilesense_page.scene import Scene, Visit, pick
from tilesense_page.state import Editing, Tap
from tilesense_page.widgets import Button, Content, Dialog, Group, Screen, Text, Widget, tap

_CHANGE = message("page-change-move", "Change it")
_INSERT = message("page-insert-move", "Add a move before it")


def last_move_button(said: Content | None) -> Button:
    return Button(said or words.NO_MOVES, tap("dialog", name="moves"), "last")


def listed_move(index: int, said: Content) -> Message:
    return message("page-listed-move", "{number}. {move}", number=index + 1, move=said)


def review_button(style: str = "") -> Button:
    return Button(words.REVIEW, tap("view", name="review"), style)


class GameScene(Scene):
    """`at` counts the moves that lead to the position on the screen."""

    def __init__(self, visit: Visit, script: Script) -> None:
        super().__init__(visit)
        self.script, self.replay = script, script.record.replay
        editing = self.state.editing
        if editing and not (0 <= editing.index <= script.followed and editing.index < len(script.spans)):
            editing = self.state.editing = None
        self.at = editing.index if editing else script.followed
        self.is_stuck = bool(script.problems) and not editing

    def in_words(self, index: int) -> Content:
        raise NotImplementedError

    def begin_change(self, index: int) -> None:
        """Fill in the move as it was, so that only the mistake needs mending."""

    def text_after(self, moves: Sequence[Any]) -> str:
        if editing := self.state.editing:
            full = in_full(self.replay.positions[self.at], moves)
            return self.script.spliced(editing.index, full, replacing=editing.replacing)
        return self.script.record.with_moves(moves).source

    def last_move(self) -> list[Widget]:
        if editing := self.state.editing:
            changing = message("page-changing", "Changing move {number}", number=editing.index + 1)
            adding = message("page-adding", "Adding before move {number}", number=editing.index + 1)
            return [Button(changing if editing.replacing else adding, tap("leave-move"), "editing", note=words.CANCEL)]
        return [last_move_button(self.in_words(self.at - 1) if self.at else None)]

    def stuck(self, screen: Screen) -> Screen:
        """The controls for the first move that cannot be followed."""
        index = self.script.followed
        unfit = message(
            "page-move-unfit", "Move {number} does not fit: {move}", number=index + 1, move=self._move_said(index)
        )
        screen.say = [Text(unfit, "lead"), *(Text(each.message, "alarm") for each in self.script.problems)]
        screen.actions = [
            Button(words.DELETE, tap("delete-move", at=index)),
            Button(_INSERT, tap("insert-move", at=index)),
            Button(_CHANGE, tap("change-move", at=index), "main"),
        ]
        return screen

    def _move_said(self, index: int) -> Content:
        return self.in_words(index) if index < self.script.followed else self.script.written(index)

    def dialog(self, name: str) -> Dialog | None:
        if name == "moves":
            moves = [
                Button(self._listed(index), tap("dialog", name="move", at=index), "item", off=self._out_of_reach(index))
                for index in reversed(range(len(self.script.spans)))
            ]
            hint = Text(message("page-moves-hint", "Tap a move to change it. The moves after it are kept."), "faint")
            return Dialog(words.MOVES, [Button(words.CHANGE_START, tap("setup")), hint, Group("list", moves)])
        if name == "move" and self.focus.about.isdecimal() and int(self.focus.about) < len(self.script.spans):
            index = int(self.focus.about)
            choices = ((_CHANGE, "change-move"), (_INSERT, "insert-move"), (words.DELETE, "delete-move"))
            return Dialog(self._listed(index), [Button(label, tap(op, at=index)) for label, op in choices])
        return None

    def _listed(self, index: int) -> Message:
        return listed_move(index, self._move_said(index))

    def _out_of_reach(self, index: int) -> Message | None:
        if index <= self.script.followed:
            return None
        return message("page-mend-first", "Mend move {number} first.", number=self.script.followed + 1)

    def tapped(self, tap: Tap) -> None:
        if tap.op == "leave-move":
            self.visit.settle(self.script.source)
        if tap.op not in ("change-move", "insert-move", "delete-move"):
            return
        index = pick(range(min(self.script.followed + 1, len(self.script.spans))), tap.at)
        if tap.op == "delete-move":
            self.visit.settle(self.script.spliced(index, [], replacing=True))
            return
        self.visit.settle(self.script.source)
        self.visit.state.editing = Editing(index=index, replacing=tap.op == "change-move")
        if tap.op == "change-move" and index < self.script.followed:
            self.begin_change(index)

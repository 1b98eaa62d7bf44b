"""What a game in progress has in common, whichever it is: the list of moves, and changing an earlier one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tilesense.core import ME, Message, Player, Problem, TilesenseError, lines, message
from tilesense.play import Script, in_full
from tilesense_page import words
from tilesense_page.scene import Scene, Visit, pick
from tilesense_page.state import Editing, Tap
from tilesense_page.widgets import Button, Content, Dialog, Group, Screen, Text, Widget, tap

_CHANGE = message("page-change-move", "Change it")
_INSERT = message("page-insert-move", "Add a move before it")
START_ANYWAY = message("page-start-anyway", "Start anyway")


def last_move_button(said: Content | None) -> Button:
    return Button(said or words.NO_MOVES, tap("dialog", name="moves"), "last")


def listed_move(index: int, said: Content) -> Message:
    return message("page-listed-move", "{number}. {move}", number=index + 1, move=said)


def advised(advice: Message) -> Message:
    return message("page-advised", "Advice: {advice}", advice=advice)


def review_button(style: str = "") -> Button:
    return Button(words.REVIEW, tap("view", name="review"), style)


def _made_by(player: str) -> Message:
    if player == ME:
        return message("page-was-my-move", "It was my move")
    return message("page-was-their-move", "It was {player}'s move", player=Player(player))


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

    def read(self, line: str) -> Any:
        """A move that may not fit, as it is written."""
        raise NotImplementedError

    def in_words(self, index: int) -> Content:
        """All that a readable move says."""
        raise NotImplementedError

    def in_short(self, index: int) -> Content:
        return self.in_words(index)

    def begin_change(self, index: int) -> None:
        """Fill in a readable move as it was, so that only the mistake needs mending."""
        raise NotImplementedError

    def could_have_made(self, index: int) -> Sequence[str]:
        """The other players to whom a readable move can be handed over."""
        raise NotImplementedError

    def hand_over(self, index: int, player: str) -> None:
        raise NotImplementedError

    def move_at(self, index: int) -> Any:
        """None for a typed line that cannot be read."""
        if index < self.script.followed:
            return self.replay.moves[index]
        try:
            return self.read(lines.out_of_doubt(self.script.written(index)))
        except TilesenseError:
            return None

    def text_after(self, moves: Sequence[Any]) -> str:
        if not self.state.editing and not self.is_stuck:
            return self.script.record.with_moves(moves).source
        replacing = self.state.editing is not None and self.state.editing.replacing
        return self.script.mended(self.at, in_full(self.replay.positions[self.at], moves), replacing=replacing)

    def last_move(self) -> list[Widget]:
        if editing := self.state.editing:
            changing = message("page-changing", "Changing move {number}", number=editing.index + 1)
            adding = message("page-adding", "Adding before move {number}", number=editing.index + 1)
            return [Button(changing if editing.replacing else adding, tap("leave-move"), "editing", note=words.CANCEL)]
        return [last_move_button(self.in_short(self.at - 1) if self.at else None)]

    def stuck(self, screen: Screen) -> Screen:
        """The controls for the first move that cannot be followed."""
        index = self.script.followed
        if self.script.is_in_doubt:
            self._ask_whether_right(screen, index)
        else:
            screen.say = [self._unfit(index), *self.why_unfit(self.script.problems)]
        screen.actions = [
            Button(words.DELETE, tap("delete-move", at=index)),
            Button(message("page-insert-short", "Add one before"), tap("insert-move", at=index), label=_INSERT),
            Button(_CHANGE, tap("change-move", at=index), "main"),
        ]
        return screen

    def _ask_whether_right(self, screen: Screen, index: int) -> None:
        if_right = Script.read(self.script.out_of_doubt(), self.state.game)
        if if_right.followed == index:
            screen.say = [self._unfit(index), *self.why_unfit(if_right.problems)]
            return
        question = message(
            "page-move-in-doubt", "Is move {number} right? {move}", number=index + 1, move=self._move_said(index)
        )
        why = message("page-why-in-doubt", "After your change, it could also have gone another way.")
        screen.say = [Text(question, "lead"), Text(why, "faint")]
        screen.keys = [
            Group("choices", [Button(message("page-move-is-right", "Yes, that is right"), tap("keep-move"))])
        ]

    def _unfit(self, index: int) -> Text:
        move = self._move_said(index)
        return Text(
            message("page-move-unfit", "Move {number} does not fit: {move}", number=index + 1, move=move), "lead"
        )

    def why_unfit(self, problems: Sequence[Problem]) -> list[Widget]:
        return [Text(each.message, "alarm") for each in problems]

    def _move_said(self, index: int) -> Content:
        return self.script.written(index) if self.move_at(index) is None else self.in_words(index)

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
            buttons = [Button(label, tap(op, at=index)) for label, op in choices]
            others = self.could_have_made(index) if index <= self.script.followed and self.move_at(index) else ()
            handing_over = [Button(_made_by(name), tap("hand-over", name=name, at=index)) for name in others]
            return Dialog(self._listed(index), [buttons[0], *handing_over, *buttons[1:]])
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
        if tap.op == "keep-move" and self.script.is_in_doubt:
            self.visit.settle(self.script.out_of_doubt())
        if tap.op not in ("change-move", "insert-move", "delete-move", "hand-over"):
            return
        index = pick(range(min(self.script.followed + 1, len(self.script.spans))), tap.at)
        if tap.op == "delete-move":
            self.visit.settle(self.script.mended(index, [], replacing=True))
        elif tap.op != "hand-over":
            self.edit(index, replacing=tap.op == "change-move")
        elif self.move_at(index) and tap.name in self.could_have_made(index):
            self.hand_over(index, tap.name)

    def edit(self, index: int, *, replacing: bool) -> None:
        self.visit.settle(self.script.source)
        self.visit.state.editing = Editing(index=index, replacing=replacing)
        if replacing and self.move_at(index):
            self.begin_change(index)

"""The prompt of `tilesense play`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tilesense
from tilesense.core import (
    NotationError,
    PlayGoal,
    SolverError,
    TilesenseError,
    lines,
    message,
    plural,
    text,
    vocabulary,
)
from tilesense.games import Answer
from tilesense.play import Record
from tilesense_cli import common
from tilesense_cli.terminal import answers, views
from tilesense_cli.terminal.keyboard import Keyboard
from tilesense_cli.terminal.screen import Screen
from tilesense_cli.terminal.setup import set_up
from tilesense_cli.terminal.storage import ChangedOnDiskError, GameFile, SaveError

_COMMON_HELP = message(
    "prompt-help",
    """\
why [WHAT]      the steps behind the advice, or behind a tile or place
undo            take the last entry back
show, quit      show the position again; leave (every move is already saved)
Put a name first to say whose move it is. A game file's full moves work too.""",
)


class Preferences(NamedTuple):
    """How the user wants Rummikub plays chosen."""

    goal: PlayGoal
    max_broken: int | None


class LiveGame:
    def __init__(self, file: GameFile, source: str, preferences: Preferences) -> None:
        self._file, self._screen, self._preferences = file, Screen(), preferences
        self._earlier: list[Record] = []
        self._record = Record.read(source)
        self._views = views.of(self._record.position)
        self._answer = self._answer_to(self._record)
        answers.show_remarks(self._record.position.remarks)

    def enter(self, typed: str) -> None:
        position = self._record.position
        command = vocabulary.meanings("command").get(typed.casefold())
        if why := re.match(rf"{vocabulary.pattern('command', 'why')}(?: |$|(?<![a-z]))", typed, re.IGNORECASE):
            self._explain(typed[why.end() :].strip(" ?"))
        elif command == "help":
            common.tell(self._views.HELP)
            common.tell(_COMMON_HELP)
        elif command == "outs":
            answers.show_answer(tilesense.solve(position, outs=True, max_broken=self._preferences.max_broken))
        elif command == "steps" and self._answer and self._views.HAS_STEPS:
            answers.show_answer(self._answer, each_step=True)
        elif command == "show":
            self.show()
        elif command == "undo":
            self._undo()
        else:
            self._add(self._views.entries_for(typed, position, self._answer))

    def _explain(self, what: str) -> None:
        if what:
            answers.show_explanation(tilesense.explain(self._record.position, what))
        elif self._answer and (explanation := self._views.explain_advice(self._screen, self._answer)):
            answers.show_explanation(explanation)
        else:
            raise NotationError(message("explain-what", "Say what to explain, as in 'why ann.2' or 'why r7'."))

    def _add(self, moves: Sequence[object]) -> None:
        before = self._record
        self._go_to(before.with_moves(moves))
        self._earlier.append(before)
        saved = "; ".join(line for move in moves for line in str(move).splitlines())
        self._screen.line(message("saved", "Saved: {moves}", moves=saved), "dim")
        self.show()

    def _undo(self) -> None:
        self._go_to(self._earlier[-1] if self._earlier else self._record.without_last_move())
        del self._earlier[-1:]
        self._screen.line(message("undone", "Undone."), "dim")
        self.show()

    def _go_to(self, record: Record) -> None:
        answer = self._answer_to(record)
        self._file.save(record.source)
        self._record, self._answer = record, answer

    def show(self) -> None:
        self._screen.line()
        self._views.show_standing(self._screen, self._record.position, self._answer)

    def ask(self, keyboard: Keyboard) -> str:
        position = self._record.position
        keyboard.completions = list(dict.fromkeys([*self._views.completions(position), *lines.PROMPT_COMMANDS]))
        return text.plain(keyboard.ask(self._views.question(position)).partition("#")[0])

    def _answer_to(self, record: Record) -> Answer | None:
        """A move is still good when the solver runs out of time on what follows it."""
        goal, max_broken = self._preferences
        try:
            return tilesense.solve(record.position, goal=goal, max_broken=max_broken)
        except SolverError as error:
            common.report(error, as_json=False)
            return None


def follow(path: Path, preferences: Preferences) -> None:
    keyboard, file = Keyboard(), GameFile(path)
    source = file.load()
    live = LiveGame(file, source if source.strip() else _new_game(path, file, keyboard), preferences)
    live.show()
    if keyboard.is_person:
        common.tell(message("type-help", "Type 'help' for the moves."))
    with suppress(EOFError):
        while True:
            try:
                typed = live.ask(keyboard)
                if typed.casefold() in vocabulary.meanings("command", "quit"):
                    return
                if typed:
                    live.enter(typed)
            except TilesenseError as error:
                # A pipe would go on with moves that assume this one.
                if isinstance(error, SaveError) and not keyboard.is_person:
                    raise
                common.report(error, as_json=False)
                if dropped := keyboard.forget_the_rest():
                    common.tell(
                        plural(
                            "paste-cut-short",
                            "The {count} pasted line after that one was not entered.",
                            "The {count} pasted lines after that one were not entered.",
                            count=dropped,
                        )
                    )
                if isinstance(error, ChangedOnDiskError):
                    live = LiveGame(file, file.load(), preferences)
                    live.show()
                    common.tell(
                        message(
                            "reloaded", "This is the game as it is on disk. Enter your move again if it still applies."
                        )
                    )


def _new_game(path: Path, file: GameFile, keyboard: Keyboard) -> str:
    if not path.resolve().parent.is_dir():
        raise NotationError(
            message("no-folder", "There is no folder '{folder}' to save the game in.", folder=path.parent)
        )
    try:
        source = set_up(keyboard.ask)
    except EOFError:
        raise NotationError(
            message("set-up-unfinished", "The input ended before the game was set up, so nothing was saved.")
        ) from None
    file.save(source)
    return source

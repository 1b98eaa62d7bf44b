"""The prompt of `tilesense play`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import tilesense
from tilesense import Analysis, Play, RummikubPosition
from tilesense.core import NotationError, SolverError, TilesenseError, message, plural, text, vocabulary
from tilesense.core.lines import short_forms
from tilesense.play import Record
from tilesense_cli import common
from tilesense_cli.terminal import answers
from tilesense_cli.terminal.davinci import answers as davinci
from tilesense_cli.terminal.davinci import prompt as davinci_prompt
from tilesense_cli.terminal.keyboard import Keyboard
from tilesense_cli.terminal.rummikub import prompt as rummikub_prompt
from tilesense_cli.terminal.screen import Screen
from tilesense_cli.terminal.setup import set_up
from tilesense_cli.terminal.storage import ChangedOnDiskError, GameFile, SaveError


class LiveGame:
    def __init__(self, file: GameFile, source: str) -> None:
        self._file, self._screen = file, Screen()
        self._earlier: list[Record] = []
        self._record = Record.read(source)
        self._answer = _answer_to(self._record)
        answers.show_remarks(self._record.position.remarks)

    @property
    def _play(self) -> Play | None:
        return self._answer if isinstance(self._answer, Play) else None

    @property
    def _analysis(self) -> Analysis | None:
        return self._answer if isinstance(self._answer, Analysis) else None

    def enter(self, typed: str) -> None:
        position = self._record.position
        command = vocabulary.meanings("command").get(typed.casefold())
        if why := re.match(rf"{vocabulary.pattern('command', 'why')}(?: |$|(?<![a-z]))", typed, re.IGNORECASE):
            self._explain(typed[why.end() :].strip(" ?"))
        elif command == "help":
            common.tell(rummikub_prompt.HELP if isinstance(position, RummikubPosition) else davinci_prompt.HELP)
            common.tell(short_forms.COMMON_HELP)
        elif command == "outs":
            answers.show_answer(tilesense.solve(position, outs=True))
        elif command == "steps" and self._play:
            answers.show_answer(self._play, each_step=True)
        elif command == "show":
            self.show()
        elif command == "undo":
            self._undo()
        elif command == "win" and isinstance(position, RummikubPosition):
            self._add(rummikub_prompt.entries_to_win(position))
        elif isinstance(position, RummikubPosition):
            self._add(rummikub_prompt.entries_for(typed, position, self._play))
        else:
            self._add(davinci_prompt.lines_for(typed, position, self._analysis))

    def _explain(self, what: str) -> None:
        position = self._record.position
        explanation = tilesense.explain(position, what or self._advised())
        if not what and position.game == "davinci":
            davinci.show_guesses(self._screen, tilesense.solve(position, top=2))
        answers.show_explanation(explanation)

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
        answer = _answer_to(record)
        self._file.save(record.source)
        self._record, self._answer = record, answer

    def _advised(self) -> str:
        if self._analysis and self._analysis.advice:
            return self._analysis.advice.slot
        if self._play and self._play.played:
            return self._play.played[0]
        raise NotationError(message("explain-what", "Say what to explain, as in 'why ann.2' or 'why r7'."))

    def show(self) -> None:
        """The advice comes last, next to the prompt."""
        position = self._record.position
        self._screen.line()
        if isinstance(position, RummikubPosition):
            rummikub_prompt.show(
                self._screen, position, self._play, rummikub_prompt.advice_to_win(position, self._play)
            )
        else:
            davinci_prompt.show(self._screen, position, self._analysis)

    def ask(self, keyboard: Keyboard) -> str:
        position = self._record.position
        if isinstance(position, RummikubPosition):
            question, words = rummikub_prompt.question(position), rummikub_prompt.completions(position)
        else:
            question, words = davinci_prompt.question(position), davinci_prompt.completions(position)
        keyboard.completions = list(dict.fromkeys([*words, *short_forms.COMMANDS]))
        return text.plain(keyboard.ask(question).partition("#")[0])


def _answer_to(record: Record) -> Play | Analysis | None:
    """A move is still good when the solver runs out of time on what follows it."""
    try:
        return tilesense.solve(record.position)
    except SolverError as error:
        common.report(error, as_json=False)
        return None


def follow(path: Path) -> None:
    keyboard, file = Keyboard(), GameFile(path)
    source = file.load()
    live = LiveGame(file, source if source.strip() else _new_game(path, file, keyboard))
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
                    live = LiveGame(file, file.load())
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

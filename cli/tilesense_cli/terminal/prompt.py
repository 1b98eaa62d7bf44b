"""The prompt of `tilesense play`."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter

import tilesense
from tilesense import Analysis, Play
from tilesense.core import limits, text
from tilesense.core.errors import NotationError, SolverError, TilesenseError
from tilesense.davinci.replay import Game as DaVinciGame
from tilesense.play.record import Record
from tilesense.rummikub.replay import ME
from tilesense.rummikub.rules.tiles import names
from tilesense_cli import common
from tilesense_cli.terminal import answers, davinci, rummikub, short_forms
from tilesense_cli.terminal.screen import Screen
from tilesense_cli.terminal.setup import set_up
from tilesense_cli.terminal.storage import ChangedOnDiskError, GameFile, SaveError


class Keyboard:
    """Lines from a person, with completion and history, or from a pipe, with no prompts."""

    def __init__(self) -> None:
        self.is_person = sys.stdin.isatty() and sys.stdout.isatty()
        self.words: list[str] = []
        self._session: PromptSession[str] | None = None
        if self.is_person:
            completer = WordCompleter(lambda: self.words, ignore_case=True, WORD=True)
            self._session = PromptSession(completer=completer, complete_while_typing=False)

    def ask(self, question: str) -> str:
        if self._session:
            return self._session.prompt(question)
        if sys.stdin.isatty():
            print(question, end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline(limits.FILE_BYTES)
        if not line:
            raise EOFError
        return text.decode(line).rstrip("\r\n")


class LiveGame:
    def __init__(self, file: GameFile, source: str) -> None:
        self._file, self._screen = file, Screen()
        self._earlier: list[Record] = []
        self.record = Record.read(source)
        self._answer = self._solve(self.record)

    def _solve(self, record: Record) -> Play | Analysis | None:
        """A move is still good when the solver runs out of time on what follows it."""
        try:
            return tilesense.solve(record.game.position)
        except SolverError as error:
            common.report(error, as_json=False)
            return None

    def _go_to(self, record: Record) -> None:
        answer = self._solve(record)
        self._file.save(record.source)
        self.record, self._answer = record, answer

    def enter(self, typed: str) -> None:
        game, answer = self.record.game, self._answer
        command, _, rest = typed.partition(" ")
        command = command.casefold()
        if command in ("help", "?") and not rest:
            print(short_forms.HELP[game.position.game])
        elif command == "why":
            answers.show_explanation(tilesense.explain(game.position, rest or self._advised()))
        elif command == "outs" and not rest:
            answers.show_answer(tilesense.solve(game.position, outs=True))
        elif command == "show" and not rest:
            self.show()
        elif command in ("undo", "u") and not rest:
            self._go_to(self._earlier[-1] if self._earlier else self.record.without_last_move())
            del self._earlier[-1:]
            self._screen.line("Undone.", "dim")
            self.show()
        else:
            if isinstance(game, DaVinciGame):
                moves = short_forms.davinci_lines(typed, game, answer if isinstance(answer, Analysis) else None)
            else:
                moves = short_forms.rummikub_lines(typed, game, answer if isinstance(answer, Play) else None)
            before = self.record
            self._go_to(before.with_moves(moves))
            self._earlier.append(before)
            self._screen.line(f"Saved: {'; '.join(moves)}", "dim")
            self.show()

    def _advised(self) -> str:
        if isinstance(self._answer, Analysis) and self._answer.advice:
            return self._answer.advice.slot
        if isinstance(self._answer, Play) and self._answer.played:
            return self._answer.played[0]
        raise NotationError("Say what to explain, as in 'why ann.2' or 'why r7'.")

    def show(self) -> None:
        """The advice comes last, next to the prompt."""
        screen, game, answer = self._screen, self.record.game, self._answer
        screen.line()
        if isinstance(game, DaVinciGame):
            if isinstance(answer, Analysis) and game.winner is None:
                davinci.show_odds(screen, answer)
                screen.line()
            davinci.show_rows(screen, game.position)
            if game.winner is not None:
                screen.line(f"The game is over. The winner: {game.position.rows[game.winner].name}.", "bold")
            elif isinstance(answer, Analysis) and game.turn in (None, game.position.me):
                davinci.show_advice(screen, answer)
            return
        rummikub.show_position(screen, game.position)
        if game.winner:
            screen.line("The game is over. You went out and win.", "bold")
        elif isinstance(answer, Play):
            screen.line()
            if game.turn not in (None, ME):
                screen.line("For your next turn, as the table stands:", "dim")
            rummikub.show_play(screen, answer, rack_shown=True)

    @property
    def question(self) -> str:
        game = self.record.game
        if not isinstance(game, DaVinciGame):
            return f"{game.turn or ''}> "
        if game.turn is None or game.winner is not None:
            return "> "
        stage = "draws" if game.must_draw else "guesses or stops" if game.has_hit else "guesses"
        return f"{game.position.rows[game.turn].name} {stage}> "

    @property
    def words(self) -> list[str]:
        game = self.record.game
        if isinstance(game, DaVinciGame):
            slots = [game.position.name(slot) for slot, place in game.position.slots() if not place.face_up]
            own = ["draws", "hits", "misses", "stops", "shows", *(row.name for row in game.position.rows), *slots]
        else:
            own = ["ok", "draws", "plays", "passes", "table", "outs", *game.players, *names(game.position.rack)]
        return list(dict.fromkeys([*own, *short_forms.COMMANDS]))


def follow(path: Path) -> None:
    keyboard, file = Keyboard(), GameFile(path)
    source = file.load()
    if not source.strip():
        if not path.resolve().parent.is_dir():
            raise NotationError(f"There is no folder '{path.parent}' to save the game in.")
        try:
            source = set_up(keyboard.ask)
        except EOFError:
            raise NotationError("The input ended before the game was set up, so nothing was saved.") from None
        file.save(source)
    live = LiveGame(file, source)
    live.show()
    if keyboard.is_person:
        print("Type 'help' for the moves.")
    with suppress(EOFError):
        while True:
            keyboard.words = live.words
            try:
                typed = text.plain(keyboard.ask(live.question).partition("#")[0])
                if typed.casefold() in ("quit", "q", "exit"):
                    return
                if typed:
                    live.enter(typed)
            except TilesenseError as error:
                # A pipe would go on with moves that assume this one.
                if isinstance(error, SaveError) and not keyboard.is_person:
                    raise
                common.report(error, as_json=False)
                if isinstance(error, ChangedOnDiskError):
                    live = LiveGame(file, file.load())
                    live.show()
                    print("This is the game as it is on disk. Enter your move again if it still applies.")

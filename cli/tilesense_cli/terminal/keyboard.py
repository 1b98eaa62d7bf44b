"""Lines from a person, with completion and history, or from a pipe, with no prompts."""

from __future__ import annotations

import sys

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter

from tilesense.core import limits, text, voice


class Keyboard:
    def __init__(self) -> None:
        self.is_person = sys.stdin.isatty() and sys.stdout.isatty()
        self.completions: list[str] = []
        self._waiting: list[str] = []
        """The later lines of a paste."""
        self._session: PromptSession[str] | None = None
        if self.is_person:
            completer = WordCompleter(lambda: self.completions, ignore_case=True, WORD=True)
            self._session = PromptSession(completer=completer, complete_while_typing=False)

    def ask(self, question: str) -> str:
        """Raises EOFError when the input ends."""
        if not self._waiting:
            self._waiting = text.split_lines(self._read(voice().say(question)).rstrip("\r\n"))
        return self._waiting.pop(0)

    def forget_the_rest(self) -> int:
        """Drop what is left of a person's paste, and say how many lines that was."""
        if not self.is_person:
            return 0
        dropped, self._waiting = sum(bool(line.strip()) for line in self._waiting), []
        return dropped

    def _read(self, question: str) -> str:
        if self._session:
            return self._session.prompt(question)
        if sys.stdin.isatty():
            print(question, end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline(limits.FILE_BYTES)
        if not line:
            raise EOFError
        return text.decode(line)

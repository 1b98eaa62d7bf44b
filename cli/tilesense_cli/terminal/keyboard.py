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
        self._session: PromptSession[str] | None = None
        if self.is_person:
            completer = WordCompleter(lambda: self.completions, ignore_case=True, WORD=True)
            self._session = PromptSession(completer=completer, complete_while_typing=False)

    def ask(self, question: str) -> str:
        """Raises EOFError when the input ends."""
        question = voice().say(question)
        if self._session:
            return self._session.prompt(question)
        if sys.stdin.isatty():
            print(question, end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline(limits.FILE_BYTES)
        if not line:
            raise EOFError
        return text.decode(line).rstrip("\r\n")

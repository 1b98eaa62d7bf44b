"""The errors that Tilesense raises, and a collector that reports a file's mistakes together."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from tilesense.core.messages import ForTypists, Joined, Message, message

MOST_PROBLEMS = 50


@dataclass(frozen=True)
class Problem:
    """One mistake. `about` names the words, tiles or places to blame."""

    message: str
    line: int | None = None
    about: tuple[str, ...] = ()

    @property
    def code(self) -> str:
        """A stable name for the kind of mistake. It is 'other' for an error that a caller made from plain text."""
        return self.message.code if isinstance(self.message, Message) else "other"

    @property
    def with_line(self) -> str:
        if self.line is None:
            return self.message
        at_line = message("at-line", "line {line}: {problem}", line=self.line, problem=self.message)
        return ForTypists(at_line, self.message)

    def __str__(self) -> str:
        return self.with_line

    def to_json(self) -> dict[str, Any]:
        line = {} if self.line is None else {"line": self.line}
        return {"code": self.code, "message": self.message, **line, "about": list(self.about)}


class TilesenseError(Exception):
    """The base of every error that bad input or a solver limit can cause."""

    kind: ClassVar[str] = "syntax"

    def __init__(self, message: str, line: int | None = None, about: Iterable[object] = ()) -> None:
        super().__init__(message)
        self.problems: tuple[Problem, ...] = (Problem(message, line, tuple(map(str, about))),)

    @property
    def code(self) -> str:
        """The code of the first problem."""
        return self.problems[0].code

    @property
    def line(self) -> int | None:
        """The line of the first problem, when one line is to blame."""
        return self.problems[0].line

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    def to_json(self) -> dict[str, Any]:
        summary = self.problems[0].message if len(self.problems) == 1 else Joined(self.problems, "\n")
        line = {} if self.line is None else {"line": self.line}
        problems = [problem.to_json() for problem in self.problems]
        return {"error": {"kind": self.kind, "message": summary, **line, "problems": problems}}


class NotationError(TilesenseError):
    """The text or the call cannot be read."""


class MachineError(TilesenseError):
    """The machine failed, as with a full disk or a busy port. The input may well be right."""

    kind = "machine"


class LimitError(TilesenseError):
    """The input is past a stated limit."""

    kind = "limit"


class SolverError(LimitError):
    """The solver ran out of time or failed. This says nothing about the position."""


class ImpossibleError(TilesenseError):
    """The position is readable but cannot occur."""

    kind = "impossible"


class _Blame:
    """These two are classes, because the reader enters so many that a generator's cost shows."""

    def __init__(self, line: int | None) -> None:
        self._line = line

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, TilesenseError):
            _give_line(error, self._line)


class _Collect:
    def __init__(self, line: int | None, mistakes: Mistakes) -> None:
        self._line, self._mistakes = line, mistakes

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if not isinstance(error, TilesenseError):
            return False
        _give_line(error, self._line)
        self._mistakes.add(error)
        return True


def _give_line(error: TilesenseError, line: int | None) -> None:
    error.problems = tuple(replace(each, line=line) if each.line is None else each for each in error.problems)


def blame(line: int | None) -> _Blame:
    """Give a line number to errors that have none."""
    return _Blame(line)


class Mistakes:
    """Collects errors, so that one run shows all that is wrong with a file."""

    def __init__(self) -> None:
        self._errors: list[TilesenseError] = []

    def add(self, error: TilesenseError) -> None:
        self._errors.append(error)
        if sum(len(error.problems) for error in self._errors) >= MOST_PROBLEMS:
            self.settle()

    def __bool__(self) -> bool:
        return bool(self._errors)

    def at(self, line: int | None = None) -> _Collect:
        """Collect an error of the work inside, and go on."""
        return _Collect(line, self)

    def settle(self) -> None:
        """Raise all that was collected as one error. Unreadable text outranks an impossible position."""
        if not self._errors:
            return
        error = min(self._errors, key=lambda error: isinstance(error, ImpossibleError))
        problems = dict.fromkeys(problem for each in self._errors for problem in each.problems)
        error.problems = tuple(sorted(problems, key=lambda problem: problem.line or 0))[:MOST_PROBLEMS]
        raise error

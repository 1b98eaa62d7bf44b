"""A lesson is a position file and a template. Filling the template in runs the solver and tests each claim."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import jinja2

from tilesense.core import limits
from tilesense.core.deadline import time_limit
from tilesense.core.errors import ImpossibleError, NotationError, Problem, TilesenseError
from tilesense.core.messages import Message, message
from tilesense.games import Position
from tilesense.lessons import markup, sandbox
from tilesense.lessons.study import Study, judged_meld
from tilesense.lessons.values import Markdown, escaped


@dataclass(frozen=True)
class Lesson:
    """`given` holds more names for the template. A position with no template of its own says its file."""

    name: str
    position: str
    template: str
    given: Mapping[str, object] = field(default_factory=dict)
    written_in: str | None = None
    read_from: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Chapter:
    """A lesson filled in. `files` are its pictures and its position, by relative path."""

    markdown: str
    files: dict[str, str]
    position: str


def slug_of(name: str) -> str:
    return re.sub(r"[^\w-]", "-", name).casefold()


def _claim(holds: object, statement: str = "") -> str:
    if holds:
        return statement
    if not statement:
        raise ImpossibleError(message("lesson-test-fails", "This claim is not true. Change it or the position."))
    raise ImpossibleError(
        message(
            "lesson-claim-false", "This claim is not true: {statement}. Change it or the position.", statement=statement
        )
    )


def filled_in(lesson: Lesson, seconds: float = limits.LESSON_SECONDS, shown_as: str = ".svg") -> Chapter:
    """The Markdown names its pictures with the ending `shown_as`. The files are SVG in any case."""
    slug = slug_of(lesson.name)
    files = {f"positions/{slug}.txt": lesson.position}

    def hang(svg: str, description: str) -> Markdown:
        path = f"pictures/{slug}-{len(files)}"
        files[f"{path}.svg"] = svg
        return Markdown(f"![{escaped(description)}]({path}{shown_as})")

    names = {
        "here": Study(lesson.position, hang),
        "study": lambda source: Study(source, hang),
        "meld": lambda written: judged_meld(written, hang),
        "claim": _claim,
    }
    try:
        with time_limit(seconds):
            markdown = sandbox.rendered(lesson.template, {**lesson.given, **names})
    except Exception as error:
        # A template is its author's code, so any failure in it is bad input.
        raise _located(error, lesson) from None
    return Chapter(markup.tidied(markdown), files, lesson.position)


def _located(error: Exception, lesson: Lesson) -> TilesenseError:
    """The error with the template's name and line."""
    if isinstance(error, TilesenseError) and lesson.written_in:
        return _naming(error, lesson.written_in)
    if not isinstance(error, TilesenseError):
        located: TilesenseError = NotationError(
            message("template-fails", "The template fails: {reason}", reason=str(error))
        )
    else:
        located = error
    line = _line_in_template(error)
    located.problems = tuple(replace(each, message=_within(lesson, each), line=line) for each in located.problems)
    return located


@contextmanager
def in_file(path: str | Path) -> Iterator[None]:
    """Among several files, an error must say which one it is about."""
    try:
        yield
    except TilesenseError as error:
        raise _naming(error, path) from None


def remarks_in(path: str | Path, position: Position) -> list[Message]:
    return [_about(path, each.note) for each in position.remarks]


def _naming(error: TilesenseError, path: str | Path) -> TilesenseError:
    error.problems = tuple(replace(each, message=_about(path, each.message)) for each in error.problems)
    return error


def _about(path: str | Path, problem: str) -> Message:
    return message("in-position-file", "{file}: {problem}", file=str(path), problem=problem)


def _line_in_template(error: Exception) -> int | None:
    if isinstance(error, jinja2.TemplateSyntaxError):
        return error.lineno
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
    return lines[-1] if lines else None


def _within(lesson: Lesson, problem: Problem) -> Message:
    if problem.line is None:
        return message("in-lesson", "{name}.md: {problem}", name=lesson.name, problem=problem.message)
    return message(
        "in-lesson-position",
        "{name}.md: in the position, line {line}: {problem}",
        name=lesson.name,
        line=problem.line,
        problem=problem.message,
    )

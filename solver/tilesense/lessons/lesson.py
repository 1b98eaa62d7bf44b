"""A lesson is a position file and a template. Filling the template in runs the solver and tests each claim."""

from __future__ import annotations

import re
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import jinja2

from tilesense.core import limits, text
from tilesense.core.deadline import time_limit
from tilesense.core.errors import ImpossibleError, NotationError, Problem, TilesenseError
from tilesense.core.files import read_bytes
from tilesense.core.messages import Message, Quoted, message
from tilesense.lessons import markup, sandbox
from tilesense.lessons.study import Markdown, Study, escaped, judged_meld

BUILT_IN = Path(__file__).parent / "builtin"


@dataclass(frozen=True)
class Lesson:
    """`given` holds more names for the template."""

    name: str
    position: str
    template: str
    given: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Chapter:
    """A lesson filled in. `files` are its pictures and its position, by relative path."""

    markdown: str
    files: dict[str, str]


def read_lessons(sources: Sequence[Path] = ()) -> list[Lesson]:
    """Each source is a folder, or either file of a NAME.txt and NAME.md pair."""
    templates = dict.fromkeys(path for source in sources or [BUILT_IN] for path in _templates_in(source))
    lessons: dict[str, Lesson] = {}
    for path in templates:
        if _slug(path.stem) in lessons:
            raise NotationError(
                message("lesson-name-twice", "Two lessons are called {name}. Rename one.", name=Quoted(path.stem))
            )
        template = text.decode(read_bytes(path))
        position = text.decode(read_bytes(path.with_suffix(".txt")))
        lessons[_slug(path.stem)] = Lesson(path.stem, position, template)
    return list(lessons.values())


def _templates_in(source: Path) -> list[Path]:
    if not source.is_dir():
        return [source.with_suffix(".md")]
    found = [path for path in sorted(source.glob("*.md")) if path.name != "README.md"]
    if not found:
        raise NotationError(
            message("no-lessons", "There is no lesson in '{folder}'. A lesson is NAME.txt with NAME.md.", folder=source)
        )
    return found


def _slug(name: str) -> str:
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


def filled_in(lesson: Lesson, seconds: float = limits.LESSON_SECONDS) -> Chapter:
    slug = _slug(lesson.name)
    files = {f"positions/{slug}.txt": lesson.position}

    def hang(svg: str, description: str) -> Markdown:
        path = f"pictures/{slug}-{len(files)}.svg"
        files[path] = svg
        return Markdown(f"![{escaped(description)}]({path})")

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
    return Chapter(markup.tidied(markdown), files)


def _located(error: Exception, lesson: Lesson) -> TilesenseError:
    """The error with the template's name and line."""
    if not isinstance(error, TilesenseError):
        located: TilesenseError = NotationError(
            message("template-fails", "The template fails: {reason}", reason=str(error))
        )
    else:
        located = error
    line = _line_in_template(error)
    located.problems = tuple(replace(each, message=_within(lesson, each), line=line) for each in located.problems)
    return located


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

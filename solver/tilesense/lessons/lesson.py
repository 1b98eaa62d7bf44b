"""A lesson is a position file and a template. Filling the template in runs the solver and tests each claim."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from tilesense import api
from tilesense.core import text
from tilesense.core.errors import ImpossibleError, NotationError, TilesenseError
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
    templates: dict[Path, None] = {}
    for source in sources or [BUILT_IN]:
        if source.is_dir():
            found = [path for path in sorted(source.glob("*.md")) if path.name != "README.md"]
            if not found:
                raise NotationError(f"There is no lesson in '{source}'. A lesson is NAME.txt with NAME.md.")
            templates |= dict.fromkeys(found)
        else:
            templates[source.with_suffix(".md")] = None
    lessons: dict[str, Lesson] = {}
    for path in templates:
        if _slug(path.stem) in lessons:
            raise NotationError(f"Two lessons are called {text.quoted(path.stem)}. Rename one.")
        template, position = (text.decode(api.read_bytes(each)) for each in (path, path.with_suffix(".txt")))
        lessons[_slug(path.stem)] = Lesson(path.stem, position, template)
    return list(lessons.values())


def _slug(name: str) -> str:
    return re.sub(r"[^\w-]", "-", name).casefold()


def _claim(holds: object, statement: str = "") -> str:
    if not holds:
        raise ImpossibleError(
            f"This claim is not true{f': {statement}' if statement else ''}. Change it or the position."
        )
    return statement


def _listed(items: Iterable[object], last: str = "and") -> str:
    return text.listed(map(str, items), last)


def filled_in(lesson: Lesson) -> Chapter:
    slug = _slug(lesson.name)
    files = {f"positions/{slug}.txt": lesson.position}

    def hang(svg: str, description: str) -> Markdown:
        path = f"pictures/{slug}-{len(files)}.svg"
        files[path] = svg
        return Markdown(f"![{escaped(description)}]({path})")

    environment = ImmutableSandboxedEnvironment(
        undefined=jinja2.StrictUndefined, finalize=escaped, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"percent": text.percent, "listed": _listed, "counted": text.counted}
    names = {
        "here": Study(lesson.position, hang),
        "study": lambda source: Study(source, hang),
        "meld": lambda written: judged_meld(written, hang),
        "claim": _claim,
    }
    try:
        markdown = environment.from_string(lesson.template).render({**lesson.given, **names})
    except Exception as error:
        # A template is its author's code, so any failure in it is bad input.
        raise _located(error, lesson) from None
    return Chapter(re.sub(r"\n{3,}", "\n\n", markdown).strip() + "\n", files)


def _located(error: Exception, lesson: Lesson) -> TilesenseError:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
    line = error.lineno if isinstance(error, jinja2.TemplateSyntaxError) else lines[-1] if lines else None
    located = error if isinstance(error, TilesenseError) else NotationError(f"The template fails: {error}")
    located.problems = tuple(
        replace(problem, message=f"{lesson.name}.md: {'in the position, ' * bool(problem.line)}{problem}", line=line)
        for problem in located.problems
    )
    return located

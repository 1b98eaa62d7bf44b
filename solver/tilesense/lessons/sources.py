"""Find lessons: the built-in ones in the reader's language, and an editor's own, with or without a template."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from tilesense import api
from tilesense.core import (
    GAME_TITLES,
    Listed,
    Message,
    NotationError,
    Quoted,
    TilesenseError,
    is_clutter,
    message,
    read_bytes,
    sentences,
    text,
    voice,
)
from tilesense.lessons.lesson import Lesson, in_file, remarks_in, slug_of

_BUILT_IN = Path(__file__).parent / "builtin"
_THEMED = Path(__file__).parent / "themed"
_TITLE_COMMENT = re.compile(r"(?mi)^[ \t]*[#＃][ \t]*(?:title|标题|標題)[ \t]*[:：][ \t]*(\S.*)")

Tell = Callable[[Message], None]
"""Hears of each file and line that is left out."""


def our_template(name: str) -> str:
    return _in_language(_THEMED / f"{name}.md")


def _in_language(path: Path) -> str:
    """One of our files. A folder beside it has those that are written anew for a language."""
    native = path.parent / voice().language / path.name
    return (native if native.exists() else path).read_text(encoding="utf-8")


def read_lessons(sources: Sequence[Path] = (), tell: Tell = lambda _note: None) -> list[Lesson]:
    """Each source is a folder, a position, or either file of a NAME.txt and NAME.md pair."""
    if not sources:
        templates = sorted(_BUILT_IN.glob("*.md"))
        return [Lesson(path.stem, _in_language(path.with_suffix(".txt")), _in_language(path)) for path in templates]
    lessons: dict[str, Lesson] = {}
    for path in dict.fromkeys(path for source in sources for path in _leading_files(source, tell)):
        if slug_of(path.stem) in lessons:
            raise NotationError(
                message("lesson-name-twice", "Two lessons are called {name}. Rename one.", name=Quoted(path.stem))
            )
        lesson = _with_template(path) if path.suffix == ".md" else _from_position(path, len(lessons) + 1, tell)
        lessons[slug_of(path.stem)] = lesson
    return list(lessons.values())


def _leading_files(source: Path, tell: Tell) -> list[Path]:
    """For each lesson its template, or else its position."""
    if not source.is_dir():
        template = source.with_suffix(".md")
        return [template if template.is_file() else source]
    files = [path for path in source.glob("*") if not is_clutter(path.name)]
    templates = [path for path in files if path.match("*.md") and path.name != "README.md"]
    found = list(templates)
    for path in files:
        if not path.match("*.txt") or path.with_suffix(".md") in templates:
            continue
        # Notes may lie beside templates.
        if not templates or _is_a_position(path):
            found.append(path)
        else:
            tell(message("lesson-skipped", "Left out '{path}': it has no template, and is no position.", path=path))
    if not found:
        raise NotationError(
            message(
                "no-lessons",
                "There is no lesson in '{folder}'. A lesson is a position, NAME.txt, with or without NAME.md.",
                folder=source,
            )
        )
    return sorted(found)


def _is_a_position(path: Path) -> bool:
    try:
        api.load(path)
    except TilesenseError:
        return False
    return True


def _with_template(path: Path) -> Lesson:
    template, position = text.decode(read_bytes(path)), path.with_suffix(".txt")
    return Lesson(path.stem, text.decode(read_bytes(position)), template, read_from=(path, position))


def _from_position(path: Path, number: int, tell: Tell) -> Lesson:
    source = text.decode(read_bytes(path))
    own_title = _TITLE_COMMENT.search(source)
    with in_file(path):
        position = api.read(source)
    for note in remarks_in(path, position):
        tell(note)
    title = own_title[1].strip() if own_title else numbered_title(GAME_TITLES[position.game], number)
    return Lesson(
        path.stem, source, our_template("position"), {"title": title}, written_in=path.name, read_from=(path,)
    )


def numbered_title(subject: str, number: int) -> str:
    return message("themed-title", "{theme}, example {number}", theme=subject, number=number)


def chosen_from(lessons: Sequence[Lesson], wanted: Iterable[str]) -> list[Lesson]:
    """In the order wanted. A lesson such as '03-stop' also goes by 'stop', and by its place in the guide."""
    by_name = {str(number): lesson for number, lesson in enumerate(lessons, 1)}
    short_names = [re.sub("^[0-9]+-", "", lesson.name.casefold()) for lesson in lessons]
    by_name |= zip(short_names, lessons, strict=True)
    by_name |= {lesson.name.casefold(): lesson for lesson in lessons}
    chosen: dict[str, Lesson] = {}
    for word in (word.strip() for words in wanted for word in text.plain(words).casefold().split(",")):
        lesson = by_name.get(word) or by_name.get(word.lstrip("0"))
        if lesson is None:
            refusal = message("no-such-lesson", "There is no lesson {word}.", word=Quoted(word))
            listing = message("lessons-are", "The lessons are {names}.", names=Listed(short_names))
            raise NotationError(sentences(refusal, text.suggestion(word, short_names), listing))
        chosen[lesson.name] = lesson
    return list(chosen.values())

"""Bind lessons into a guide: Markdown beside its pictures, and one HTML page that needs no other file."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from tilesense.core import limits
from tilesense.core.messages import message
from tilesense.lessons import markup
from tilesense.lessons.lesson import Lesson, filled_in

MARKDOWN_PAGE, HTML_PAGE = "README.md", "guide.html"
MARK = "<!-- Written by `tilesense lessons`. -->"
"""Opens both documents, to say where they come from."""

_TITLE = message("guide-title", "Strategy examples")
_PREFACE = message(
    "guide-preface",
    "The solver computed every candidate, chance and best play here. "
    "An example weighs up one position and promises no win.",
)


def build(lessons: Iterable[Lesson], seconds_each: float = limits.LESSON_SECONDS) -> dict[str, str]:
    """The guide's files, by relative path."""
    chapters = [filled_in(lesson, seconds_each) for lesson in lessons]
    files = {path: content for chapter in chapters for path, content in chapter.files.items()}
    # A lesson's own title becomes a section of the guide.
    sections = [f"# {_TITLE}\n\n{_PREFACE}\n", *(markup.demoted(chapter.markdown) for chapter in chapters)]
    body = "".join(f"<section>\n{markup.as_html(section, files.get)}</section>\n" for section in sections)
    return {MARKDOWN_PAGE: "\n".join([f"{MARK}\n", *sections]), HTML_PAGE: _page(body), **files}


def _page(body: str) -> str:
    frame = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    return f"{MARK}\n" + frame.replace("<!-- lessons -->\n", body)


def unedited_files(folder: Path) -> dict[str, str]:
    """The pages and pictures of the guide in a folder, if they prove that nobody edited them.

    The HTML page repeats the Markdown and every picture, so an edit to any one of them breaks the match.
    """
    files: dict[str, str] = {}

    def read(name: str) -> str:
        try:
            files[name] = (folder / name).read_bytes().decode()
        except (OSError, ValueError):
            return ""
        return files[name]

    def picture_at(name: str) -> str | None:
        return read(name) if re.fullmatch(r"pictures/[\w-]+\.svg", name) else None

    markdown = read(MARKDOWN_PAGE)
    if not markdown.startswith(MARK):
        return {}
    expected = _page(markup.as_html(markdown.removeprefix(MARK), picture_at))
    return files if re.sub("</?section>\n", "", read(HTML_PAGE)) == expected else {}

"""Bind lessons into a guide: Markdown beside its pictures, and one HTML page that needs no other file."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tilesense.core.messages import message
from tilesense.lessons.lesson import Lesson, filled_in

MARKDOWN_PAGE, HTML_PAGE = "README.md", "guide.html"
MARK = "<!-- Written by `tilesense lessons`. -->"
"""Opens both documents, so that a later run can tell them from files that it must not replace."""

_TITLE = message("guide-title", "Strategy examples")
_PREFACE = message(
    "guide-preface",
    "The solver computed every candidate, chance and best play here. "
    "An example weighs up one position and promises no win.",
)


def build(lessons: Iterable[Lesson]) -> dict[str, str]:
    """The guide's files, by relative path."""
    chapters = [filled_in(lesson) for lesson in lessons]
    files = {path: content for chapter in chapters for path, content in chapter.files.items()}
    sections = [f"# {_TITLE}\n\n{_PREFACE}\n", *(_demoted(chapter.markdown) for chapter in chapters)]
    body = "".join(f"<section>\n{_html(section, files)}</section>\n" for section in sections)
    return {MARKDOWN_PAGE: "\n".join([f"{MARK}\n", *sections]), HTML_PAGE: _page(body), **files}


def _demoted(markdown: str) -> str:
    """A lesson's own title becomes a section of the guide."""
    return re.sub(r"(?m)^(#+ )", r"#\1", markdown)


def _page(body: str) -> str:
    frame = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    return f"{MARK}\n" + frame.replace("<!-- lessons -->\n", body)


def _html(markdown: str, pictures: Mapping[str, str]) -> str:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")

    def image(tokens: Sequence[Token], at: int, *_: object) -> str:
        return pictures.get(unquote(str(tokens[at].attrs["src"]))) or html.escape(tokens[at].content)

    parser.renderer.rules["image"] = image  # type: ignore[attr-defined]
    return str(parser.render(markdown))

"""Bind lessons into a guide: Markdown beside its pictures, and one HTML page that needs no other file."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from tilesense.core import Language, TilesenseError, limits, message, voice
from tilesense.lessons import markup
from tilesense.lessons.frames import framed
from tilesense.lessons.lesson import Chapter, Lesson, filled_in
from tilesense.lessons.values import escaped
from tilesense.links import TRY_IT, Link

MARKDOWN_PAGE, HTML_PAGE, HTML_FRAGMENT = "README.md", "guide.html", "fragment.html"
MARK = "<!-- Written by `tilesense lessons`. -->"
"""Opens both documents, to say where they come from."""

_TITLE = message("guide-title", "Strategy examples")
_PREFACE = message(
    "guide-preface",
    "The solver computed every candidate, chance and best play here. "
    "An example weighs up one position and promises no win.",
)


@dataclass(frozen=True)
class Edition:
    """An editor's choices. The title is text, and the introduction is Markdown. Positions link to the `site`."""

    title: str | None = None
    intro: str | None = None
    fragment: bool = False
    png: bool = False
    site: str | None = None


def build(
    lessons: Iterable[Lesson], seconds_each: float = limits.LESSON_SECONDS, edition: Edition | None = None
) -> dict[str, str | bytes]:
    """The guide's files, by relative path."""
    edition = edition or Edition()
    chapters = [filled_in(lesson, seconds_each, ".png" if edition.png else ".svg") for lesson in lessons]
    files = {path: content for chapter in chapters for path, content in chapter.files.items()}
    title = " ".join((edition.title or "").split()) or voice().say(_TITLE)
    intro = escaped(_PREFACE) if edition.intro is None else edition.intro
    # A '#' at the end of a heading would be dropped.
    opening = markup.tidied("# " + escaped(title).replace("#", "\\#") + f"\n\n{intro}")
    # A lesson's own title becomes a section of the guide.
    sections = [opening, *(markup.demoted(chapter.markdown) + _link(chapter, edition.site) for chapter in chapters)]
    body = _as_sections(sections, partial(_inline, files))
    guide: dict[str, str | bytes] = {
        MARKDOWN_PAGE: "\n".join([f"{MARK}\n", *sections]),
        HTML_PAGE: _page(voice().language, title, body),
    }
    if edition.fragment:
        guide[HTML_FRAGMENT] = _as_sections(sections, partial(_linked, files)) if edition.png else body
    guide |= files
    if edition.png:
        # Imported here because few guides need its library.
        from tilesense.lessons.bitmaps import as_pngs

        guide |= as_pngs({path: svg for path, svg in files.items() if path.endswith(".svg")})
    return guide


def _link(chapter: Chapter, site: str | None) -> str:
    if site is None:
        return ""
    try:
        link = Link.to_file(chapter.position)
    except TilesenseError:
        # Its lesson is about a score sheet, or about tiles that cannot lie so.
        return ""
    return f"\n[{escaped(TRY_IT)}]({link.on(site)})\n"


def _as_sections(sections: Iterable[str], picture_at: markup.PictureAt) -> str:
    return "".join(f"<section>\n{markup.as_html(section, picture_at)}</section>\n" for section in sections)


def _drawing_behind(path: str) -> str:
    return re.sub(r"\.png$", ".svg", path)


def _inline(files: Mapping[str, str], path: str, _description: str) -> str | None:
    return files.get(_drawing_behind(path)) if path.startswith("pictures/") else None


def _linked(files: Mapping[str, str], path: str, description: str) -> str | None:
    """A PNG has more pixels than its drawing, to be sharp on a phone, so it needs its width."""
    width = re.search(r' width="([0-9]+)"', _inline(files, path, description) or "")
    if width is None:
        return None
    return f'<img src="{quote(path)}" alt="{html.escape(description)}" width="{width[1]}" style="max-width: 100%">'


def _page(language: Language, title: str, body: str) -> str:
    return f"{MARK}\n" + framed("page.html", language, title, body)

"""The little that the guide needs to know of Markdown. A parser finds the headings and the code."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Sequence
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tilesense.core.wrapping import is_wide

PictureAt = Callable[[str, str], str | None]
"""From a picture's path and its description to its HTML, if it is one of ours."""

_DEEPEST_HEADING = "######"


def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table")


def _lines(markdown: str) -> list[str]:
    """As the parser counts them."""
    return re.split("\r\n|[\r\n]", markdown)


def tidied(markdown: str) -> str:
    """Without the runs of blank lines that a template's tags leave. Code keeps its own."""
    in_code: set[int] = set()
    running_on: set[int] = set()
    for token in _parser().parse(markdown):
        if token.type in ("fence", "code_block") and token.map:
            in_code.update(range(*token.map))
        elif token.type == "paragraph_open" and token.map and token.level == 0:
            running_on.update(range(*token.map)[1:])
    kept: list[str] = []
    for number, line in enumerate(_lines(markdown)):
        if number in running_on and _takes_no_space(kept[-1], line):
            kept[-1] += line.lstrip()
        elif line or number in in_code or kept[-1:] != [""]:
            kept.append(line)
    return "\n".join(kept).strip() + "\n"


def _takes_no_space(line: str, following: str) -> bool:
    """A line break within a paragraph shows as a space, which Chinese does not have between its words."""
    is_hard_break = line.endswith(("  ", "\\"))
    return not is_hard_break and any(map(is_wide, line[-1:] + following.lstrip()[:1]))


def demoted(markdown: str) -> str:
    """With each '#' heading one level down."""
    lines = _lines(markdown)
    for token in _parser().parse(markdown):
        if token.type == "heading_open" and token.map and token.markup[0] == "#" and token.markup != _DEEPEST_HEADING:
            first = token.map[0]
            lines[first] = lines[first].replace("#", "##", 1)
    return "\n".join(lines)


def as_html(markdown: str, picture_at: PictureAt) -> str:
    def image(tokens: Sequence[Token], at: int, *_: object) -> str:
        description = "".join(child.content for child in tokens[at].children or ())
        return picture_at(unquote(str(tokens[at].attrs["src"])), description) or html.escape(tokens[at].content)

    parser = _parser()
    parser.renderer.rules["image"] = image  # type: ignore[attr-defined]
    return str(parser.render(markdown))

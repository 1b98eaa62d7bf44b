"""The little that the guide needs to know of Markdown. A parser finds the headings and the code."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Sequence
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

_DEEPEST_HEADING = "######"


def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table")


def _lines(markdown: str) -> list[str]:
    """As the parser counts them."""
    return re.split("\r\n|[\r\n]", markdown)


def tidied(markdown: str) -> str:
    """Without the runs of blank lines that a template's tags leave. Code keeps its own."""
    in_code: set[int] = set()
    for token in _parser().parse(markdown):
        if token.type in ("fence", "code_block") and token.map:
            in_code.update(range(*token.map))
    kept: list[str] = []
    for number, line in enumerate(_lines(markdown)):
        if line or number in in_code or kept[-1:] != [""]:
            kept.append(line)
    return "\n".join(kept).strip() + "\n"


def demoted(markdown: str) -> str:
    """With each '#' heading one level down."""
    lines = _lines(markdown)
    for token in _parser().parse(markdown):
        if token.type == "heading_open" and token.map and token.markup[0] == "#" and token.markup != _DEEPEST_HEADING:
            first = token.map[0]
            lines[first] = lines[first].replace("#", "##", 1)
    return "\n".join(lines)


def as_html(markdown: str, picture_at: Callable[[str], str | None]) -> str:
    """Each picture is put in whole, so that the page needs no other file."""

    def image(tokens: Sequence[Token], at: int, *_: object) -> str:
        return picture_at(unquote(str(tokens[at].attrs["src"]))) or html.escape(tokens[at].content)

    parser = _parser()
    parser.renderer.rules["image"] = image  # type: ignore[attr-defined]
    return str(parser.render(markdown))

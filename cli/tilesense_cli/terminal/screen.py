"""Lines on a terminal. Everything is rich `Text`, never markup, so users' words stay words."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tilesense.core import line_breaks, voice

_NARROWEST, _WIDEST, _NARROWEST_PARAGRAPH = 30, 100, 20
_EIGHTHS = ("", *"▏▎▍▌▋▊▉")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with status 1, the status of a wrong answer."""
        raise BrokenPipeError


class Screen:
    def __init__(self) -> None:
        self.console = _Console(highlight=False, markup=False, emoji=False)
        self.width = max(_NARROWEST, min(self.console.width, _WIDEST))

    def line(self, text: Text | str = "", style: str = "", *, label: str = "", indent: int = 0) -> None:
        """A paragraph that wraps under itself, after an optional label. Messages are said in the reader's language."""
        body = said(text, style) if isinstance(text, str) else text
        head = said(label)
        head.pad_right(indent - head.cell_len)
        room = max(_NARROWEST_PARAGRAPH, self.width - head.cell_len)
        for at, part in enumerate(_wrapped(body, room)):
            line = Text.assemble(head if at == 0 else " " * head.cell_len, part)
            line.rstrip()
            self.console.print(line, soft_wrap=True)

    def numbered(self, steps: Sequence[str]) -> None:
        for number, step in enumerate(steps, 1):
            self.line(step, label=f"{number:3}. ")

    def bar(self, chance: float, width: int) -> str:
        if self.console.options.ascii_only:
            return ("#" * max(1, round(chance * width))).ljust(width)
        full, part = divmod(max(1, round(chance * width * 8)), 8)
        return ("█" * full + _EIGHTHS[part]).ljust(width)


def said(subject: object, style: str = "") -> Text:
    """A message, or an argument of one, in the reader's language."""
    return Text(voice().say(subject), style)


def _wrapped(text: Text, width: int) -> list[Text]:
    paragraphs = text.split(allow_blank=True)
    return [line for each in paragraphs for line in each.divide(line_breaks(each.plain, width, cell_len))]

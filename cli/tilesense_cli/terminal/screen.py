"""Lines and tiles on a terminal. Everything is rich `Text`, never markup, so users' words stay words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tilesense.core import line_breaks, voice

# Each tile sets its own background, so it reads on dark and light terminals. Its name says its colour too.
# The numbers are those of the 256-colour palette.
_INKS = {"k": 16, "b": 20, "o": 130, "r": 160, "g": 22, "p": 91, "c": 30, "m": 162, "j": 53}
_PAPER, _PAPER_OF_PLAYED = 254, 222
_SIGNS = {"played": "+", "moved": "~", "": ""}
_DAVINCI = {"b": "bold color(231) on color(238)", "w": "bold color(16) on color(253)"}
_DAVINCI_OF_UNKNOWN_COLOUR = "bold color(16) on color(247)"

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


def rummikub_tiles(names: Iterable[str], marks: Sequence[str] = ()) -> Text:
    tiles = []
    for at, name in enumerate(names):
        mark = marks[at] if marks else ""
        paper = _PAPER_OF_PLAYED if mark == "played" else _PAPER
        tiles.append(Text(f"[{_SIGNS[mark]}{name}]", f"bold color({_INKS[name[0]]}) on color({paper})"))
    return Text(" ").join(tiles)


def davinci_tile(name: str) -> Text:
    return Text.assemble((f"[{name}]", _DAVINCI.get(name[0], _DAVINCI_OF_UNKNOWN_COLOUR)))

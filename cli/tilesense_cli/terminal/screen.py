"""Lines and tiles on a terminal. Everything is rich `Text`, never markup, so users' words stay words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

# Each tile sets its own background, so it reads on dark and light terminals. Its name says its colour too.
_INKS = {"k": 16, "b": 20, "o": 130, "r": 160, "g": 22, "p": 91, "c": 30, "m": 162, "j": 53}
_SIGNS = {"played": "+", "moved": "~", "": ""}
_DAVINCI = {"b": "bold color(231) on color(238)", "w": "bold color(16) on color(253)"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


class Screen:
    def __init__(self) -> None:
        self.console = _Console(highlight=False, markup=False, emoji=False)
        self.width = max(30, min(self.console.width, 100))

    def line(self, text: Text | str = "", style: str = "", *, label: str = "", indent: int = 0) -> None:
        """A paragraph that wraps under itself, after an optional label."""
        body = Text(text, style) if isinstance(text, str) else text
        head = Text(label)
        head.pad_right(indent - head.cell_len)
        for at, part in enumerate(body.wrap(self.console, max(20, self.width - head.cell_len))):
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
        return ("█" * full + " ▏▎▍▌▋▊▉"[part].strip()).ljust(width)


def rummikub_tiles(names: Iterable[str], marks: Sequence[str] = ()) -> Text:
    tiles = []
    for at, name in enumerate(names):
        mark = marks[at] if marks else ""
        paper = 222 if mark == "played" else 254
        tiles.append(Text(f"[{_SIGNS[mark]}{name}]", f"bold color({_INKS[name[0]]}) on color({paper})"))
    return Text(" ").join(tiles)


def davinci_tile(name: str) -> Text:
    return Text.assemble((f"[{name}]", _DAVINCI.get(name[0], "bold color(16) on color(247)")))

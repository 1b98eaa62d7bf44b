"""A small SVG canvas that grows to fit. ElementTree escapes all text."""

from __future__ import annotations

from xml.etree import ElementTree

from tilesense.core.voices import voice
from tilesense.core.wrapping import is_wide, wrapped

INK, FAINT, PAPER = "#1b1d22", "#5f6672", "#ffffff"
TILE_WIDTH, TILE_HEIGHT, MARGIN = 38, 52, 14

_SHARE_RIGHT_OF_ANCHOR = {"start": 1, "middle": 0.5, "end": 0}
_WIDE_LETTER, _BOLD_LETTER, _REGULAR_LETTER = 1.05, 0.62, 0.62 * 0.88
_LINE_TO_SIZE = 1.45


def text_width(text: object, size: float, *, bold: bool = True) -> float:
    """An estimate on the generous side, since the reader's font is not known. A message is measured as it is said."""
    narrow = _BOLD_LETTER if bold else _REGULAR_LETTER
    return size * sum(_WIDE_LETTER if is_wide(letter) else narrow for letter in voice().say(text))


def _written(value: str | float) -> str:
    return value if isinstance(value, str) else f"{round(value, 1):g}"


class Canvas:
    """Messages are said in the voice at hand."""

    def __init__(self, description: str) -> None:
        self._root = ElementTree.Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img"})
        self._root.set("font-family", ", ".join(["Helvetica", "Arial", *voice().conventions.fonts, "sans-serif"]))
        ElementTree.SubElement(self._root, "title").text = voice().say(description)
        self.add("rect", width="100%", height="100%", fill=PAPER)
        self._right = self._bottom = 0.0

    def add(self, tag: str, **attributes: str | float) -> ElementTree.Element:
        """An attribute such as `stroke-width` is given as `stroke_width`."""
        written = {name.replace("_", "-"): _written(value) for name, value in attributes.items()}
        return ElementTree.SubElement(self._root, tag, written)

    def _reach(self, right: float, bottom: float) -> None:
        self._right, self._bottom = max(self._right, right), max(self._bottom, bottom)

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, radius: float = 5, **style: str | float
    ) -> None:
        self.add("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, **style)
        self._reach(x + width, y + height)

    def text(
        self, x: float, y: float, text: str, *, size: float, bold: bool = False, fill: str = INK, anchor: str = "start"
    ) -> None:
        style = {}
        width = text_width(text, size, bold=bold)
        if bold:
            style["font_weight"] = "bold"
        if anchor != "start":
            style["text_anchor"] = anchor
        self.add("text", x=x, y=y, font_size=size, fill=fill, **style).text = voice().say(text)
        self._reach(x + _SHARE_RIGHT_OF_ANCHOR[anchor] * width, y + size / 4)

    def paragraph(
        self, x: float, top: float, text: str, *, width: float, size: float, bold: bool = False, fill: str = INK
    ) -> float:
        """Text that wraps at `width`. Gives the height that it took."""
        lines = wrapped(voice().say(text), width, lambda line: text_width(line, size, bold=bold))
        line_height = round(size * _LINE_TO_SIZE)
        for at, line in enumerate(lines):
            self.text(x, top + size + at * line_height, line, size=size, bold=bold, fill=fill)
        return len(lines) * line_height

    def picture(self, x: float, y: float, drawing: ElementTree.Element) -> None:
        """Another SVG, at its own size."""
        self.add("g", transform=f"translate({_written(x)} {_written(y)})").append(drawing)
        self._reach(x + float(drawing.attrib["width"]), y + float(drawing.attrib["height"]))

    def svg(self) -> str:
        width, height = round(self._right + MARGIN), round(self._bottom + MARGIN)
        self._root.attrib |= {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
        ElementTree.indent(self._root, "")
        return ElementTree.tostring(self._root, encoding="unicode") + "\n"

"""Drawings as PNG, for sites that take no SVG. A PNG keeps its letters for good, so the fonts must have them all."""

from __future__ import annotations

import html
import re
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from xml.etree import ElementTree

import resvg_py

from tilesense.core import Listed, MachineError, check_time, message

_ZOOM = 2
_SANS_SERIFS = ("Liberation Sans", "DejaVu Sans", "Noto Sans", "Noto Sans CJK SC", "WenQuanYi Micro Hei")
"""For a system that has none of the fonts that a drawing names."""
_IN_NO_FONT = "\U0010fffd"
_CELL = 32
_LETTERS_SHOWN = 5


def as_pngs(drawings: Mapping[str, str]) -> dict[str, bytes]:
    """Each drawing under its own name, ending in .png."""
    if not drawings:
        return {}
    sans_serif = _font_for(list(drawings.values()))
    pngs = {}
    for path, svg in drawings.items():
        check_time()
        pngs[re.sub(r"\.svg$", ".png", path)] = _rendered(svg, sans_serif, _ZOOM)
    return pngs


def _rendered(svg: str, sans_serif: str, zoom: int = 1) -> bytes:
    return resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom, sans_serif_family=sans_serif)


def _font_for(drawings: Sequence[str]) -> str:
    roots = [ElementTree.fromstring(svg) for svg in drawings]
    written = "".join(text.text or "" for root in roots for text in root.findall(".//{*}text"))
    letters = sorted({letter for letter in written if letter.isprintable() and not letter.isspace()})
    lacking = []
    for sans_serif in _SANS_SERIFS:
        lacking.append(_letters_lacking(letters, roots[0].attrib["font-family"], sans_serif))
        if not lacking[-1]:
            return sans_serif
    fewest = min(lacking, key=len)
    raise MachineError(
        message(
            "fonts-missing",
            "No font on this computer has {letters}, so nothing was written. Install Noto Sans CJK "
            "(on Debian and Ubuntu, the package fonts-noto-cjk), or leave out --png.",
            letters=Listed(sorted(fewest, key=str.isalnum)[-_LETTERS_SHOWN:], "or"),
        )
    )


def _letters_lacking(letters: Sequence[str], fonts: str, sans_serif: str) -> list[str]:
    """The renderer does not say. So draw each letter, and see which come out as an empty box or as nothing."""
    tried = ["", _IN_NO_FONT, *letters]
    column = "".join(
        f'<text x="2" y="{_CELL * at + 22}" font-size="16">{html.escape(letter)}</text>'
        for at, letter in enumerate(tried)
    )
    size = f'width="{_CELL}" height="{_CELL * len(tried)}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" font-family="{fonts}" {size}>{column}</svg>'
    rows = zlib.decompress(b"".join(_image_data(_rendered(svg, sans_serif))))
    # A row of a PNG is stored by the row above it alone, so equal cells with blank edges have equal bytes.
    cell = len(rows) // len(tried)
    nothing, box, *drawn = (rows[start + cell // _CELL : start + cell] for start in range(0, len(rows), cell))
    return [letter for letter, shape in zip(letters, drawn, strict=True) if shape in (nothing, box)]


def _image_data(png: bytes) -> Iterator[bytes]:
    """After its signature, a PNG is chunks: a length, a kind, the data and a checksum."""
    at = 8
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            yield png[at + 8 : at + 8 + length]
        at += length + 12

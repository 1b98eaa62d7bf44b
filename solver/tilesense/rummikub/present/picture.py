"""Rummikub positions and plays as SVG. A tile shows its colour three ways: ink, a letter and a shape."""

from __future__ import annotations

import itertools
import math
import textwrap
from collections.abc import Iterable, Sequence

from tilesense.core.drawing import FAINT, INK, MARGIN, TILE_HEIGHT, TILE_WIDTH, Canvas
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.position import Position, table_text
from tilesense.rummikub.rules.tiles import names, spelt

# The ink, then the corners and the turn of the shape.
_SUITS = {
    "k": (INK, 4, 45),
    "b": ("#0b5cc4", 16, 0),
    "o": ("#b86a00", 3, 0),
    "r": ("#c8102e", 4, 0),
    "g": ("#0a7a45", 3, 180),
    "p": ("#7a36b8", 5, 0),
    "c": ("#007c8a", 6, 0),
    "m": ("#b81d86", 3, 90),
}
_BORDERS: dict[str, dict[str, str | float]] = {
    "": {"stroke": "#8d8674"},
    "played": {"stroke": INK, "stroke_width": 3.5},
    "moved": {"stroke": INK, "stroke_width": 2, "stroke_dasharray": "5 3"},
}
_WIDTH, _PITCH, _GAP = 680, TILE_WIDTH + 4, 18
Marked = Sequence[tuple[str, str]]


def _tile(canvas: Canvas, x: float, y: float, name: str, mark: str = "") -> None:
    canvas.box(x, y, TILE_WIDTH, TILE_HEIGHT, "#fff3c4" if mark == "played" else "#fbf7ea", 5, **_BORDERS[mark])
    middle = x + TILE_WIDTH / 2
    if name[0] == "j":
        canvas.add("circle", cx=middle, cy=y + 20, r=11, fill="none", stroke=INK, stroke_width=1.8)
        for side in (-4, 4):
            canvas.add("circle", cx=middle + side, cy=y + 17, r=1.5, fill=INK)
        canvas.add("path", d=f"M{middle - 6:g} {y + 22:g} q6 8 12 0", fill="none", stroke=INK, stroke_width=1.6)
        canvas.text(middle, y + 45, name[1:] or "joker", size=10, anchor="middle")
        return
    ink, corners, turn = _SUITS[name[0]]
    canvas.text(middle, y + 28, name[1:], size=22, bold=True, fill=ink, anchor="middle")
    angles = [math.radians(turn + 360 * corner / corners) for corner in range(corners)]
    points = " ".join(f"{middle - 6 + 5 * math.sin(a):.1f},{y + 41 - 5 * math.cos(a):.1f}" for a in angles)
    canvas.add("polygon", points=points, fill=ink)
    canvas.text(middle + 3, y + 45, name[0], size=12, bold=True, fill=ink)


def _section(canvas: Canvas, y: float, title: str, melds: Sequence[Marked]) -> float:
    """Draw melds in lines under a title, and return where the next section starts."""
    if not any(melds):
        return y
    if title:
        canvas.text(MARGIN, y + 10, title, size=13, bold=True, fill=FAINT)
        y += 19
    x: float = MARGIN
    for meld in melds:
        for at, (name, mark) in enumerate(meld):
            if x > MARGIN and x + _PITCH * (1 if at else len(meld)) > _WIDTH:
                x, y = MARGIN, y + TILE_HEIGHT + 10
            _tile(canvas, x, y, name, mark)
            x += _PITCH
        x += _GAP
    return y + TILE_HEIGHT + 14


def _plain(tiles: Iterable[str]) -> Marked:
    return [(name, "") for name in tiles]


def _before(canvas: Canvas, y: float, position: Position, title: str, played: Sequence[str] = ()) -> float:
    y = _section(canvas, y, title, [_plain(names(meld)) for meld in position.table])
    y = _section(canvas, y, "Loose", [_plain(names(position.loose))])
    rack = names(position.rack)
    marked = [(name, "played" * (rack[:at].count(name) < played.count(name))) for at, name in enumerate(rack)]
    return _section(canvas, y, "Rack", [marked])


def draw_melds(melds: Sequence[Sequence[str]]) -> str:
    canvas = Canvas(", ".join(map(" ".join, melds)))
    _section(canvas, MARGIN, "", [_plain(meld) for meld in melds])
    return canvas.svg()


def draw_position(position: Position) -> str:
    canvas = Canvas(f"Rummikub. Table: {table_text(position.table) or 'empty'}. Rack: {spelt(position.rack)}.")
    _before(canvas, MARGIN, position, "Table")
    return canvas.svg()


def draw_play(play: Play) -> str:
    canvas = Canvas(f"Rummikub. {play.headline}. {' '.join(play.steps)}".strip())
    canvas.text(MARGIN, MARGIN + 12, f"{play.headline}.", size=15, bold=True)
    y = _before(canvas, MARGIN + 28, play.position, "Table before" if play.played else "Table", play.played)
    if not play.played and not play.moves:
        return canvas.svg()
    after = [
        list(itertools.zip_longest(meld, marks, fillvalue=""))
        for meld, marks in itertools.zip_longest(play.table, play.marks, fillvalue=())
    ]
    y = _section(canvas, y + 4, "Table after", after)
    for at, (mark, label) in enumerate((("played", "from the rack"), ("moved", "moved on the table"))):
        if any(mark in marks for marks in play.marks):
            canvas.box(MARGIN + 130 * at, y, 14, 18, "#fff3c4" if mark == "played" else "#fbf7ea", 3, **_BORDERS[mark])
            canvas.text(MARGIN + 130 * at + 22, y + 14, label, size=12, fill=FAINT)
    y += 26
    for number, step in enumerate(play.steps, 1):
        for at, line in enumerate(textwrap.wrap(f"{number}. {step}", 88)):
            y += 18
            canvas.text(MARGIN + 15 * bool(at), y, line, size=13)
    return canvas.svg()

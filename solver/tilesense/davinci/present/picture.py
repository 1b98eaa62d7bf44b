"""Da Vinci Code positions and odds as SVG."""

from __future__ import annotations

import textwrap

from tilesense.core.drawing import FAINT, INK, MARGIN, PAPER, TILE_HEIGHT, TILE_WIDTH, Canvas, text_width
from tilesense.core.text import percent
from tilesense.davinci.present.analysis import Analysis
from tilesense.davinci.rules.position import ME, Place, Position, Slot
from tilesense.davinci.rules.tiles import BLACK, DASH, WHITE

_BAR, _LINE = 34, 15


def _tile(canvas: Canvas, x: float, y: float, place: Place, mine: bool) -> None:
    fill, ink = {BLACK: ("#23252b", PAPER), WHITE: ("#fdfcf7", INK), None: ("#b9bcc4", INK)}[place.colour]
    canvas.box(x, y, TILE_WIDTH, TILE_HEIGHT, fill, stroke=INK)
    label = "?" if place.number is None else "–" if place.number == DASH else str(place.number)
    canvas.text(x + TILE_WIDTH / 2, y + 33, label, size=22, bold=True, fill=ink, anchor="middle")
    if mine and place.face_up:
        canvas.text(x + TILE_WIDTH / 2, y + 47, "shown", size=9, fill=ink, anchor="middle")


def draw(position: Position, analysis: Analysis | None = None) -> str:
    canvas = Canvas(f"Da Vinci Code. {'. '.join(map(str, position.rows))}")
    odds = {each.slot: each.odds for each in analysis.hidden} if analysis else {}
    left = MARGIN + max(text_width(name, 15) for name in ("drawn", *(row.name for row in position.rows))) + 14
    y: float = MARGIN
    for index, row in enumerate(position.rows):
        canvas.text(MARGIN, y + 45, row.name, size=15, bold=True)
        x, lines = left, 0
        for at, place in enumerate(row.places):
            chances = odds.get(position.name(Slot(index, at)), {})
            width = 96 if chances else TILE_WIDTH + 6
            tile_x = x + (width - 6 - TILE_WIDTH) / 2
            canvas.text(tile_x + TILE_WIDTH / 2, y + 9, str(at + 1), size=10, fill=FAINT, anchor="middle")
            _tile(canvas, tile_x, y + 14, place, row.name == ME)
            for line, (tile, chance) in enumerate(chances.items()):
                base = y + TILE_HEIGHT + 31 + _LINE * line
                canvas.text(x + 24, base, tile, size=11, bold=len(chances) == 1, anchor="end")
                canvas.box(x + 27, base - 9, max(1.0, _BAR * chance), 10, "#5b6472", radius=1)
                canvas.text(x + 30 + _BAR * chance, base, percent(chance), size=10)
            x, lines = x + width, max(lines, len(chances))
        y += TILE_HEIGHT + 26 + _LINE * lines
    if position.drawn is not None:
        canvas.text(MARGIN, y + 33, "drawn", size=15, bold=True)
        _tile(canvas, left, y + 2, Place.of(position.drawn), mine=False)
        y += TILE_HEIGHT + 12
    notes = [f"Missed: {', '.join(map(position.miss_text, position.misses))}"] if position.misses else []
    notes += [f"Rules: {position.rules}"] if str(position.rules) else []
    notes += [f"{analysis.advice.headline}."] if analysis and analysis.advice and position.me is not None else []
    for line_text in (line for note in notes for line in textwrap.wrap(note, 70)):
        canvas.text(MARGIN, y + 10, line_text, size=13)
        y += 19
    return canvas.svg()

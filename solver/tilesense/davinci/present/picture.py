"""Da Vinci Code positions and odds as SVG."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tilesense.core.display import as_svg
from tilesense.core.drawing import FAINT, INK, MARGIN, PAPER, TILE_HEIGHT, TILE_WIDTH, Canvas, text_width
from tilesense.core.messages import Chance, Listed, Message, Player, message
from tilesense.core.voices import voice
from tilesense.davinci.present.advice import Advice
from tilesense.davinci.present.analysis import Analysis, Hidden
from tilesense.davinci.present.facts import miss_clause, on_one_line
from tilesense.davinci.present.house_rules import house_rules
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Place, Row, Spot
from tilesense.davinci.rules.tiles import BLACK, DASH, WHITE, Tile

_GAP, _BAR_WIDTH, _CHANCE_WIDTH, _ODDS_LINE, _ODDS_SIZE = 6, 34, 40, 15, 11
_NAME_SIZE = 15
_NOTE_WIDTH = 500
_BAR_FILL = "#5b6472"


class _Look(NamedTuple):
    fill: str
    ink: str


_LOOKS = {BLACK: _Look("#23252b", PAPER), WHITE: _Look("#fdfcf7", INK), None: _Look("#b9bcc4", INK)}


@as_svg.register
def _draw_position(position: Position) -> str:
    return _Picture(position).svg()


@as_svg.register
def _draw_analysis(analysis: Analysis) -> str:
    return _Picture(analysis.position, analysis.hidden, analysis.advice).svg()


class _Picture:
    """Drawn from the top down. `_y` is where the next part starts."""

    def __init__(self, position: Position, hidden: tuple[Hidden, ...] = (), advice: Advice | None = None) -> None:
        self._position, self._advice = position, advice
        self._odds = {each.slot: each.odds for each in hidden}
        self._canvas = Canvas(
            message("davinci-picture-title", "Da Vinci Code: {rows}.", rows=on_one_line(position.rows))
        )
        self._drawn_label = message("davinci-drawn-label", "drawn")
        labels = (self._drawn_label, *map(Player, position.players))
        self._left = MARGIN + max(text_width(label, _NAME_SIZE) for label in labels) + 14
        candidates = {Tile(name) for each in hidden for name in each.odds}
        self._tile_name_width = max((text_width(tile, _ODDS_SIZE, bold=False) for tile in candidates), default=0)
        self._y: float = MARGIN

    def svg(self) -> str:
        for row in self._position.rows:
            self._row(row)
        if self._position.drawn is not None:
            self._drawn(Place.of(self._position.drawn))
        for note in self._notes():
            self._y += self._canvas.paragraph(MARGIN, self._y, note, width=_NOTE_WIDTH, size=13)
        return self._canvas.svg()

    def _row(self, row: Row) -> None:
        self._canvas.text(MARGIN, self._y + 45, Player(row.name), size=_NAME_SIZE, bold=True)
        x, most_lines = self._left, 0
        for count, place in enumerate(row.places, 1):
            odds = self._odds.get(Spot(row.name, count), {})
            width = self._tile_name_width + _BAR_WIDTH + _CHANCE_WIDTH if odds else TILE_WIDTH + _GAP
            tile_x = x + (width - _GAP - TILE_WIDTH) / 2
            self._canvas.text(tile_x + TILE_WIDTH / 2, self._y + 9, str(count), size=10, fill=FAINT, anchor="middle")
            self._tile(tile_x, self._y + 14, place, is_shown=row.name == ME and place.face_up)
            self._bars(x, odds)
            x, most_lines = x + width, max(most_lines, len(odds))
        self._y += TILE_HEIGHT + 26 + _ODDS_LINE * most_lines

    def _drawn(self, place: Place) -> None:
        self._canvas.text(MARGIN, self._y + 33, self._drawn_label, size=_NAME_SIZE, bold=True)
        self._tile(self._left, self._y + 2, place, is_shown=False)
        self._y += TILE_HEIGHT + 12

    def _tile(self, x: float, y: float, place: Place, is_shown: bool) -> None:
        look, middle = _LOOKS[place.colour], x + TILE_WIDTH / 2
        label = {None: "?", DASH: "–"}.get(place.number, str(place.number))
        self._canvas.box(x, y, TILE_WIDTH, TILE_HEIGHT, look.fill, stroke=INK)
        self._canvas.text(middle, y + 33, label, size=22, bold=True, fill=look.ink, anchor="middle")
        if is_shown:
            shown = message("davinci-shown-label", "shown")
            self._canvas.text(middle, y + 47, shown, size=9, fill=look.ink, anchor="middle")

    def _bars(self, x: float, odds: Mapping[str, float]) -> None:
        for line, (tile, chance) in enumerate(odds.items()):
            base = self._y + TILE_HEIGHT + 31 + _ODDS_LINE * line
            self._canvas.text(
                x + self._tile_name_width,
                base,
                voice().say(Tile(tile)),
                size=_ODDS_SIZE,
                bold=len(odds) == 1,
                anchor="end",
            )
            self._canvas.box(
                x + self._tile_name_width + 3, base - 9, max(1.0, _BAR_WIDTH * chance), 10, _BAR_FILL, radius=1
            )
            self._canvas.text(x + self._tile_name_width + 6 + _BAR_WIDTH * chance, base, str(Chance(chance)), size=10)

    def _notes(self) -> list[Message]:
        position, notes = self._position, []
        if position.misses:
            misses = Listed((miss_clause(position, miss) for miss in position.misses), "plain")
            notes.append(message("davinci-picture-misses", "Missed: {misses}", misses=misses))
        notes += house_rules(position.rules)
        if self._advice is not None and position.me is not None:
            notes.append(self._advice.sentence)
        return notes

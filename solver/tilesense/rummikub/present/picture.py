"""Positions and plays as SVG. A tile shows its colour three ways: ink, a letter and a shape."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tilesense.core.display import as_svg
from tilesense.core.drawing import FAINT, INK, MARGIN, PAPER, TILE_HEIGHT, TILE_WIDTH, Canvas, text_width
from tilesense.core.messages import Joined, Listed, Message, message, sentences
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.present.steps import worded_steps
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Colour, Meld, Tile, Tiles
from tilesense.rummikub.steps.plan import Mark


class _Suit(NamedTuple):
    ink: str
    corners: int
    degrees_turned: int


class _Marked(NamedTuple):
    tile: Tile
    mark: Mark = ""


_SUITS = {
    Colour.BLACK: _Suit(INK, 4, 45),
    Colour.BLUE: _Suit("#0b5cc4", 16, 0),
    Colour.ORANGE: _Suit("#b86a00", 3, 0),
    Colour.RED: _Suit("#c8102e", 4, 0),
    Colour.GREEN: _Suit("#0a7a45", 3, 180),
    Colour.PURPLE: _Suit("#7a36b8", 5, 0),
    Colour.CYAN: _Suit("#007c8a", 6, 0),
    Colour.MAGENTA: _Suit("#b81d86", 3, 90),
}
# In Chinese a colour's own character takes the place of its letter.
_LETTERS = {
    Colour.BLACK: message("letter-black", "k"),
    Colour.BLUE: message("letter-blue", "b"),
    Colour.ORANGE: message("letter-orange", "o"),
    Colour.RED: message("letter-red", "r"),
    Colour.GREEN: message("letter-green", "g"),
    Colour.PURPLE: message("letter-purple", "p"),
    Colour.CYAN: message("letter-cyan", "c"),
    Colour.MAGENTA: message("letter-magenta", "m"),
}
_BORDERS: dict[Mark, dict[str, str | float]] = {
    "": {"stroke": "#8d8674"},
    "played": {"stroke": INK, "stroke_width": 3.5},
    "moved": {"stroke": INK, "stroke_width": 2, "stroke_dasharray": "5 3"},
}
_WIDTH, _PITCH, _GAP, _TAB = 680, TILE_WIDTH + 4, 18, 25

_Labels = Sequence[str | None]


def _body(canvas: Canvas, x: float, y: float, width: float, height: float, radius: float, mark: Mark) -> None:
    canvas.box(x, y, width, height, "#fff3c4" if mark == "played" else "#fbf7ea", radius, **_BORDERS[mark])


def _joker_face(canvas: Canvas, middle: float, y: float, joker: Tile) -> None:
    canvas.add("circle", cx=middle, cy=y + 20, r=11, fill="none", stroke=INK, stroke_width=1.8)
    for side in (-4, 4):
        canvas.add("circle", cx=middle + side, cy=y + 17, r=1.5, fill=INK)
    canvas.add("path", d=f"M{middle - 6:g} {y + 22:g} q6 8 12 0", fill="none", stroke=INK, stroke_width=1.6)
    label = message("joker", "joker") if joker is JOKER else Joined(["=", _LETTERS[joker.colour], joker.number], "")
    canvas.text(middle, y + 45, label, size=10, anchor="middle")


def _number_face(canvas: Canvas, middle: float, y: float, tile: Tile) -> None:
    suit = _SUITS[tile.colour]
    canvas.text(middle, y + 28, str(tile.number), size=22, bold=True, fill=suit.ink, anchor="middle")
    angles = [math.radians(suit.degrees_turned + 360 * corner / suit.corners) for corner in range(suit.corners)]
    points = " ".join(f"{middle - 6 + 5 * math.sin(a):.1f},{y + 41 - 5 * math.cos(a):.1f}" for a in angles)
    canvas.add("polygon", points=points, fill=suit.ink)
    canvas.text(middle + 3, y + 45, _LETTERS[tile.colour], size=12, bold=True, fill=suit.ink)


def _label(canvas: Canvas, x: float, y: float, label: str) -> None:
    """A tab at a meld's left end, which reads in black and white."""
    canvas.box(x, y + 14, _TAB - 3, 24, INK, 5)
    size = 14 if len(label) == 1 else 11
    canvas.text(x + (_TAB - 3) / 2, y + 31, label, size=size, bold=True, fill=PAPER, anchor="middle")


def _section(
    canvas: Canvas, y: float, title: Message | None, melds: Sequence[Sequence[_Marked]], labels: _Labels = ()
) -> float:
    """Draw melds in lines under a title, and return where the next section starts."""
    if not any(melds):
        return y
    if title:
        canvas.text(MARGIN, y + 10, title, size=13, bold=True, fill=FAINT)
        y += 19
    x: float = MARGIN
    for meld, label in zip(melds, labels or itertools.repeat(None), strict=False):
        for at, (tile, mark) in enumerate(meld):
            # A meld starts on a line where all of it fits.
            needed = _PITCH if at else _PITCH * len(meld) + (_TAB if label else 0)
            if x > MARGIN and x + needed > _WIDTH:
                x, y = MARGIN, y + TILE_HEIGHT + 10
            if label and not at:
                _label(canvas, x, y, label)
                x += _TAB
            _body(canvas, x, y, TILE_WIDTH, TILE_HEIGHT, 5, mark)
            (_joker_face if tile.is_joker else _number_face)(canvas, x + TILE_WIDTH / 2, y, tile)
            x += _PITCH
        x += _GAP
    return y + TILE_HEIGHT + 14


def _plain(tiles: Iterable[Tile]) -> list[_Marked]:
    return [_Marked(tile) for tile in tiles]


def _before(
    canvas: Canvas, y: float, position: Position, title: Message, played: Sequence[str] = (), labels: _Labels = ()
) -> float:
    y = _section(canvas, y, title, [_plain(meld) for meld in position.table], labels)
    y = _section(canvas, y, message("label-loose", "Loose"), [_plain(position.loose)])
    unmarked, rack = Counter(played), []
    for tile in position.rack:
        rack.append(_Marked(tile, "played" if unmarked[tile.name] > 0 else ""))
        unmarked[tile.name] -= 1
    return _section(canvas, y, message("label-rack", "Rack"), [rack])


def draw_melds(melds: Sequence[Meld]) -> str:
    canvas = Canvas(message("melds-picture", "{melds}", melds=Listed(melds, "plain")))
    _section(canvas, MARGIN, None, [_plain(meld) for meld in melds])
    return canvas.svg()


@as_svg.register
def _position(position: Position) -> str:
    description = message(
        "rummikub-picture",
        "Rummikub. Table: {table}. Rack: {rack}.",
        table=Listed(position.table, "plain") if position.table else message("empty", "empty"),
        rack=Tiles(position.rack),
    )
    canvas = Canvas(description)
    _before(canvas, MARGIN, position, message("label-table", "Table"))
    return canvas.svg()


@as_svg.register
def draw_play(play: Play, *, with_steps: bool = True) -> str:
    """Without its steps, the picture keeps their labels, for a page that lists the steps itself."""
    steps = worded_steps(play.moves, play.goes_out) if with_steps else []
    canvas = Canvas(sentences(message("rummikub-picture-title", "Rummikub."), play.summary, *steps))
    y = MARGIN + canvas.paragraph(MARGIN, MARGIN - 3, play.summary, width=_WIDTH, size=15, bold=True)
    for note in play.notes:
        y += canvas.paragraph(MARGIN, y, note, width=_WIDTH, size=13)
    title = message("label-table-before", "Table before") if play.played else message("label-table", "Table")
    y = _before(canvas, y + 6, play.position, title, play.played, play.labels_before)
    if not play.played and not play.moves:
        return canvas.svg()
    after = [
        [_Marked(tile, marks[at] if marks else "") for at, tile in enumerate(meld)]
        for meld, marks in zip(play.melds, play.marks or itertools.repeat(()), strict=False)
    ]
    y = _section(canvas, y + 4, message("label-table-after", "Table after"), after, play.labels)
    _key(canvas, y, {mark for marks in play.marks for mark in marks})
    _steps(canvas, y + 26, steps)
    return canvas.svg()


def _key(canvas: Canvas, y: float, used: set[Mark]) -> None:
    labels: dict[Mark, Message] = {
        "played": message("key-played", "from the rack"),
        "moved": message("key-moved", "moved on the table"),
    }
    x: float = MARGIN
    for mark, label in labels.items():
        if mark in used:
            _body(canvas, x, y, 14, 18, 3, mark)
            canvas.text(x + 22, y + 14, label, size=12, fill=FAINT)
            x += 36 + text_width(label, 12, bold=False)


def _steps(canvas: Canvas, y: float, steps: Sequence[Message]) -> None:
    for number, step in enumerate(steps, 1):
        canvas.text(MARGIN + 18, y + 17, f"{number}.", size=13, anchor="end")
        y += canvas.paragraph(MARGIN + 24, y + 4, step, width=_WIDTH - 24, size=13) + 2

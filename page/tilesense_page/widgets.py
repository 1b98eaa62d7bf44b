"""What a screen is made of. The scripts draw these, and know nothing of what they mean."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from tilesense import davinci, rummikub
from tilesense.core import Fix, GameName, Voice, message, speaking, voice
from tilesense_page import words

Action = dict[str, Any]
Content = object
"""A message, any argument of one, or a user's own words."""


def tap(op: str, **arguments: str | int | None) -> Action:
    """What the browser sends back. It takes no other tap until the new screen is there."""
    return {"op": op, **arguments}


def quick(op: str, **arguments: str | int | None) -> Action:
    """A tap that leaves the controls as they are, so that the next may follow before the server has answered."""
    return {"op": op, **arguments, "quick": True}


def local(op: str, name: str = "") -> Action:
    """A tap that the browser handles itself."""
    return {"op": op, "name": name, "local": True}


def styled(kind: str, **traits: bool) -> str:
    """A style, with those of the traits that hold."""
    return " ".join([kind, *(trait for trait, holds in traits.items() if holds)])


@dataclass
class Tile:
    """With `off`, a tap shows that reason and does nothing else."""

    name: str
    label: Content
    look: GameName
    tap: Action | None = None
    marks: Sequence[str] = ()
    chosen: bool = False
    caption: Content = None
    count: int | None = None
    """Its place in a row, from the lowest tile."""
    off: Content = None


@dataclass
class Button:
    content: Content
    tap: Action
    style: str = ""
    on: bool | None = None
    off: Content = None
    note: Content = None
    label: Content = None


@dataclass
class Text:
    """One that is `on_typed_text` keeps its line numbers, its notation and its advice on what to type."""

    content: Content
    style: str = ""
    on_typed_text: bool = False


@dataclass
class InLine:
    """Tiles among words, of which only the names are at hand."""

    tiles: Sequence[Tile]


@dataclass
class Field:
    """Its value goes with every tap in its dialog. Enter taps `submit`."""

    name: str
    label: Content
    value: str
    kind: Literal["line", "number", "lines", "copy", "link"] = "line"
    submit: Action | None = None


@dataclass
class Group:
    """`reveal` scrolls it into sight. Tiles can be dropped on a group that has a `pile`."""

    style: str
    children: Sequence[Widget | None]
    label: Content = None
    tap: Action | None = None
    pile: int | None = None
    reveal: bool = False
    badge: str | None = None


@dataclass
class Colour:
    letter: str
    label: Content
    keys: Sequence[Tile]


@dataclass
class Keypad:
    """A phone shows one colour at a time. `tools` stand beside the colours, and hold any other way to enter tiles."""

    colours: Sequence[Colour]
    tools: Sequence[Widget] = ()


@dataclass
class Mark:
    """On a photo. `outline` goes clockwise from the tile's own top left, and `tile` is written at `spot`."""

    outline: Sequence[tuple[int, int]]
    style: str
    tile: str | None = None
    tap: Action | None = None
    spot: tuple[int, int, int] | None = None
    """The middle of the writing, and its width."""


@dataclass
class Photo:
    """Only the browser has the `picture`. `view` is the part to show: its left, top, right and bottom."""

    picture: str
    label: Content
    size: tuple[int, int]
    view: tuple[int, int, int, int]
    marks: Sequence[Mark]


@dataclass
class Point:
    """`best` is the chance that a better move would have kept. `badge` is written at the point, and `tick` under it."""

    chance: float
    label: Content
    tap: Action | None = None
    best: float | None = None
    badge: str | None = None
    tick: Content = None


@dataclass
class Chart:
    """Chances from 0 to 1, from left to right. It has `room` for so many points, some of which may be yet to come."""

    label: Content
    points: Sequence[Point]
    room: int


@dataclass
class Progress:
    label: Content
    done: int
    total: int


Widget = Tile | Button | Text | Field | Group | Keypad | Photo | Chart | Progress
Widgets = Sequence[Widget | None]


@dataclass
class Dialog:
    title: Content
    children: Widgets


@dataclass
class Screen:
    """From top to bottom. Only the board and the rack scroll, and the board starts at its top in a new `place`."""

    place: str = ""
    seats: Widgets = ()
    last: Widgets = ()
    board: Widgets = ()
    rack: Widgets = ()
    say: Widgets = ()
    keys: Widgets = ()
    actions: Widgets = field(default_factory=tuple)


_WIDGETS = (Tile, Button, Text, Field, Group, Colour, Keypad, Mark, Photo, Point, Chart, Progress, Dialog, Screen)
_LOOKS: dict[type, GameName] = {rummikub.Tile: "rummikub", davinci.Tile: "davinci"}
_DRAWN = (*_LOOKS, rummikub.Tiles, InLine)
_FIXES = {
    Fix.PLAYERS: Button(message("page-give-counts", "Give the counts"), tap("dialog", name="players"), "fix"),
    Fix.START: Button(words.CHANGE_START, tap("setup"), "fix"),
}
_RICH, _PLAIN = ("content", "title", "off", "note"), ("label", "caption", "tick")


def to_json(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [to_json(each) for each in value if each is not None]
    if not isinstance(value, _WIDGETS):
        return value
    if isinstance(value, Text):
        with speaking(voice().language, only_taps=not value.on_typed_text):
            return {"is": "Text", "content": rich(value.content, Fix), "style": value.style}
    found = {"is": type(value).__name__}
    for name, each in vars(value).items():
        if each is None:
            continue
        if name in _RICH:
            found[name] = rich(each)
        elif name in _PLAIN:
            found[name] = _said(each)
        else:
            found[name] = to_json(each)
    return found


def rich(content: Content, *also_drawn: type) -> Any:
    """Words, and what is drawn among them: rows of tiles, and in a text the button of a fix."""
    parts = voice().parts(content, (*_DRAWN, *also_drawn))
    return [part if isinstance(part, str) else _drawn(part) for part in parts if part != ""]


def _drawn(part: object) -> Any:
    if isinstance(part, Fix):
        return to_json(_FIXES[part])
    if isinstance(part, InLine):
        return to_json(part.tiles)
    tiles = part if isinstance(part, rummikub.Tiles) else [part]
    return to_json([Tile(str(tile), tile, _LOOKS[type(tile)]) for tile in tiles])


def _said(content: Content) -> str:
    return _tile_said(voice(), content) if type(content) in _LOOKS else voice().say(content)


@lru_cache(maxsize=None, typed=True)
def _tile_said(speaker: Voice, tile: object) -> str:
    """A late table and the keypad name some 150 tiles on every tap. Tiles of two games may be equal numbers."""
    return speaker.say(tile)

"""Rummikub tiles as widgets: melds, the rack and the keypad."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from tilesense import rummikub
from tilesense.core import ImpossibleError, Message, message
from tilesense.rummikub import JOKER, Meld, Rules, Tile
from tilesense_page import widgets
from tilesense_page.widgets import Action, Colour, Content, Group, Keypad, Widget, quick, styled, tap

TABLE = message("page-table", "Table")
YOUR_RACK = message("page-your-rack", "Your rack")

_ROOMY_TABLE, _ROOMY_RACK = 50, 20

Marks = Sequence[Sequence[str]]


def table_style(table: Sequence[Meld]) -> str:
    return styled("table", crowded=sum(map(len, table)) > _ROOMY_TABLE)


def rack_style(rack: Sequence[Tile]) -> str:
    return styled("rack", crowded=len(rack) > _ROOMY_RACK)


def shown(tile: Tile, action: Action | None = None, mark: str = "", *, chosen: bool = False) -> widgets.Tile:
    return widgets.Tile(tile.name, tile, "rummikub", action, [mark] if mark else [], chosen)


def new_tiles(table: Sequence[Meld], before: Sequence[Meld], loose: Iterable[Tile] = ()) -> Marks:
    """Marks the tiles that the table has gained. Of two copies, it is the one in a meld that has changed."""
    gained, unchanged = rummikub.stock(*table) - rummikub.stock(*before, loose), Counter(before)
    marks = [[""] * len(meld) for meld in table]
    changed = []
    for index, meld in enumerate(table):
        if unchanged[meld]:
            unchanged[meld] -= 1
        else:
            changed.append(index)
    for index in reversed(changed):
        for at, tile in enumerate(table[index]):
            if gained[tile.bare]:
                gained[tile.bare] -= 1
                marks[index][at] = "played"
    return marks


def advised_marks(rack: Sequence[Tile], advised: Iterable[Tile]) -> list[str]:
    left, marks = Counter(advised), []
    for tile in rack:
        marks.append("advised" if left[tile] > 0 else "")
        left[tile] -= 1
    return marks


def still_table(
    table: Sequence[Meld], marks: Marks = (), loose: Sequence[Tile] = (), labels: Sequence[str | None] = ()
) -> Group:
    """A table to look at. `labels` are the letters by which a play's steps call its melds."""
    melds: list[Widget] = []
    for index, meld in enumerate(table):
        row = (marks[index] if index < len(marks) else ()) or [""] * len(meld)
        tiles = [shown(tile, mark=mark) for tile, mark in zip(meld, row, strict=True)]
        melds.append(Group("meld", tiles, reveal=any(row), badge=labels[index] if labels else None))
    if loose:
        melds.append(Group("meld unfinished", [shown(tile) for tile in loose]))
    return Group(table_style(table), melds, TABLE)


def still_rack(
    rack: Sequence[Tile], label: Content = YOUR_RACK, style: str = "", advised: Iterable[Tile] = ()
) -> Group:
    marked = zip(rack, advised_marks(rack, advised), strict=True)
    return Group(style or rack_style(rack), [shown(tile, mark=mark) for tile, mark in marked], label)


def sort_by_number(rack: Group) -> None:
    """Groups then lie together, as runs do by colour. Each tile keeps its tap, so only the look changes."""
    tiles = {at: Tile(each.name) for at, each in enumerate(rack.children) if isinstance(each, widgets.Tile)}
    if len(tiles) == len(rack.children):
        rack.children = [
            rack.children[at] for at in sorted(tiles, key=lambda at: (tiles[at].is_joker, tiles[at].number))
        ]


def all_in_sight(tile: Tile) -> Message:
    return message("page-all-in-sight", "Every {tile} is already on the table or on your rack.", tile=tile)


def keypad(
    rules: Rules,
    left: Counter[Tile],
    *,
    ends_move: bool = False,
    helpful: Collection[str] = (),
    tools: Sequence[Widget] = (),
) -> Keypad:
    """`left` holds the tiles that can still be tapped, and `helpful` names those to mark."""
    action: Callable[..., Action] = tap if ends_move else quick

    def key(tile: Tile) -> widgets.Tile:
        made = shown(tile, action("key", name=tile.name), "helpful" if tile.name in helpful else "")
        made.off = None if left[tile] > 0 else all_in_sight(tile)
        return made

    jokers = [JOKER] if rules.jokers else []
    colours = [
        Colour(colour.letter, colour, [key(tile) for tile in (*(Tile.of(colour, n) for n in rules.numbers), *jokers)])
        for colour in rules.palette
    ]
    return Keypad(colours, tools)


def keyed(name: str, left: Counter[Tile]) -> Tile:
    """The tile of a key that was tapped. Quick taps can outrun the keys that go dark."""
    tile = Tile(name)
    if left[tile] <= 0:
        raise ImpossibleError(all_in_sight(tile))
    return tile

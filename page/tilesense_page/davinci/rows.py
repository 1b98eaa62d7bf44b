"""Da Vinci Code tiles as widgets: the rows as the user sees them, and the keypads."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tilesense import davinci
from tilesense.core import Message, Player, message, rewriting
from tilesense.davinci import Colour, Naming, Number, Place, Position, Slot, drafts, mending
from tilesense_page import widgets, words
from tilesense_page.state import State
from tilesense_page.widgets import Action, Button, Content, Group, Keypad, Text, Tile, Widget, styled, tap

_ROOMY_ROW, _CROWDED_ROW = 5, 8


def runs_leftwards(position: Position, player: str) -> bool:
    return (player, "right") in position.low_ends


def unfaced(position: Position) -> str | None:
    """An opponent of whose row the text does not say which way it runs."""
    return next((name for name in position.players if name != davinci.ME and name not in dict(position.low_ends)), None)


def facing_question(player: str) -> Message:
    return message("page-ask-facing", "From where you sit, where is {player}'s lowest tile?", player=Player(player))


def facing_keys() -> Group:
    left = Button(
        message("page-low-on-left", "On my left"),
        tap("facing", name="left"),
        note=message("page-low-left-note", "They sit beside me"),
    )
    right = Button(
        message("page-low-on-right", "On my right"),
        tap("facing", name="right"),
        note=message("page-low-right-note", "They sit across the table"),
    )
    return Group("pairs tall", [left, right])


def faced(source: str, player: str, side: str) -> str:
    return mending.with_low_end(source, player, "right" if side == "right" else "left")


def reverse(state: State, player: str) -> None:
    """The tiles stay where they are on the screen, and the other end becomes the low one."""
    start = drafts.read_draft(rewriting.start_of(state.text))
    side = "left" if runs_leftwards(start, player) else "right"
    state.text = faced(mending.with_row_reversed(state.text, player), player, side)


def reverse_button(player: str, action: str = "reverse") -> Button:
    return Button(message("page-reverse", "Reverse {player}'s row", player=Player(player)), tap(action, name=player))


def mirror_offers(source: str, action: str) -> list[Widget]:
    """For a game that cannot occur."""
    found: list[Widget] = []
    for player in map(Player, mending.mirrored_rows(source)):
        diagnosis = message("page-mirrored", "It all fits if {player}'s row runs the other way.", player=player)
        found += [Text(diagnosis), replace(reverse_button(player, action), style="main")]
    return found


@dataclass
class Rows:
    """`dress` gives a tile its tap, marks and caption. `gaps` are those of one row, with whether a tile fits there."""

    position: Position
    dress: Callable[[Slot, Tile], None]
    active: int | None = None
    gaps: Mapping[int, bool] = field(default_factory=dict)
    row_tap: Callable[[int], Action] | None = None
    advised_gap: int | None = None
    """Counted from 1."""

    def widget(self) -> Group:
        """The user's own row is nearest, at the bottom."""
        count, me = len(self.position.rows), self.position.me
        order = range(count) if me is None else [(me + step) % count for step in range(1, count + 1)]
        longest = max(len(row.places) for row in self.position.rows)
        style = styled(
            "rows", many=count > 3, roomy=count < 3 and longest <= _ROOMY_ROW, crowded=longest >= _CROWDED_ROW
        )
        return Group(style, [self._row(index) for index in order])

    def _row(self, index: int) -> Group:
        row, is_active = self.position.rows[index], index == self.active
        places: list[Widget] = []
        for at in range(len(row.places) + 1):
            if is_active and at in self.gaps:
                label = message("page-gap", "Place {place}", place=at + 1)
                style = styled("gap", fits=self.gaps[at], advised=at + 1 == self.advised_gap)
                places.append(Button("", tap("gap", at=at + 1), style, label=label))
            if at < len(row.places):
                places.append(self._tile(Slot(index, at)))
        leftwards = runs_leftwards(self.position, row.name)
        if leftwards:
            places.reverse()
        low, high = self.position.rules.lowest, self.position.rules.highest
        is_out = bool(row.places) and not row.hidden
        note = message("page-out", "out") if is_out else f"{high} ← {low}" if leftwards else f"{low} → {high}"
        heading = Group("owner", [Text(words.who(row.name), "name"), Text(note, "faint")])
        style = styled("row", active=is_active, out=is_out, placing=is_active and bool(self.gaps))
        shelf = Group(styled("places", open=is_active and self.row_tap is not None, leftwards=leftwards), places)
        action = self.row_tap(index) if self.row_tap else None
        return Group(style, [heading, shelf, self._aside(index)], words.who(row.name), action, reveal=is_active)

    def _tile(self, slot: Slot) -> Tile:
        place, spot = self.position[slot], self.position.spot(slot)
        if place.face_up:
            label = message("page-face-up-tile", "{place}: {tile}, face up", place=spot, tile=place)
        else:
            label = message("page-hidden-tile", "{place}: {tile}", place=spot, tile=place)
        tile = Tile(str(place), label, "davinci", marks=["up" if place.face_up else "standing"])
        if place.face_up:
            tile.caption = message("page-face-up", "open")
        elif place.number is None:
            tile.count = spot.place
        self.dress(slot, tile)
        return tile

    def _aside(self, index: int) -> Group | None:
        position = self.position
        if position.held is not None and position.held.row == index:
            place = Place(position.held.colour, None)
        # Without a row of the user's, their drawn tile shows beside the first.
        elif position.drawn is not None and index == (position.me or 0):
            place = Place.of(position.drawn)
        else:
            return None
        return Group(
            "aside", [Tile(str(place), place, "davinci", marks=["standing"], caption=message("page-drawn", "drawn"))]
        )


def miss_said(position: Position, index: int) -> Message:
    miss = position.misses[index]
    guess = Naming.of(position.spot(miss.slot), miss.number)
    if miss.by is None:
        return message("page-miss", "Missed: {guess}", guess=guess)
    return message("page-miss-by", "{player} missed: {guess}", player=words.who(position.players[miss.by]), guess=guess)


def misses(position: Position) -> Group | None:
    said = [Text(miss_said(position, index), "faint") for index in range(len(position.misses))]
    return Group("misses", said) if said else None


def tile_keypad(
    position: Position,
    action: Callable[..., Action],
    *,
    colours: Sequence[Colour] = tuple(Colour),
    free: Collection[davinci.Tile],
    likely: Collection[davinci.Tile] | None = None,
) -> Keypad:
    """Keys that are not `free` are dark. Those that are not `likely` are pale, and still answer, with the reason."""

    def key(tile: davinci.Tile) -> Tile:
        off = (
            None
            if tile in free
            else message("page-in-sight", "{tile} is already in sight, or cannot be in the bag.", tile=tile)
        )
        marks = ["unlikely"] if likely is not None and tile not in likely else []
        return Tile(str(tile), tile, "davinci", action("key", name=str(tile)), marks, off=off)

    tiles = position.rules.tiles
    return Keypad(
        [widgets.Colour(each.letter, each, [key(tile) for tile in tiles if tile.colour == each]) for each in colours]
    )


def number_keypad(position: Position, slot: Slot, notes: Mapping[int, Content] | None = None) -> Group:
    """The numbers on tiles of the place's colour. With `notes`, those that have none are pale."""
    colour = position[slot].colour
    keys = []
    for number in position.rules.numbers:
        place, note = Place(colour, number), notes.get(number) if notes else None
        marks = ["unlikely"] if notes and note is None else []
        keys.append(Tile(str(place), place, "davinci", tap("number", name=str(Number(number))), marks, caption=note))
    return Group("keys", keys)


def colour_keypad(position: Position) -> Group:
    """The backs of the tiles that can be drawn."""
    backs = [Place(colour, None) for colour in position.colours_to_draw]
    return Group("backs", [Tile(str(each), each, "davinci", tap("key", name=str(each))) for each in backs])


def gaps_of(row: davinci.Row, fitting: Collection[int | None]) -> dict[int, bool]:
    """`fitting` holds the places, from 1, at which a tile can go in."""
    return {at: at + 1 in fitting for at in range(len(row.places) + 1)}

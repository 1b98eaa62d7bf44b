"""Entering how a game of Da Vinci Code starts. Each tap is written into the text, above any moves."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tilesense import davinci
from tilesense.core import ImpossibleError, Message, Player, limits, message, rewriting
from tilesense.davinci import ME, Colour, Place, Position, Slot, drafts, mending
from tilesense.names import checked_names
from tilesense_page import words
from tilesense_page.davinci import rows
from tilesense_page.scene import Scene, Visit, pick
from tilesense_page.state import Focus, RowsSetup, State, Tap
from tilesense_page.widgets import Button, Dialog, Field, Group, Screen, Text, Tile, Widget, quick, tap

_EARLIER_MISS = message("page-earlier-miss", "Earlier miss")


def start_of(state: State) -> Position:
    return _start_of(state.text)


@lru_cache(maxsize=8)
def _start_of(source: str) -> Position:
    return drafts.read_draft(rewriting.start_of(rewriting.with_key(source, "answer", [])))


def players_dialog(position: Position, *, can_join: bool) -> Dialog:
    found: list[Widget] = [Text(words.TURN_ORDER, "faint")]
    save = tap("save-players")
    for index, name in enumerate(position.players):
        if name == ME:
            continue
        turn_round = Button(
            "⇄", tap("turn-round", name=name), label=message("page-turn-round", "Show the row the other way round")
        )
        fields: list[Widget] = [Field(f"name {index}", words.NAME, name, submit=save), turn_round]
        if can_join and len(position.rows) > 2:
            fields.append(Button("✕", tap("leave", at=index), "quiet", label=words.REMOVE))
        found.append(Group("fields", fields))
    if can_join and len(position.rows) < limits.ROWS:
        found.append(Button(words.ADD_PLAYER, tap("join")))
    return Dialog(words.PLAYERS, [*found, Button(words.SAVE, save, "main")])


def take_names(state: State, tap: Tap) -> None:
    """What the dialog of players does, during the set-up and during the game."""
    if tap.op == "turn-round":
        state.text = rows.turned_round(state.text, tap.name)
    others = {index: name for index, name in enumerate(start_of(state).players) if name != ME}
    names = checked_names([tap.fields.get(f"name {index}", name) for index, name in others.items()], "davinci")
    new_name = dict(zip(others.values(), names, strict=True))
    if names != list(others.values()):
        state.text = mending.with_names(state.text, new_name)
        state.mover, state.entry = state.mover and new_name.get(state.mover, ME), None


class Setup(Scene):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._position = position = start_of(self.state)
        self._has_moves = bool(rewriting.parsed_file(self.state.text).moves)
        if self.state.rows_setup is None or not 0 <= self.state.rows_setup.row < len(position.rows):
            self.state.rows_setup = RowsSetup(row=self._next_empty_row() or 0)
        self._setup = self.state.rows_setup
        self._row = position.rows[self._setup.row]
        slots = {slot for slot, _ in position.slots()}
        self._chosen = next((Slot(*each) for each in self.focus.chosen if each in slots), None)

    def _next_empty_row(self) -> int | None:
        return next((index for index, row in enumerate(self._position.rows) if not row.places), None)

    @property
    def _needs_facing(self) -> bool:
        return self._row.name != ME and self._row.name not in dict(self._position.low_ends) and not self._row.places

    def screen(self) -> Screen:
        position, active = self._position, self._setup.row
        gaps = dict.fromkeys(range(len(self._row.places) + 1), True) if self._setup.dash else {}
        board = rows.Rows(position, self._dress, active, gaps, lambda index: tap("row", pile=index))
        seats = [
            Button(words.who(name), tap("row", pile=at), "seat", on=at == active)
            for at, name in enumerate(position.players)
        ]
        screen = Screen(seats=seats, last=[Text(words.SETTING_UP, "faint")], board=[board.widget(), self._misses()])
        screen.say, screen.keys, screen.actions = [Text(self._prompt(), "lead")], self._keys(), self._actions()
        return screen

    def _dress(self, slot: Slot, tile: Tile) -> None:
        tile.tap, tile.chosen = quick("pick", pile=slot.row, at=slot.place), slot == self._chosen

    def _misses(self) -> Group:
        position = self._position
        found = [
            Button(rows.miss_said(position, at), tap("no-miss", at=at), "item", note=words.REMOVE)
            for at in range(len(position.misses))
        ]
        return Group("misses", found)

    def _prompt(self) -> Message:
        player = Player(self._row.name)
        if self._setup.dash:
            return message("page-tap-dash-gap", "Tap the gap where your dash stands.")
        if self._chosen and self.focus.question == "miss":
            return message("page-which-missed", "Which number was guessed there, and missed?")
        if self._chosen:
            return message("page-tap-replacement", "Tap a key to replace this tile.")
        if self._needs_facing:
            return message("page-ask-facing", "From where you sit, where is {player}'s lowest tile?", player=player)
        if player == ME:
            return message("davinci-tap-your-row", "Tap the tiles of your row.")
        return message("page-tap-their-row", "Tap {player}'s tiles from left to right.", player=player)

    def _keys(self) -> Sequence[Widget]:
        position = self._position
        if self._setup.dash:
            return []
        if self._chosen and self.focus.question == "miss":
            return [rows.number_keypad(position, self._chosen)]
        if self._needs_facing:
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
            return [Group("pairs tall", [left, right])]
        keypad = rows.tile_keypad(position, quick, free=position.unseen)
        if self._row.name == ME:
            return [keypad]
        hidden = [
            Tile(str(place), place, "davinci", quick("key", name=str(place)))
            for place in (Place(each, None) for each in Colour)
        ]
        if self.focus.question == "face-up" or self._chosen:
            keypad.tools = hidden
            return [keypad]
        face_up = Button(message("page-a-face-up-tile", "A face-up tile"), tap("face-up"))
        return [Group("backs", [*hidden, face_up])]

    def _actions(self) -> list[Widget]:
        if self._setup.dash or (self._chosen and self.focus.question == "miss"):
            return [Button(words.CANCEL, tap("unpick"))]
        if self._chosen:
            place, is_mine = self._position[self._chosen], self._row.name == ME
            found: list[Widget] = [Button(words.CANCEL, tap("unpick")), Button(words.REMOVE, tap("remove"))]
            if is_mine or place.face_up:
                found.append(Button(message("page-turn-over", "Turn over"), tap("flip")))
            return found if place.face_up else [*found, Button(_EARLIER_MISS, tap("miss"))]
        forward = Button(words.DONE if self._has_moves else words.START, tap("start"), "main")
        if not self._row.places:
            forward.off = message("page-row-first", "Tap the tiles of this row first.")
        if (waiting := self._next_empty_row()) not in (None, self._setup.row):
            forward = Button(message("page-next-row", "Next row"), tap("row", pile=waiting), "main")
        return [
            Button(words.PLAYERS, tap("dialog", name="players")),
            Button(words.RULES, tap("dialog", name="rules")),
            forward,
        ]

    def dialog(self, name: str) -> Dialog | None:
        if name == "players":
            return players_dialog(self._position, can_join=not self._has_moves)
        if name == "who-missed" and self._chosen:
            number, players = self.focus.about, self._position.players
            makers = [
                Button(words.who(each), tap("missed-by", name=number, at=at))
                for at, each in enumerate(players)
                if at != self._chosen.row
            ]
            unknown = Button(message("page-dont-know", "I do not remember"), tap("missed-by", name=number))
            return Dialog(message("page-who-missed", "Who made that guess?"), [*makers, unknown])
        return None

    def tapped(self, tap: Tap) -> None:
        if tap.op in ("join", "leave", "save-players", "turn-round"):
            self._seat(tap)
        elif tap.op in ("row", "pick"):
            self._setup.row, self._setup.dash = pick(range(len(self._position.rows)), tap.pile), None
            slot = Slot(self._setup.row, tap.at) if tap.at is not None else None
            self.visit.focus = Focus(chosen=[slot] if slot and slot != self._chosen else [])
        elif tap.op == "unpick":
            self._setup.dash, self.visit.focus = None, Focus()
        elif tap.op == "facing":
            side: davinci.Side = "right" if tap.name == "right" else "left"
            self.state.text = mending.with_low_end(self.state.text, self._row.name, side)
        elif tap.op in ("face-up", "miss"):
            self.focus.question = tap.op
        elif tap.op == "number":
            self.focus.dialog, self.focus.about = "who-missed", tap.name
        elif tap.op == "reverse":
            rows.reverse(self.state, tap.name)
        elif tap.op == "start":
            self._start()
        elif edited := self._edited(tap):
            self.state.text = mending.with_start(self.state.text, edited)
            self.visit.focus = Focus(question=self.focus.question if not self._chosen else None)

    def _edited(self, tap: Tap) -> Position | None:
        position, chosen, row = self._position, self._chosen, self._setup.row
        if tap.op == "no-miss":
            return drafts.without_miss(position, pick(range(len(position.misses)), tap.at))
        if tap.op == "gap" and self._setup.dash:
            dash, self._setup.dash = self._setup.dash, None
            return drafts.with_tile_at(
                position, Slot(row, pick(range(len(self._row.places) + 1), (tap.at or 0) - 1)), dash
            )
        if tap.op == "key":
            return self._keyed(tap.name)
        if chosen is None:
            return None
        if tap.op == "missed-by":
            by = None if tap.at is None else pick(range(len(position.rows)), tap.at)
            return drafts.with_miss(position, chosen, davinci.read_number(tap.name, position.rules), by)
        if tap.op == "remove":
            return drafts.without_tile(position, chosen)
        return drafts.turned_over(position, chosen) if tap.op == "flip" else None

    def _keyed(self, name: str) -> Position | None:
        position, tile = self._position, davinci.read_place(name, self._position.rules).tile
        if tile is not None and tile not in position.unseen:
            return None
        if self._chosen:
            return drafts.with_tile_replaced(position, self._chosen, name)
        if tile is not None and tile.is_dash and self._row.name == ME and self._row.places:
            self._setup.dash = name
            return None
        return drafts.with_tile(
            position, self._setup.row, name, from_the_top=rows.runs_leftwards(position, self._row.name)
        )

    def _seat(self, tap: Tap) -> None:
        take_names(self.state, tap)
        position = start_of(self.state)
        if tap.op == "join":
            position = drafts.with_player(position, words.unused_name(position.players))
        elif tap.op == "leave":
            position = drafts.without_player(position, pick(range(len(position.rows)), tap.at))
        elif tap.op == "save-players":
            self.focus.dialog = None
        self.state.text = mending.with_start(self.state.text, position)

    def _start(self) -> None:
        try:
            davinci.require_possible(self._position)
        except ImpossibleError:
            self.visit.notice += rows.mirror_offers(self.state.text, "reverse")
            raise
        self.visit.settle(self.state.text)

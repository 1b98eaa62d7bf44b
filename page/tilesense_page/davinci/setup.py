"""Entering how a game of Da Vinci Code starts. Each tap is written into the text, above any moves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from tilesense import davinci
from tilesense.core import ImpossibleError, Message, Player, limits, message, plural, rewriting
from tilesense.davinci import ME, Colour, Place, Position, Slot, drafts, mending
from tilesense.player_names import checked_names
from tilesense_page import words
from tilesense_page.davinci import rows
from tilesense_page.game import START_ANYWAY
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
        fields: list[Widget] = [Field(f"name {index}", words.NAME, name, submit=save)]
        if can_join and len(position.rows) > 2:
            fields.append(Button("✕", tap("leave", at=index), "quiet", label=words.REMOVE))
        found.append(Group("fields", fields))
        if name in dict(position.low_ends):
            found.append(replace(rows.reverse_button(name), note=_once_reversed(position, name)))
    if can_join and len(position.rows) < limits.ROWS:
        found.append(Button(words.ADD_PLAYER, tap("join")))
    return Dialog(words.PLAYERS, [*found, Button(words.SAVE, save, "main")])


def _once_reversed(position: Position, player: str) -> Message:
    if rows.runs_leftwards(position, player):
        return message("page-low-is-left", "Their lowest tile is really on my left")
    return message("page-low-is-right", "Their lowest tile is really on my right")


def reverse_row(visit: Visit, tap: Tap) -> None:
    rows.reverse(visit.state, tap.name)
    take_names(visit.state, tap)
    visit.focus.dialog = None


def take_names(state: State, tap: Tap) -> None:
    """What the dialog of players does, during the set-up and during the game."""
    others = {index: name for index, name in enumerate(start_of(state).players) if name != ME}
    names = checked_names([tap.fields.get(f"name {index}", name) for index, name in others.items()], "davinci")
    new_name = dict(zip(others.values(), names, strict=True))
    if names != list(others.values()):
        state.text = mending.with_names(state.text, new_name)
        state.mover, state.entry = state.mover and new_name.get(state.mover, ME), None


def _check_row(row: davinci.Row) -> Message:
    count = len(row.places)
    if row.name == ME:
        return plural(
            "page-check-my-row", "Check my row: it has {count} tile", "Check my row: it has {count} tiles", count
        )
    return plural(
        "page-check-their-row",
        "Check {player}'s row: it has {count} tile",
        "Check {player}'s row: it has {count} tiles",
        count,
        player=Player(row.name),
    )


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
        return self._row.name != ME and self._row.name not in dict(self._position.low_ends)

    def screen(self) -> Screen:
        position, active = self._position, self._setup.row
        gaps = dict.fromkeys(range(len(self._row.places) + 1), True) if self._setup.dash else {}
        board = rows.Rows(position, self._dress, active, gaps, lambda index: tap("row", pile=index))
        seats = [
            Button(words.who(row.name), tap("row", pile=at), "seat", on=at == active, note=str(len(row.places)))
            for at, row in enumerate(position.rows)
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
        if self._setup.dash and player != ME:
            return message("page-tap-forgotten-gap", "Tap the gap where that tile stood at the start.")
        if self._setup.dash:
            return message("page-tap-dash-gap", "Tap the gap where your dash stands.")
        if self._chosen and self.focus.question == "miss":
            return message("page-which-missed", "Which number was guessed there, and missed?")
        if self._chosen:
            return message("page-tap-replacement", "Tap a key to replace this tile.")
        if self._needs_facing:
            return rows.facing_question(player)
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
            return [rows.facing_keys()]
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
        if name == "odd-deal" and (odd := self._odd_rows()):
            return self._odd_deal(odd)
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

    def _odd_rows(self) -> list[int]:
        """No row is ever shorter than the deal. One can be longer only once some tile is face up."""
        position, dealt = self._position, davinci.deal_size(len(self._position.rows))
        has_begun = any(place.face_up for _, place in position.slots())
        sizes = enumerate(len(row.places) for row in position.rows)
        return [index for index, size in sizes if size < dealt or (size > dealt and not has_begun)]

    def _odd_deal(self, odd: Sequence[int]) -> Dialog:
        position = self._position
        dealt = message(
            "page-deal-size",
            "With {players} players, each is dealt {dealt} tiles.",
            players=len(position.rows),
            dealt=davinci.deal_size(len(position.rows)),
        )
        checks = [Button(_check_row(position.rows[index]), tap("row", pile=index), "main") for index in odd]
        go_on = Button(START_ANYWAY, tap("start", name="anyway"))
        return Dialog(words.SETTING_UP, [Text(dealt, "lead"), *checks, go_on])

    def tapped(self, tap: Tap) -> None:
        if tap.op in ("join", "leave", "save-players"):
            self._seat(tap)
        elif tap.op in ("row", "pick"):
            self._setup.row, self._setup.dash = pick(range(len(self._position.rows)), tap.pile), None
            slot = Slot(self._setup.row, tap.at) if tap.at is not None else None
            self.visit.focus = Focus(chosen=[slot] if slot and slot != self._chosen else [])
        elif tap.op == "unpick":
            self._setup.dash, self.visit.focus = None, Focus()
        elif tap.op == "facing":
            self.state.text = rows.faced(self.state.text, self._row.name, tap.name)
        elif tap.op in ("face-up", "miss"):
            self.focus.question = tap.op
        elif tap.op == "number":
            self.focus.dialog, self.focus.about = "who-missed", tap.name
        elif tap.op == "reverse":
            reverse_row(self.visit, tap)
        elif tap.op == "start":
            self._start(is_confirmed=tap.name == "anyway")
        elif edited := self._edited(tap):
            self.state.text = edited
            self.visit.focus = Focus(question=self.focus.question if not self._chosen else None)

    def _edited(self, tap: Tap) -> str | None:
        """The text after a tap that changes the tiles."""
        source, chosen = self.state.text, self._chosen
        if tap.op == "gap" and self._setup.dash:
            tile, self._setup.dash = self._setup.dash, None
            gap = pick(range(len(self._row.places) + 1), (tap.at or 0) - 1)
            return mending.with_tile_added(source, Slot(self._setup.row, gap), tile)
        if tap.op == "key":
            return self._keyed(tap.name)
        if tap.op == "remove" and chosen:
            return mending.with_tile_removed(source, chosen)
        position = self._marked(tap)
        return mending.with_start(source, position) if position else None

    def _marked(self, tap: Tap) -> Position | None:
        """After a tap that leaves each tile in its place."""
        position, chosen = self._position, self._chosen
        if tap.op == "no-miss":
            return drafts.without_miss(position, pick(range(len(position.misses)), tap.at))
        if tap.op == "missed-by" and chosen:
            by = None if tap.at is None else pick(range(len(position.rows)), tap.at)
            return drafts.with_miss(position, chosen, davinci.read_number(tap.name, position.rules), by)
        return drafts.turned_over(position, chosen) if tap.op == "flip" and chosen else None

    def _keyed(self, name: str) -> str | None:
        position, tile = self._position, davinci.read_place(name, self._position.rules).tile
        if tile is not None and tile not in position.unseen:
            return None
        if self._chosen:
            return mending.with_tile_replaced(self.state.text, self._chosen, name)
        # A dash sorts nowhere, and a forgotten tile of an opponent's need not be their last.
        needs_gap = (tile is not None and tile.is_dash) if self._row.name == ME else self._has_moves
        if needs_gap and self._row.places:
            self._setup.dash = name
            return None
        from_the_top = rows.runs_leftwards(position, self._row.name)
        slot = drafts.slot_for(position, self._setup.row, name, from_the_top=from_the_top)
        return mending.with_tile_added(self.state.text, slot, name)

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

    def _start(self, *, is_confirmed: bool) -> None:
        try:
            davinci.require_possible(self._position)
        except ImpossibleError:
            self.visit.notice += rows.mirror_offers(self.state.text, "reverse")
            raise
        if self._odd_rows() and not is_confirmed:
            self.focus.dialog = "odd-deal"
            return
        self.visit.settle(self.state.text)

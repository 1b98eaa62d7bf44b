"""Entering how a game of Rummikub starts. Each tap is written into the text, above any moves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tilesense import rummikub, vision
from tilesense.core import ImpossibleError, Mistakes, message, plural, rewriting
from tilesense.play import with_moves_following_start
from tilesense.rummikub import DEALT_TILES, ME, Meld, Position, Rules, Tile, Tiles
from tilesense_page import words
from tilesense_page.game import START_ANYWAY
from tilesense_page.rummikub import camera, players, tiles
from tilesense_page.rummikub.table_editor import TableEditor, next_meld_key, piles_of
from tilesense_page.scene import Scene, Visit, pick
from tilesense_page.state import NEW_MELD, RACK, Draft, Tap
from tilesense_page.widgets import Action, Button, Dialog, Group, Screen, Text, Widget, quick, tap


def draft_of(source: str) -> Draft:
    written = _read(source)
    rack = [tile.name for each in written.rack for tile in each.tiles]
    table = piles_of(rummikub.settled(each.tiles, written.rules) for each in written.table)
    unmended = source if rewriting.parsed_file(source).moves else ""
    return Draft(kind="setup", melds=table, rack=rack, open=RACK, unmended=unmended)


def odd_deal(count: int, go_on: Action) -> Dialog:
    """For a rack that is not the size of a deal, before any tile is on the table."""
    size = plural(
        "page-odd-deal",
        "Your rack has {count} tile, but a deal has {dealt}.",
        "Your rack has {count} tiles, but a deal has {dealt}.",
        count=count,
        dealt=DEALT_TILES,
    )
    counted = message("page-others-counted", "Anyone whose count is not given starts with {dealt}.", dealt=DEALT_TILES)
    back = Button(message("page-check-rack", "Check my rack"), tap("dialog"), "main")
    return Dialog(tiles.YOUR_RACK, [Text(size, "lead"), back, Button(START_ANYWAY, go_on), Text(counted, "faint")])


def _read(source: str) -> rummikub.Draft:
    mistakes = Mistakes()
    written = rummikub.read_draft(rewriting.parsed_file(source), mistakes)
    mistakes.settle()
    return written


class Setup(Scene):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._written = _read(self.state.text)
        self._has_moves = bool(rewriting.parsed_file(self.state.text).moves)
        if not self.state.draft or self.state.draft.kind != "setup":
            self.state.draft = draft_of(self.state.text)
        self._editor = TableEditor(self.state.draft, self.focus, Position(rules=self._written.rules), has_rack=True)
        self._loose = [tile for each in self._written.loose for tile in each.tiles]
        self._others = players.after_me(self._written.players) or list(self._written.racks)

    @property
    def _left(self) -> Counter[Tile]:
        return self._written.rules.all_tiles - rummikub.stock(*self._editor.melds, self._editor.rack, self._loose)

    @property
    def rules(self) -> Rules:
        return self._written.rules

    @property
    def entered(self) -> dict[vision.Kind, Tiles]:
        table = rummikub.stock(*self._editor.melds, self._loose)
        return {"table": rummikub.in_order(table), "rack": Tiles(self._editor.rack)}

    def fill_table(self, melds: Sequence[Meld]) -> None:
        self._editor.draft.melds, self._editor.draft.open = piles_of(melds), NEW_MELD if self._editor.rack else RACK
        self.state.text = rewriting.with_key(self.state.text, "loose", [])
        self._write_tiles()

    def fill_rack(self, rack: Sequence[Tile]) -> None:
        self._editor.draft.rack = list(Tiles(rack).names)
        self._write_tiles()

    def screen(self) -> Screen:
        editor, to_rack = self._editor, self._editor.draft.open == RACK
        seats = [Button(words.YOU, tap("dialog", name="players"), "seat", note=str(len(editor.rack)))]
        for name in self._others:
            count = self._written.racks.get(name)
            seats.append(
                Button(name, tap("dialog", name="players"), "seat", note=None if count is None else str(count))
            )
        return Screen(
            seats=seats,
            last=[Text(words.SETTING_UP, "faint")],
            board=[editor.table([[""] * len(meld) for meld in editor.melds]), self._loose_tiles()],
            rack=[editor.rack_shelf()],
            say=[editor.prompt(with_keypad=True)] if editor.chosen else self._prompt(to_rack),
            keys=[tiles.keypad(self._written.rules, self._left, tools=[next_meld_key()])],
            actions=editor.choices(with_keypad=True) if editor.chosen else self._actions(),
        )

    def _loose_tiles(self) -> Group | None:
        return tiles.still_table([], loose=self._loose) if self._loose else None

    def _prompt(self, to_rack: bool) -> list[Widget]:
        if to_rack:
            prompt = message("page-tap-rack", "Tap the tiles of your rack.")
        else:
            prompt = message("page-tap-table", "Tap each meld. For a run, its two ends will do.")
        targets = [
            Button(message("page-rack", "Rack"), quick("aim", pile=RACK), on=to_rack),
            Button(tiles.TABLE, quick("aim", pile=NEW_MELD), on=not to_rack),
        ]
        return [Group("beside", [Text(prompt), Group("segments", targets)])]

    def _actions(self) -> list[Widget]:
        no_rack = None if self._editor.rack else message("page-rack-first", "Tap the tiles of your rack first.")
        return [
            Button(words.PLAYERS, tap("dialog", name="players")),
            Button(words.RULES, tap("dialog", name="rules")),
            camera.button(),
            Button(words.DONE if self._has_moves else words.START, tap("start"), "main", off=no_rack),
        ]

    def dialog(self, name: str) -> Dialog | None:
        if name == "photo":
            return camera.dialog(["rack", "table"])
        if name == "odd-deal":
            return odd_deal(len(self._editor.rack), tap("start", name="anyway"))
        if name != "players":
            return None
        most = 0 if self._has_moves else self._written.rules.most_players
        found = players.dialog(self._others, self._written.racks, most=most)
        has_opened = message("page-have-opened", "You had already opened")
        switch = Button(has_opened, tap("opened"), "switch", on=bool(self._written.opened))
        return replace(found, children=[switch, *found.children])

    def tapped(self, tap: Tap) -> None:
        if tap.op in ("join", "leave", "save-players"):
            self._seat(tap)
        elif tap.op == "opened":
            self._write("opened", "no" if self._written.opened else "yes")
        elif tap.op == "start":
            self._start(is_confirmed=tap.name == "anyway")
        elif tap.op == "key":
            self._editor.key(tiles.keyed(tap.name, self._left), by_ends=True)
            self._write_tiles()
        elif self._editor.tapped(tap):
            self._write_tiles()

    def _write(self, key: str, value: str) -> None:
        self.state.text = rewriting.with_key(self.state.text, key, [f"{key}: {value}".rstrip()])

    def _write_tiles(self) -> None:
        if self.focus.chosen:
            return
        self._write("rack", str(self._editor.rack))
        self.state.text = rewriting.with_key(
            self.state.text, "table", [f"table: {meld}" for meld in self._editor.melds]
        )

    def _seat(self, tap: Tap) -> None:
        names, racks = players.typed(self._others, tap.fields)
        source = rummikub.with_moves_renamed(self.state.text, dict(zip(self._others, names, strict=True)))
        if tap.op == "join":
            names.append(words.unused_name(names))
        elif tap.op == "leave":
            racks.pop(gone := pick(names, tap.at), None)
            names.remove(gone)
        else:
            self.focus.dialog = None
        is_in_order = names and (self._written.players or not self._has_moves)
        self.state.text = players.with_seats(source, [ME, *names] if is_in_order else [], racks)

    def _start(self, *, is_confirmed: bool) -> None:
        if flaw := self._editor.flaw():
            raise ImpossibleError(flaw)
        self._editor.draft.rack = list(Tiles(sorted(self._editor.rack)).names)
        self._write_tiles()
        source, written = self.state.text, self._written
        is_deal = not self._editor.melds and not self._loose
        if is_deal and len(self._editor.rack) != DEALT_TILES and not is_confirmed and not self._was_that_size():
            self.focus.dialog = "odd-deal"
            return
        if is_deal and written.players and not self._has_moves:
            source = players.with_seats(
                source, written.players, dict.fromkeys(self._others, DEALT_TILES) | written.racks
            )
        self.visit.settle(with_moves_following_start(self._editor.draft.unmended or source, source, "rummikub"))

    def _was_that_size(self) -> bool:
        """A game that has been played from such a rack is not asked again."""
        unmended = self._editor.draft.unmended
        return bool(unmended) and len(draft_of(unmended).rack) == len(self._editor.rack)

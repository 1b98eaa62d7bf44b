"""The user's own move in Da Vinci Code, where no real table has to be asked what came of it. It shows no odds."""

from __future__ import annotations

from tilesense import davinci
from tilesense.core import Message, message
from tilesense.davinci import Draw, Guess, Move, Slot, Stop
from tilesense_page import words
from tilesense_page.davinci import rows, standing
from tilesense_page.davinci.board_view import BoardView
from tilesense_page.scene import Visit
from tilesense_page.state import Entry, Tap
from tilesense_page.widgets import Button, Screen, Text, Tile, Widget, Widgets, tap


class Choosing:
    def __init__(self, visit: Visit, board_view: BoardView) -> None:
        self.visit, self.board_view, self.position = visit, board_view, board_view.position
        self.entry = visit.state.entry or Entry()
        self.target = davinci.read_slot(self.entry.place, self.position.rows) if self.entry.place else None

    def screen(self, remarks: Widgets, buttons: Widgets) -> Screen:
        """The remarks and the buttons show until a move is begun."""
        screen = Screen(board=self.board_view.board(self.dress))
        if self.target is not None:
            question = message("page-choose-number", "Which number is {place}?", place=self.position.spot(self.target))
            screen.say, screen.keys = [Text(question, "lead")], [self.number_keypad(self.target)]
            screen.actions = [Button(words.CANCEL, tap("cancel"))]
            return screen
        screen.say = [Text(self._prompt(), "lead"), *remarks]
        screen.actions = [*buttons, standing.stop_button(self.position)]
        if self.position.must_draw:
            screen.keys = [rows.colour_keypad(self.position)]
        return screen

    def _prompt(self) -> Message:
        if self.position.must_draw:
            return message("page-choose-colour", "Tap the colour that you draw.")
        if self.position.has_hit:
            return message("page-guess-or-stop", "A hit! Guess at another tile, or stop.")
        return message("page-tap-to-guess", "Tap a hidden tile to guess at it.")

    def number_keypad(self, target: Slot) -> Widget:
        return rows.number_keypad(self.position, target)

    def dress(self, slot: Slot, tile: Tile) -> None:
        if slot in self.position.targets and not self.position.must_draw:
            tile.tap, tile.chosen = tap("place", name=self.position.spot(slot)), slot == self.target

    def tapped(self, tap: Tap) -> Move | None:
        """The move, once it is whole."""
        state, position = self.visit.state, self.position
        if tap.op == "place":
            state.entry = None if tap.name == self.entry.place else Entry(place=tap.name)
        elif tap.op == "cancel":
            state.entry = None
        elif tap.op == "number" and self.target is not None:
            return self.guess(self.target, tap.name)
        elif tap.op == "stop":
            return Stop()
        elif tap.op == "key" and (colour := davinci.read_place(tap.name, position.rules).colour):
            return Draw(colour)
        return None

    def guess(self, target: Slot, number: str) -> Guess:
        spot = self.position.spot(target)
        return Guess(spot.player, spot.place, davinci.read_number(number, self.position.rules))

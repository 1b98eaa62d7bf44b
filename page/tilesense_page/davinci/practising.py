"""The user's turn against the computer: a move, the place for their own tile, and the advice if they ask for it."""

from __future__ import annotations

from dataclasses import replace

import tilesense
from tilesense import davinci
from tilesense.core import Message, message
from tilesense.davinci import Analysis, Draw, Guess, Move, Number, Slot, Stop
from tilesense.play import Practice
from tilesense_page import words
from tilesense_page.davinci import odds, rows, standing
from tilesense_page.davinci.board_view import BoardView
from tilesense_page.davinci.choosing import Choosing
from tilesense_page.scene import Visit
from tilesense_page.state import Entry, Tap
from tilesense_page.widgets import Button, Dialog, Screen, Text, Tile, Widget, Widgets, tap


class Practising(Choosing):
    def __init__(self, visit: Visit, board_view: BoardView, practice: Practice) -> None:
        super().__init__(visit, board_view)
        self._practice = practice

    def _hint(self) -> Analysis | None:
        """None unless it has been asked for."""
        if not self.visit.focus.hint:
            return None
        position = self.position
        return self.visit.work.result(("hint", self._practice.record.source), lambda: tilesense.solve(position))

    def _unplaced(self) -> Guess | Stop | None:
        """The move that has ended the turn, and waits for the place of the user's tile."""
        if self.entry.verb == "stops":
            return Stop()
        if self.entry.verb == "misses" and self.target is not None and self.entry.number is not None:
            return self.guess(self.target, self.entry.number)
        return None

    def screen(self, remarks: Widgets, buttons: Widgets) -> Screen:
        if move := self._unplaced():
            return self._placing(move)
        screen = super().screen(remarks, buttons)
        if self.visit.focus.hint and self.target is None:
            self._advise(screen)
        elif (hint := self._hint()) and hint.advice:
            screen.say = [odds.reminder(hint.advice), *screen.say]
        return screen

    def _advise(self, screen: Screen) -> None:
        hint, follow = self._hint(), Button(words.FOLLOW_HINT, tap("follow"), "main", off=words.THINKING)
        screen.say = [self.visit.waiting()]
        if hint and hint.advice:
            screen.say = odds.advice_said(hint.advice)
            follow = Button(words.FOLLOW_HINT, tap("follow", move=str(hint.move)), "main")
        # A second tap where 'Hint' was must make no move.
        screen.actions = [standing.stop_button(self.position), odds.button(), follow]

    def dress(self, slot: Slot, tile: Tile) -> None:
        super().dress(slot, tile)
        hint, spot = self._hint(), self.position.spot(slot)
        if chances := odds.by_place(hint).get(spot):
            odds.caption(tile, chances)
        if hint and isinstance(hint.move, Guess) and hint.advice and hint.advice.slot == spot:
            tile.marks = [*tile.marks, "advised"]

    def number_keypad(self, target: Slot) -> Widget:
        chances = odds.by_place(self._hint()).get(self.position.spot(target))
        return rows.number_keypad(self.position, target, odds.by_number(chances) if chances else None)

    def _places_to_choose(self, move: Guess | Stop) -> list[int]:
        return davinci.places_to_choose(self.position, self._practice.outcome_of(move))

    def _placing(self, move: Guess | Stop) -> Screen:
        position, places = self.position, self._places_to_choose(move)
        assert position.me is not None
        hint = self._hint()
        advised = odds.advised_place(hint.advice, has_stopped=isinstance(move, Stop)) if hint and hint.advice else None

        def dress(slot: Slot, tile: Tile) -> None:
            if not position.holds_tile and slot.row == position.me and slot.place + 1 in places:
                tile.tap, tile.marks = (
                    tap("gap", at=slot.place + 1),
                    [*tile.marks, "advised" if slot.place + 1 == advised else "target"],
                )

        gaps = rows.gaps_of(position.rows[position.me], places) if position.holds_tile else None
        # A miss has been seen, and is not taken back so lightly.
        cancel = Button(words.CANCEL, tap("cancel")) if isinstance(move, Stop) else None
        say = [odds.place_reminder(position, advised), Text(self._which_place(move), "lead")]
        return Screen(board=self.board_view.board(dress, gaps, advised), say=say, actions=[cancel])

    def _which_place(self, move: Guess | Stop) -> Message:
        tile = self.position.drawn
        if tile is None:
            return message(
                "page-choose-turned-up", "A miss, and the bag is empty. Tap one of your tiles to turn it up."
            )
        if isinstance(move, Stop):
            return message("page-choose-gap-hidden", "Tap the gap where {tile} goes in, hidden.", tile=tile)
        return message("page-choose-gap-shown", "A miss. Tap the gap where {tile} goes in, face up.", tile=tile)

    def dialog(self, name: str) -> Dialog | None:
        if name == "odds" and self.visit.focus.hint:
            return odds.dialog(self.visit, self._hint())
        if name == "guesses" and self.visit.focus.hint:
            return odds.guesses_dialog(self.visit, self.position)
        if name == "why" and self.visit.focus.hint:
            return odds.why_dialog(self.visit, self.position)
        return None

    def tapped(self, tap: Tap) -> Move | None:
        if tap.op == "why":
            self.visit.focus.dialog, self.visit.focus.about = "why", tap.name
        if tap.op == "follow":
            return davinci.read_choice(tap.move, self.position)
        if tap.op == "gap" and (unplaced := self._unplaced()):
            return replace(unplaced, at=tap.at)
        move = super().tapped(tap)
        if move is None or isinstance(move, Draw) or len(self._places_to_choose(move)) < 2:
            return move
        if isinstance(move, Stop):
            self.visit.state.entry = Entry(verb="stops")
        else:
            self.visit.state.entry = Entry(place=self.entry.place, number=str(Number(move.number)), verb="misses")
        return None

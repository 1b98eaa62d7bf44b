"""A game of Da Vinci Code: each move is asked for one tap at a time, beside the odds and the advice."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import tilesense
from tilesense import davinci
from tilesense.core import ImpossibleError, Message, Player, TilesenseError, message, rewriting
from tilesense.davinci import ME, Advice, Analysis, Naming, Position, RecordedMove, Slot, mending
from tilesense.play import Script
from tilesense_page import words
from tilesense_page.davinci import odds, questions, rows, setup, standing
from tilesense_page.game import GameScene, review_button
from tilesense_page.scene import Visit
from tilesense_page.state import Entry, Focus, RowsSetup, Tap
from tilesense_page.widgets import Action, Button, Content, Dialog, Group, Screen, Text, Tile, Widget, quick, tap

_HIT = message("davinci-choice-hit", "Hit")
_MISS = message("davinci-choice-miss", "Miss")
_PARTS: dict[questions.Part, Message] = {
    "place": message("page-part-place", "The tile guessed at"),
    "number": message("page-part-number", "The number"),
    "verb": message("page-part-outcome", "Hit or miss"),
    "shown": message("page-part-shown", "The tile shown"),
    "at": message("page-part-gap", "Its place in the row"),
}


class Turns(GameScene):
    def __init__(self, visit: Visit, script: Script) -> None:
        super().__init__(visit, script)
        position = self.replay.positions[self.at]
        assert isinstance(position, Position)
        self._position, self._entry = position, self.state.entry or Entry()
        self._player = position.turn or (self.state.mover if self.state.mover in position.players else None)
        self._question: questions.Question | None = None
        if self._player and not position.over and not self.is_stuck:
            asked = questions.next_question(position, self._player, self._entry)
            self._question = asked if isinstance(asked, str) else "place"
        self._unfaced = None if position.over else rows.unfaced(position)
        if self._unfaced:
            self._question = None
        hidden = {slot for slot, place in position.slots() if place.tile is None}
        self._chosen = next((Slot(*each) for each in self.focus.chosen if each in hidden), None)

    # What the solver says

    def _analysis(self) -> Analysis | None:
        """The advice takes longer than the odds, and is worked out only where the user has a choice to make."""
        position = self._position
        is_mine = self._player == ME and (not position.must_draw or position.rules.choose_colour)
        advice = (is_mine or self._player is None) and not position.over
        key = ("analysis", self.script.source, self.at, advice)
        return self.visit.work.result(key, lambda: tilesense.solve(position, advice=advice))

    # The screen

    def screen(self) -> Screen:
        position, analysis = self._position, self._analysis()
        self._odds, self._advice = odds.by_place(analysis), analysis.advice if analysis else None
        self._fitting = self._fitting_places()
        active = position.players.index(self._player) if self._player else None
        gaps = {}
        if self._question == "gap" and position.holds_tile and active is not None:
            gaps = rows.gaps_of(position.rows[active], self._fitting)
        board = rows.Rows(position, self._dress, active, gaps, advised_gap=self._advised_place())
        screen = Screen(seats=self._seats(), last=self.last_move(), board=[board.widget(), rows.misses(position)])
        if self._unfaced:
            screen.say, screen.keys = [Text(rows.facing_question(self._unfaced), "lead")], [rows.facing_keys()]
            return screen
        if self.is_stuck:
            screen.keys = [Group("choices", rows.mirror_offers(self.state.text, "reverse"))]
            return self.stuck(screen)
        if self._chosen:
            self._show_chosen(screen, self._chosen)
        elif position.over:
            screen.say = [Text(standing.game_over(position.winners[0]), "lead good")]
            screen.actions = [
                Button(words.MOVES, tap("dialog", name="moves")),
                review_button(),
                Button(words.NEW_GAME, tap("new", name="davinci"), "main"),
            ]
        elif self._player is None:
            self._ask_whose_turn(screen)
        else:
            self._ask(screen, self._player)
        return screen

    def _fitting_places(self) -> list[int | None]:
        if self._question != "gap" or self._player is None:
            return []
        move = questions.move_so_far(self._position, self._player, self._entry)
        return [ending.at for ending in davinci.possible_endings(self._position, move)]

    def _seats(self) -> list[Widget]:
        position = self._position
        can_choose = position.turn is None and not position.over and not self.state.entry

        def action(name: str) -> Action:
            return tap("mover", name=name) if can_choose and name != self._player else tap("dialog", name="players")

        return standing.seats(position, self._player, action, tap("dialog", name="odds"))

    def _dress(self, slot: Slot, tile: Tile) -> None:
        position, spot = self._position, self._position.spot(slot)
        if position[slot].face_up:
            return
        is_movers = spot.player == self._player
        if spot in self._odds:
            odds.caption(tile, self._odds[spot])
        is_to_guess = self._advice and self._advice.slot == spot and self._advice.action == "guess"
        if is_to_guess and self._question not in ("gap", "part"):
            tile.marks = [*tile.marks, "advised"]
        tile.chosen = slot == self._chosen or spot == self._entry.place
        if self._question == "gap" and is_movers and not position.holds_tile:
            tile.tap = tap("gap", at=spot.place)
            if spot.place in self._fitting:
                tile.marks = [*tile.marks, "advised" if spot.place == self._advised_place() else "target"]
        elif not is_movers and (self._question == "number" or (self._question == "place" and self._player != ME)):
            tile.tap, tile.marks = (
                tap("place", name=spot),
                [*tile.marks, "target"] if self._question == "place" else tile.marks,
            )
        elif position[slot].tile is None:
            tile.tap = quick("pick", pile=slot.row, at=slot.place)

    def _show_chosen(self, screen: Screen, slot: Slot) -> None:
        """Looking at a tile starts no guess."""
        spot = self._position.spot(slot)
        screen.say = [self._reminder(), Text(message("page-can-be", "{place} can be:", place=spot))]
        screen.keys = [odds.candidates(self._odds[spot]) if spot in self._odds else self.waiting()]
        screen.actions = [Button(words.CLOSE, tap("unpick")), Button(words.WHY, tap("why", name=spot))]
        if self._question == "place" and self._player == ME and spot.player != ME:
            screen.actions = [
                *screen.actions,
                Button(message("page-guess-here", "Guess here"), tap("place", name=spot), "main"),
            ]

    def _ask_whose_turn(self, screen: Screen) -> None:
        standing = [self._position.players[row] for row in self._position.standing]
        screen.say = [Text(words.WHOSE_TURN, "lead"), Text(self._advice.headline, "faint") if self._advice else None]
        screen.actions = [Button(words.who(name), tap("mover", name=name), "main") for name in standing]

    def _ask(self, screen: Screen, player: str) -> None:
        position, entry = self._position, self._entry
        screen.actions = [Button(words.CANCEL, tap("cancel")) if self.state.entry else odds.button()]
        if self._question == "part":
            self._ask_which_part(screen, player)
        elif self._question == "draw":
            self._ask_for_draw(screen, player)
        elif self._question == "place" and player == ME:
            self._advise(screen, self._advice)
        elif self._question == "place":
            screen.say = [
                Text(
                    message(
                        "davinci-ask-their-target", "Tap the tile that {player} guesses at.", player=Player(player)
                    ),
                    "lead",
                )
            ]
            stops = message("davinci-choice-they-stop", "{player} stops", player=Player(player))
            screen.actions = [*screen.actions, Button(stops, tap("stop"), "wide", off=standing.cannot_stop(position))]
        elif self._question == "number":
            slot = davinci.read_slot(entry.place or "", position.rows)
            spot = position.spot(slot)
            screen.say = [Text(message("page-ask-number", "Which number was named for {place}?", place=spot), "lead")]
            chances = odds.by_number(self._odds[spot]) if player == ME and spot in self._odds else None
            screen.keys = [rows.number_keypad(position, slot, chances)]
        elif self._question == "outcome":
            hit = questions.as_hit(position, player, entry)
            screen.say = [
                Text(
                    message("davinci-ask-outcome", "{guess}: did it hit?", guess=Naming.of(hit.target, hit.number)),
                    "lead",
                )
            ]
            screen.actions = [*screen.actions, Button(_MISS, tap("miss"), "danger"), Button(_HIT, tap("hit"), "main")]
        elif self._question == "shown":
            self._ask_for_shown_tile(screen, player)
        else:
            screen.say = [Text(self._which_gap(player), "lead")]
        if self.state.entry:
            screen.say = [self._reminder(), *screen.say]

    def _ask_which_part(self, screen: Screen, player: str) -> None:
        position, entry = self._position, self._entry
        parts = [
            Button(_PARTS[part], tap("part", name=part), note=self._answer_to(part, player))
            for part in questions.parts_of(position, player, entry)
        ]
        screen.say = [Text(message("page-which-part", "Which part is wrong?"), "lead")]
        screen.keys = [Group("pairs", parts)]
        screen.actions = [
            Button(words.CANCEL, tap("leave-move")),
            Button(message("page-another-move", "It was another move"), tap("cancel"), "wide"),
        ]

    def _answer_to(self, part: questions.Part, player: str) -> Content:
        position, entry = self._position, self._entry
        if part == "at":
            return davinci.Spot(player, entry.at or 0)
        if part == "shown":
            return davinci.read_place(entry.shown or "", position.rules).tile
        if part == "verb":
            return _HIT if entry.verb == "hits" else _MISS
        guess = questions.as_hit(position, player, entry)
        return guess.target if part == "place" else davinci.Number(guess.number)

    def _advised_place(self) -> int | None:
        """For the user's own tile, once their turn has ended."""
        if self._advice is None or self._player != ME or self._question != "gap" or self.state.editing:
            return None
        return odds.advised_place(self._advice, has_stopped=self._entry.verb == "stops")

    def _reminder(self) -> Text | None:
        """The advice stays in sight until it is used."""
        if self._advice is None or self._player != ME or self.state.editing or self._position.must_draw:
            return None
        if self._question == "gap":
            return odds.place_reminder(self._position, self._advised_place())
        return odds.reminder(self._advice)

    def _ask_for_draw(self, screen: Screen, player: str) -> None:
        position = self._position
        if player == ME:
            screen.say = [Text(message("page-tap-drawn", "Tap the tile that you draw."), "lead")]
            if self._advice and self._advice.draw:
                screen.say = [Text(self._advice.headline, "faint"), *screen.say]
            screen.keys = [rows.tile_keypad(position, tap, free=position.tiles_to_draw)]
            return
        screen.say = [
            Text(message("page-ask-colour", "Which colour does {player} draw?", player=Player(player)), "lead")
        ]
        screen.keys = [rows.colour_keypad(position)]

    def _advise(self, screen: Screen, advice: Advice | None) -> None:
        stop = standing.stop_button(self._position)
        if advice is None and self.visit.work.wanted:
            # The buttons are already where they will be, so that none turns into another under the finger.
            not_yet = [
                Button(_MISS, tap("miss"), "danger", off=words.THINKING),
                Button(_HIT, tap("hit"), "main", off=words.THINKING),
            ]
            screen.say, screen.actions = [self.waiting()], [stop, *not_yet]
            return
        if advice is None:
            by_hand = Text(message("page-tap-to-guess", "Tap a hidden tile to guess at it."))
            screen.say = [self.waiting() if self.visit.work.failure else None, by_hand]
            screen.actions = [stop, odds.button()]
            return
        screen.say = odds.advice_said(advice)
        if advice.action == "stop":
            screen.actions = [replace(stop, style="main"), odds.button()]
            return
        guess = f"{advice.slot}={advice.value}"
        screen.actions = [
            stop,
            Button(_MISS, tap("miss", name=guess), "danger"),
            Button(_HIT, tap("hit", name=guess), "main"),
        ]

    def _ask_for_shown_tile(self, screen: Screen, player: str) -> None:
        position, miss = self._position, questions.move_so_far(self._position, player, self._entry)
        assert isinstance(miss, davinci.Missed)
        key = ("shown", self.script.source, self.at, miss)
        likely = self.visit.work.result(key, lambda: davinci.possible_shown_tiles(position, miss))
        colours = [position.held.colour] if position.held else list(davinci.Colour)
        screen.say = [
            Text(
                message("davinci-ask-shown", "A miss. Tap the tile that {player} shows.", player=Player(player)), "lead"
            )
        ]
        screen.keys = [rows.tile_keypad(position, tap, colours=colours, free=position.unseen, likely=likely)]

    def _which_gap(self, player: str) -> Message:
        if not self._position.holds_tile:
            return message("page-tap-turned-up", "Tap the tile that is turned up.")
        if player == ME:
            return message("page-tap-own-gap", "Tap the gap where you put the tile.")
        return message("page-tap-their-gap", "Tap the gap where {player} puts the tile.", player=Player(player))

    def read(self, line: str) -> RecordedMove:
        return mending.read_unchecked(line, self._position)

    def _in_full(self, index: int) -> RecordedMove:
        move: RecordedMove = self.move_at(index)
        return davinci.in_full(self._position_after(index), move) if index < self.script.followed else move

    def _position_after(self, moves: int) -> Position:
        position = self.replay.positions[moves]
        assert isinstance(position, Position)
        return position

    def in_words(self, index: int) -> Content:
        return standing.said_in_full(self._in_full(index))

    def in_short(self, index: int) -> Content:
        return standing.said(self.move_at(index))

    def dialog(self, name: str) -> Dialog | None:
        position = self._position
        if name == "players":
            return setup.players_dialog(position, can_join=False)
        if name == "odds":
            return odds.dialog(self.visit, self._analysis())
        if name == "guesses":
            return odds.guesses_dialog(self.visit, position)
        if name == "why":
            return odds.why_dialog(self.visit, position)
        return super().dialog(name)

    # Taps

    def tapped(self, tap: Tap) -> None:
        if tap.op == "pick" and tap.pile is not None and tap.at is not None:
            self.focus.chosen = [] if self._chosen == (tap.pile, tap.at) else [(tap.pile, tap.at)]
        elif tap.op == "unpick":
            self.focus.chosen = []
        elif tap.op == "why":
            self.focus.dialog, self.focus.about = "why", tap.name
        elif tap.op == "mover":
            self.state.mover = tap.name
        elif tap.op == "cancel":
            self.state.entry = None
        elif tap.op == "setup":
            self.visit.settle(self.script.in_full())
            self.visit.state.rows_setup = RowsSetup()
        elif tap.op == "facing" and self._unfaced:
            self.state.text = rows.faced(self.state.text, self._unfaced, tap.name)
        elif (
            tap.op == "part"
            and self._player
            and tap.name in questions.parts_of(self._position, self._player, self._entry)
        ):
            self.state.entry = questions.without(self._entry, tap.name)
        elif tap.op == "save-players":
            setup.take_names(self.state, tap)
            self.focus.dialog = None
        elif tap.op == "reverse":
            self.state.text = self.script.in_full()
            setup.reverse_row(self.visit, tap)
            self.visit.settle(self.state.text)
        elif tap.op == "reverse-and-go-on":
            self.state.text = self._text_with(davinci.read_move(tap.move, self._position))
            rows.reverse(self.state, tap.name)
            self.visit.settle(self.state.text)
        elif self._player and self._question and tap.op in ("key", "place", "number", "hit", "miss", "stop", "gap"):
            self._enter(self._player, tap)
        else:
            super().tapped(tap)

    def _enter(self, player: str, tap: Tap) -> None:
        position, entry = self._position, self._entry
        if tap.op in ("hit", "miss") and tap.name:
            entry.place, _, entry.number = tap.name.rpartition("=")
        if tap.op == "key" and self._question == "draw":
            self._commit(davinci.Drew(player, davinci.read_place(tap.name, position.rules)))
        elif tap.op == "hit":
            self._commit(questions.as_hit(position, player, entry))
        elif tap.op == "gap":
            self._commit(replace(questions.move_so_far(position, player, entry), at=tap.at))
        else:
            parts = {
                "place": {"place": tap.name},
                "number": {"number": tap.name},
                "key": {"shown": tap.name},
                "miss": {"verb": "misses"},
                "stop": {"verb": "stops"},
            }
            self.state.entry, self.visit.focus = entry.model_copy(update=parts[tap.op]), Focus()
            asked = questions.next_question(position, player, self.state.entry)
            if not isinstance(asked, str):
                self._commit(asked)

    def _commit(self, move: RecordedMove) -> None:
        try:
            davinci.after(self._position, move)
        except TilesenseError as error:
            if isinstance(error, ImpossibleError):
                self._offer_to_reverse(move)
            raise
        editing = self.state.editing
        if editing and editing.replacing and self.at + 1 < len(self.script.spans) and self.move_at(self.at):
            lines = mending.with_outcome_changed(self._in_full(self.at), davinci.in_full(self._position, move))
            self.visit.settle(self.script.mended(self.at, lines, replacing=True))
        else:
            self.visit.settle(self.text_after([move]))

    def _offer_to_reverse(self, move: RecordedMove) -> None:
        with suppress(TilesenseError):
            for offer in rows.mirror_offers(self._text_with(move), "reverse-and-go-on"):
                if isinstance(offer, Button):
                    offer.tap["move"] = str(move)
                self.visit.notice.append(offer)

    def _text_with(self, move: RecordedMove) -> str:
        """The text with a move that is not checked."""
        if editing := self.state.editing:
            return self.script.mended(editing.index, [move], replacing=editing.replacing)
        return rewriting.with_last_moves(self.script.source, [move])

    def begin_change(self, index: int) -> None:
        move = self._in_full(index)
        self.visit.state.mover = move.player
        self.visit.state.entry = questions.recalled(self._position_after(index), move)

    def could_have_made(self, index: int) -> Sequence[str]:
        return [name for name in self._position.players if name != self.move_at(index).player]

    def hand_over(self, index: int, player: str) -> None:
        """A turn has one player, so all of it changes hands."""
        first, source = index, self.script.in_full()
        while first and self._continues_turn(first):
            first -= 1
        for at in range(first, len(self.script.spans)):
            if at > first and not self._continues_turn(at):
                break
            script = Script.read(source, "davinci")
            source = script.mended(at, [mending.handed_over(self._in_full(at), player)], replacing=True)
        self.visit.settle(source)

    def _continues_turn(self, index: int) -> bool:
        before, move = self.move_at(index - 1), self.move_at(index)
        return bool(before and move) and before.player == move.player and not isinstance(move, davinci.Drew)

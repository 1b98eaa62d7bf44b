"""The user's turn: the advice, its steps on the table, and the draw."""

from __future__ import annotations

from tilesense import rummikub
from tilesense.core import Chance, Message, PlayGoal, message, sentences
from tilesense.play import Script
from tilesense.rummikub import ME, Outs, Play, Tile, Tiles
from tilesense_page import words
from tilesense_page.rummikub import advice, camera, steps, tiles
from tilesense_page.rummikub.laying import GUESSED, Laying
from tilesense_page.rummikub.table_editor import piles_of
from tilesense_page.scene import Visit, numbered
from tilesense_page.state import RACK, Draft, Focus, Tap
from tilesense_page.widgets import Button, Dialog, Group, Screen, Text, Widget, tap

_PLAYED = message("page-i-played", "I played it")
_TAP_DRAWN = message("page-tap-drawn", "Tap the tile that you draw.")
_GOALS: dict[PlayGoal, Message] = {
    "tiles": message("page-goal-tiles", "Most tiles"),
    "points": message("page-goal-points", "Most points"),
    "win": message("page-goal-win", "Win the game"),
}


class MyTurn(Laying):
    """Until a tile is moved by hand. From then on it is `Laying`."""

    def __init__(self, visit: Visit, script: Script) -> None:
        super().__init__(visit, script)
        self._drawing = self.state.draft

    def _outs_of(self, play: Play) -> Outs | None:
        key = ("outs", self.position, *self.visit.preferences.limits.items())
        return self.visit.work.result(key, lambda: rummikub.with_outs(play).outs)

    def screen(self) -> Screen:
        if self._drawing:
            return self.framed(self._drawing_screen(self._drawing))
        play = self._play()
        if play and play.played and self.focus.step is not None:
            return self.framed(steps.screen(play, self.focus.step, _accept(play), self.visit.photos))
        advised = [Tile(name).bare for name in play.played] if play else []
        screen = Screen(board=[self.table()], rack=[self.editor.rack_shelf(advised)])
        if self.editor.chosen:
            self._offer_for_chosen(screen)
        elif play is None:
            not_yet = Button(_PLAYED, tap("accept"), "main", off=words.THINKING)
            screen.say, screen.actions = [self.waiting()], [self._more(), self._draw_button(""), not_yet]
        elif play.played:
            self._advise(play, screen)
        elif advice.is_waiting(play):
            self._advise_waiting(play, screen)
        else:
            self._advise_draw(play, screen)
        if play and play.table_guessed:
            screen.say = [*screen.say, Text(GUESSED, "faint")]
        return self.framed(screen)

    def _more(self) -> Button:
        return Button(words.MORE, tap("dialog", name="turn"))

    def _draw_button(self, style: str) -> Button:
        if self.position.pool == 0:
            return Button(message("page-i-pass", "I pass"), tap("pass"), style)
        return Button(message("page-i-draw", "I draw"), tap("begin", name="draw"), style)

    def _offer_for_chosen(self, screen: Screen) -> None:
        cancel, *choices = self.editor.choices(with_keypad=False)
        if self.editor.chosen_from == RACK and len(self.editor.chosen) == 1:
            choices.insert(0, Button(words.WHY, tap("dialog", name="why", at=self.focus.chosen[0][1])))
        screen.say, screen.actions = [self.reminder(), self.editor.prompt(with_keypad=False)], [cancel, *choices]

    def _advise(self, play: Play, screen: Screen) -> None:
        screen.say = [Text(steps.headline(play), "lead"), Text(sentences(play.summary, *play.notes), "faint")]
        screen.say = [*screen.say, advice.reason(play)]
        screen.keys = advice.other_plays(self._plays(), play)
        screen.actions = [self._more(), steps.button(play), _accept(play)]

    def _advise_waiting(self, play: Play, screen: Screen) -> None:
        screen.say = [Text(play.summary, "lead"), advice.reason(play)]
        screen.keys = advice.other_plays(self._plays(), play)
        screen.actions = [self._more(), advice.limit_button(), self._draw_button("main")]

    def _advise_draw(self, play: Play, screen: Screen) -> None:
        notes = [*play.notes, play.advice.reason] if play.advice else play.notes
        screen.say = [Text(play.summary, "lead"), *(Text(note, "faint") for note in notes)]
        if self.position.pool == 0:
            screen.actions = [self._more(), self._draw_button("main wide")]
            return
        outs = self._outs_of(play)
        helpful = [out.tile for out in outs.tiles] if outs else []
        chance = _TAP_DRAWN
        if outs and helpful:
            chance = message(
                "page-outs", "Tap the tile that you draw. The starred ones help: {chance}.", chance=Chance(outs.chance)
            )
        lead, *reasons = screen.say
        screen.say = [lead, Text(chance, "faint"), *reasons]
        screen.keys = [tiles.keypad(self.position.rules, self.position.unseen, ends_move=True, helpful=helpful)]
        screen.actions = [
            self._more(),
            Button(message("page-which-help", "Which tiles help?"), tap("dialog", name="outs"), "wide"),
        ]

    def _drawing_screen(self, draft: Draft) -> Screen:
        drawn = [Tile(name) for name in draft.rack]
        left, is_one = self.position.unseen - rummikub.stock(drawn), draft.kind == "draw"
        screen = Screen(keys=[tiles.keypad(self.position.rules, left, ends_move=is_one)])
        screen.actions = [Button(words.CANCEL, tap("cancel"))]
        if is_one:
            screen.say = [Text(_TAP_DRAWN, "lead")]
            return screen
        prompt = message("page-tap-penalty", "Tap your penalty tiles.")
        screen.say = [Text(prompt, "lead")]
        screen.rack = [tiles.still_rack(drawn, prompt, "rack open")]
        screen.actions = [*screen.actions, Button(words.DONE, tap("drawn"), "main", off=None if drawn else prompt)]
        return screen

    def dialog(self, name: str) -> Dialog | None:
        if name == "turn":
            return Dialog(words.YOUR_TURN, [*self._other_moves(), *self._preferences()])
        if name == "waiting":
            return advice.reason_dialog(self._play())
        if name == "limit":
            return advice.limit_dialog(self.visit.preferences)
        if name == "outs":
            return Dialog(message("page-which-help", "Which tiles help?"), self._outs())
        if name == "steps" and (play := self._play()):
            return Dialog(steps.headline(play), [numbered(play.steps)])
        return super().dialog(name)

    def _other_moves(self) -> list[Widget]:
        play, found = self._play(), list[Widget]([self._draw_button("")])
        if play and play.played:
            found.append(Button(message("page-all-steps", "List all the steps"), tap("dialog", name="steps")))
            found.append(
                Button(message("page-adjust", "Change this play by hand"), tap("adjust", name=play.table_text))
            )
        if self.position.pool is None:
            found.append(Button(message("page-i-pass", "I pass"), tap("pass")))
        if self.position.pool != 0:
            found.append(Button(message("page-my-penalty", "I draw penalty tiles"), tap("begin", name="penalty")))
        found.append(Button(camera.PHOTOS, camera.OPEN))
        own = message("page-own-play", "For a play of your own, tap tiles on your rack and then where they go.")
        return [*found, Text(own, "faint")]

    def _preferences(self) -> list[Widget]:
        preferences = self.visit.preferences
        goals = [Button(label, tap("goal", name=goal), on=goal == self.goal) for goal, label in _GOALS.items()]
        hold = message("page-hold-jokers", "Keep jokers until going out")
        return [
            Text(message("page-advice", "Advice"), "heading"),
            Group("segments", goals),
            Button(hold, tap("hold-jokers"), "switch", on=preferences.hold_jokers),
            *advice.limit_choices(preferences),
        ]

    def _outs(self) -> list[Widget]:
        play = self._play()
        outs = None if play is None else self._outs_of(play)
        if not outs:
            return [self.waiting()]
        headings = {
            "out": message("page-outs-out", "To go out"),
            "opening": message("page-outs-opening", "To open"),
            "play": message("page-outs-play", "To play"),
        }
        found: list[Widget] = []
        for allows, heading in headings.items():
            if helpful := [Tile(out.tile) for out in outs.tiles if out.allows == allows]:
                found += [Text(heading, "heading"), tiles.still_rack(helpful, heading, "tiles")]
        return found or [Text(message("page-no-outs", "No single tile would let you play."))]

    def tapped(self, tap: Tap) -> None:
        preferences, rules = self.visit.preferences, self.position.rules
        if tap.op == "step":
            self.focus.step = tap.at
        elif tap.op == "other-play":
            self.focus.play = tap.at or 0
        elif tap.op == "accept":
            self.commit(rummikub.lay_making(self.position, rummikub.read_melds(tap.name, rules), ME))
        elif tap.op == "adjust":
            self._adjust(rummikub.read_melds(tap.name, rules))
        elif tap.op == "begin":
            self.state.draft, self.visit.focus = Draft(kind="penalty" if tap.name == "penalty" else "draw"), Focus()
        elif tap.op in ("key", "drawn"):
            self._draw(tap)
        elif tap.op == "goal":
            preferences.goal = next((goal for goal in _GOALS if goal == tap.name), preferences.goal)
        elif tap.op == "max-broken":
            advice.set_limit(preferences, tap)
        elif tap.op == "hold-jokers":
            preferences.hold_jokers = not preferences.hold_jokers
        else:
            super().tapped(tap)

    def _adjust(self, table: list[rummikub.Meld]) -> None:
        rack = rummikub.in_order(rummikub.stock(self.position.rack) + self.position.on_table - rummikub.stock(*table))
        self.state.draft = Draft(kind="lay", melds=piles_of(table), rack=list(rack.names))
        self.visit.focus = Focus(play=self.focus.play)

    def _draw(self, tap: Tap) -> None:
        draft = self._drawing or Draft(kind="draw")
        drawn = [Tile(name) for name in draft.rack]
        if tap.op == "key":
            drawn.append(tiles.keyed(tap.name, self.position.unseen - rummikub.stock(drawn)))
        if draft.kind == "penalty" and tap.op == "key":
            draft.rack.append(tap.name)
        else:
            self.commit(rummikub.Draw(ME, len(drawn), Tiles(drawn)))


def _accept(play: Play) -> Button:
    """The tap carries the table that was shown, so what is recorded never depends on solving again."""
    return Button(_PLAYED, tap("accept", name=play.table_text), "main")

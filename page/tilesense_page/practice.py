"""A game against the computer. Its moves come from the deal, so none of them can be edited here."""

from __future__ import annotations

from tilesense.core import Listed, Player, message
from tilesense.play import Practice
from tilesense_page import house_rules, how_to_play, practice_options, words
from tilesense_page.game import review_button
from tilesense_page.scene import Scene, Visit
from tilesense_page.state import Tap
from tilesense_page.story import Story
from tilesense_page.views import VIEWS
from tilesense_page.widgets import Button, Dialog, Screen, Text, Widget, tap


class PracticeScene(Scene):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.practice = practice = self._with_next_reply(Practice.read(self.state.text, replies=False))
        self.story = Story(practice.record.replay, practice.position, practice.last_decision)
        self._is_my_turn = not practice.awaits_reply and not practice.position.over
        self._turn = VIEWS[self.state.game].Practising(visit, self.story.board, practice)

    def _with_next_reply(self, practice: Practice) -> Practice:
        """The computer's moves are the solver's work, so they join the text one by one after the tap has its answer."""
        while practice.awaits_reply:
            later = self.visit.work.once(("reply", practice.record.source), practice.after_reply)
            if later is None:
                break
            practice, self.state.text = later, later.record.source
        return practice

    def screen(self) -> Screen:
        if self._is_my_turn:
            screen = self._turn.screen([self.story.news()], [how_to_play.button(), Button(words.HINT, tap("hint"))])
        elif self.practice.position.over:
            screen = self.story.board.screen()
            screen.say = [Text(self.story.board.ending(), "lead"), self.story.news(), *self.revealed()]
            screen.actions = [play_again_button(), review_button("main")]
        else:
            screen = self._watching()
        return self.story.framed(screen, tap("dialog", name="about"))

    def revealed(self) -> list[Text]:
        return [Text(each, "faint") for each in self.practice.revealed]

    def _watching(self) -> Screen:
        screen = self.story.board.screen()
        if self.visit.work.failure:
            screen.say, screen.actions = [self.waiting()], [Button(words.TRY_AGAIN, tap("again"), "main")]
            return screen
        player = Player(self.practice.position.turn or "")
        playing = message("page-computer-plays", "{player} is playing…", player=player)
        screen.say = [Text(playing, "lead"), self.story.news()]
        screen.actions = [Button(words.THINKING, tap("again"), off=playing)]
        return screen

    def dialog(self, name: str) -> Dialog | None:
        if name == "moves":
            take_back = Button(message("page-take-back", "Take back my last move"), tap("take-back"))
            return Dialog(
                words.MOVES, [None if self.practice.last_decision is None else take_back, self.story.all_moves()]
            )
        if name == "how":
            return how_to_play.dialog(self.state.game)
        if name == "about":
            return Dialog(words.THIS_GAME, self._about())
        return self._turn.dialog(name) if self._is_my_turn else None

    def _about(self) -> list[Widget]:
        game = self.state.game
        found: list[Widget] = [Text(self.practice.description)]
        if rules := house_rules.labels(game, self.practice.position.rules):
            found.append(Text(message("page-rules-in-force", "House rules: {rules}.", rules=Listed(rules, "plain"))))
        fixed = message("page-deal-is-fixed", "The players and the rules belong to the deal, and stay as they are.")
        return [
            *found,
            Text(fixed, "faint"),
            Button(message("page-same-deal", "Play this deal again"), tap("same-deal")),
            Button(message("page-other-options", "New game with other options"), tap("practice-options", name=game)),
        ]

    def tapped(self, tap: Tap) -> None:
        if tap.op == "same-deal":
            self.visit.begin(practice_options.dealt(self.practice.settings))
        elif tap.op == "play-again":
            self.visit.begin(practice_options.dealt(self.practice.settings._replace(seed=None)))
        elif tap.op == "take-back":
            self.visit.settle(self.practice.without_last_move().record.source)
        elif tap.op == "hint":
            self.focus.hint = self._is_my_turn
        elif self._is_my_turn and (move := self._turn.tapped(tap)):
            self.visit.settle(self.practice.after(move, replies=False).record.source)


def play_again_button() -> Button:
    return Button(words.PLAY_AGAIN, tap("play-again"))

"""A reviewed decision as a puzzle. The browser keeps it aside, so the game itself is not touched."""

from __future__ import annotations

from tilesense import play
from tilesense.core import Judged, message
from tilesense.play import Comparison, Retry, Script
from tilesense_page import review, words
from tilesense_page.scene import Scene, Visit
from tilesense_page.state import Focus, Retrying, Tap
from tilesense_page.story import Story
from tilesense_page.views import VIEWS
from tilesense_page.widgets import Button, Dialog, Screen, Text, Widget, local, tap

_ANSWER = message("page-retry-answer", "See the answer")


class RetryScene(Scene):
    def __init__(self, visit: Visit, retrying: Retrying) -> None:
        super().__init__(visit)
        self._retrying = retrying
        replay, limit = Script.read(self.state.text, self.state.game).record.replay, visit.preferences.max_broken
        self._retry = retry = Retry.of(replay, retrying.decision, limit)
        self._key = (self.state.text, retry.number, limit)
        self._story = Story(retry.before, retry.decision.position, retry.last_decision)
        self._choosing = VIEWS[self.state.game].Choosing(visit, self._story.board)

    def _original(self) -> Judged | None:
        return self.visit.work.result(("decision", *self._key), lambda: play.judged(self._retry.decision))

    def screen(self) -> Screen:
        if self._retrying.tried:
            screen = self._verdict()
        else:
            buttons = [Button(words.TO_REVIEW, local("back")), Button(_ANSWER, tap("dialog", name="answer"))]
            screen = self._choosing.screen([Text(self._retry.task), self._story.news()], buttons)
        screen.place = f"retry-{self._retry.number}"
        return self._story.framed(screen, tap("dialog", name="moves"))

    def _verdict(self) -> Screen:
        decision = self._retry.instead(self._retrying.tried)
        key = ("tried", *self._key, self._retrying.tried)
        original, tried = self._original(), self.visit.work.result(key, lambda: play.judged(decision))
        screen, is_solved = self._story.board.screen_with(decision.move), False
        if original and tried:
            comparison = Comparison(tried, original)
            is_solved = comparison.is_solved
            screen.say = [
                Text(comparison.verdict, "lead good" if is_solved else "lead"),
                Text(comparison.figures, "faint"),
            ]
        else:
            screen.say = [self.waiting()]
        screen.actions = [
            Button(words.TRY_AGAIN, tap("again"), "" if is_solved else "main"),
            Button(_ANSWER, tap("dialog", name="answer")),
            self._onward("main" if is_solved else ""),
        ]
        return screen

    def _onward(self, style: str) -> Widget:
        if self._retrying.later:
            return Button(message("page-next-decision", "Next decision"), tap("next-decision"), style)
        return Button(words.TO_REVIEW, local("back"), style)

    def dialog(self, name: str) -> Dialog | None:
        if name == "moves":
            return Dialog(words.MOVES, [self._story.all_moves()])
        if name != "answer":
            return None
        title, original = message("page-answer", "The answer"), self._original()
        if original is None:
            return Dialog(title, [self.waiting()])
        return Dialog(title, [*review.lesson(self._retry.number, original), self._onward("main")])

    def tapped(self, tap: Tap) -> None:
        retrying = self._retrying
        if tap.op == "again":
            self._go_to(Retrying(decision=retrying.decision, later=retrying.later))
        elif tap.op == "next-decision" and retrying.later:
            self._go_to(Retrying(decision=retrying.later[0], later=retrying.later[1:]))
        elif not retrying.tried and (move := self._choosing.tapped(tap)):
            tried = self._retry.instead(move)
            self._go_to(Retrying(decision=retrying.decision, later=retrying.later, tried=str(tried.move)))

    def _go_to(self, retrying: Retrying) -> None:
        self.state.retry, self.state.draft, self.state.entry, self.visit.focus = retrying, None, None, Focus()

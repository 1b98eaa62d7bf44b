"""A game's review: a chart of the chance to win, and the decisions that cost most."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense import play
from tilesense.core import GAME_TITLES, ME, Chance, Judged, Message, Review, message
from tilesense.play import Script
from tilesense_page import views, words
from tilesense_page.practice import PracticeScene, play_again_button
from tilesense_page.scene import Scene, Visit
from tilesense_page.state import Retrying, State, Tap
from tilesense_page.widgets import Button, Chart, Dialog, Group, Point, Progress, Screen, Text, Widget, tap

_ALL_DECISIONS = message("page-all-decisions", "All decisions")
_CHANCE_TO_WIN = message("page-chance-to-win", "Your chance to win")
_TRY_THEM = message("page-try-them", "Find better moves")
_MOST_TICKS = 8
_LAST_MOVES = 2
"""Any more would push the chart off a phone's screen."""


def lesson(number: int, judged: Judged) -> list[Widget]:
    """What the user did, in the position that they saw, and what was better."""
    board = views.board_view(judged.decision.position)
    cost = Text(play.cost_in_words(number, judged), "cost")
    return [cost, Text(play.lesson_of(judged)), *board.picture(judged), *board.better_move(judged)]


class ReviewScene(Scene):
    """It lies over the `game`, which keeps the dialogs that the menu leads to."""

    def __init__(self, visit: Visit, game: Scene) -> None:
        super().__init__(visit)
        self._game, self._script = game, Script.read(self.state.text, self.state.game)
        self._position = self._script.record.position
        self._limit = visit.preferences.max_broken
        self._decisions = play.decisions_in(self._script.record.replay, self._limit)

    def _so_far(self) -> Review:
        judged = self.visit.work.so_far(("review", self.state.text, self._limit), self._decisions, play.judged)
        return Review(self.state.game, tuple(judged))

    def _is_whole(self, review: Review) -> bool:
        return len(review.moves) == len(self._decisions)

    def screen(self) -> Screen:
        review = self._so_far()
        cards = [self._ending(), self._overview(review)]
        if self._is_whole(review):
            cards += [Group("card lesson", self._with_retry(review.number_of(each), each)) for each in review.costliest]
        return Screen(
            seats=[Text(words.REVIEW, "title")],
            last=[Text(GAME_TITLES[self.state.game], "faint")],
            place="review",
            board=[Group("review", cards)],
            say=self._status(review),
            actions=self._actions(review),
        )

    def _ending(self) -> Group | None:
        if not self._position.over:
            return None
        ending = Text(views.board_view(self._position).ending(), "lead")
        if not isinstance(self._game, PracticeScene):
            return Group("card ending", [ending])
        return Group("card ending", [ending, self._game.story.news(_LAST_MOVES), *self._game.revealed()])

    def _overview(self, review: Review) -> Group:
        found: list[Widget] = [Text(_CHANCE_TO_WIN, "lead")]
        if self._script.problems:
            cut_short = message(
                "page-review-cut-short",
                "Move {number} does not fit, so the review ends before it.",
                number=self._script.followed + 1,
            )
            found.append(Text(cut_short, "alarm"))
        if not self._decisions:
            return Group("card overview", [*found, Text(play.NO_DECISIONS)])
        legend = message(
            "page-chart-legend",
            "An estimate after each of your decisions, by what you could see then, with good play from there on. "
            "A ring shows where a better move would have kept it.",
        )
        every = Button(_ALL_DECISIONS, tap("dialog", name="decisions"))
        notes = [Text(note, "faint") for note in play.footnotes(review)] if self._is_whole(review) else []
        return Group("card overview", [*found, self._chart(review), Text(legend, "faint"), *notes, every])

    def _chart(self, review: Review) -> Chart:
        is_whole, winners = self._is_whole(review), self._position.winners
        costliest = review.costliest if is_whole else []
        room = len(review.choices) + len(self._decisions) - len(review.moves)
        ticks_apart = -(-room // _MOST_TICKS)
        points = []
        for at, (number, each) in enumerate(review.choices.items()):
            point = Point(each.chance, _listed(number, each), tap("dialog", name="decision", at=number))
            point.best = each.win if each.is_costly else None
            point.badge = str(number) if each in costliest else None
            # The last tick keeps clear of the word for the end.
            if at % ticks_apart == 0 and at + ticks_apart <= room:
                point.tick = str(number)
            points.append(point)
        if winners and is_whole:
            ending = views.board_view(self._position).ending()
            points.append(Point(float(ME in winners), ending, tick=message("page-chart-end", "End")))
        return Chart(_in_words(list(review.choices.values())), points, max(1, room + bool(winners)))

    def _status(self, review: Review) -> list[Widget]:
        if self.visit.work.failure:
            return [self.waiting()]
        if not self._is_whole(review):
            done, total = len(review.moves), len(self._decisions)
            label = message("page-reviewing", "Reviewing decision {number} of {total}…", number=done + 1, total=total)
            return [Progress(label, done, total)]
        if review.costliest:
            return [Text(message("page-costliest-below", "Scroll down for what was better, or find it yourself."))]
        return [Text(play.NOTHING_COSTLY, "lead good")] if review.moves else []

    def _actions(self, review: Review) -> list[Widget]:
        found: list[Widget] = [Button(message("page-to-table", "Back to the table"), tap("view", name="table"))]
        if self.state.practice and self._position.over:
            found.append(play_again_button())
        if self.visit.work.failure:
            return [*found, Button(words.TRY_AGAIN, tap("again"), "main")]
        retry = Button(_TRY_THEM, tap("retry"), "main")
        if not self._is_whole(review):
            retry.off = words.THINKING
        elif review.costliest:
            retry.tap = tap("retry", name=" ".join(str(review.number_of(each)) for each in review.costliest))
        else:
            retry.off = play.NOTHING_COSTLY if review.moves else play.NO_DECISIONS
        return [*found, retry]

    def _with_retry(self, number: int, judged: Judged) -> list[Widget]:
        again = Button(message("page-retry", "Try this move again"), tap("retry", name=str(number)))
        return [*lesson(number, judged), again]

    def dialog(self, name: str) -> Dialog | None:
        if name not in ("decisions", "decision"):
            return self._game.dialog(name)
        review, about = self._so_far(), self.focus.about
        if name == "decisions":
            listed = [_item(number, each) for number, each in review.choices.items()]
            return Dialog(_ALL_DECISIONS, [Group("list", listed), None if self._is_whole(review) else self.waiting()])
        if not about.isdecimal() or not 1 <= int(about) <= len(review.moves):
            return None
        return Dialog(words.REVIEW, self._with_retry(int(about), review.moves[int(about) - 1]))

    def tapped(self, tap: Tap) -> None:
        numbers = [int(each) for each in tap.name.split() if each.isdecimal()]
        if tap.op == "retry" and numbers:
            retry = Retrying(decision=numbers[0], later=numbers[1:])
            self.visit.begin(State(game=self.state.game, text=self.state.text, retry=retry))
        else:
            self._game.tapped(tap)


def _listed(number: int, judged: Judged) -> Message:
    return message(
        "page-listed-decision",
        "{number}. {choice}: {chance}",
        number=number,
        choice=judged.decision.words,
        chance=Chance(judged.chance),
    )


def _item(number: int, judged: Judged) -> Button:
    item = Button(_listed(number, judged), tap("dialog", name="decision", at=number), "item")
    if judged.is_costly:
        item.note = message("page-best-kept", "The best move gave {chance}.", chance=Chance(judged.win))
    return item


def _in_words(moves: Sequence[Judged]) -> Message:
    """The chart, for those who cannot see it."""
    if not moves:
        return _CHANCE_TO_WIN
    chances = [each.chance for each in moves]
    return message(
        "page-chart-in-words",
        "Your chance to win went from {first} to {last}. Its lowest was {lowest}, and its highest {highest}.",
        first=Chance(chances[0]),
        last=Chance(chances[-1]),
        lowest=Chance(min(chances)),
        highest=Chance(max(chances)),
    )

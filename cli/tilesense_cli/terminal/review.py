"""A game's review: a chart of the chance to win, then the decisions that cost most."""

from __future__ import annotations

import shlex
from typing import Any

from rich.text import Text

from tilesense import play
from tilesense.core import Chance, Judged, Replay, Review, message, printable
from tilesense_cli import common
from tilesense_cli.terminal import views
from tilesense_cli.terminal.answers import show_remarks
from tilesense_cli.terminal.screen import Screen, said

_BAR = 12


def review_with_progress(replay: Replay[Any, Any], max_broken: int | None) -> Review:
    return play.review(
        replay,
        max_broken=max_broken,
        progress=lambda decisions: common.with_progress(decisions, message("reviewing", "Reviewing")),
    )


def show_review(review: Review, file: str | None = None) -> None:
    """With the game's `file`, it ends by saying how to try the decisions again."""
    screen = Screen()
    show_remarks(review.remarks)
    if not review.moves:
        screen.line(play.NO_DECISIONS)
        return
    _show_chart(screen, review)
    if not review.costliest:
        screen.line()
        screen.line(play.NOTHING_COSTLY, "bold")
        return
    screen.line(message("review-marks", "A ! marks the decisions that cost you most."), "dim")
    for each in review.costliest:
        screen.line()
        screen.line(play.cost_in_words(review.number_of(each), each), "bold")
        views.of(each.decision.position).show_own_position(screen, each.decision.position)
        show_lesson(screen, each)
    if file is not None:
        screen.line()
        limit = review.moves[0].decision.max_broken
        options = [] if limit is None else ["--max-broken", str(limit)]
        command = printable(shlex.join(["tilesense", "retry", file, *options]))
        common.tell(message("review-how-to-retry", "To try these again: {command}", command=command))


def _show_chart(screen: Screen, review: Review) -> None:
    title = message("review-chart", "Your estimated chance to win after each decision, with good play from there on:")
    screen.line(title, "bold")
    costliest = review.costliest
    for number, each in review.choices.items():
        label = f"{number:2} {screen.bar(each.chance, _BAR)} {Chance(each.chance)!s:>5} "
        screen.line(Text.assemble(said(each.decision.words), " !" * (each in costliest)), label=label)
    for note in play.footnotes(review):
        screen.line(note, "dim")


def show_lesson(screen: Screen, judged: Judged) -> None:
    screen.line(play.lesson_of(judged))
    if judged.is_costly:
        views.of(judged.decision.position).show_better_move(screen, judged.best)

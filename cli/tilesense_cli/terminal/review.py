"""A game's review: a chart of the chance to win, then the decisions that cost most."""

from __future__ import annotations

from typing import Any

from rich.text import Text

from tilesense.core import Chance, NotationError, Replay, message
from tilesense.davinci import Review, choice_in_words, decisions_in, review_of
from tilesense_cli import common
from tilesense_cli.terminal.answers import show_skipped
from tilesense_cli.terminal.davinci import show_rows
from tilesense_cli.terminal.screen import Screen, said

_BAR = 12


def review_with_progress(replay: Replay[Any, Any]) -> Review:
    if replay.position.game != "davinci":
        raise NotationError(message("review-davinci-only", "Only a game of Da Vinci Code can be reviewed."))
    decisions = common.with_progress(decisions_in(replay), message("reviewing", "Reviewing"))
    return review_of(decisions, replay.position.skipped)


def show_review(review: Review) -> None:
    screen = Screen()
    show_skipped(review.skipped)
    if not review.moves:
        screen.line(message("review-no-decisions", "You have made no decision in this game yet."))
        return
    screen.line(message("review-chart", "Your estimated chance to win, as you made each decision:"), "bold")
    for number, each in enumerate(review.moves, 1):
        chance = each.win - each.loss
        label = f"{number:2} {screen.bar(chance, _BAR)} {Chance(chance)!s:>5} "
        screen.line(Text.assemble(said(choice_in_words(each.move)), " !" * (each in review.costliest)), label=label)
    if not review.costliest:
        screen.line()
        screen.line(message("review-clean", "No decision cost you much."), "bold")
    for each in review.costliest:
        screen.line()
        heading = message(
            "review-costly",
            "Decision {number}, to {choice}, took your chance from about {before} to {after}.",
            number=review.moves.index(each) + 1,
            choice=choice_in_words(each.move),
            before=Chance(each.win),
            after=Chance(each.win - each.loss),
        )
        screen.line(heading, "bold")
        show_rows(screen, each.position)
        screen.line(each.reason or "")

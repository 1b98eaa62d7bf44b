"""A game's review: a chart of the chance to win, then the decisions that cost most."""

from __future__ import annotations

from typing import Any

from rich.text import Text

from tilesense import DaVinciPosition, RummikubPosition, play
from tilesense.core import Chance, Replay, Review, message
from tilesense_cli import common
from tilesense_cli.terminal import davinci, rummikub
from tilesense_cli.terminal.answers import show_skipped
from tilesense_cli.terminal.screen import Screen, said

_BAR = 12


def review_with_progress(replay: Replay[Any, Any]) -> Review:
    return play.review(replay, lambda decisions: common.with_progress(decisions, message("reviewing", "Reviewing")))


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
        screen.line(Text.assemble(said(each.decision.words), " !" * (each in review.costliest)), label=label)
    if not review.costliest:
        screen.line()
        screen.line(message("review-clean", "No decision cost you much."), "bold")
    for each in review.costliest:
        screen.line()
        heading = message(
            "review-costly",
            "Decision {number}, to {choice}, took your chance from about {before} to {after}.",
            number=review.moves.index(each) + 1,
            choice=each.decision.words,
            before=Chance(each.win),
            after=Chance(each.win - each.loss),
        )
        screen.line(heading, "bold")
        _show_position(screen, each.decision.position)
        screen.line(each.reason or "")


def _show_position(screen: Screen, position: RummikubPosition | DaVinciPosition) -> None:
    if position.game == "rummikub":
        rummikub.show_position(screen, position)
    else:
        davinci.show_rows(screen, position)

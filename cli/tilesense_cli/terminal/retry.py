"""The prompt of `tilesense retry`. The best move stays hidden until it is found, or asked for."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from tilesense import play
from tilesense.core import Judged, Replay, TilesenseError, message, vocabulary
from tilesense.play import Comparison, Retry
from tilesense_cli import common
from tilesense_cli.terminal import own_moves, review, views
from tilesense_cli.terminal.answers import show_remarks
from tilesense_cli.terminal.keyboard import Keyboard
from tilesense_cli.terminal.screen import Screen

_COMMANDS = ("answer", "next", "show", "help", "quit")
_HELP = message(
    "retry-help",
    """\
answer          show the best move, and go on
next            go on without the answer
show, quit      show the position again; leave""",
)


def try_again(replay: Replay[Any, Any], number: int | None, max_broken: int | None) -> None:
    """The decision with this number, or else the costliest ones in turn."""
    screen, keyboard = Screen(), Keyboard()
    keyboard.completions = list(_COMMANDS)
    show_remarks(replay.position.remarks)
    numbers = [number] if number is not None else _costliest(screen, replay, max_broken)
    retries = [Retry.of(replay, each, max_broken) for each in numbers]
    if retries:
        _show_help(screen, retries[0])
    with suppress(EOFError):
        for retry in retries:
            _pose(screen, keyboard, retry)


def _costliest(screen: Screen, replay: Replay[Any, Any], max_broken: int | None) -> list[int]:
    found = review.review_with_progress(replay, max_broken)
    if not found.moves:
        screen.line(play.NO_DECISIONS)
    elif not found.costliest:
        screen.line(play.NOTHING_COSTLY)
        screen.line(message("retry-any", "To try one all the same, give its number with --decision."))
    return [found.number_of(each) for each in found.costliest]


def _pose(screen: Screen, keyboard: Keyboard, retry: Retry) -> None:
    original = play.judged(retry.decision)
    _show(screen, retry)
    is_done = False
    while not is_done:
        try:
            is_done = _entered(screen, own_moves.ask(keyboard, retry.decision.position), retry, original)
        except TilesenseError as error:
            common.report(error, as_json=False)
            keyboard.forget_the_rest()


def _entered(screen: Screen, typed: str, retry: Retry, original: Judged) -> bool:
    """Whether that ends this puzzle."""
    if vocabulary.means(typed, "study", "next"):
        return True
    if vocabulary.means(typed, "study", "answer"):
        screen.line(play.cost_in_words(retry.number, original), "bold")
        review.show_lesson(screen, original)
        return True
    if vocabulary.means(typed, "command", "help", "hint", "why"):
        _show_help(screen, retry)
        return False
    if vocabulary.means(typed, "command", "show"):
        _show(screen, retry)
        return False
    position = retry.decision.position
    tried = retry.instead(views.of(position).own_move_line(typed, position, _COMMANDS))
    comparison = Comparison(play.judged(tried), original)
    screen.line(comparison.verdict, "bold green" if comparison.is_solved else "bold")
    screen.line(comparison.figures)
    if not comparison.is_solved:
        screen.line(message("retry-go-on", "Try another move, or type 'answer'."), "dim")
    return comparison.is_solved


def _show_help(screen: Screen, retry: Retry) -> None:
    own_moves.show_forms(screen, retry.decision.position)
    common.tell(_HELP)


def _show(screen: Screen, retry: Retry) -> None:
    screen.line()
    for sentence in retry.news:
        screen.line(sentence)
    views.of(retry.decision.position).show_own_position(screen, retry.decision.position)
    screen.line(retry.task, "bold")

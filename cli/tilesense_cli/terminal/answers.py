"""Whole answers, for either game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilesense.core import Explanation, Indented, Paragraph, Remark, Verdict, message, verdict_word
from tilesense_cli.terminal.screen import Screen, said

if TYPE_CHECKING:
    from tilesense import Analysis, Play


def show_remarks(remarks: Sequence[Remark]) -> None:
    for each in remarks:
        Screen().line(each.note)


def show_answer(result: Play | Analysis, *, each_step: bool = False) -> None:
    """Imports only the game that it shows."""
    screen = Screen()
    show_remarks(result.position.remarks)
    if result.game == "rummikub":
        from tilesense_cli.terminal.rummikub import answers as rummikub

        rummikub.show_play(screen, result, each_step=each_step)
        return
    from tilesense_cli.terminal.davinci import answers as davinci

    if result.position.me is not None:
        davinci.show_advice(screen, result)
        screen.line()
    davinci.show_guesses(screen, result)
    davinci.show_rows(screen, result.position)
    screen.line()
    davinci.show_odds(screen, result)


def show_explanation(explanation: Explanation) -> None:
    screen = Screen()
    show_remarks(explanation.remarks)
    screen.line(explanation.conclusion, "bold")
    screen.numbered(explanation.steps)


def show_verdict(verdict: Verdict) -> None:
    screen = Screen()
    show_remarks(verdict.remarks)
    word = verdict_word(verdict.verdict)
    heading = said(message("verdict-line", "{verdict}: {reason}", verdict=word, reason=verdict.reason))
    heading.stylize("bold green" if verdict.passed else "bold red", 0, len(said(word)))
    screen.line(heading)
    said_already = verdict.reason.parts if isinstance(verdict.reason, Paragraph) else ()
    for line in (line for line in verdict.evidence if line not in said_already):
        if isinstance(line, Indented):
            screen.line(line.content, indent=2 + 2 * line.depth)
        else:
            screen.line(line, indent=2)

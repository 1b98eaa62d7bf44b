"""Whole answers, for either game."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.core import Explanation, Indented, Paragraph, Remark, Verdict, message, verdict_word
from tilesense.games import Answer
from tilesense_cli.terminal import views
from tilesense_cli.terminal.screen import Screen, said


def show_remarks(remarks: Sequence[Remark]) -> None:
    for each in remarks:
        Screen().line(each.note)


def show_answer(answer: Answer, *, each_step: bool = False) -> None:
    show_remarks(answer.position.remarks)
    views.of(answer.position).show_answer(Screen(), answer, each_step=each_step)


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

"""Whole answers, for either game."""

from __future__ import annotations

from rich.text import Text

from tilesense import Analysis, Explanation, Play, Verdict
from tilesense_cli.terminal import davinci, rummikub
from tilesense_cli.terminal.screen import Screen


def show_answer(result: Play | Analysis) -> None:
    screen = Screen()
    if isinstance(result, Play):
        rummikub.show_play(screen, result)
        return
    if result.position.me is not None:
        davinci.show_advice(screen, result)
        screen.line()
    davinci.show_rows(screen, result.position)
    screen.line()
    davinci.show_odds(screen, result)


def show_explanation(explanation: Explanation) -> None:
    screen = Screen()
    screen.line(explanation.conclusion, "bold")
    screen.numbered(explanation.steps)


def show_verdict(verdict: Verdict) -> None:
    screen = Screen()
    screen.line(Text.assemble((verdict.verdict, "bold green" if verdict.passed else "bold red"), f": {verdict.reason}"))
    for line in verdict.evidence:
        screen.line(line.lstrip(), indent=2 + len(line) - len(line.lstrip()))

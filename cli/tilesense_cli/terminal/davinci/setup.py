"""The questions that start a game of Da Vinci Code."""

from __future__ import annotations

from functools import partial

from tilesense.core import NotationError, message
from tilesense.player_names import checked_names
from tilesense_cli.terminal.interview import Interview, key_line


def ask_for_start(interview: Interview) -> None:
    interview.add_rules(to_come="me: ?\n")
    interview.add(message("ask-my-row", "Your row, lowest first (b1 w4 b9 w10; b is black):"), partial(key_line, "me"))
    interview.add(message("ask-first-row", "Next player's name and row, lowest first (ann: b? w? w? b?):"), _opponent)
    another = message("ask-another-row", "Next player's name and row (Enter when done):")
    while interview.add(another, lambda answer: _opponent(answer) if answer else ""):
        pass


def _opponent(answer: str) -> str:
    """'ann bwwb' is short for 'ann: b? w? w? b?'."""
    name, _, row = answer.partition(":" if ":" in answer else " ")
    if not row or "?" in name:
        raise NotationError(message("name-and-row", "Give a name and a row, as in 'ann: b? w? w? b?' or 'ann bwwb'."))
    letters = row.casefold().replace(" ", "")
    tiles = " ".join(f"{letter}?" for letter in letters) if set(letters) <= set("bw") else row.strip()
    return key_line(checked_names([name], "davinci")[0], tiles)

"""Da Vinci Code in the terminal. These names fill `views.Views`."""

from tilesense.davinci import own_move_line
from tilesense_cli.terminal.davinci.answers import show_answer
from tilesense_cli.terminal.davinci.prompt import (
    HAS_STEPS,
    HELP,
    OWN_HELP,
    OWN_LEGEND,
    completions,
    entries_for,
    explain_advice,
    own_question,
    question,
    show_better_move,
    show_ending,
    show_own_position,
    show_standing,
)
from tilesense_cli.terminal.davinci.setup import ask_for_start

__all__ = [
    "HAS_STEPS",
    "HELP",
    "OWN_HELP",
    "OWN_LEGEND",
    "ask_for_start",
    "completions",
    "entries_for",
    "explain_advice",
    "own_move_line",
    "own_question",
    "question",
    "show_answer",
    "show_better_move",
    "show_ending",
    "show_own_position",
    "show_standing",
]

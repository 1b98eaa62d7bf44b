"""Enough of each game for a first try against the computer."""

from __future__ import annotations

from tilesense.core import GameName, Message, message
from tilesense_page import words
from tilesense_page.scene import numbered
from tilesense_page.widgets import Button, Dialog, tap

_TITLE = message("page-how-to-play", "How to play")
_POINTS: dict[GameName, tuple[Message, ...]] = {
    "rummikub": (
        message("how-rummikub-aim", "Be the first to lay every tile of your rack on the table."),
        message(
            "how-rummikub-melds",
            "Tiles lie in melds of three or more: numbers in a row in one colour, or one number in different colours. "
            "A joker stands for any tile.",
        ),
        message(
            "how-rummikub-turn",
            "After your first play you may also add to the melds on the table, and rearrange them. "
            "If you lay nothing, you draw a tile.",
        ),
        message(
            "how-rummikub-taps",
            "Tap tiles, and then a meld or “{new_meld}”. You can also drag them. Tap “{done}” to end your turn.",
            new_meld=words.NEW_MELD,
            done=words.DONE,
        ),
    ),
    "davinci": (
        message("how-davinci-aim", "Guess the others' hidden tiles. The last player with a hidden tile wins."),
        message(
            "how-davinci-rows",
            "Each number is there once in black and once in white. Every row rises from left to right. "
            "Of two equal numbers, black comes first unless a house rule says otherwise.",
        ),
        message(
            "how-davinci-turn",
            "On your turn you draw a tile, and then guess: tap an opponent's hidden tile, and a number.",
        ),
        message(
            "how-davinci-outcome",
            "A hit turns that tile up. You may guess again, or stop and keep your drawn tile hidden. "
            "A miss puts your drawn tile into your row face up.",
        ),
    ),
}


def button() -> Button:
    return Button(_TITLE, tap("dialog", name="how"))


def dialog(game: GameName) -> Dialog:
    return Dialog(_TITLE, [numbered(_POINTS[game])])

"""What the page says of Rummikub outside a game."""

from __future__ import annotations

from tilesense.core import message
from tilesense_page import words
from tilesense_page.switches import HouseRule

EMBLEM = ("r7", "b7", "j")
LEGEND = message("page-legend-rummikub", "k is black, b blue, o orange, r red and j a joker.")
COLOUR_WORDS = {
    "k": message("typed-black", "black"),
    "b": message("typed-blue", "blue"),
    "o": message("typed-orange", "orange"),
    "r": message("typed-red", "red"),
}
HOW_TO_PLAY = (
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
)
HOUSE_RULES = (
    HouseRule(message("rule-table-on-opening", "Use the table on the opening turn"), {"table_on_opening": True}),
    HouseRule(message("rule-no-joker-opening", "No joker in the opening"), {"no_joker_opening": True}),
    HouseRule(message("rule-locked-jokers", "Locked jokers"), {"locked_jokers": True}),
    HouseRule(message("rule-wrap", "1 may follow 13"), {"wrap": True}),
    HouseRule(message("rule-opening-50", "Opening of 50"), {"opening": 50}),
    HouseRule(message("rule-joker-50", "A joker costs 50"), {"joker_penalty": 50}),
    HouseRule(message("rule-xp", "XP set, for up to 6 players"), {"copies": 3, "jokers": 4}),
)

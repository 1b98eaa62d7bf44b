"""What the page says of Da Vinci Code outside a game."""

from __future__ import annotations

from tilesense.core import message
from tilesense_page.switches import HouseRule

EMBLEM = ("b2", "w?", "b9")
LEGEND = message("page-legend-davinci", "b is black, w white and ? hidden. Rows go from the lowest tile.")
COLOUR_WORDS = {"b": message("typed-black", "black"), "w": message("typed-white", "white")}
HOW_TO_PLAY = (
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
)
HOUSE_RULES = (
    HouseRule(message("davinci-rule-dashes", "Dashes"), {"dashes": True}),
    HouseRule(message("davinci-rule-no-dash-in-deal", "No dash is dealt"), {"no_dash_in_deal": True}),
    HouseRule(message("davinci-rule-white-first", "White comes first"), {"white_first": True}),
    HouseRule(message("davinci-rule-choose-colour", "Choose the colour to draw"), {"choose_colour": True}),
    HouseRule(message("davinci-rule-no-bluff", "Nobody bluffs"), {"no_bluff": True}),
)

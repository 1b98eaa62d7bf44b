"""House rules as sentences, for a question or a picture."""

from __future__ import annotations

from collections.abc import Iterator

from tilesense.core.messages import Message, message
from tilesense.davinci.rules.options import Rules


def house_rules(rules: Rules) -> Iterator[Message]:
    """Those that bear on what a tile can be."""
    if (rules.lowest, rules.highest) != (Rules.lowest, Rules.highest):
        yield message(
            "davinci-ask-numbers",
            "The numbers go from {lowest} to {highest}.",
            lowest=rules.lowest,
            highest=rules.highest,
        )
    if rules.white_first:
        yield message("davinci-ask-white-first", "Of two equal numbers, white comes first.")
    if rules.dashes:
        yield message("davinci-ask-dashes", "There are two dashes, black and white, which can stand anywhere.")
    if rules.dashes and rules.no_dash_in_deal:
        yield message("davinci-ask-no-dash-in-deal", "Nobody was dealt a dash at the start.")
    if rules.no_bluff:
        yield message("davinci-ask-no-bluff", "Nobody guesses a tile that they hold.")

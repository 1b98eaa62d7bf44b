"""The estimated chance to win when the user's turn has just ended.

Two small networks, one for a single opponent and one for more, are fitted by training/advisers/davinci.py.
"""

from __future__ import annotations

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from tilesense.core.network import Network, saved_networks


class Feature(IntEnum):
    """The networks' inputs, in the order of the weights in value.json."""

    THEIR_ENTROPY = 0
    THEIR_SWEEP_CHANCE = 1
    THEIR_BEST_GUESS = 2
    THEIR_DOUBT = 3
    THEIR_CERTAIN = 4
    MY_LOG_WAYS = 5
    MY_SWEEP_CHANCE = 6
    MY_BEST_GUESS = 7
    MY_HIDDEN = 8
    THEIR_HIDDEN = 9
    THEIR_FEWEST = 10
    THEIR_MOST = 11
    OPPONENTS = 12
    BAG = 13
    BAG_SHORTAGE = 14
    THEIR_STOP_SHARE = 15
    WEAKER_SHARE = 16
    # A tell counts by the chance that the opponents read at all.
    TELL = 17
    MY_SWEEP_CHANCE_WHEN_READ = 18


class Networks(NamedTuple):
    duel: Network
    table: Network


@cache
def trained_networks() -> Networks:
    return Networks(**saved_networks("tilesense.davinci.advice"))

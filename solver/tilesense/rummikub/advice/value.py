"""What an outlook is worth. Three small networks estimate it, and training/advisers/rummikub.py fits them."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from tilesense.core.network import Floats, Network, saved_networks
from tilesense.rummikub.advice.outlook import Outlook, Rival

SCORE_RANGE = 800
"""The score's network gives 0 for minus half of this, and 1 for plus half."""


class Networks(NamedTuple):
    """`danger` is the chance that a rival goes out before the user's next turn. The others hold if nobody does."""

    danger: Network
    win: Network
    score: Network


class Estimates(NamedTuple):
    """For many outlooks at once."""

    danger: Floats
    win: Floats
    score: Floats


@cache
def trained_networks() -> Networks:
    return Networks(**saved_networks("tilesense.rummikub.advice"))


def estimates(networks: Networks, features: Floats, points: Floats) -> Estimates:
    """`points` are those left on the rack, which is what a rival's going out would cost."""
    danger = networks.danger(features)
    later_score = (networks.score(features) - 0.5) * SCORE_RANGE
    return Estimates(danger, (1 - danger) * networks.win(features), (1 - danger) * later_score - danger * points)


def features_of(outlook: Outlook) -> Floats:
    """The networks' inputs, in the order of the weights in value.json."""
    return np.array([*_of_the_user(outlook), *_of_the_game(outlook), *_of_the_rivals(outlook)], dtype=float)


def _of_the_user(outlook: Outlook) -> list[float]:
    stuck, awkward, most_broken = outlook.fit
    tightness = 0 if most_broken is None else 1 / (1 + most_broken)
    return [
        outlook.opened,
        outlook.drew,
        outlook.jokers,
        math.sqrt(outlook.points),
        math.log(outlook.rack),
        math.log1p(outlook.laid),
        math.log1p(stuck),
        1 / (1 + stuck + awkward),
        math.log1p(awkward),
        most_broken is not None,
        math.sqrt(tightness),
    ]


def _of_the_game(outlook: Outlook) -> list[float]:
    players = len(outlook.rivals) + 1
    # If all go on drawing, whoever first finds the pool empty has to lay tiles that the others can use.
    first_to_run_dry = outlook.pool % players == players - 1
    return [
        players > 2,
        players > 3,
        outlook.from_the_start,
        min(outlook.turns_seen / players, 10),
        outlook.table,
        outlook.table + outlook.rack,
        math.log1p(outlook.fresh + outlook.laid),
        math.exp(-outlook.pool / (3 * players)),
        outlook.pool == 0,
        first_to_run_dry * (outlook.pool < 5 * players),
    ]


def _of_the_rivals(outlook: Outlook) -> list[float]:
    rivals = sorted(outlook.rivals)
    nearest, biggest = rivals[0], rivals[-1]
    opened = [rival for rival in rivals if rival.opened]
    return [
        1 / nearest.tiles,
        math.log(nearest.tiles),
        nearest.waits == 0,
        sum(1 / rival.tiles for rival in rivals),
        sum(math.log(rival.tiles) for rival in rivals) / len(rivals),
        math.log(biggest.tiles),
        max((rival.tiles for rival in opened), default=0) + outlook.table,
        len(opened) / len(rivals),
        max(map(_patience, rivals)),
        sum(map(_patience, rivals)) / len(rivals),
        sum(rival.lays > 1 for rival in rivals) / len(rivals),
        sum(math.log1p(rival.lays) for rival in rivals) / len(rivals),
    ]


def _patience(rival: Rival) -> float:
    """From 0 to 1. Someone who plays what they can seldom opens and then draws for many turns."""
    return min(rival.waits, 10) / 10 / max(rival.lays, 1) if rival.opened else 0

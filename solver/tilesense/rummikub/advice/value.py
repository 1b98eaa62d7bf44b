"""What an outlook is worth. Four small networks estimate it, and training/advisers/rummikub.py fits them."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from tilesense.core.network import Floats, Network, saved_networks
from tilesense.rummikub.advice.outlook import Outlook
from tilesense.rummikub.advice.rivals import Rival

SCORE_RANGE = 800
"""The score's network gives 0 for minus half of this, and 1 for plus half."""
LONGEST_TURN = 60
"""The last turn's network gives 1 for this many tiles."""


class Networks(NamedTuple):
    """`danger` is the chance that a rival goes out before the user's next turn. The others hold if nobody does."""

    danger: Network
    win: Network
    score: Network
    last_turn: Network


class Estimates(NamedTuple):
    """For many outlooks at once."""

    win: Floats
    score: Floats
    danger: Floats
    last_turn: Floats


@cache
def trained_networks() -> Networks:
    return Networks(**saved_networks("tilesense.rummikub.advice"))


def estimates(networks: Networks, features: Floats, points: Floats) -> Estimates:
    """`points` are those left on the rack, which is what a rival's going out would cost."""
    danger = networks.danger(features)
    later_score = (networks.score(features) - 0.5) * SCORE_RANGE
    return Estimates(
        win=(1 - danger) * networks.win(features),
        score=(1 - danger) * later_score - danger * points,
        danger=danger,
        last_turn=LONGEST_TURN * networks.last_turn(features),
    )


def features_of(outlook: Outlook) -> Floats:
    """The networks' inputs, in the order of the weights in value.json."""
    parts = (_of_the_user, _of_the_game, _of_the_rivals, _of_an_empty_pool)
    return np.array([feature for part in parts for feature in part(outlook)], dtype=float)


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
        any(rival.hasty for rival in rivals),
        all(rival.hasty for rival in rivals),
        sum(rival.hasty for rival in rivals) / len(rivals),
        sum(math.log1p(rival.lays) for rival in rivals) / len(rivals),
    ]


def _of_an_empty_pool(outlook: Outlook) -> list[float]:
    is_empty = outlook.pool == 0
    lowest_other_rack = min(rival.tiles for rival in outlook.rivals) * outlook.unseen_tile_points
    return [
        is_empty,
        is_empty * math.tanh(math.log((1 + lowest_other_rack) / (1 + outlook.points))),
        outlook.rival_stuck is not None,
        math.log1p(outlook.rival_stuck or 0),
    ]


def _patience(rival: Rival) -> float:
    """From 0 to 1. Someone who plays what they can seldom opens and then draws for many turns."""
    return min(rival.waits, 10) / 10 / max(rival.lays, 1) if rival.opened else 0

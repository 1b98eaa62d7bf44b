"""Weighs the sightings in a photo against each other: tiles are of one size, and no two are in one place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tilesense.vision.reader import Sighting

_FIRM = 0.9
_NEIGHBOURS = 7
_USUAL_SIZE_RATIO = 1.2
"""Perspective and the reader's errors make neighbours differ by up to this much."""
_ODD_SIZE_PENALTY = 12


def sifted(sightings: Sequence[Sighting]) -> list[Sighting]:
    return _apart(sorted(_judged_by_size(sightings), key=lambda each: -each.odds))


def _judged_by_size(sightings: Sequence[Sighting]) -> list[Sighting]:
    """The more a thing differs in size from the tiles around it, the less likely it is a tile."""
    firm = [each.pose for each in sightings if each.presence >= _FIRM]
    if len(firm) < 3:
        return list(sightings)
    anchors, widths = np.array([pose.anchor for pose in firm]), np.array([pose.width for pose in firm])
    judged = []
    for each in sightings:
        nearest = np.argsort(np.linalg.norm(anchors - each.pose.anchor, axis=1))[:_NEIGHBOURS]
        oddness = abs(np.log(each.pose.width / np.median(widths[nearest]))) - np.log(_USUAL_SIZE_RATIO)
        judged.append(replace(each, odds=each.odds * float(np.exp(-_ODD_SIZE_PENALTY * max(0, oddness)))))
    return judged


def _apart(likeliest_first: Sequence[Sighting]) -> list[Sighting]:
    kept: list[Sighting] = []
    for each in likeliest_first:
        under = next((at for at, other in enumerate(kept) if _lies_on(each, other)), None)
        if under is None:
            kept.append(each)
        else:
            kept[under] = _contested(kept[under], each)
    return kept


def _lies_on(one: Sighting, other: Sighting) -> bool:
    """The very foot of the other does not count, since on a rack the next tier stands in front of it."""
    if np.abs(one.pose.anchor - other.pose.anchor).max() > other.pose.width:
        return False
    right, down = other.pose.to_own(one.pose.anchor)
    return bool(abs(right) < 0.55 and -0.5 < down < 0.68)


def _contested(winner: Sighting, rival: Sighting) -> Sighting:
    """A rival view of the same tile, such as one digit of an 11, keeps a share of the reading."""
    share = (rival.odds / winner.odds) ** 0.5 * rival.presence
    return replace(winner, faces=(winner.faces + share * rival.faces) / (1 + share))

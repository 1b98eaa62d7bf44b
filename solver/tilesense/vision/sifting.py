"""Weighs the sightings in a photo against each other: tiles are alike, and no two are in one place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tilesense.vision.reader import Sighting

_NEIGHBOURS = 7
_USUAL_SIZE_RATIO = 1.2
"""Perspective and the reader's errors make neighbours differ by up to this much."""
_ODD_SIZE_PENALTY = 12
_USUAL_SHADE, _USUAL_TINGE = 0.2, 0.06
"""How much the bodies of neighbours differ in lightness and in colour, as logarithms."""
_ODD_BODY_PENALTY, _MOST_BODY_PENALTY = 15, 4
"""A shadow or a tile from another box looks odd too, so a clear tile must outweigh this."""


def sifted(sightings: Sequence[Sighting]) -> list[Sighting]:
    return _apart(sorted(_judged_by_neighbours(sightings), key=lambda each: -each.odds))


def _judged_by_neighbours(sightings: Sequence[Sighting]) -> list[Sighting]:
    """The more a thing differs from the tiles around it, the less likely it is a tile."""
    firm = [each for each in sightings if each.is_clear]
    if len(firm) < 3:
        return list(sightings)
    anchors = np.array([each.pose.anchor for each in firm])
    judged = []
    for each in sightings:
        nearest = [firm[at] for at in np.argsort(np.linalg.norm(anchors - each.pose.anchor, axis=1))[:_NEIGHBOURS]]
        penalty = _for_size(each, nearest) + _for_body(each, [other for other in nearest if other is not each])
        judged.append(replace(each, odds=each.odds * float(np.exp(-penalty))))
    return judged


def _for_size(thing: Sighting, tiles: Sequence[Sighting]) -> float:
    ratio = thing.pose.width / np.median([each.pose.width for each in tiles])
    return _ODD_SIZE_PENALTY * max(0, float(abs(np.log(ratio)) - np.log(_USUAL_SIZE_RATIO)))


def _for_body(thing: Sighting, tiles: Sequence[Sighting]) -> float:
    """It is enough to be like one of them, which may lie in the same shadow."""
    differences = np.log(thing.body / np.array([each.body for each in tiles]))
    shade, tinge = np.abs(differences.mean(axis=1)), np.ptp(differences, axis=1)
    oddness = (shade - _USUAL_SHADE).clip(0) / 2 + (tinge - _USUAL_TINGE).clip(0)
    return min(_MOST_BODY_PENALTY, _ODD_BODY_PENALTY * float(oddness.min()))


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
    """On a rack, the next tier stands in front of a tile's very foot. Something smaller there is the maker's name."""
    if np.abs(one.pose.anchor - other.pose.anchor).max() > other.pose.width:
        return False
    right, down = other.pose.to_own(one.pose.anchor)
    foot = 0.95 if one.pose.width < 0.72 * other.pose.width else 0.68
    return bool(abs(right) < 0.55 and -0.5 < down < foot)


def _contested(winner: Sighting, rival: Sighting) -> Sighting:
    """A rival view of the same tile, such as one digit of an 11, keeps a share of the reading."""
    share = (rival.odds / winner.odds) ** 0.5 * rival.presence
    return replace(winner, faces=(winner.faces + share * rival.faces) / (1 + share))

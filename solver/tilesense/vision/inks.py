"""Judges each tile's colour against the other tiles of the photo.

One edition's orange is another's red, and dim light moves both. But a photo shows only one red and one orange, and the
orange is the yellower. The network sees one tile at a time, and errs alike on all of one ink, so it never gets surer
by their number.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tilesense.rummikub import Colour
from tilesense.vision.geometry import JOKER_FACE, Floats
from tilesense.vision.reader import Sighting

_NUMERAL = np.s_[14:35, 14:34]
"""The part of a crop in which every edition has ink."""
_WARM = [Colour.ORANGE, Colour.RED]

# Hues are in degrees from pure red, and grow towards yellow.
_HUES = np.arange(-30.0, 66.0)
_USUAL_RED, _RED_SPREAD = -2, 8
_REDDEST_ORANGE = 12
_LEAST_GAP = 11
_HUE_SPREAD = 3
"""How much one ink's hue varies over a photo."""
_SUREST = 300
"""The longest odds that hues alone can give."""

_UNLIKE = 0.22
"""Tints that are this far apart are of two inks, or glare has changed one."""


def judged_together(sightings: Sequence[Sighting]) -> list[Floats]:
    """For each tile, the chances of the four colours."""
    if not sightings:
        return []
    chances = np.array([each.colours for each in sightings], float) + 1e-6
    weights = np.array([each.presence * (1 - each.faces[JOKER_FACE]) for each in sightings])
    tints = np.array([_tint(each.crop) for each in sightings])

    warm = chances[:, _WARM].sum(axis=1)
    by_network = chances[:, Colour.ORANGE] / chances[:, Colour.RED]
    odds = _odds_of_orange(_hues(tints), weights * warm) * np.sqrt(by_network)
    chances[:, Colour.ORANGE], chances[:, Colour.RED] = warm * odds / (1 + odds), warm / (1 + odds)

    # The cube root keeps the order of the colours, and takes away the confidence.
    chances[_odd_ones_out(tints, chances.argmax(axis=1), weights > 0.5)] **= 1 / 3
    return list(chances / chances.sum(axis=1, keepdims=True))


def _tint(crop: Floats) -> Floats:
    """The shares of red, green and blue that the ink absorbs. Blur and white glare weaken all three alike."""
    pixels = crop[_NUMERAL].reshape(-1, 3)
    # What is outside the photo is pure black in a crop.
    absorbed = 1 - pixels[pixels.any(axis=1)]
    strength = absorbed.sum(axis=1)
    if strength.max(initial=0) <= 0:
        return np.full(3, 3**-0.5)
    ink = absorbed[strength >= 0.6 * np.percentile(strength.clip(0), 95)].mean(axis=0)
    return np.asarray(ink / np.linalg.norm(ink))


def _hues(tints: Floats) -> Floats:
    """It holds only for warm inks, which absorb red the least."""
    red, green, blue = tints.T
    return np.asarray(60 * (blue - green) / np.maximum(np.maximum(green, blue) - red, 0.05))


def _odds_of_orange(hues: Floats, weights: Floats) -> Floats:
    """Weighs each pair of a red and an orange that the photo could have, by how well it explains the tiles' hues."""
    red, orange = _HUES[:, None], _HUES[None, :]
    is_usual = np.exp(-(((red - _USUAL_RED) / _RED_SPREAD) ** 2) / 2) * _above(orange, _REDDEST_ORANGE, 2)
    belief = np.log(is_usual * _above(orange - red, _LEAST_GAP, 1))
    # The tails are long, since a shadow or glare can move one tile's hue far.
    fit = (1 + ((hues[:, None] - _HUES) / _HUE_SPREAD) ** 2 / 4) ** -2.5 + 1e-4
    either = fit[:, :, None] + fit[:, None, :]
    belief += np.tensordot(weights, np.log(either), 1)
    pairs = np.exp(belief - belief.max())
    chance = (fit[:, None, :] / either * pairs).sum(axis=(1, 2)) / pairs.sum()
    return np.asarray(np.clip(chance / (1 - chance), 1 / _SUREST, _SUREST))


def _above(degrees: Floats, least: float, softness: float) -> Floats:
    return np.asarray(1 / (1 + np.exp((least - degrees) / softness)))


def _odd_ones_out(tints: Floats, colours: NDArray[np.intp], is_witness: NDArray[np.bool]) -> list[int]:
    """The tiles that look unlike most others of their colour."""
    odd = []
    for at, tint in enumerate(tints):
        fellows = np.flatnonzero((colours == colours[at]) & is_witness)
        distances = np.linalg.norm(tints[fellows[fellows != at]] - tint, axis=1)
        if len(distances) and np.percentile(distances, 30) > _UNLIKE:
            odd.append(at)
    return odd

"""Judges each tile's colour against the other tiles of the photo.

One edition's orange is another's red, and its blue may be nearly black. But one photo shows only four inks, so tiles
whose inks look alike have the same colour, and those whose inks differ have not.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tilesense.vision.geometry import JOKER_FACE, Floats
from tilesense.vision.reader import Sighting

_NUMERAL = np.s_[14:35, 14:34]
"""The part of a crop in which every edition has ink."""
_SPREAD = 0.045
"""How much one ink's tint varies over a photo."""
_ODD_ONE_OUT = 0.02
"""Glare or a shadow can make any tile look unlike its fellows, so looking unlike them is never proof."""
_ROUNDS = 6


def judged_together(sightings: Sequence[Sighting]) -> list[Floats]:
    """For each tile, the chances of the four colours."""
    if not sightings:
        return []
    alone = np.array([each.colours for each in sightings])
    weights = np.array([each.presence * (1 - each.faces[JOKER_FACE]) for each in sightings])
    tints = np.array([_tint(each.crop) for each in sightings])
    likeness = np.exp(-((tints[:, None] - tints) ** 2).sum(axis=2) / (2 * _SPREAD**2))
    # A tile is no witness for itself.
    witnesses = weights * (1 - np.eye(len(sightings)))
    chances = alone
    for _ in range(_ROUNDS):
        # How like each tile is to the others of each colour. A colour that no other tile has stays possible.
        fit = ((witnesses * likeness) @ chances + 0.1) / (witnesses @ chances + 0.5)
        chances = alone * (fit + _ODD_ONE_OUT)
        chances /= chances.sum(axis=1, keepdims=True)
    return list(chances)


def _tint(crop: Floats) -> Floats:
    """The shares of red, green and blue that the ink absorbs. Blur and glare weaken all three alike."""
    absorbed = 1 - crop[_NUMERAL].reshape(-1, 3)
    strength = absorbed.sum(axis=1)
    ink = absorbed[strength >= 0.6 * strength.max()].mean(axis=0) if strength.max() > 0 else np.ones(3)
    return np.asarray(ink / np.linalg.norm(ink))

"""Judges a photo as a whole. One with no colour, too little light or too much blur is turned down."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median

import numpy as np
from PIL import Image, ImageFilter

from tilesense.core import NotationError, message
from tilesense.vision.geometry import CROP_TILE_WIDTH, Floats
from tilesense.vision.reader import Sighting

_THUMBNAIL = 400
_WELL_LIT, _DIM, _DARK = 200, 70, 28
"""Levels out of 255, of the brightest things in a picture."""
_LEAST_COLOUR = 5
_SOFT, _BLURRED = 0.17, 0.27
"""How wide the edges of numerals are, in tiles' widths."""
_BLURRED_PICTURE = 0.8
_BARE = 60
"""A picture with fewer levels than this from dark to light is of a bare surface, which is soft in any photo."""
_MOST_UNCLEAR, _FEW = 0.2, 2
"""A dim or soft photo may have this share of unclear tiles, or this many."""
_NUMERAL = np.s_[13:36, 12:36]


class Quality:
    def __init__(self, picture: Image.Image) -> None:
        self._picture = picture
        self._small = picture.reduce(max(1, max(picture.size) // _THUMBNAIL))
        self._light = float(np.percentile(np.asarray(self._small).max(axis=2), 99.5))
        self._gain = max(1, _WELL_LIT / max(self._light, _DARK))

    def brightened(self) -> Image.Image:
        """The finder knows tiles as pale things."""
        if self._gain == 1:
            return self._picture
        return self._picture.point(lambda level: min(255, round(level * self._gain)))

    def check(self, tiles: Sequence[Sighting], unclear: int) -> None:
        """`unclear` counts what could not be made out. A flaw that has done no harm is let pass."""
        is_harmed = not tiles or unclear > max(_FEW, _MOST_UNCLEAR * len(tiles))
        if self._light < (_DIM if is_harmed else _DARK):
            raise NotationError(
                message("photo-too-dark", "The photo is too dark to read. Turn on a light, and take another.")
            )
        if tiles and colourfulness(self._small) * self._gain < _LEAST_COLOUR:
            raise NotationError(
                message(
                    "photo-no-colour",
                    "The photo has no colour, so the tiles cannot be told apart. Take another, without a filter.",
                )
            )
        if tiles:
            is_blurred = median(edge_width(each.crop) for each in tiles) > (_SOFT if is_harmed else _BLURRED)
        else:
            is_blurred = softness(self._small) > _BLURRED_PICTURE
        if is_blurred:
            raise NotationError(
                message(
                    "photo-blurred",
                    "The photo is too blurred to read. Hold the camera still, let it focus, and take another.",
                )
            )


def colourfulness(picture: Image.Image) -> float:
    """How far its colours stray from one line between dark and light, on which those of a grey or sepia photo lie."""
    pixels = np.asarray(picture, np.float32).reshape(-1, 3)
    # Where a channel is at its limit, the line bends.
    is_unclipped = pixels.max(axis=1) < 245
    pixels = pixels[is_unclipped] if is_unclipped.any() else pixels
    pixels -= pixels.mean(axis=0)
    _, axes = np.linalg.eigh(pixels.T @ pixels)
    return float(np.percentile(np.linalg.norm(pixels @ axes[:, :2], axis=1), 99.9))


def edge_width(crop: Floats) -> float:
    """A numeral's contrast over its steepest slope, in the direction in which that is worst, as a shake leaves it."""
    ink = crop[_NUMERAL].mean(axis=2)
    down, across = np.gradient(ink)
    slopes = (down, across, (down + across) / 2**0.5, (down - across) / 2**0.5)
    steepest = min(float(np.percentile(np.abs(slope), 98)) for slope in slopes)
    return float(np.ptp(ink)) / max(steepest, 1e-3) / CROP_TILE_WIDTH


def softness(picture: Image.Image) -> float:
    """The share of its steepest slopes that more blur leaves. That is nearly all, if they were blurred before."""
    grey = picture.convert("L")
    darkest, lightest = np.percentile(np.asarray(grey), [1, 99])
    if lightest - darkest < _BARE:
        return 0
    return _steepest(grey.filter(ImageFilter.GaussianBlur(1.5))) / _steepest(grey)


def _steepest(grey: Image.Image) -> float:
    pixels = np.asarray(grey, np.float32)
    return 1 + float(np.percentile(np.abs(np.diff(pixels, prepend=pixels[:, :1])), 99.5))

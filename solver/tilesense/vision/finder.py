"""Finds the places in a picture where a tile may lie. The reader has the last word on each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from tilesense.vision import networks
from tilesense.vision.geometry import FINDER_STRIDE, FINDER_WIDTH, Floats, Pose

_SIDES = (1408, 704, 352, 176, 88)
"""The sizes at which a picture is searched. At one of them its tiles are about as wide as the finder likes."""
_SIDE_STEP = 16
_LEAST_SCORE = 0.15
_MOST_CANDIDATES = 320
_PITCH, _SCORE_BESIDE = 1.05, 0.25


@dataclass(frozen=True)
class Candidate:
    pose: Pose
    score: float


def find(picture: Image.Image) -> list[Candidate]:
    """The likeliest come first."""
    found: list[Candidate] = []
    level = picture
    for side in _SIDES:
        factor = side / max(picture.size)
        size = (max(1, round(picture.width * factor)), max(1, round(picture.height * factor)))
        level = level.resize(size, Image.Resampling.BILINEAR)
        found += [Candidate(each.pose.scaled(1 / factor), each.score) for each in _search(level)]
    return _distinct(sorted(found, key=lambda each: -each.score))


def beside(tiles: Sequence[Pose]) -> list[Candidate]:
    """The free places next to these tiles. A neighbour gives the slant too, which the network does not."""
    anchors = np.array([each.anchor for each in tiles])
    places = [each.corrected(np.array([0, 0, side, 0, 0, 0])) for each in tiles for side in (-_PITCH, _PITCH)]
    free = [each for each in places if np.linalg.norm(anchors - each.anchor, axis=1).min() > 0.6 * each.width]
    return _distinct([Candidate(each, _SCORE_BESIDE) for each in free])


def _search(level: Image.Image) -> Iterator[Candidate]:
    padding = ((0, -level.height % _SIDE_STEP), (0, -level.width % _SIDE_STEP), (0, 0))
    pixels = np.pad(np.asarray(level), padding) / np.float32(255)
    (heat,), (poses,) = networks.run("finder", pixels[None])
    rows, columns = np.nonzero(heat > np.log(_LEAST_SCORE / (1 - _LEAST_SCORE)))
    around = sliding_window_view(np.pad(heat, 1, constant_values=-np.inf), (3, 3))[rows, columns]
    is_peak = heat[rows, columns] == around.max(axis=(1, 2))
    peaks = sorted(zip(rows[is_peak], columns[is_peak], strict=True), key=lambda cell: -heat[cell])
    for row, column in peaks[:_MOST_CANDIDATES]:
        yield Candidate(_pose(row, column, poses[:, row, column]), float(1 / (1 + np.exp(-heat[row, column]))))


def _pose(row: int, column: int, cell: Floats) -> Pose:
    """The doubled angle gives the tile's axis, which is clear even where its direction along that axis is not."""
    right, down, log_width, cos_doubled, sin_doubled, cos, sin = cell
    angle = np.arctan2(sin_doubled, cos_doubled) / 2
    if np.cos(angle) * cos + np.sin(angle) * sin < 0:
        angle += np.pi
    anchor = np.array([column + 0.5 + right, row + 0.5 + down]) * FINDER_STRIDE
    return Pose.square_on(anchor, FINDER_WIDTH * np.exp(log_width), angle)


def _distinct(found: list[Candidate]) -> list[Candidate]:
    """A tile is often found at two sizes of the picture."""
    anchors, widths = np.array([each.pose.anchor for each in found]), np.array([each.pose.width for each in found])
    kept: list[int] = []
    for at in range(len(found)):
        is_near = np.linalg.norm(anchors[kept] - anchors[at], axis=1) < 0.35 * widths[at]
        is_alike = np.abs(np.log(widths[kept] / widths[at])) < 0.4
        if not (is_near & is_alike).any():
            kept.append(at)
    return [found[at] for at in kept[:_MOST_CANDIDATES]]

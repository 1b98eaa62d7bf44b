"""Cuts batches for the two networks out of scenes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tilesense.vision.geometry import (
    CROP_SIZE,
    CROP_TILE_WIDTH,
    FINDER_STRIDE,
    FINDER_WIDTH,
    JOKER_FACE,
    NO_FACE,
    Floats,
    Pixels,
    Pose,
    balanced,
)
from training.scenes import Scene

WINDOW = 160
NO_COLOUR = -100
"""The label that PyTorch's cross entropy skips."""
_CELLS = WINDOW // FINDER_STRIDE


class Windows(NamedTuple):
    """For the finder. `poses` has, for each cell, the way to the anchor, the log width, and the angle twice."""

    pictures: Floats
    heat: Floats
    poses: Floats


class Crops(NamedTuple):
    """For the reader."""

    pictures: Floats
    faces: NDArray[np.int64]
    colours: NDArray[np.int64]
    corrections: Floats


def _warped(picture: Pixels, to_picture: Floats, size: tuple[int, int]) -> Pixels:
    """OpenCV counts from a pixel's middle, and a pose from its corner."""
    centred = to_picture[:2].copy()
    centred[:, 2] += centred[:, :2].sum(axis=1) / 2 - 0.5
    return np.asarray(cv2.warpAffine(picture, centred, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP))


def _relit(pictures: Floats, rng: Random) -> Floats:
    """The same scene looks a little different each time."""
    draw, shape = np.random.default_rng(rng.getrandbits(32)), (len(pictures), 1, 1)
    gamma = np.exp(draw.normal(0, 0.18, (*shape, 1)) + draw.normal(0, 0.03, (*shape, 3))).astype(np.float32)
    return np.maximum(pictures, np.float32(1e-3)) ** gamma


def windows(scenes: Sequence[Scene], close_ups: Sequence[Scene], count: int, rng: Random) -> Windows:
    """A photo is searched at several sizes, so the finder must also learn to pass over tiles that are far too large."""
    cut = [_window(rng.choice(scenes), False, rng) for _ in range(count - 2)]
    cut += [_window(rng.choice(rng.choice([scenes, scenes, close_ups])), True, rng) for _ in range(2)]
    pictures, heat, poses = zip(*cut, strict=True)
    return Windows(_relit(np.stack(pictures) / np.float32(255), rng), np.stack(heat), np.stack(poses))


def _window(scene: Scene, too_large: bool, rng: Random) -> tuple[Pixels, Floats, Floats]:
    width = FINDER_WIDTH * (2.3 * 3 ** rng.random() ** 2 if too_large else rng.uniform(0.64, 1.7))
    chosen = rng.choice(scene.labels).pose
    middle = chosen.anchor + np.array([rng.gauss(0, 1.2), rng.gauss(0, 1.2)]) * chosen.width
    if too_large:
        middle = chosen.to_pixels(np.array([rng.gauss(0, 0.4), rng.gauss(0.3, 0.4)]))
    elif rng.random() < 0.2:
        middle = np.array([rng.uniform(0.15, 0.85), rng.uniform(0.15, 0.85)]) * scene.picture.shape[1::-1]
    angle = rng.choice([rng.gauss(0, 0.1), rng.uniform(0, 2 * np.pi)])
    centring = Pose.square_on(np.full(2, -WINDOW / 2), 1, 0).matrix
    to_picture = Pose.square_on(middle, chosen.width / width, angle).matrix @ centring
    if chosen.width / width > 1.4:
        double = _warped(scene.picture, to_picture @ np.diag([0.5, 0.5, 1]), (2 * WINDOW, 2 * WINDOW))
        picture = cv2.resize(double, (WINDOW, WINDOW), interpolation=cv2.INTER_AREA)
    else:
        picture = _warped(scene.picture, to_picture, (WINDOW, WINDOW))
    to_window = np.linalg.inv(to_picture)
    shown = [] if too_large else [Pose(to_window @ label.pose.matrix) for label in scene.labels]
    return picture, *_finder_targets(shown)


def _finder_targets(shown: Sequence[Pose]) -> tuple[Floats, Floats]:
    heat, poses = np.zeros((_CELLS, _CELLS), np.float32), np.zeros((7, _CELLS, _CELLS), np.float32)
    cells = np.arange(_CELLS) + 0.5
    for pose in shown:
        x, y = (pose.anchor / FINDER_STRIDE).tolist()
        if not (0 <= x < _CELLS and 0 <= y < _CELLS):
            continue
        width, angle = pose.width, pose.angle
        spread = 2 * (0.14 * width / FINDER_STRIDE) ** 2
        bump = np.outer(np.exp(-((cells - y) ** 2) / spread), np.exp(-((cells - x) ** 2) / spread))
        bump /= bump.max()
        rows, columns = np.nonzero((bump > heat) & (bump > 0.1))
        poses[0, rows, columns], poses[1, rows, columns] = x - cells[columns], y - cells[rows]
        rest = [np.log(width / FINDER_WIDTH), np.cos(2 * angle), np.sin(2 * angle), np.cos(angle), np.sin(angle)]
        poses[2:, rows, columns] = np.array(rest)[:, None]
        np.maximum(heat, bump, out=heat)
    return heat, poses


def crops(scenes: Sequence[Scene], count: int, rng: Random) -> Crops:
    pictures, faces, colours, corrections = [], [], [], []
    for scene in rng.choices(scenes, k=count):
        label = rng.choice(scene.labels)
        if rng.random() < 0.3:
            pose, face, colour = _roughly(_no_tile(scene, label.pose, rng), rng), NO_FACE, NO_COLOUR
        elif label.tile.is_joker:
            pose, face, colour = _roughly(label.pose, rng), JOKER_FACE, NO_COLOUR
        else:
            pose, face, colour = _roughly(label.pose, rng), label.tile.number - 1, int(label.tile.colour)
        pictures.append(_warped(scene.picture, pose.crop_map, CROP_SIZE))
        faces.append(face)
        colours.append(colour)
        corrections.append(pose.correction_to(label.pose))
    relit = _relit(balanced(np.stack(pictures)), rng)
    return Crops(relit, np.array(faces), np.array(colours), np.array(corrections, np.float32))


def _roughly(pose: Pose, rng: Random) -> Pose:
    """As the finder would give it, or else as the reader would after one look."""
    if rng.random() < 0.5:
        return pose.corrected(np.array([rng.gauss(0, 0.04) for _ in range(6)]))
    anchor = pose.anchor + np.array([rng.gauss(0, 0.06), rng.gauss(0, 0.06)]) * pose.width
    return Pose.square_on(anchor, pose.width * np.exp(rng.gauss(0, 0.1)), rng.gauss(pose.angle, 0.15))


def _no_tile(scene: Scene, pose: Pose, rng: Random) -> Pose:
    """A tile the wrong way up or at the wrong size, a part of one, or a place that is no tile's anchor."""
    kind = rng.choices(["upside down", "sideways", "size", "part", "elsewhere"], [3.5, 1.3, 0.6, 2.2, 6])[0]
    if kind == "upside down":
        return pose.turned(2)
    if kind == "sideways":
        return pose.turned(rng.choice([1, 3]))
    if kind == "size":
        return Pose.square_on(pose.anchor, pose.width * rng.choice([0.35, 0.45, 2.2, 3]), pose.angle)
    if kind == "part":
        one_digit, foot = [rng.choice([-0.2, 0.2]), 0], [rng.uniform(-0.4, 0.4), rng.uniform(0.4, 0.9)]
        place = pose.to_pixels(np.array(rng.choice([one_digit, foot])))
        return Pose.square_on(place, pose.width * rng.uniform(0.25, 0.55), pose.turned(rng.choice([0, 0, 1, 2])).angle)
    anchors = np.array([label.pose.anchor for label in scene.labels])
    while True:
        beside = pose.anchor + np.array([rng.gauss(0, 0.7), rng.gauss(0, 0.7)]) * pose.width
        if scene.decoys and rng.random() < 0.35:
            place = rng.choice(scene.decoys) + np.array([rng.gauss(0, 0.3), 0]) * pose.width
        else:
            place = beside if rng.random() < 0.3 else _blot(scene.picture, anchors, pose.width, rng)
        if np.linalg.norm(anchors - place, axis=1).min() > 0.42 * pose.width:
            return Pose.square_on(place, pose.width, rng.choice([0, pose.angle, rng.uniform(0, 2 * np.pi)]))


def _blot(picture: Pixels, anchors: Floats, tile_width: float, rng: Random) -> Floats:
    """The busiest of a few places away from the tiles. A pattern can pass for a numeral, and a bare surface cannot."""
    places = np.array([[rng.random(), rng.random()] for _ in range(6)]) * picture.shape[1::-1]
    is_clear = np.linalg.norm(places[:, None] - anchors, axis=2).min(axis=1) > tile_width
    reach = round(tile_width / 3)

    def contrast(place: Floats) -> float:
        left, top = np.maximum(place.astype(int) - reach, 0)
        mean, spread = cv2.meanStdDev(picture[top : top + 2 * reach, left : left + 2 * reach])
        return float(spread.sum() / (mean.sum() + 30))

    return np.asarray(max(places[is_clear], key=contrast, default=places[0]))


def shrunk(scene: Scene) -> Scene:
    """A photo with its tiles about as large as those of the rendered scenes."""
    factor = min(1, 1.7 * CROP_TILE_WIDTH / scene.labels[0].pose.width)
    picture = cv2.resize(scene.picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    return Scene(picture, [replace(label, pose=label.pose.scaled(factor)) for label in scene.labels])

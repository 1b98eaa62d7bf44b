"""The real photos: Jonas Bühler's Rummikub data set, under CC BY 4.0. docs/photos.md says where to get it."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from tilesense.rummikub import Tile
from tilesense.vision.geometry import ASPECT, Floats, Pixels, Pose
from training.faces import WIDTH
from training.scenes import Label, Scene

TRAINING_SCENES = ("wood_b", "rug_scatter", "rug_single")
_HEIGHT = round(WIDTH * ASPECT)


def read_scenes(folder: Path) -> list[Scene]:
    scenes = []
    for line in (folder / "labels.jsonl").read_text().splitlines():
        photo = json.loads(line)
        if photo["photo"].split("/")[0] in TRAINING_SCENES:
            picture = np.asarray(Image.open(folder / photo["photo"]).convert("RGB"))
            labels = [Label(Tile(each["tile"]), _pose(picture, each["outline"])) for each in photo["tiles"]]
            scenes.append(Scene(picture, labels))
    return scenes


def _pose(picture: Pixels, outline: list[list[int]]) -> Pose:
    """The labels give no direction, but a tile's top is the end that has the ink."""
    hull = cv2.convexHull(np.array(outline, np.float32))
    corners = cv2.approxPolyN(hull, 4).reshape(4, 2) if len(hull) > 4 else hull.reshape(4, 2)
    from_middle = corners - corners.mean(axis=0)
    corners = corners[np.argsort(np.arctan2(from_middle[:, 1], from_middle[:, 0]))]
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    if sides[0] + sides[2] > sides[1] + sides[3]:
        corners = np.roll(corners, 1, axis=0)
    poses = [Pose.of_corners(corners), Pose.of_corners(np.roll(corners, 2, axis=0))]
    return max(poses, key=lambda pose: float(_face(picture, pose)[14:42, 18:54].min(axis=2).std()))


def _face(picture: Pixels, pose: Pose) -> Floats:
    """The tile, upright and with a white body."""
    double = np.array([[0, 0], [2 * WIDTH, 0], [2 * WIDTH, 2 * _HEIGHT]], np.float32)
    warp = cv2.getAffineTransform(pose.corners[:3].astype(np.float32), double)
    large = cv2.warpAffine(picture, warp, (2 * WIDTH, 2 * _HEIGHT), borderMode=cv2.BORDER_REPLICATE)
    face = cv2.resize(large[3:-3, 3:-3], (WIDTH, _HEIGHT), interpolation=cv2.INTER_AREA)
    return np.asarray(face / np.percentile(face, 70, axis=(0, 1)), np.float32)


def faces_of(scenes: Sequence[Scene]) -> dict[Tile, list[Floats]]:
    """The tiles that the frame does not cut."""
    faces = defaultdict(list)
    for scene in scenes:
        for label in scene.labels:
            corners = label.pose.corners
            if (corners > 2).all() and (corners + 2 < scene.picture.shape[1::-1]).all():
                faces[label.tile].append(_face(scene.picture, label.pose))
    return dict(faces)


def surfaces_of(scenes: Sequence[Scene]) -> list[Pixels]:
    """Squares of the photos that show no tile."""
    side, found = 260, []
    for scene in scenes:
        for top in (0, scene.picture.shape[0] - side):
            middle = np.array([side / 2, top + side / 2])
            if all(abs(each.pose.centre - middle).max() > side / 2 + each.pose.width for each in scene.labels):
                found.append(scene.picture[top : top + side, :side].copy())
    return found

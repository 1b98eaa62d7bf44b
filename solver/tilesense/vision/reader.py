"""Looks closely at each place that the finder gave: is it a tile, which way up, and what does it show?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from tilesense.vision import networks
from tilesense.vision.finder import Candidate
from tilesense.vision.geometry import CROP_SIZE, CROP_TILE_WIDTH, NO_FACE, Floats, Pose, balanced, bodies

SURE = 0.9
"""A tile is doubtful unless its presence and its reading are both this likely."""
_WORTH_A_SECOND_LOOK = 0.05
_CLEARLY_UPRIGHT = 0.9
_BATCH = 64


@dataclass(frozen=True)
class Look:
    """What the network makes of one crop. `pose` is where it thinks that the tile really lies."""

    pose: Pose
    faces: Floats
    colours: Floats
    crop: Floats
    body: Floats

    @property
    def is_tile(self) -> float:
        return float(1 - self.faces[NO_FACE])


@dataclass(frozen=True)
class Sighting:
    """`faces` and `colours` are chances, given that this is a tile at all. `odds` are those that it is one."""

    pose: Pose
    faces: Floats
    colours: Floats
    crop: Floats
    body: Floats
    odds: float

    @property
    def presence(self) -> float:
        return self.odds / (1 + self.odds)

    @property
    def is_clear(self) -> bool:
        """Whether it is surely a tile, and surely of one number."""
        return min(self.presence, float(self.faces.max())) >= SURE


def read(picture: Image.Image, candidates: Sequence[Candidate]) -> list[Sighting]:
    lens = _Lens(picture)
    glances = _right_way_up(lens, [each.pose for each in candidates])
    hopeful = [at for at, glance in enumerate(glances) if glance.is_tile > _WORTH_A_SECOND_LOOK]
    # Each look straightens the crop for the next, which undoes the perspective.
    second = lens.look([glances[at].pose for at in hopeful])
    third = lens.look([each.pose for each in second])
    turned = lens.look([each.pose.turned(2) for each in second])
    scores = [candidates[at].score for at in hopeful]
    return [_weighed(*each) for each in zip(scores, second, third, turned, strict=True)]


def _right_way_up(lens: _Lens, poses: Sequence[Pose]) -> list[Look]:
    best = lens.look(poses)
    for quarters in (2, 1, 3):
        unclear = [at for at, look in enumerate(best) if look.is_tile < _CLEARLY_UPRIGHT]
        for at, look in zip(unclear, lens.look([poses[at].turned(quarters) for at in unclear]), strict=True):
            if look.is_tile > best[at].is_tile:
                best[at] = look
    return best


def _weighed(finder_score: float, second: Look, third: Look, turned: Look) -> Sighting:
    """Where a tile could pass the other way up too, that reading counts. So an unclear 6 stays a possible 9."""
    upright = (second.faces + third.faces) / 2
    faces = (upright + turned.faces / 2)[:NO_FACE]
    is_tile = np.clip(max(1 - upright[NO_FACE], turned.is_tile), 1e-3, 1 - 1e-3)
    odds = is_tile / (1 - is_tile) * (finder_score / (1.3 - finder_score)) ** 2
    # A tile shows one number, and a pattern that passes for a tile shows a little of several.
    odds *= (faces.max() / faces.sum()) ** 2
    pose = turned.pose if turned.is_tile > 2 * third.is_tile else third.pose
    colours = (second.colours + third.colours) / 2
    return Sighting(pose, faces / faces.sum(), colours, third.crop, third.body, float(odds))


class _Lens:
    """Cuts crops out of a picture, and shows them to the network."""

    def __init__(self, picture: Image.Image) -> None:
        self._halvings = [picture]

    def look(self, poses: Sequence[Pose]) -> list[Look]:
        looks = []
        for start in range(0, len(poses), _BATCH):
            batch = poses[start : start + _BATCH]
            pixels = np.stack([np.asarray(self._crop(pose)) for pose in batch])
            crops = balanced(pixels)
            faces, colours, corrections = networks.run("reader", crops)
            mended = [pose.corrected(each.clip(-0.4, 0.4)) for pose, each in zip(batch, corrections, strict=True)]
            looks += list(map(Look, mended, networks.softmax(faces), networks.softmax(colours), crops, bodies(pixels)))
        return looks

    def _crop(self, pose: Pose) -> Image.Image:
        """A large tile is cut from a smaller copy, since sampling it directly would skip thin strokes."""
        level = 0
        while pose.width / 2**level > 1.7 * CROP_TILE_WIDTH:
            level += 1
        while len(self._halvings) <= level:
            self._halvings.append(self._halvings[-1].reduce(2))
        crop_map = (pose.crop_map / 2**level).ravel().tolist()
        return self._halvings[level].transform(CROP_SIZE, Image.Transform.AFFINE, crop_map, Image.Resampling.BILINEAR)

"""How a tile lies in a picture, and the crop of it that the reader sees. The training uses the same definitions."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Pixels = NDArray[np.uint8]

ASPECT = 1.42
"""A usual tile's height, in widths."""
ANCHOR = 0.33
"""How far down a tile its numeral is. Tiles are found by this point, which shows even where a rack hides the foot."""

FINDER_STRIDE = 4
FINDER_WIDTH = 28
"""The width of tile, in pixels, that the finder knows best. It copes with two thirds of that, and with half more."""

CROP_SIZE = (48, 64)
CROP_TILE_WIDTH = 32
_CROP_ANCHOR = (24, 24)

JOKER_FACE, NO_FACE = 13, 14
"""The reader's faces are the numbers 1 to 13 from index 0, a joker, and anything that is not an upright tile."""

_CORNERS = np.array([[-0.5, -ANCHOR], [0.5, -ANCHOR], [0.5, 1 - ANCHOR], [-0.5, 1 - ANCHOR]]) * [1, ASPECT]
_FROM_CROP = np.array([[1, 0, -_CROP_ANCHOR[0]], [0, 1, -_CROP_ANCHOR[1]], [0, 0, CROP_TILE_WIDTH]]) / CROP_TILE_WIDTH


@dataclass(frozen=True, eq=False)
class Pose:
    """A 3 by 3 affine map to pixels, from a tile's own plane: in widths, rightwards and down from its anchor."""

    matrix: Floats

    @classmethod
    def of(cls, anchor: Floats, across: Floats, down: Floats) -> Pose:
        return cls(np.array([[across[0], down[0], anchor[0]], [across[1], down[1], anchor[1]], [0, 0, 1]], float))

    @classmethod
    def square_on(cls, anchor: Floats, width: float, angle: float) -> Pose:
        """A tile that is seen from straight above."""
        cos, sin = width * np.cos(angle), width * np.sin(angle)
        return cls(np.array([[cos, -sin, anchor[0]], [sin, cos, anchor[1]], [0, 0, 1]]))

    @classmethod
    def of_corners(cls, corners: Floats) -> Pose:
        """The corners go clockwise from the tile's top left."""
        across = (corners[1] - corners[0] + corners[2] - corners[3]) / 2
        length = (corners[3] - corners[0] + corners[2] - corners[1]) / 2
        return cls.of((corners[0] + corners[1]) / 2 + ANCHOR * length, across, length / ASPECT)

    @property
    def anchor(self) -> Floats:
        return self.matrix[:2, 2]

    @property
    def across(self) -> Floats:
        return self.matrix[:2, 0]

    @property
    def down(self) -> Floats:
        return self.matrix[:2, 1]

    @property
    def centre(self) -> Floats:
        return self.anchor + (0.5 - ANCHOR) * ASPECT * self.down

    @property
    def width(self) -> float:
        """That of a tile of the same area, seen from above."""
        (a, b, _), (c, d, _) = self.matrix[:2].tolist()
        return float(abs(a * d - b * c) ** 0.5)

    @property
    def angle(self) -> float:
        (a, b, _), (c, d, _) = self.matrix[:2].tolist()
        return float(np.arctan2(c - b, a + d))

    @property
    def corners(self) -> Floats:
        return self.to_pixels(_CORNERS)

    @property
    def crop_map(self) -> Floats:
        """From the pixels of the tile's crop to those of the picture."""
        return np.asarray(self.matrix @ _FROM_CROP)[:2]

    def to_pixels(self, points: Floats) -> Floats:
        return np.asarray(points @ self.matrix[:2, :2].T + self.anchor)

    def to_own(self, pixels: Floats) -> Floats:
        return np.asarray((pixels - self.anchor) @ np.linalg.inv(self.matrix[:2, :2]).T)

    def scaled(self, factor: float) -> Pose:
        """The same tile in a resized picture."""
        return Pose(self.matrix * [[factor], [factor], [1]])

    def turned(self, quarters: int) -> Pose:
        return Pose(self.matrix @ Pose.square_on(np.zeros(2), 1, quarters * np.pi / 2).matrix)

    def corrected(self, correction: Floats) -> Pose:
        """Apply the six numbers by which the reader says that a crop was off."""
        change = np.eye(3)
        change[:2] += correction.reshape(2, 3)
        return Pose(self.matrix @ change)

    def correction_to(self, truth: Pose) -> Floats:
        return (np.linalg.solve(self.matrix, truth.matrix) - np.eye(3))[:2].ravel()


def bodies(crops: Pixels) -> NDArray[np.float32]:
    """The colour of each tile's plastic, as the photo has it."""
    body = crops[:, 12:44:2, 10:38:2].reshape(len(crops), -1, 3)
    return np.maximum(np.sort(body, axis=1)[:, body.shape[1] * 4 // 5].astype(np.float32), 16)


def balanced(crops: Pixels) -> NDArray[np.float32]:
    """Crops in which each tile's body is about 1 in every channel, whatever the lamp and the plastic."""
    return np.minimum(crops / bodies(crops)[:, None, None], 1.5, dtype=np.float32)

"""A photo that has been decoded."""

from __future__ import annotations

from dataclasses import dataclass

from PIL import Image


@dataclass(frozen=True)
class Opened:
    """`size` is the photo's own, upright. `picture` may be smaller."""

    picture: Image.Image
    size: tuple[int, int]

    @property
    def shrinkage(self) -> float:
        return max(self.size) / max(self.picture.size)

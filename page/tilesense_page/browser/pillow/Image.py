from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilesense_page.browser.pillow.ImageFilter import GaussianBlur

Size = tuple[int, int]


class Resampling(Enum):
    BILINEAR = 2


class Transform(Enum):
    AFFINE = 0


def fromarray(pixels: NDArray[np.uint8]) -> Image:
    return Image(pixels)


class Image:
    """Rows of pixels, in RGB or grey."""

    def __init__(self, pixels: NDArray[Any]) -> None:
        self._pixels = pixels if pixels.dtype == np.uint8 else (pixels + 0.5).astype(np.uint8)
        self.height, self.width = pixels.shape[:2]
        self.size = (self.width, self.height)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._pixels, dtype, copy=copy)

    def point(self, level_for: Callable[[int], int]) -> Image:
        return Image(np.array([level_for(level) for level in range(256)], np.uint8)[self._pixels])

    def convert(self, mode: str) -> Image:
        assert mode == "L"
        return Image(self._pixels @ np.array([0.299, 0.587, 0.114], np.float32))

    def reduce(self, factor: int) -> Image:
        def boxes(length: int) -> tuple[NDArray[Any], NDArray[Any]]:
            return np.arange(0, length, factor)[:, None] + np.arange(factor), np.ones(factor)

        return self._mixed(boxes(self.width), boxes(self.height))

    def resize(self, size: Size, _: Resampling) -> Image:
        def triangles(old: int, new: int) -> tuple[NDArray[Any], NDArray[Any]]:
            centres, reach = (np.arange(new)[:, None] + 0.5) * old / new - 0.5, max(1, old / new)
            sources = np.floor(centres - reach).astype(int) + 1 + np.arange(math.ceil(2 * reach))
            return sources, np.maximum(0, 1 - np.abs(sources - centres) / reach)

        return self._mixed(triangles(self.width, size[0]), triangles(self.height, size[1]))

    def filter(self, blur: GaussianBlur) -> Image:
        steps = np.arange(-math.ceil(3 * blur.radius), math.ceil(3 * blur.radius) + 1)
        bell = np.exp(-((steps / blur.radius) ** 2) / 2)
        return self._mixed(*((np.arange(length)[:, None] + steps, bell) for length in self.size))

    def _mixed(self, *across_and_down: tuple[NDArray[Any], NDArray[Any]]) -> Image:
        """Each new column is a weighted mean of some old ones, and then each row. None beyond the edge counts."""
        pixels = self._pixels
        for axis, (sources, weights) in zip((1, 0), across_and_down, strict=True):
            weights = weights * ((sources >= 0) & (sources < pixels.shape[axis]))
            shares = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
            along_the_axis = [-1 if each == axis else 1 for each in range(pixels.ndim)]
            mean: Any = np.float32(0.5)
            for source, share in zip(sources.T, shares.T, strict=True):
                mean += pixels.take(source, axis, mode="clip") * share.reshape(along_the_axis)
            pixels = mean.astype(np.uint8)
        return Image(pixels)

    def transform(self, size: Size, _: Transform, to_source: Sequence[float], __: Resampling) -> Image:
        """What lies beyond the picture is black."""
        across, down = np.arange(size[0]) + 0.5, np.arange(size[1])[:, None] + 0.5
        x, y = (a * across + b * down + c for a, b, c in (to_source[:3], to_source[3:]))
        is_inside = (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)
        (left, rightwards), (top, downwards) = np.divmod(x - 0.5, 1), np.divmod(y - 0.5, 1)
        columns = [(left + step).clip(0, self.width - 1).astype(int) for step in (0, 1)]
        rows = [(top + step).clip(0, self.height - 1).astype(int) * self.width for step in (0, 1)]
        flat = self._pixels.reshape(-1, 3)
        upper, lower = (_between(*(flat.take(row + each, 0) for each in columns), share=rightwards) for row in rows)
        return Image((_between(upper, lower, share=downwards) * is_inside[..., None]).astype(np.uint8))


def _between(*ends: NDArray[Any], share: NDArray[Any]) -> NDArray[Any]:
    first, second = (end.astype(np.float32) for end in ends)
    return np.asarray(first + (second - first) * share[..., None].astype(np.float32))

"""Spoilt copies of real photos. They share no code with the training's light."""

from __future__ import annotations

import io
from collections.abc import Callable
from functools import partial

import numpy as np
from PIL import Image, ImageFilter

Spoiler = Callable[[Image.Image, float], Image.Image]
"""It takes a photo and the width of its tiles."""


def _lit(gains: tuple[float, float, float], grain: float, photo: Image.Image, _width: float) -> Image.Image:
    pixels = np.asarray(photo) * np.array(gains, np.float32)
    pixels += grain * np.random.default_rng(0).standard_normal(pixels.shape, np.float32)
    return Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8))


def _blurred(share: float, photo: Image.Image, width: float) -> Image.Image:
    return photo.filter(ImageFilter.GaussianBlur(share * width))


def _shaken(share: float, photo: Image.Image, width: float) -> Image.Image:
    return photo.filter(ImageFilter.BoxBlur((share * width / 2, 0)))


SPOILERS: dict[str, Spoiler] = {
    "dimmed to 35%": partial(_lit, (0.35, 0.35, 0.35), 3),
    "dimmed to 15%": partial(_lit, (0.15, 0.15, 0.15), 3),
    "tinted warm": partial(_lit, (1, 0.8, 0.5), 2),
    "tinted cold": partial(_lit, (0.65, 0.85, 1.1), 2),
    "blurred by 3% of a tile": partial(_blurred, 0.03),
    "blurred by 6% of a tile": partial(_blurred, 0.06),
    "blurred by 12% of a tile": partial(_blurred, 0.12),
    "shaken by 20% of a tile": partial(_shaken, 0.2),
    "greyscale": lambda photo, _width: photo.convert("L"),
}


def spoilt(data: bytes, spoiler: Spoiler, tile_width: float) -> bytes:
    file = io.BytesIO()
    spoiler(Image.open(io.BytesIO(data)).convert("RGB"), tile_width).save(file, "JPEG", quality=85)
    return file.getvalue()

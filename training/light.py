"""The light on a rendered scene, and the camera's faults."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from tilesense.vision.geometry import Floats, Pixels
from training.surroundings import noise


class Gloss:
    """Ink is glossy and lies in a groove. It mirrors the lamp, so black can look like bronze, and red like pink."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._share_mirroring = rng.choice([0, 0, 0.1, 0.4])
        self._lamp = _lamp_colour(rng.uniform(-0.5, 1.7))
        self._groove_depth = rng.choice([0, rng.uniform(0.1, 0.45)])
        self._groove_shift = rng.choice([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])

    def on(self, face: Floats, body: Floats) -> Floats:
        palest = cv2.min(cv2.min(face[..., 0] / float(body[0]), face[..., 1] / float(body[1])), face[..., 2] / body[2])
        inked = np.clip(1.6 - 2 * palest, 0, 1).astype(np.float32)
        if self._groove_depth:
            wall = inked - np.roll(inked, self._groove_shift, axis=(0, 1))
            glint, shade = np.maximum(wall, 0)[..., None], np.maximum(-wall, 0)[..., None]
            face = face + self._groove_depth * (glint * (1 - face) - 0.5 * shade * face)
        if self._rng.random() < self._share_mirroring:
            cells = self._rng.choice([2, 4, 12])
            patches = noise((face.shape[1], face.shape[0]), (cells, cells), self._rng) * self._rng.uniform(0, 0.8)
            mirrored = inked * np.clip(0.8 + patches, 0, 1) * self._rng.uniform(0.05, 0.45)
            # Amounts of light add up, and a pixel's level is about the root of its light.
            face = np.sqrt(face**2 + mirrored[..., None] * self._lamp * np.maximum(1 - face**2, 0))
        return np.asarray(face, np.float32)


def _lamp_colour(warmth: float) -> Floats:
    colour = np.exp(-warmth * np.array([0, 0.36, 1], np.float32))
    return np.asarray(colour / colour.max())


def photograph(canvas: Floats, tile_width: float, rng: Random) -> Pixels:
    """Uneven and tinted light, a shadow, glare, the camera's own taste in colour, blur, grain and JPEG."""
    size = (canvas.shape[1], canvas.shape[0])
    picture = cv2.convertScaleAbs(cv2.max(_lit(canvas, rng), (0, 0, 0, 0)), alpha=255)
    picture = _developed(picture, rng)
    picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + tile_width * 0.032 * rng.random() ** 2)
    if rng.random() < 0.4:
        picture = cv2.addWeighted(picture, 1.7, cv2.GaussianBlur(picture, (0, 0), 1.5), -0.7, 0)
    grain = cv2.cvtColor(noise(size, (size[0] * 2 // 3, size[1] * 2 // 3), rng), cv2.COLOR_GRAY2RGB)
    return _as_jpeg(cv2.addWeighted(picture, 1, grain, rng.uniform(0, 6), 0, dtype=cv2.CV_8U), rng)


def _lit(canvas: Floats, rng: Random) -> Floats:
    size = (canvas.shape[1], canvas.shape[0])
    small = (size[0] // 4, size[1] // 4)
    light = rng.uniform(0.6, 1.12) * np.exp(noise(small, (3, 3), rng) * rng.uniform(0.02, 0.18))
    # A window on one side and a lamp on the other give each part of the scene its own tint.
    warmth = rng.gauss(0.04, 0.13) + noise(small, (2, 2), rng) * rng.choice([0, 0.1])
    tint = np.dstack([warmth / 2, np.full_like(warmth, rng.gauss(0, 0.025)), -warmth])
    lamp = light[..., None] * np.exp(tint)
    if rng.random() < 0.4:
        shadow = np.clip(noise(small, (4, 4), rng) * rng.uniform(2, 25) - 1, 0, 1)
        lamp *= 1 - shadow[..., None] * np.array([1, 0.97, rng.uniform(0.8, 1.05)], np.float32) * rng.uniform(0.2, 0.6)
    glare = np.zeros_like(lamp) + np.float32(rng.uniform(0, 0.07))
    if rng.random() < 0.35:
        cells = rng.randint(3, 14)
        patches = np.clip(noise(small, (cells, cells), rng) - 0.7, 0, 1) * rng.uniform(0.2, 0.65)
        glare += patches[..., None] * _lamp_colour(rng.uniform(-0.15, 0.45))
    return np.asarray(canvas * cv2.resize(lamp * (1 - glare), size) + cv2.resize(glare, size))


def _developed(picture: Pixels, rng: Random) -> Pixels:
    """Phones deepen the shadows and change the saturation, which turns a dim orange towards red."""
    levels = np.linspace(0, 1, 256)
    curve = levels + rng.uniform(-0.15, 0.5) * (levels**2 * (3 - 2 * levels) - levels)
    picture = np.asarray(cv2.LUT(picture, (255 * curve).round().astype(np.uint8)))
    grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    saturation = rng.uniform(0.8, 1.2)
    return np.asarray(cv2.addWeighted(picture, saturation, grey, 1 - saturation, 0))


def spoilt(picture: Pixels, tile_width: float, rng: Random) -> Pixels:
    """A poor photo that a person could still read: out of focus, shaken, dim or strongly tinted."""
    faults = rng.sample(["unfocused", "shaken", "dim", "tinted"], rng.choice([1, 1, 2]))
    if "unfocused" in faults:
        picture = np.asarray(cv2.GaussianBlur(picture, (0, 0), tile_width * rng.uniform(0.02, 0.052)))
    elif "shaken" in faults:
        picture = np.asarray(cv2.filter2D(picture, -1, _streak(tile_width * rng.uniform(0.07, 0.2), rng)))
    gains = np.ones(3)
    if "tinted" in faults:
        warmth = rng.uniform(-0.4, 0.7)
        gains = np.exp([warmth / 3, rng.gauss(0, 0.08), -warmth]) * 0.9
    if "dim" in faults:
        gains *= rng.uniform(0.35, 0.7)
    size = (picture.shape[1], picture.shape[0])
    speckles = np.dstack([noise(size, (size[0] // 2, size[1] // 2), rng) for _ in range(3)]) * rng.uniform(0, 4)
    return _as_jpeg(np.clip(picture * gains.astype(np.float32) + speckles, 0, 255).astype(np.uint8), rng)


def _streak(length: float, rng: Random) -> Floats:
    """What a moving camera makes of one point."""
    reach, angle = int(length / 2) + 1, rng.uniform(0, np.pi)
    along = np.linspace(-length / 2, length / 2, 40)
    streak = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    rows, columns = (np.round(reach + along * part).astype(int) for part in (np.sin(angle), np.cos(angle)))
    np.add.at(streak, (rows, columns), 1 / len(along))
    return streak


def _as_jpeg(picture: Pixels, rng: Random) -> Pixels:
    _, jpeg = cv2.imencode(".jpg", picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 95)])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB), np.uint8)

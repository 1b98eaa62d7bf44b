"""All in a rendered scene that is not a tile: the surface, and things on it."""

from __future__ import annotations

import colorsys
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from tilesense.vision.geometry import Floats, Pixels
from training.editions import TRAINING
from training.faces import lettering, stamp

Size = tuple[int, int]


def any_colour(rng: Random) -> Floats:
    hue = rng.choice([rng.random(), rng.uniform(0.03, 0.13)])
    return np.array(colorsys.hsv_to_rgb(hue, rng.random() ** 1.5, rng.uniform(0.08, 1)), np.float32)


def noise(size: Size, cells: Size, rng: Random) -> Floats:
    coarse = np.random.default_rng(rng.getrandbits(32)).standard_normal(cells[::-1], np.float32)
    smooth: Floats = cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)
    return smooth


def _slanted(picture: Floats | Pixels, size: Size, zoom: float, rng: Random) -> Floats:
    centre = (rng.uniform(0, picture.shape[1]), rng.uniform(0, picture.shape[0]))
    turn = cv2.getRotationMatrix2D(centre, rng.uniform(0, 360), zoom)
    return np.asarray(cv2.warpAffine(picture, turn, size, borderMode=cv2.BORDER_REFLECT), np.float32)


def surface(size: Size, pictures: Sequence[Pixels], rng: Random) -> Floats:
    """Part of a picture, or else wood, cloth, stone or a plain top."""
    if pictures and rng.random() < 0.4:
        part = _slanted(rng.choice(pictures), size, rng.uniform(0.6, 2), rng)
        return part * ((0.6 + 0.5 * any_colour(rng)) / 255)
    kind = rng.choice(["wood", "checks", "stone", "speckled", "plain"])
    if kind == "wood":
        pattern = _slanted(noise(size, (5, rng.randint(20, 200)), rng), size, 1, rng) * 0.25 + 0.5
    elif kind == "checks":
        squares = np.kron(np.array([[0, 0.5], [0.5, 1]]), np.ones((24, rng.randint(4, 30)))).astype(np.float32)
        pattern = _slanted(squares, size, rng.uniform(0.1, 1.6), rng)
    elif kind == "stone":
        veins = noise(size, (6, 6), rng) + 0.2 * noise(size, (40, 40), rng)
        pattern = np.exp(-np.abs(veins) * np.float32(rng.uniform(2, 20)))
    elif kind == "speckled":
        cells = round(12 * 20 ** rng.random())
        pattern = np.clip(noise(size, (cells, cells), rng) * 0.5 + 0.3, 0, 1)
    else:
        pattern = noise(size, (4, 4), rng) * 0.1
    ground = np.full(3, rng.uniform(0.75, 0.97), np.float32) if rng.random() < 0.25 else any_colour(rng)
    figure = rng.choice([any_colour(rng), ground * rng.uniform(0.4, 0.9)])
    return np.asarray(ground + pattern[..., None] * (figure - ground))


def add_clutter(canvas: Floats, tile_width: float, rng: Random) -> list[Floats]:
    """Writing, cards and shapes, which a finder could take for tiles. Gives their places."""
    places: list[Floats] = []
    for _ in range(rng.choice([0, 0, 3, 8, 14])):
        x, y = rng.randrange(canvas.shape[1]), rng.randrange(canvas.shape[0])
        colour, extent = any_colour(rng), round(tile_width * rng.uniform(0.2, 1.6))
        kind = rng.choice(["words", "words", "figures", "disc", "box", "line"])
        if kind in ("words", "figures"):
            text = rng.choice(["Rummikub", "ages 7+", "Score", "A", "K", "tea", "W", "x"])
            if kind == "figures":
                text = rng.choice(["2024", "45", "106", "3 + 17", "8:15", "70"])
            mask, height = lettering(text, rng.choice(TRAINING.fonts), 0), tile_width * rng.uniform(0.2, 1)
            stamp(canvas, mask, (x, y), (height * mask.shape[1] / mask.shape[0], height), colour * rng.random())
        elif kind == "disc":
            cv2.circle(canvas, (x, y), extent, colour.tolist(), rng.choice([-1, 2, 5]))
        elif kind == "box":
            cv2.rectangle(canvas, (x - extent, y - extent), (x + extent, y + 2 * extent), colour.tolist(), -1)
        else:
            end = (x + rng.randint(-200, 200), y + rng.randint(-200, 200))
            cv2.line(canvas, (x, y), end, colour.tolist(), rng.randint(1, 12))
        places.append(np.array([x, y], float))
    return places

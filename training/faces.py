"""Paints the face of one tile of an edition."""

from __future__ import annotations

from functools import cache
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tilesense.rummikub import Tile
from tilesense.vision.geometry import Floats, Pixels
from training.editions import Edition, font_file

WIDTH = 72
"""Of a face, in pixels."""


@cache
def lettering(text: str, font: str, boldness: int) -> Pixels:
    """A mask that fits the text tightly."""
    mask = Image.new("L", (70 * len(text) + 40, 150))
    ImageDraw.Draw(mask).text((12, 12), text, 255, ImageFont.truetype(font_file(font), 80), stroke_width=boldness)
    return np.asarray(mask.crop(mask.getbbox()))


def stamp(face: Floats, mask: Pixels, centre: tuple[float, float], size: tuple[float, float], ink: Floats) -> None:
    """Print through a mask. The centre and the size are in pixels."""
    width, height = max(1, round(size[0])), max(1, round(size[1]))
    left, top = max(0, round(centre[0] - width / 2)), max(0, round(centre[1] - height / 2))
    area = face[top : top + height, left : left + width]
    cover = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)[: area.shape[0], : area.shape[1], None]
    area += cover * np.float32(1 / 255) * (ink.astype(np.float32) - area)


class Painter:
    """Paints an edition's tiles, lit from one side."""

    def __init__(self, edition: Edition) -> None:
        self._edition, self._rng = edition, Random(edition.seed)
        self._height = round(WIDTH * edition.aspect)
        self._foot_size = self._rng.uniform(0.1, 0.3) * WIDTH
        self._blank = self._paint_blank()

    def back(self) -> Floats:
        return self._blank

    def face(self, tile: Tile) -> Floats:
        face, edition = self._blank.copy(), self._edition
        ink = edition.inks[self._rng.choice([0, 0, 1, 2, 3, 3, 3]) if tile.is_joker else tile.colour]
        ink = ink + self._rng.uniform(0, 0.12) * (edition.body - ink)
        if tile.is_joker:
            size = self._rng.uniform(0.58, 0.86) * WIDTH
            centre = (WIDTH / 2, max(size / 2 + 4, edition.numeral_drop * WIDTH))
            stamp(face, _joker(self._rng), centre, (size, size * self._rng.uniform(1, 1.15)), ink)
        else:
            self._print_numeral(face, tile.number, ink)
        if edition.foot in ("dot", "ring"):
            spot = (WIDTH // 2, round(self._height * 0.78))
            cv2.circle(face, spot, round(self._foot_size / 2), ink.tolist(), -1 if edition.foot == "dot" else 2)
        return face

    def _print_numeral(self, face: Floats, number: int, ink: Floats) -> None:
        edition = self._edition
        mask = lettering(str(number), edition.font, edition.boldness)
        height = edition.numeral_height * WIDTH
        width = min(height * mask.shape[1] / mask.shape[0] * edition.numeral_stretch, edition.widest_numeral * WIDTH)
        x, y = WIDTH / 2 + self._rng.uniform(-1.5, 1.5), edition.numeral_drop * WIDTH
        stamp(face, mask, (x, y), (width, height), ink)
        solid = np.full((2, 2), 255, np.uint8)
        if number in (6, 9) and edition.hint == "bar":
            stamp(face, solid, (x, y + height / 2 + 5), (width, 4), ink)
        if number in (6, 9) and edition.hint == "dot":
            stamp(face, solid, (x + width / 2 + 4, y + height / 2 - 2), (5, 5), ink)

    def _paint_blank(self) -> Floats:
        edition, rng = self._edition, self._rng
        y, x = np.mgrid[: self._height, :WIDTH] / WIDTH
        light = rng.uniform(0, 2 * np.pi)
        shade = np.ones_like(x)
        if edition.dimple != "none":
            middle = edition.numeral_drop if edition.dimple == "around" else edition.aspect - 0.4
            radius = rng.uniform(0.38, 0.47) if edition.dimple == "around" else rng.uniform(0.2, 0.33)
            slope = ((x - 0.5) * np.cos(light) + (y - middle) * np.sin(light)) / radius
            inside = np.hypot(x - 0.5, y - middle) < radius
            shade += inside * (slope * rng.uniform(0.01, 0.12) - rng.uniform(0, 0.05))
        to_edge = np.minimum(np.minimum(x, 1 - x), np.minimum(y, edition.aspect - y))
        bevel = np.clip(1 - to_edge / rng.uniform(0.02, 0.08), 0, 1)
        facing = (x - 0.5) * np.cos(light) + (y / edition.aspect - 0.5) * np.sin(light)
        shade -= bevel * (rng.uniform(0, 0.2) + facing * rng.uniform(0, 0.3))
        blank: Floats = (shade[..., None] * edition.body).astype(np.float32)
        if edition.foot in ("embossed", "printed"):
            word = lettering(rng.choice(["Rummikub", "Rummy", "Original", "RUMMY"]), edition.font, 0)
            ink = edition.body * (rng.uniform(0.7, 0.93) if edition.foot == "embossed" else rng.uniform(0.1, 0.6))
            stamp(blank, word, (WIDTH / 2, self._height * 0.84), (WIDTH * rng.uniform(0.55, 0.8), WIDTH * 0.15), ink)
        return blank


def _joker(rng: Random) -> Pixels:
    """A face: plain, a sun, or a jester."""
    mask = np.zeros((128, 128), np.uint8)
    line, style = rng.randint(3, 8), rng.choice(["round", "round", "round", "sun", "jester", "bare", "solid"])
    radius = 44 if style in ("sun", "jester") else 58
    middle = 80 if style == "jester" else 64

    def at(x: float, y: float) -> tuple[int, int]:
        return round(64 + x * radius), round(middle + y * radius)

    def size(x: float, y: float) -> tuple[int, int]:
        return round(x * radius), round(y * radius)

    if style != "bare":
        cv2.circle(mask, at(0, 0), radius, 255, -1 if style == "solid" else line)
    if style == "sun":
        for angle in np.linspace(0, 2 * np.pi, rng.randint(9, 17)):
            cv2.line(mask, at(np.cos(angle), np.sin(angle)), at(1.4 * np.cos(angle), 1.4 * np.sin(angle)), 255, line)
    if style == "jester":
        for lean in (-1, 0, 1):
            peak = [at(lean * 0.5 - 0.4, -0.7), at(lean * 0.5 + 0.4, -0.7), at(lean * 1.25, -1.7 + abs(lean) * 0.3)]
            cv2.fillPoly(mask, [np.array(peak)], 255)
    ink = 0 if style == "solid" else 255
    eye, eye_size = rng.uniform(0.3, 0.44), size(rng.uniform(0.1, 0.22), rng.uniform(0.07, 0.18))
    eye_line, has_brows = rng.choice([-1, line]), rng.random() < 0.7
    for side in (-eye, eye):
        cv2.ellipse(mask, at(side, -0.22), eye_size, 0, 0, 360, ink, eye_line)
        if has_brows:
            cv2.ellipse(mask, at(side, -0.3), size(0.26, 0.22), 0, 200, 340, ink, line)
    if rng.random() < 0.7:
        cv2.ellipse(mask, at(0, 0.1), size(0.14, rng.uniform(0.05, 0.2)), 0, 0, 180, ink, line)
    smile = size(rng.uniform(0.4, 0.68), rng.uniform(0.2, 0.42))
    cv2.ellipse(mask, at(0, 0.28), smile, 0, 0, 180, ink, rng.choice([-1, line, line + 3]))
    return mask

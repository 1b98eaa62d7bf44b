"""Draws on the user's photos, one under another in one picture. It uses no words, so it suits every language."""

from __future__ import annotations

import io
import math
from collections import defaultdict
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from tilesense.rummikub import Colour
from tilesense.vision.photos import open_photo
from tilesense.vision.results import Scan
from tilesense.vision.steps import PhotoStep, Spot

_Point = tuple[float, float]

_BOX = (1600, 1600)
_INKS = {
    Colour.BLACK: "#1a1a1a",
    Colour.BLUE: "#0b5cd5",
    Colour.ORANGE: "#c96a00",
    Colour.RED: "#d01424",
    Colour.WILD: "#6a2fb5",
}
_SURE, _DOUBTFUL = "#1fc25b", "#ff00d4"
_STEP_COLOURS = ("#d6008f", "#007f3f", "#0b5cd5", "#c94f00", "#6a2fb5", "#007c8c")
_UNREAD_RADIUS = 24


class PhotoCanvas:
    def __init__(self, scan: Scan, files: Sequence[bytes]) -> None:
        self._scan = scan
        pictures = [open_photo(data).picture for data in files]
        self._scales = [min(_BOX[0] / photo.size[0], _BOX[1] / photo.size[1]) for photo in scan.photos]
        sizes = [
            (math.ceil(photo.size[0] * scale), math.ceil(photo.size[1] * scale))
            for photo, scale in zip(scan.photos, self._scales, strict=True)
        ]
        self._tops = [sum(height for _, height in sizes[:number]) for number in range(len(sizes) + 1)]
        self._image = Image.new("RGB", (max(width for width, _ in sizes), self._tops[-1]), "white")
        for picture, size, top in zip(pictures, sizes, self._tops[:-1], strict=True):
            self._image.paste(picture.resize(size), (0, top))
        self._pen = ImageDraw.Draw(self._image)

    def draw_readings(self) -> None:
        """A doubtful tile has a question mark as well as its own colour of outline."""
        for number, photo in enumerate(self._scan.photos):
            spots = [Spot(number, at) for at in range(len(photo.tiles))]
            for spot in sorted(spots, key=lambda spot: spot.seen_in(self._scan).doubtful):
                is_doubtful = spot.seen_in(self._scan).doubtful
                self._outline(spot, _DOUBTFUL if is_doubtful else _SURE, 0.09 if is_doubtful else 0.04)
            for spot, seen in zip(spots, photo.tiles, strict=True):
                self._label(spot, f"{seen.tile}?" if seen.doubtful else seen.tile.name, _INKS[seen.tile.colour])
            for point in photo.unread:
                centre = self._placed(number, point)
                self._pen.circle(centre, _UNREAD_RADIUS, outline=_DOUBTFUL, width=4)
                self._pen.text(centre, "?", _DOUBTFUL, ImageFont.load_default(1.5 * _UNREAD_RADIUS), anchor="mm")

    def draw_steps(self, steps: Sequence[PhotoStep]) -> None:
        """Each moved tile gets its step's number, and an arrow to the meld that it joins."""
        numbers: dict[Spot, list[int]] = defaultdict(list)
        for number, step in enumerate(steps, 1):
            if step.moved and step.joined:
                start, end = min(
                    ((self._centre(one), self._centre(other)) for one in step.moved for other in step.joined),
                    key=lambda ends: math.dist(*ends),
                )
                self._arrow(start, end, _step_colour(number))
            for spot in (*step.moved, *step.freed):
                numbers[spot].append(number)
        for spot, own in numbers.items():
            self._outline(spot, _step_colour(own[0]), 0.09)
        for spot, own in numbers.items():
            self._label(spot, ",".join(map(str, own)), _step_colour(own[0]))

    def encoded(self, file_format: str) -> bytes:
        """The file has none of the photos' EXIF data, such as where they were taken."""
        file = io.BytesIO()
        self._image.save(file, file_format, quality=88)
        return file.getvalue()

    def _placed(self, photo: int, point: _Point) -> _Point:
        return point[0] * self._scales[photo], point[1] * self._scales[photo] + self._tops[photo]

    def _centre(self, spot: Spot) -> _Point:
        return self._placed(spot.photo, spot.seen_in(self._scan).centre)

    def _corners(self, spot: Spot) -> list[_Point]:
        return [self._placed(spot.photo, corner) for corner in spot.seen_in(self._scan).outline]

    def _outline(self, spot: Spot, colour: str, weight: float) -> None:
        corners = self._corners(spot)
        self._pen.line(corners + corners[:2], colour, max(2, round(weight * math.dist(*corners[:2]))), joint="curve")

    def _label(self, spot: Spot, text: str, colour: str) -> None:
        label = self._scan.photos[spot.photo].label_of(spot.seen_in(self._scan))
        middle = self._placed(spot.photo, (label.x, label.y))
        font = ImageFont.load_default(max(13, 0.37 * label.width * self._scales[spot.photo]))
        left, top, right, bottom = self._pen.textbbox(middle, text, font, anchor="mm")
        self._pen.rounded_rectangle((left - 4, top - 4, right + 4, bottom + 4), 5, colour, "white")
        self._pen.text(middle, text, "white", font, anchor="mm")

    def _arrow(self, start: _Point, end: _Point, colour: str) -> None:
        back = math.atan2(start[1] - end[1], start[0] - end[0])
        barbs = [(end[0] + 32 * math.cos(back + side), end[1] + 32 * math.sin(back + side)) for side in (-0.4, 0.4)]
        self._pen.line([start, end], "white", 9)
        self._pen.line([start, end], colour, 5)
        self._pen.polygon([end, *barbs], colour, "white")


def _step_colour(number: int) -> str:
    return _STEP_COLOURS[(number - 1) % len(_STEP_COLOURS)]

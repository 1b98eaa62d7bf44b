"""A scan's photos with something drawn on them, as the bytes of a file. `sources` go in the order of `scan.photos`."""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import Literal

from tilesense.rummikub import Play
from tilesense.vision.results import Scan
from tilesense.vision.sources import Source, bytes_of
from tilesense.vision.steps import steps_in

PictureFormat = Literal["JPEG", "PNG", "WEBP"]


def preview(source: Source) -> bytes:
    """The photo as a small upright JPEG with nothing drawn on it, for a program that draws by itself."""
    from tilesense.vision.photos import open_photo

    picture, file = open_photo(bytes_of(source)).picture, io.BytesIO()
    picture.save(file, "JPEG", quality=80)
    return file.getvalue()


def draw_readings(scan: Scan, sources: Sequence[Source], file_format: PictureFormat = "JPEG") -> bytes:
    from tilesense.vision.drawing import PhotoCanvas

    canvas = PhotoCanvas(scan, [bytes_of(each) for each in sources])
    canvas.draw_readings()
    return canvas.encoded(file_format)


def draw_steps(scan: Scan, play: Play, sources: Sequence[Source], file_format: PictureFormat = "JPEG") -> bytes:
    from tilesense.vision.drawing import PhotoCanvas

    canvas = PhotoCanvas(scan, [bytes_of(each) for each in sources])
    canvas.draw_steps(steps_in(scan, play))
    return canvas.encoded(file_format)

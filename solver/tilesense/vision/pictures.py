"""A scan's photos with something drawn on them, as the bytes of a file. `sources` go in the order of `scan.photos`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from tilesense.rummikub import Play
from tilesense.vision.results import Scan
from tilesense.vision.sources import Source, bytes_of
from tilesense.vision.steps import steps_in

PictureFormat = Literal["JPEG", "PNG", "WEBP"]


def draw_readings(scan: Scan, sources: Sequence[Source], file_format: PictureFormat = "JPEG") -> bytes:
    from tilesense.vision.drawing import Sheet

    sheet = Sheet(scan, [bytes_of(each) for each in sources])
    sheet.draw_readings()
    return sheet.encoded(file_format)


def draw_steps(scan: Scan, play: Play, sources: Sequence[Source], file_format: PictureFormat = "JPEG") -> bytes:
    from tilesense.vision.drawing import Sheet

    sheet = Sheet(scan, [bytes_of(each) for each in sources])
    sheet.draw_steps(steps_in(scan, play))
    return sheet.encoded(file_format)

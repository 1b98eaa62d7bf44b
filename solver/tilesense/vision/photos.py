"""From a file's bytes to an upright picture of a workable size. Whatever can be refused by its header is."""

from __future__ import annotations

import io
import struct
import warnings

from PIL import ExifTags, Image

from tilesense.core import LimitError, NotationError, message
from tilesense.vision.opened import Opened
from tilesense.vision.sources import MOST_PIXELS, format_of

_LONGEST_SIDE = 2000
"""Enough for the numerals of a full table."""
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""What sets each EXIF orientation upright. Pillow's `exif_transpose` also rewrites every tag, and fails on odd ones."""
_SIDEWAYS = (5, 6, 7, 8)
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
"""What the decoders raise for a file that is not what it claims."""


def open_photo(data: bytes) -> Opened:
    kind = format_of(data)
    if kind == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        with warnings.catch_warnings():
            # Pillow warns of odd EXIF data, and of sizes that are refused here anyway.
            warnings.simplefilter("ignore")
            return _decoded(Image.open(io.BytesIO(data), formats=[kind]))
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except _DAMAGE:
        raise NotationError(
            message("photo-damaged", "The photo is damaged or incomplete. Copy it again, or take another.")
        ) from None


def _decoded(image: Image.Image) -> Opened:
    width, height = image.size
    if width * height > MOST_PIXELS:
        raise _too_many_pixels()
    factor = min(1, _LONGEST_SIDE / max(width, height))
    wanted = (max(1, round(width * factor)), max(1, round(height * factor)))
    # A JPEG can be decoded at a fraction of its size, which saves most of the time and the memory.
    image.draft("RGB", wanted)
    image.load()
    orientation = _orientation(image)
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 256)
    if image.mode != "RGB":
        image = image.convert("RGB")
    if max(image.size) > 1.25 * _LONGEST_SIDE:
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.BILINEAR, reducing_gap=1)
    if orientation in _TURNS:
        image = image.transpose(_TURNS[orientation])
    # No copy of the picture may carry the photo's metadata.
    image.info = {}
    return Opened(image, (height, width) if orientation in _SIDEWAYS else (width, height))


def _orientation(image: Image.Image) -> int | None:
    """Damaged metadata is no reason to refuse a photo, since tiles are read whichever way up they are."""
    try:
        return image.getexif().get(ExifTags.Base.Orientation)
    except _DAMAGE:
        return None


def _too_many_pixels() -> LimitError:
    return LimitError(
        message(
            "photo-too-many-pixels",
            "The photo has more than {most} megapixels. Choose a lower resolution in the camera.",
            most=MOST_PIXELS // 1_000_000,
        )
    )

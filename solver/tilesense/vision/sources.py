"""A photo's bytes, and the checks on them that need no decoder."""

from __future__ import annotations

import os
from typing import BinaryIO

from tilesense.core import LimitError, NotationError, message, unreadable

Source = str | os.PathLike[str] | bytes
"""A photo's path, or the contents of its file."""

MOST_BYTES = 128 * 1024 * 1024
MOST_PIXELS = 50_500_000
"""A camera's "50 megapixels" are up to 8192 by 6144."""

_HEAD_BYTES = 12
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


def bytes_of(source: Source) -> bytes:
    if isinstance(source, bytes):
        return source
    try:
        with open(source, "rb") as file:
            _check_length(os.fstat(file.fileno()).st_size)
            return read_photo(file)
    except (OSError, ValueError) as error:
        raise unreadable(source, error) from None


def read_photo(stream: BinaryIO) -> bytes:
    """Something that is no photo is refused by its first bytes, and an endless stream is not read to its end."""
    head = stream.read(_HEAD_BYTES)
    format_of(head)
    return head + stream.read(MOST_BYTES)


def check_so_far(data: bytearray) -> None:
    """Refuses a file that is still arriving, once it is plainly no photo or too large."""
    _check_length(len(data))
    if len(data) >= _HEAD_BYTES:
        format_of(bytes(data[:_HEAD_BYTES]))


def format_of(data: bytes) -> str:
    """Pillow's name for the format. No other decoder ever sees the file."""
    _check_length(len(data))
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if data.startswith(b"\x89PNG"):
        return "PNG"
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        return "WEBP"
    if data[4:8] == b"ftyp" and data[8:12] in _HEIF_BRANDS:
        return "HEIF"
    raise NotationError(message("photo-unknown-format", "This is not a JPEG, PNG, WebP or HEIC photo."))


def _check_length(length: int) -> None:
    if length > MOST_BYTES:
        raise LimitError(
            message("photo-too-large", "The photo's file is over {most} MB. Save it as a JPEG.", most=MOST_BYTES >> 20)
        )

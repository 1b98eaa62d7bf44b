"""Formats, rotation and refusals."""

import io
import math
import struct
import zlib

import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageOps

from tests.vision.pictures import Table, encoded
from tilesense import LimitError, NotationError, vision
from tilesense.vision.photos import open_photo

pillow_heif.register_heif_opener()

TABLE = Table((480, 320)).lay("k9 k10 k11", 120, 100)
FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_photo_taken_sideways_is_read_upright(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo = vision.see(encoded(TABLE.image.rotate(90, expand=True), kind, exif=exif.tobytes()), "table")
    assert photo.size == (480, 320)
    assert [each.tile.name for each in photo.tiles] == ["k9", "k10", "k11"]
    assert math.dist(photo.tiles[0].centre, (120, 100)) < 10


def exif_with(*tags):
    """Each tag is its number, its type, a count and four bytes."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


SHORT, TEXT = 3, 2


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("exif", "size"),
    [
        (exif_with((0x112, SHORT, 1, b"\6"), (0x11A, TEXT, 3, b"72")), (320, 480)),
        (exif_with((0x112, TEXT, 2, b"6")), (480, 320)),
        (b"Exif\0\0no TIFF data", (480, 320)),
    ],
    ids=["resolution as text", "orientation as text", "rubbish"],
)
def test_odd_metadata_does_not_stop_a_photo(kind, exif, size):
    assert open_photo(TABLE.file(kind, exif=exif)).picture.size == size


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_orientation_is_turned_as_pillow_would(orientation):
    file = TABLE.file("PNG", exif=exif_with((0x112, SHORT, 1, bytes([orientation]))))
    upright, opened = ImageOps.exif_transpose(Image.open(io.BytesIO(file))), open_photo(file)
    assert (opened.size, opened.picture.tobytes()) == (upright.size, upright.tobytes())


def test_a_preview_has_no_comment_of_the_photos():
    assert b"at home" not in vision.preview(TABLE.file(comment="at home"))


def test_centres_are_in_the_pixels_of_a_large_photo():
    photo = vision.see(encoded(TABLE.image.resize((5760, 3840))), "table")
    assert photo.size == (5760, 3840)
    assert math.dist(photo.tiles[0].centre, (1440, 1200)) < 120


@pytest.mark.parametrize(
    ("mode", "level", "kind"),
    [("L", 128, "PNG"), ("I;16", 128 * 256, "PNG"), ("LA", (128, 255), "PNG"), ("CMYK", (127, 127, 127, 0), "JPEG")],
)
def test_other_colour_modes(mode, level, kind):
    picture = open_photo(encoded(Image.new(mode, (8, 8), level), kind)).picture
    assert picture.getpixel((4, 4)) == pytest.approx((128, 128, 128), abs=2)


def refusal(source, kind=NotationError):
    with pytest.raises(kind) as caught:
        vision.scan(source)
    return caught.value


@pytest.mark.parametrize("data", [b"", b"table: r4-6", b"%PDF-1.7", encoded(TABLE.image, "GIF")], ids=len)
def test_what_is_no_photo(data):
    assert refusal(data).code == "photo-unknown-format"


@pytest.mark.parametrize("kind", FORMATS)
def test_half_a_file(kind):
    data = TABLE.file(kind)
    assert refusal(data[: len(data) // 2]).code == "photo-damaged"


def png_header(width, height):
    """A PNG of this size, without its pixels."""
    data = bytearray(TABLE.file("PNG")[:100])
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


@pytest.mark.parametrize("size", [(8500, 6000), (10_000, 10_000), (60_000, 60_000)])
def test_too_many_pixels_are_refused_by_the_header(size):
    assert refusal(png_header(*size), LimitError).code == "photo-too-many-pixels"


def test_a_cameras_50_megapixels_get_as_far_as_decoding():
    assert refusal(png_header(8192, 6144)).code == "photo-damaged"


def test_a_huge_file_is_refused_by_its_name(tmp_path):
    with open(tmp_path / "film.jpg", "wb") as file:
        file.truncate(vision.MOST_BYTES + 1)
    assert "film.jpg': The photo's file is over 128 MB." in str(refusal(tmp_path / "film.jpg", LimitError))


def test_a_stream_that_is_no_photo_is_not_read_on():
    stream = io.BytesIO(bytes(100_000))
    with pytest.raises(NotationError):
        vision.read_photo(stream)
    assert stream.tell() < 100

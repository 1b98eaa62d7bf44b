"""A photo as a whole."""

import pytest
from PIL import ImageFilter, ImageOps

from tests.vision.pictures import WIDTH, Table, encoded
from tilesense import NotationError, vision

TABLE = Table((560, 420)).lay("r4 r5 r6 r7", 150, 100).lay("k9 b9 o9", 150, 280)


def dimmed(share):
    return TABLE.image.point(lambda level: level * share)


def blurred(share):
    return TABLE.image.filter(ImageFilter.GaussianBlur(share * WIDTH))


@pytest.mark.parametrize(
    ("image", "code"),
    [
        (TABLE.image.convert("L"), "photo-no-colour"),
        (ImageOps.colorize(TABLE.image.convert("L"), "#201000", "#fff0d0"), "photo-no-colour"),
        (dimmed(0.08), "photo-too-dark"),
        (dimmed(0), "photo-too-dark"),
        (blurred(0.1), "photo-blurred"),
        (blurred(0.3), "photo-blurred"),
        (TABLE.image.filter(ImageFilter.BoxBlur((WIDTH / 4, 0))), "photo-blurred"),
    ],
    ids=["grey", "sepia", "dark", "black", "blurred", "a smear", "shaken"],
)
def test_a_photo_that_cannot_be_trusted_is_turned_down(image, code):
    with pytest.raises(NotationError) as caught:
        vision.see(encoded(image), "table")
    assert caught.value.code == code


@pytest.mark.parametrize("image", [dimmed(0.25), blurred(0.03)], ids=["dim", "soft"])
def test_a_flaw_that_does_no_harm_is_let_pass(image):
    assert [each.tile.name for each in vision.see(encoded(image), "table").tiles] == [name for name, _ in TABLE.centres]


def test_black_tiles_alone_are_not_a_photo_without_colour():
    assert len(vision.see(Table((480, 320), "#7a5230").lay("k1 k2 k3", 120, 100).file(), "table").tiles) == 3

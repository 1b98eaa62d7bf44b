"""Pictures of tiles, and made-up readings of them. Neither the drawing code nor the font is the training's."""

import io
import math

from PIL import Image, ImageDraw, ImageFont

from tilesense.rummikub import Tile
from tilesense.vision import Photo, Reading, SeenTile

WIDTH, HEIGHT = 60, 84
INKS = {"k": "#202022", "b": "#1a62c4", "o": "#f09a1c", "r": "#d2202e", "j": "#d2202e"}


def face(name, inks=INKS, body="#f1e9d6", numeral=40):
    """At twice its size, to be shrunk."""
    tile = Image.new("RGBA", (2 * WIDTH, 2 * HEIGHT))
    pen, ink = ImageDraw.Draw(tile), inks[name[0]]
    pen.rounded_rectangle((0, 0, 2 * WIDTH - 1, 2 * HEIGHT - 1), 10, body, "#b9b09c", 3)
    if name == "j":
        pen.circle((60, 58), 42, outline=ink, width=5)
        pen.circle((45, 46), 6, ink)
        pen.circle((75, 46), 6, ink)
        pen.arc((35, 45, 85, 85), 15, 165, ink, 5)
    else:
        pen.text((60, 56), name[1:], ink, ImageFont.load_default(2 * numeral), anchor="mm", stroke_width=2)
    return tile


class Table:
    def __init__(self, size=(900, 660), surface="#2f5d43", **edition):
        self.image, self.centres, self._edition = Image.new("RGB", size, surface), [], edition

    def lay(self, names, x, y, degrees=0, upside_down=()):
        """A row from the centre of its first tile, turned clockwise."""
        step = (WIDTH + 1) * math.cos(math.radians(degrees)), (WIDTH + 1) * math.sin(math.radians(degrees))
        for at, name in enumerate(names.split()):
            turn = degrees + 180 * (at in upside_down)
            tile = face(name, **self._edition).rotate(-turn, Image.Resampling.BICUBIC, expand=True).reduce(2)
            centre = (x + at * step[0], y + at * step[1])
            self.image.paste(tile, (round(centre[0] - tile.width / 2), round(centre[1] - tile.height / 2)), tile)
            self.centres.append((name, centre))
        return self

    def file(self, kind="JPEG", **options):
        return encoded(self.image, kind, **options)


def encoded(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **{"quality": 90, **options})
    return file.getvalue()


def photo(kind, *rows):
    """In a row, 'r5/o5:0.2' is a tile that looks like r5, with a chance of 0.2 that it is o5."""
    tiles = []
    for number, row in enumerate(rows):
        for at, word in enumerate(row.split()):
            best, *others = word.split("/")
            rivals = [Reading(Tile(name), float(chance)) for name, chance in (each.split(":") for each in others)]
            readings = (Reading(Tile(best), 1 - sum(each.chance for each in rivals)), *rivals)
            x, y = 100 + 60 * at, 100 + 100 * number
            outline = ((x - 30, y - 42), (x + 30, y - 42), (x + 30, y + 42), (x - 30, y + 42))
            doubt = "unclear" if readings[0].chance < 0.9 else None
            tiles.append(SeenTile(Tile(best), (x, y), outline, number, readings, doubt))
    return Photo(kind, (900, 660), tuple(tiles))

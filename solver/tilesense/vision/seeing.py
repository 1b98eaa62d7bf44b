"""One photo as the networks see it, before the rules have a say."""

from __future__ import annotations

import numpy as np
from PIL import Image

from tilesense.rummikub import JOKER, STANDARD
from tilesense.vision import finder, inks, reader, rows
from tilesense.vision.geometry import JOKER_FACE, Floats, Pose
from tilesense.vision.opened import Opened
from tilesense.vision.quality import Quality
from tilesense.vision.reader import SURE
from tilesense.vision.results import Doubt, Kind, Photo, Point, Reading, SeenTile
from tilesense.vision.sifting import sifted

_PRESENT, _PERHAPS_PRESENT = 0.5, 0.2
_LEAST_CHANCE, _MOST_READINGS = 0.003, 5
_SIX, _NINE = 5, 8

_NUMERAL = np.array([[-0.36, -0.22], [0.36, -0.22], [0.36, 0.22], [-0.36, 0.22]])
_NEIGHBOURS_NUMERALS = np.array([[-0.85, 0.0], [0.85, 0.0]])
"""These points are in a tile's own plane."""


def see(data: bytes, kind: Kind) -> Photo:
    # Imported here because a browser has none of the decoders.
    from tilesense.vision.photos import open_photo

    return see_opened(open_photo(data), kind)


def see_opened(photo: Opened, kind: Kind) -> Photo:
    quality = Quality(photo.picture)
    sightings = _sightings(quality.brightened())
    # Without one sure tile, the unsure things are far more likely knots in the wood, or writing.
    needed = _PRESENT if any(each.presence >= SURE for each in sightings) else SURE
    present = [each for each in sightings if each.presence >= needed]
    faint = [each for each in sightings if _PERHAPS_PRESENT <= each.presence < needed]
    quality.check(present, unclear=len(faint) + sum(not each.is_clear for each in present))
    colours = inks.judged_together(present)
    poses = [each.pose.scaled(photo.shrinkage) for each in present]
    tiles, cut_rows = [], []
    for number, row in enumerate(rows.group(poses)):
        row_poses = [poses[at] for at in row]
        if any(_leaves_frame(pose, _NEIGHBOURS_NUMERALS, photo) for pose in row_poses):
            cut_rows.append(number)
        for at, pose in zip(row, row_poses, strict=True):
            faces = _maybe_turned(present[at].faces) if rows.lies_against(pose, row_poses) else present[at].faces
            readings = _readings(faces, colours[at])
            doubt = _doubt(present[at].presence, readings[0], _leaves_frame(pose, _NUMERAL, photo))
            outline = tuple(map(_point, pose.corners))
            tiles.append(SeenTile(readings[0].tile, _point(pose.centre), outline, number, readings, doubt))
    unread = tuple(_point(each.pose.centre * photo.shrinkage) for each in faint)
    return Photo(kind, photo.size, tuple(tiles), tuple(cut_rows), unread)


def _sightings(picture: Image.Image) -> list[reader.Sighting]:
    """Tiles lie in rows, so a second search is beside those that are sure."""
    found = reader.read(picture, finder.find(picture))
    sure = [each.pose for each in sifted(found) if each.is_clear]
    return sifted(found + reader.read(picture, finder.beside(sure)))


def _maybe_turned(faces: Floats) -> Floats:
    """A 9 that is upside down among its neighbours may well be a 6 whose direction was misjudged."""
    swapped = faces.copy()
    swapped[[_SIX, _NINE]] = faces[[_NINE, _SIX]]
    return 0.8 * faces + 0.2 * swapped


def _readings(faces: Floats, colours: Floats) -> tuple[Reading, ...]:
    readings = [Reading(tile, float(faces[tile.number - 1] * colours[tile.colour])) for tile in STANDARD.faces]
    readings.append(Reading(JOKER, float(faces[JOKER_FACE])))
    readings.sort(key=lambda each: -each.chance)
    return tuple(each for each in readings[:_MOST_READINGS] if each.chance >= _LEAST_CHANCE)


def _doubt(presence: float, best: Reading, is_cut: bool) -> Doubt | None:
    if is_cut:
        return "cut"
    return "unclear" if min(presence, best.chance) < SURE else None


def _leaves_frame(pose: Pose, points: Floats, photo: Opened) -> bool:
    pixels = pose.to_pixels(points)
    return bool((pixels < 0).any() or (pixels > photo.size).any())


def _point(pixel: Floats) -> Point:
    return round(float(pixel[0])), round(float(pixel[1]))

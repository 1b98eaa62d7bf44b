"""Photos of a Rummikub table and rack, read into a draft position. docs/photos.md is the manual.

Importing this loads no decoder and no network. They load with the first photo.
"""

from tilesense.vision.kinds import likely_kind
from tilesense.vision.moves import move_shown
from tilesense.vision.pictures import PictureFormat, draw_readings, draw_steps, preview
from tilesense.vision.results import Doubt, Kind, Photo, Reading, Scan, SeenTile
from tilesense.vision.scanning import interpret, scan, see, see_pixels
from tilesense.vision.sources import MOST_BYTES, MOST_PIXELS, Source, check_so_far, read_photo
from tilesense.vision.steps import PhotoStep, Spot, steps_in

__all__ = [
    "MOST_BYTES",
    "MOST_PIXELS",
    "Doubt",
    "Kind",
    "Photo",
    "PhotoStep",
    "PictureFormat",
    "Reading",
    "Scan",
    "SeenTile",
    "Source",
    "Spot",
    "check_so_far",
    "draw_readings",
    "draw_steps",
    "interpret",
    "likely_kind",
    "move_shown",
    "preview",
    "read_photo",
    "scan",
    "see",
    "see_pixels",
    "steps_in",
]

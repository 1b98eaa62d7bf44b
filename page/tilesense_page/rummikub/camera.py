"""The camera's buttons, and a photo with marks on its tiles, as widgets."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tilesense import rummikub, vision
from tilesense.core import ImpossibleError, Message, message
from tilesense.rummikub import Play, Position, Tile
from tilesense_page.sighting import Seen, Sighting
from tilesense_page.widgets import Button, Dialog, Group, Mark, Photo, Text, Widget, local, tap

PHOTOS, OPEN = message("page-photos", "Photos"), tap("dialog", name="photo")
_FROM_GALLERY = message("page-photo-choose", "Choose a photo")
TAKE: dict[vision.Kind, Message] = {
    "table": message("page-photo-of-table", "Photo of the table"),
    "rack": message("page-photo-of-rack", "Photo of your rack"),
}
_WITH_CAMERA: dict[vision.Kind, Message] = {
    "table": message("page-photo-take-table", "Photograph the table"),
    "rack": message("page-photo-take-rack", "Photograph my rack"),
}
_MARGINS, _CLOSE_MARGINS = (0.6, 0.6), (1.8, 0.5)
"""Across and down, in tiles' heights: around all the tiles, and around one that is being checked."""


def button() -> Button:
    return Button("", OPEN, "camera", label=PHOTOS)


def dialog(kinds: Sequence[vision.Kind]) -> Dialog:
    """Phones open either their camera or their gallery for a file, so each has its button."""
    rows: list[Widget] = []
    for kind in kinds:
        take = Button(_WITH_CAMERA[kind], local("photo", kind), "main take")
        rows += [Text(TAKE[kind], "heading"), Group("buttons", [take, Button(_FROM_GALLERY, local("gallery", kind))])]
    return Dialog(PHOTOS, rows)


def shown(sighting: Sighting, marks: Sequence[Mark], *, close_to: Seen | None = None) -> Photo:
    """Cropped to the tiles, unless something beyond them needs a look."""
    width, height = sighting.size
    view = (0, 0, width, height)
    if tiles := [close_to] if close_to else sighting.tiles:
        tall = max(math.dist(each.outline[0], each.outline[3]) for each in tiles)
        across, down = (round(tall * margin) for margin in (_CLOSE_MARGINS if close_to else _MARGINS))
        points = [corner for each in tiles for corner in each.outline] + ([] if close_to else sighting.unread)
        xs, ys = [x for x, _ in points], [y for _, y in points]
        view = (
            max(0, min(xs) - across),
            max(0, min(ys) - down),
            min(width, max(xs) + across),
            min(height, max(ys) + down),
        )
    return Photo(sighting.picture, TAKE[sighting.kind], sighting.size, view, marks)


def with_step(board: Group, photos: Sequence[Sighting], play: Play, step: int) -> list[Widget]:
    """The user's photos with this step's tiles marked, above the drawn table. Outdated photos are left out."""
    current = [each for each in photos if _shows(each, play.position)]
    current.sort(key=lambda each: each.kind == "rack")
    if not current:
        return [board]
    scan = vision.interpret([each.for_reader(is_confirmed=True) for each in current], game=play.position)
    try:
        steps = vision.steps_in(scan, play)
    except ImpossibleError:
        return [board]
    now = steps[step - 1]
    styles = {spot: "done" for earlier in steps[: step - 1] for spot in earlier.moved}
    for style, spots in (("joined", now.joined), ("moved", now.moved + now.freed)):
        styles |= dict.fromkeys(spots, style)
    pictures = [shown(each, _step_marks(each, number, styles)) for number, each in enumerate(current)]
    # The photos stay in sight, and not the drawn meld that has changed.
    melds = [replace(each, reveal=False) if isinstance(each, Group) else each for each in board.children]
    return [Group("photos", pictures, reveal=True), replace(board, children=melds)]


def _shows(sighting: Sighting, position: Position) -> bool:
    tiles = rummikub.stock(Tile(sighting.tiles[at].tile) for at in sighting.real)
    return tiles == (position.on_table if sighting.kind == "table" else rummikub.stock(position.rack))


def _step_marks(sighting: Sighting, number: int, styles: Mapping[vision.Spot, str]) -> list[Mark]:
    real = sighting.real
    return [
        Mark(sighting.tiles[real[spot.tile]].outline, style) for spot, style in styles.items() if spot.photo == number
    ]

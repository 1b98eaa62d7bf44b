"""Renders a table or a rack as a camera would see it, with the truth about every tile."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

import cv2
import numpy as np

from tilesense.rummikub import STANDARD, Tile
from tilesense.vision.geometry import Floats, Pixels, Pose
from training import layouts, light, surroundings
from training.editions import Catalogue, Edition, make_edition
from training.faces import WIDTH, Painter
from training.layouts import Placed
from training.surroundings import Size


@dataclass(frozen=True)
class Label:
    tile: Tile
    pose: Pose
    row: int = 0


@dataclass(frozen=True)
class Scene:
    """`decoys` are the places of things that could pass for a tile."""

    picture: Pixels
    labels: Sequence[Label]
    decoys: Sequence[Floats] = ()


@dataclass(frozen=True)
class Materials:
    """What scenes are made of, besides paint: pictures for surfaces, and the faces of photographed tiles."""

    catalogue: Catalogue
    surfaces: Sequence[Pixels] = ()
    real_faces: Mapping[Tile, Sequence[Floats]] = field(default_factory=dict)


class Camera:
    """Looks at the middle of the plane from up to 55 degrees off its normal."""

    def __init__(self, size: Size, tile_width: float, roll: float, rng: Random) -> None:
        self.size, self.tile_width = size, tile_width
        tilt, side = np.radians(55) * rng.random() ** 1.3, rng.gauss(0, rng.choice([0.35, 0.9]))
        lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) * tile_width / (1.2 * max(size)), 1]])
        to_pixels = Pose.square_on(np.array(size) / 2, tile_width, side).matrix
        self._map = to_pixels @ lean @ Pose.square_on(np.zeros(2), 1, roll - side).matrix
        self.thickness = np.array([-np.sin(side), np.cos(side)]) * np.sin(tilt) * tile_width * rng.uniform(0.1, 0.25)

    def see(self, points: Floats) -> Floats:
        return np.asarray(cv2.perspectiveTransform(points[None].astype(float), self._map)[0])


def training_scene(materials: Materials, rng: Random) -> Scene:
    tile_width = rng.uniform(26, 56)
    scene = _any_layout(materials, tile_width, rng)
    return replace(scene, picture=light.spoilt(scene.picture, tile_width, rng)) if rng.random() < 0.2 else scene


def _any_layout(materials: Materials, tile_width: float, rng: Random) -> Scene:
    edition = make_edition(materials.catalogue, rng)
    size = (round(tile_width * 10.5),) * 2
    kind = rng.choices(["rows", "scatter", "packed", "rack"], [4, 2, 1, 3])[0]
    if kind == "rack":
        tiers = [layouts.any_tiles(rng.randint(5, 11), rng) for _ in range(rng.choice([2, 3, 3]))]
        return _rack(tiers, edition, size, tile_width, materials, rng)
    if kind == "packed":
        placed = layouts.packed((5, 5), edition.aspect, rng)
    else:
        lengths = [rng.randint(2, 6) for _ in range(rng.randint(5, 18))] if kind == "rows" else [1] * rng.randint(8, 60)
        rows = [layouts.any_tiles(length, rng) for length in lengths]
        rows[:0] = [[None]] * rng.choice([0, 0, 2, 5])
        placed = layouts.on_table(rows, (5, 5.5), edition.aspect, rng)
    camera = Camera(size, tile_width, rng.uniform(0, 2 * np.pi), rng)
    return _Studio(edition, camera, materials, rng).shoot(placed)


def game_scene(materials: Materials, is_rack: bool, rng: Random) -> Scene:
    """A whole photo from a game, to measure the reader on: a table of legal melds, or a rack."""
    edition, size = make_edition(materials.catalogue, rng), (1600, 1200)
    if is_rack:
        hand = rng.sample(sorted(STANDARD.all_tiles.elements()), 27)
        tiers: list[list[Tile | None]] = [[*hand[at : at + rng.randint(5, 9)]] for at in (0, 9, 18)]
        return _rack(tiers[: rng.choice([2, 3])], edition, size, rng.uniform(70, 105), materials, rng)
    camera = Camera(size, rng.uniform(42, 70), 0, rng)
    reach = (size[0] / camera.tile_width / 2, size[1] / camera.tile_width / 2)
    placed = layouts.on_table(layouts.legal_melds(rng), reach, edition.aspect, rng)
    seen = [(each.row, camera.see(each.corners)) for each in placed]
    cut_rows = {row for row, corners in seen if (corners < 0).any() or (corners > size).any()}
    return _Studio(edition, camera, materials, rng).shoot([each for each in placed if each.row not in cut_rows])


def _rack(
    tiers: list[list[Tile | None]], edition: Edition, size: Size, tile_width: float, materials: Materials, rng: Random
) -> Scene:
    lowest_rise = max(0.9, edition.numeral_drop + edition.numeral_height / 2 + 0.04)
    placed = layouts.on_rack(tiers, rng.uniform(lowest_rise, 1.65), edition.aspect, rng)
    camera = Camera(size, tile_width, rng.gauss(0, 0.08), rng)
    return _Studio(edition, camera, materials, rng).shoot(placed, on_rack=True)


class _Studio:
    """Builds up one picture."""

    def __init__(self, edition: Edition, camera: Camera, materials: Materials, rng: Random) -> None:
        self._edition, self._camera, self._rng = edition, camera, rng
        self._painter, self._gloss = Painter(edition), light.Gloss(rng)
        self._real_faces = materials.real_faces if rng.random() < 0.22 else {}
        self._canvas = np.ascontiguousarray(surroundings.surface(camera.size, materials.surfaces, rng), np.float32)
        self._side_shade = rng.uniform(0.55, 0.95)

    def shoot(self, placed: Sequence[Placed], on_rack: bool = False) -> Scene:
        decoys = surroundings.add_clutter(self._canvas, self._camera.tile_width, self._rng)
        outlines = [self._camera.see(each.corners) for each in placed]
        if on_rack:
            self._stand_on_rack(placed)
        else:
            self._lay_sides(outlines)
            for each, outline in zip(placed, outlines, strict=True):
                self._paste(each.tile, outline)
        labels = []
        for each, outline in zip(placed, outlines, strict=True):
            pose = Pose.of_corners(outline)
            if each.tile is None:
                decoys.append(pose.anchor)
            elif (pose.anchor > 0).all() and (pose.anchor < self._camera.size).all():
                labels.append(Label(each.tile, pose, each.row))
        return Scene(light.photograph(self._canvas, self._camera.tile_width, self._rng), labels, decoys)

    def _stand_on_rack(self, placed: Sequence[Placed]) -> None:
        colour = surroundings.any_colour(self._rng) * self._rng.choice([0.2, 1])
        lip = self._rng.uniform(0, 0.3)
        half = max(abs(each.corners[:, 0]).max() for each in placed) + 0.3
        for row in sorted({each.row for each in placed}):
            tier = [each for each in placed if each.row == row]
            top, bottom = tier[0].corners[:, 1].min(), tier[0].corners[:, 1].max()
            self._bar(half, top + 0.15, bottom + 0.1, colour * self._rng.uniform(0.7, 1))
            outlines = [self._camera.see(each.corners) for each in tier]
            self._lay_sides(outlines, upwards=True)
            for each, outline in zip(tier, outlines, strict=True):
                self._paste(each.tile, outline)
            self._bar(half, bottom - lip, bottom + 0.2, colour)

    def _bar(self, half: float, top: float, bottom: float, colour: Floats) -> None:
        corners = self._camera.see(np.array([[-half, top], [half, top], [half, bottom], [-half, bottom]]))
        cv2.fillConvexPoly(self._canvas, corners.round().astype(np.int32), colour.tolist())

    def _lay_sides(self, outlines: Sequence[Floats], upwards: bool = False) -> None:
        """The shadows that tiles cast, and their sides, which also show in the cracks between them."""
        thickness = -self._camera.thickness if upwards else self._camera.thickness
        fall = thickness + np.array([self._rng.gauss(0, 0.06), self._rng.gauss(0, 0.06)]) * self._camera.tile_width
        shadows = np.ones(self._canvas.shape[:2], np.float32)
        depth = self._rng.uniform(0.4, 0.95)
        for outline in outlines:
            cv2.fillConvexPoly(shadows, (outline + fall).round().astype(np.int32), depth)
        self._canvas *= cv2.cvtColor(cv2.blur(shadows, (5, 5)), cv2.COLOR_GRAY2RGB)
        for outline in outlines:
            inset = outline + 0.04 * (outline.mean(axis=0) - outline) - 0.5
            side = cv2.convexHull(np.vstack([inset, inset + thickness]).round().astype(np.int32))
            cv2.fillConvexPoly(self._canvas, side, (self._edition.body * self._side_shade).tolist())

    def _paste(self, tile: Tile | None, outline: Floats) -> None:
        left, top = np.maximum(np.floor(outline.min(axis=0)).astype(int), 0)
        right, bottom = np.minimum(np.ceil(outline.max(axis=0)).astype(int), self._camera.size)
        if right <= left or bottom <= top:
            return
        if tile is None:
            face = self._painter.back()
        elif tile in self._real_faces:
            face = self._rng.choice(self._real_faces[tile]) * self._edition.body.astype(np.float32)
        else:
            face = self._painter.face(tile)
        # Shrinking first keeps thin strokes that the warp would skip.
        width = min(WIDTH, round(self._camera.tile_width * 1.2))
        height = round(width * self._edition.aspect)
        face = cv2.resize(face, (width, height), interpolation=cv2.INTER_AREA) * self._rng.uniform(0.96, 1.02)
        face = self._gloss.on(face, self._edition.body)
        own = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
        warp = cv2.getPerspectiveTransform(own - 0.5, (outline - [left + 0.5, top + 0.5]).astype(np.float32))
        size = (right - left, bottom - top)
        cover = cv2.warpPerspective(_rounded(width, height, round(self._edition.rounding * width)), warp, size)
        seen = cv2.warpPerspective(face, warp, size, borderMode=cv2.BORDER_REPLICATE)
        area = self._canvas[top:bottom, left:right]
        area[:] = cv2.blendLinear(seen, area, cover, 1 - cover)


def _rounded(width: int, height: int, radius: int) -> Floats:
    x, y = np.arange(width), np.arange(height)[:, None]
    beyond = np.hypot(x - np.clip(x, radius, width - 1 - radius), y - np.clip(y, radius, height - 1 - radius))
    return np.asarray(np.clip(radius + 1 - beyond, 0, 1), np.float32)

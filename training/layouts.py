"""Where tiles lie on a table or stand on a rack. Lengths are in tile widths, from the middle of the picture."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tilesense.rummikub import JOKER, STANDARD, Tile
from tilesense.vision.geometry import Floats


@dataclass(frozen=True)
class Placed:
    """`corners` go clockwise from the top left. A `tile` of None lies face down."""

    tile: Tile | None
    corners: Floats
    row: int


def rectangle(centre: Floats, width: float, height: float, angle: float) -> Floats:
    cos, sin = np.cos(angle), np.sin(angle)
    upright = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * [width / 2, height / 2]
    corners: Floats = upright @ np.array([[cos, sin], [-sin, cos]]) + centre
    return corners


def any_tiles(count: int, rng: Random) -> list[Tile | None]:
    """The training's rows are not melds, so that the reader cannot learn to guess a tile from its neighbours."""
    return [JOKER if rng.random() < 0.06 else rng.choice(STANDARD.faces) for _ in range(count)]


def legal_melds(rng: Random) -> list[list[Tile | None]]:
    """As many as one set of tiles happens to give."""
    left = STANDARD.all_tiles
    melds: list[list[Tile | None]] = []
    for _ in range(150):
        start = rng.randrange(11)
        run = list(rng.choice(STANDARD.ladders)[start : start + rng.randint(3, 6)])
        meld = rng.choice([run, rng.sample(STANDARD.full_group(rng.randint(1, 13)), rng.randint(3, 4))])
        if left[JOKER] and rng.random() < 0.12:
            meld[rng.randrange(len(meld))] = JOKER
        if all(left[tile] for tile in meld):
            left.subtract(meld)
            melds.append([*meld])
    return melds


def on_table(rows: list[list[Tile | None]], reach: tuple[float, float], aspect: float, rng: Random) -> list[Placed]:
    """Each row goes where there is room, if it finds any."""
    common_angle, disorder = rng.uniform(0, 2 * np.pi), rng.choice([0.03, 0.2, 3])
    looseness, margin = rng.choice([0.01, 0.03, 0.07]), rng.choice([0, 0.15, 0.4])
    taken: list[Floats] = []
    placed = []
    for number, row in enumerate(rows):
        pitch = 1.005 + looseness * rng.uniform(0.3, 2)
        for _ in range(14):
            centre = np.array([rng.uniform(-1, 1), rng.uniform(-1, 1)]) * reach
            angle = rng.gauss(common_angle, disorder)
            room = rectangle(centre, len(row) * pitch + 2 * margin, aspect + margin, angle).astype(np.float32)
            if all(cv2.intersectConvexConvex(room, other)[0] < 0.02 for other in taken):
                taken.append(room)
                for place, tile in enumerate(row):
                    along, aside = (place - (len(row) - 1) / 2) * pitch, rng.gauss(0, looseness)
                    spot = centre + np.array([[along, -aside], [aside, along]]) @ [np.cos(angle), np.sin(angle)]
                    turn = rng.gauss(angle, looseness * 0.7) + np.pi * (rng.random() < 0.06)
                    placed.append(Placed(tile, rectangle(spot, 1, aspect, turn), number))
                break
    return placed


def packed(reach: tuple[float, float], aspect: float, rng: Random) -> list[Placed]:
    """A block in which tiles touch on all sides."""
    columns, lines = rng.randint(3, int(2 * reach[0]) + 3), rng.randint(2, int(1.4 * reach[1]) + 2)
    upside_down, stagger = rng.choice([0, 0, 0.4]), rng.choice([0, 0.5])
    placed = []
    for line in range(lines):
        shift = rng.uniform(-stagger, stagger)
        for column, tile in enumerate(any_tiles(columns, rng)):
            spot = np.array([column - columns / 2 + shift, (line - lines / 2 + 0.5) * aspect]) * 1.015
            if rng.random() < 0.92:
                turn = rng.gauss(0, 0.012) + np.pi * (rng.random() < upside_down)
                placed.append(Placed(tile, rectangle(spot, 1, aspect, turn), line))
    return placed


def on_rack(tiers: list[list[Tile | None]], rise: float, aspect: float, rng: Random) -> list[Placed]:
    """From the back to the front. A `rise` under the tiles' height hides the foot of each tier."""
    placed = []
    for number, tier in enumerate(tiers):
        x = -len(tier) / 2 - rng.random()
        for tile in tier:
            x += 1.01 + (rng.uniform(0.1, 1.3) if rng.random() < 0.15 else 0)
            spot = np.array([x - 0.5, (number - (len(tiers) - 1) / 2) * rise])
            turn = rng.gauss(0, 0.008) + np.pi * (rise >= aspect and rng.random() < 0.04)
            placed.append(Placed(tile, rectangle(spot, 1, aspect, turn), number))
    return placed

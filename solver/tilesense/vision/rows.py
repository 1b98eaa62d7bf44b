"""Groups tiles into rows by how they lie, and by nothing else."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tilesense.vision.geometry import Floats, Pose

_PITCH = (0.6, 1.55)
"""How far apart the centres of two neighbours are, in widths. At 1 they touch."""
_MOST_OFFSET = 0.55
_MOST_SKEW = np.radians(30)


def group(poses: Sequence[Pose]) -> list[list[int]]:
    """The indexes of the tiles, row by row from the top of the picture, and each row from its own left."""
    if not poses:
        return []
    neighbours = _neighbours(poses)
    rows, placed = [], set()
    for end in range(len(poses)):
        if len(neighbours[end]) < 2 and end not in placed:
            row = [end]
            while onward := [each for each in neighbours[row[-1]] if each not in row]:
                row.append(onward[0])
            placed.update(row)
            rows.append(_left_to_right(row, poses))
    return sorted(rows, key=lambda row: _reading_order(row, poses))


def _neighbours(poses: Sequence[Pose]) -> list[list[int]]:
    """Each tile has at most one neighbour on each side. The best fitting pairs are joined first."""
    centres = np.array([pose.centre for pose in poses])
    # Where every tile is, as seen from every other. Each tile's own frame has no perspective.
    seen = np.array([pose.to_own(centres) - pose.to_own(pose.centre) for pose in poses])
    pitch, offset = _both_ways(np.abs(seen[..., 0])), _both_ways(np.abs(seen[..., 1]))
    angles = np.array([pose.angle for pose in poses])
    skew = np.abs(np.sin(angles[:, None] - angles))
    may_join = (pitch > _PITCH[0]) & (pitch < _PITCH[1]) & (offset < _MOST_OFFSET) & (skew < np.sin(_MOST_SKEW))
    misfit = np.abs(pitch - 1) + offset + skew

    neighbours: list[list[int]] = [[] for _ in poses]
    taken_sides: set[tuple[int, bool]] = set()
    row_of = np.arange(len(poses))
    for one, other in sorted(np.argwhere(np.triu(may_join)).tolist(), key=lambda pair: misfit[pair[0], pair[1]]):
        sides = {(one, bool(seen[one, other, 0] > 0)), (other, bool(seen[other, one, 0] > 0))}
        if not sides & taken_sides and row_of[one] != row_of[other]:
            taken_sides |= sides
            row_of[row_of == row_of[other]] = row_of[one]
            neighbours[one].append(other)
            neighbours[other].append(one)
    return neighbours


def _both_ways(table: Floats) -> Floats:
    return (table + table.T) / 2


def _left_to_right(row: list[int], poses: Sequence[Pose]) -> list[int]:
    """As most of its tiles would have it, since one may lie upside down."""
    along = poses[row[-1]].centre - poses[row[0]].centre
    return row if sum(poses[each].across @ along for each in row) >= 0 else row[::-1]


def _reading_order(row: list[int], poses: Sequence[Pose]) -> tuple[int, float]:
    x, y = np.mean([poses[each].centre for each in row], axis=0)
    return round(y / poses[0].width), float(x)


def lies_against(pose: Pose, row: Sequence[Pose]) -> bool:
    """Whether the tile is upside down among the others of its row."""
    return sum(1 if pose.down @ other.down > 0 else -1 for other in row if other is not pose) < 0

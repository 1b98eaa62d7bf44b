"""How well photos are read: real scenes that the training left out, spoilt copies of them, and rendered editions.

It fails if a target is missed. It needs the `train` extra's OpenCV and the fonts in training/fonts.txt.
"""

from __future__ import annotations

import io
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import click
import numpy as np
from PIL import Image

from benchmarks.spoiling import SPOILERS, Spoiler, spoilt
from tilesense import NotationError, vision

ROWS = Path(__file__).with_name("photo_rows.json")
"""Model-labelled: the rows in each photo of melds, as indexes into its labels."""

LEAST_RIGHT, MOST_UNMARKED, MOST_TURNED_DOWN = 0.98, 0.005, 0.02
"""The targets: shares of the tiles, of the tiles, and of the photos. Only the second holds for spoilt copies."""

_TIMING = """
import statistics, sys, time, tilesense
times = []
for _ in range(6):
    started, used = time.perf_counter(), time.process_time()
    tiles = len(tilesense.scan(sys.argv[1]).photos[0].tiles)
    times.append((time.perf_counter() - started, time.process_time() - used))
wall, cpu = map(statistics.median, zip(*times[1:]))
peak = next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM")) / 1024
print(f"{tiles} tiles, first {times[0][0]:.2f} s, then a median of {wall:.2f} s ({cpu:.2f} s of CPU), {peak:.0f} MB")
"""


@dataclass(frozen=True)
class Truth:
    tile: str
    outline: Sequence[Sequence[float]]

    def holds(self, point: tuple[int, int]) -> bool:
        """Whether a ray from the point crosses the outline an odd number of times."""
        x, y = point
        sides = zip(self.outline, [*self.outline[1:], self.outline[0]], strict=True)
        crossings = [x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in sides if (y1 > y) != (y2 > y)]
        return sum(crossing > x for crossing in crossings) % 2 == 1


@dataclass(frozen=True)
class Case:
    data: bytes
    kind: vision.Kind
    truths: Sequence[Truth]
    rows: Sequence[Sequence[int]] = ()

    def spoilt_by(self, spoiler: Spoiler) -> Case:
        """A tile's width is taken from its area, which the labels give whichever way it lies."""
        outlines = [np.array(truth.outline, float).T for truth in self.truths]
        area = np.median([abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in outlines])
        return replace(self, data=spoilt(self.data, spoiler, math.sqrt(area / 1.42)))


@dataclass
class Tally:
    """A missed tile is wrong and cannot be marked. A meld is right only if one row holds just its tiles.

    The tiles of a photo that is turned down are not right, and count as marked.
    """

    photos: int = 0
    turned_down: int = 0
    unread: int = 0
    right: int = 0
    misread: int = 0
    missed: int = 0
    false: int = 0
    wrong_and_marked: int = 0
    right_and_marked: int = 0
    melds: int = 0
    melds_right: int = 0

    def add(self, case: Case, photo: vision.Photo | None) -> None:
        self.photos += 1
        if photo is None:
            self.turned_down += 1
            self.unread += len(case.truths)
            return
        matches = _matches(case.truths, photo.tiles)
        self.missed += len(case.truths) - len(matches)
        for at, seen in enumerate(photo.tiles):
            if at in matches and case.truths[matches[at]].tile == seen.tile.name:
                self.right += 1
                self.right_and_marked += seen.doubtful
            else:
                self.misread += at in matches
                self.false += at not in matches
                self.wrong_and_marked += seen.doubtful
        numbers = {seen.row for seen in photo.tiles}
        rows = [{matches.get(at) for at, seen in enumerate(photo.tiles) if seen.row == number} for number in numbers]
        self.melds += len(case.rows)
        self.melds_right += sum(set(row) in rows for row in case.rows)

    @property
    def tiles(self) -> int:
        return self.right + self.misread + self.missed + self.false + self.unread

    @property
    def unmarked(self) -> int:
        return self.misread + self.missed + self.false - self.wrong_and_marked

    def missed_targets(self, *, is_spoilt: bool) -> Iterator[str]:
        if self.unmarked and self.unmarked >= MOST_UNMARKED * self.tiles:
            yield "too many are wrong and unmarked"
        if not is_spoilt and self.right < LEAST_RIGHT * self.tiles:
            yield "too few are right"
        if not is_spoilt and self.tiles and self.turned_down > MOST_TURNED_DOWN * self.photos:
            yield "too many photos are turned down"

    def __str__(self) -> str:
        return (
            f"right {_share(self.right, self.tiles)} ({self.misread} misread, {self.missed} missed, "
            f"{self.false} false); wrong and unmarked {_share(self.unmarked, self.tiles)}; "
            f"right and marked {_share(self.right_and_marked, self.right)}; "
            f"photos turned down {_share(self.turned_down, self.photos)}; melds {_share(self.melds_right, self.melds)}"
        )


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} = {part / whole:.2%}" if whole else "0/0"


def _matches(truths: Sequence[Truth], tiles: Sequence[vision.SeenTile]) -> dict[int, int]:
    """From seen tiles to true ones, one to one and by place alone: the centre must be inside the true outline."""
    pairs = [
        (math.dist(seen.centre, np.mean(truth.outline, axis=0)), at, true_at)
        for at, seen in enumerate(tiles)
        for true_at, truth in enumerate(truths)
        if truth.holds(seen.centre)
    ]
    matches: dict[int, int] = {}
    for _, at, true_at in sorted(pairs):
        if at not in matches and true_at not in matches.values():
            matches[at] = true_at
    return matches


def _truth(photo: str, tile: str, outline: Sequence[Sequence[float]]) -> Truth:
    """One correction is model-labelled: the data set calls a black run blue, in the fourth row of this photo."""
    if photo == "wood_a/rummy-2.jpg" and outline[0][1] > 445:
        tile = tile.replace("b", "k")
    return Truth(tile, outline)


def real_cases(folder: Path, scene: str) -> Iterator[Case]:
    rows = json.loads(ROWS.read_text())
    for photo in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        if photo["photo"].startswith(f"{scene}/"):
            truths = [_truth(photo["photo"], each["tile"], each["outline"]) for each in photo["tiles"]]
            kind: vision.Kind = "rack" if scene.endswith("rack") else "table"
            yield Case((folder / photo["photo"]).read_bytes(), kind, truths, rows.get(photo["photo"], ()))


def rendered_cases(kind: vision.Kind, count: int, validation: bool) -> Iterator[Case]:
    """Each photo is of another edition."""
    from training import editions, scenes

    materials = scenes.Materials(editions.VALIDATION if validation else editions.TEST)
    for seed in range(count):
        scene = scenes.game_scene(materials, kind == "rack", Random(f"{kind} {validation} {seed}"))
        file = io.BytesIO()
        Image.fromarray(scene.picture).save(file, "JPEG", quality=95)
        truths = [Truth(label.tile.name, label.pose.corners.tolist()) for label in scene.labels]
        numbers = {label.row for label in scene.labels} if kind == "table" else set()
        rows = [[at for at, label in enumerate(scene.labels) if label.row == number] for number in numbers]
        yield Case(file.getvalue(), kind, truths, rows)


def report(title: str, cases: Iterable[Case], *, is_spoilt: bool = False) -> list[str]:
    """Prints the figures, and gives the targets that they miss."""
    alone, helped = Tally(), Tally()
    for case in cases:
        try:
            photo = vision.see(case.data, case.kind)
        except NotationError:
            photo = None
        alone.add(case, photo)
        helped.add(case, photo and vision.interpret([photo]).photos[0])
    print(f"{title}\n  alone:      {alone}\n  with rules: {helped}", flush=True)
    return [f"{title}: {miss}" for miss in helped.missed_targets(is_spoilt=is_spoilt)]


def report_cost(case: Case) -> None:
    """In a process of its own, so that the peak memory is that of a scan."""
    large = Image.open(io.BytesIO(case.data)).resize((4032, 3024))
    with tempfile.TemporaryDirectory() as folder:
        import pillow_heif

        pillow_heif.register_heif_opener()
        for name in ("photo.jpg", "photo.heic"):
            large.save(Path(folder, name), quality=90 if name.endswith("jpg") else 50)
            timing = subprocess.check_output([sys.executable, "-c", _TIMING, Path(folder, name)], text=True)
            print(f"12 megapixels, {name}: {timing}", end="", flush=True)


@click.command(help=__doc__)
@click.option("--photos", type=click.Path(path_type=Path), help="The folder of real photos, with labels.jsonl.")
@click.option("--editions", default=40, help="How many rendered tables, and as many racks.")
@click.option("--validation", is_flag=True, help="Use the scene and the fonts that are kept for making choices.")
def main(photos: Path | None, editions: int, validation: bool) -> None:
    misses = []
    if photos:
        real = []
        for scene in ["marble_scatter"] if validation else ["wood_a", "marble_rack", "empty"]:
            cases = list(real_cases(photos, scene))
            misses += report(scene, cases)
            real += [case for case in cases if case.truths]
        for name, spoiler in SPOILERS.items():
            misses += report(name, (case.spoilt_by(spoiler) for case in real), is_spoilt=True)
    tables = list(rendered_cases("table", editions, validation))
    misses += report("rendered tables", tables)
    misses += report("rendered racks", rendered_cases("rack", editions, validation))
    if tables and not validation:
        report_cost(max(tables, key=lambda case: len(case.truths)))
    if misses:
        raise click.ClickException("\n".join(["Targets are missed.", *misses]))


if __name__ == "__main__":
    main()

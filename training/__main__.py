"""Render the scenes, train both networks, and write their weights."""

from __future__ import annotations

import argparse
import multiprocessing
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

import cv2
import torch
from skimage import data

from tilesense.vision.geometry import CROP_SIZE, Pixels
from training import photos, samples
from training.editions import TRAINING
from training.networks import Finder, Reader
from training.scenes import Materials, Scene, training_scene

WEIGHTS = Path(__file__).parent.parent / "solver/tilesense/vision/weights"
SCENES, FINDER_STEPS, READER_STEPS = 5000, 7500, 13000

_PROCESSES = multiprocessing.get_context("fork")
"""A forked process shares the scenes, which take gigabytes."""
_STOCK_PICTURES = ("astronaut", "brick", "chelsea", "coffee", "coins", "grass", "gravel", "page", "rocket", "text")
"""These come with scikit-image, and stand for whatever else is in a room."""


def make_scenes(real: list[Scene], count: int, rng: Random) -> list[Scene]:
    surfaces = rng.sample(photos.surfaces_of(real), 16) + [_stock_picture(name) for name in _STOCK_PICTURES]
    materials = Materials(TRAINING, surfaces, photos.faces_of(real))
    with _PROCESSES.Pool(2) as pool:
        rendered = pool.map(partial(training_scene, materials), [Random(rng.getrandbits(64)) for _ in range(count)])
    small = [samples.shrunk(scene) for scene in real]
    whole_photos = rng.choices(small, [len(scene.labels) + 2 for scene in small], k=count // 14)
    return [scene for scene in rendered if scene.labels] + whole_photos


def _stock_picture(name: str) -> Pixels:
    picture: Pixels = getattr(data, name)()
    return picture if picture.ndim == 3 else picture[..., None].repeat(3, axis=2)


def train_finder(scenes: list[Scene], real: list[Scene], options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    finder, rng = Finder(), Random(options.seed)
    _fit(finder, lambda: finder.loss(samples.windows(scenes, real, 16, rng)), round(FINDER_STEPS * options.effort))
    _export(finder, (samples.WINDOW, samples.WINDOW), {1: "height", 2: "width"}, options.out / "finder.onnx")


def train_reader(scenes: list[Scene], options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    reader, rng = Reader(), Random(options.seed)
    _fit(reader, lambda: reader.loss(samples.crops(scenes, 64, rng)), round(READER_STEPS * options.effort))
    _export(reader, CROP_SIZE, {0: "crops"}, options.out / "reader.onnx")


def _fit(network: torch.nn.Module, next_loss: Callable[[], torch.Tensor], steps: int) -> None:
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps, pct_start=0.08)
    started, losses = time.monotonic(), []
    for step in range(1, steps + 1):
        loss = next_loss()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0:
            name, seconds = type(network).__name__, time.monotonic() - started
            print(f"{name}, step {step} of {steps}: loss {fmean(losses[-250:]):.3f} after {seconds:.0f} s", flush=True)
    network.eval()


def _export(network: torch.nn.Module, size: tuple[int, int], free_axes: dict[int, str], path: Path) -> None:
    example = (torch.zeros(1, size[1], size[0], 3),)
    axes = {"in": free_axes}
    torch.onnx.export(network, example, path, input_names=["in"], dynamic_axes=axes, opset_version=17, dynamo=False)


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("photos", type=Path, help="the folder of real photos, with labels.jsonl")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder for the weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1, help="scales the scenes and the steps, for a short trial")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    # One thread for each network gives the same result every time, and wastes nothing on a busy machine.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)

    real = photos.read_scenes(options.photos)
    scenes = make_scenes(real, round(SCENES * options.effort), Random(options.seed))
    print(f"{len(scenes)} scenes with {sum(len(scene.labels) for scene in scenes)} tiles", flush=True)
    finding = _PROCESSES.Process(target=train_finder, args=(scenes, real, options), daemon=True)
    finding.start()
    train_reader(scenes, options)
    finding.join()
    raise SystemExit(finding.exitcode)


if __name__ == "__main__":
    main()

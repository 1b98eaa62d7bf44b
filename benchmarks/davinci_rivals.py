"""The rivals of the Da Vinci advice that practice does not have."""

from __future__ import annotations

import io
import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tilesense.davinci import Colour, Draw, Move, Position, Slot, Tile, read_number, read_slot
from tilesense.davinci.advice.adviser import Adviser
from tilesense.davinci.advice.plan import move_of
from tilesense.davinci.players import guess_at_random_end, stop_at_random_place
from tilesense.davinci.rules import choices
from tilesense.davinci.solve.domains import domain_cases
from tilesense.davinci.solve.odds import Target, guess_chances, odds_of

FIRST_RELEASE = "52709b5"
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class ByEye:
    """Counts no layouts. It picks a narrow gap between face-up tiles, and a number near the place's share of it."""

    stops_over: int = 2
    """After a hit, it stops if even the narrowest gap has more tiles than this."""

    def __call__(self, position: Position, rng: random.Random) -> Move:
        if position.must_draw:
            return Draw(rng.choice(position.colours_to_draw))
        fitting = next(domain_cases(position))
        fewest = min(len(fitting[slot]) for slot in position.targets)
        if position.can_stop and fewest > self.stops_over:
            return stop_at_random_place(position, rng)
        slot = rng.choice([slot for slot in position.targets if len(fitting[slot]) == fewest])
        return guess_at_random_end(position, Target(slot, _about_right(position, slot, fitting[slot], rng).number), rng)


def _about_right(position: Position, slot: Slot, tiles: list[Tile], rng: random.Random) -> Tile:
    hidden, first, last = position.rows[slot.row].hidden, slot.place, slot.place
    while first - 1 in hidden:
        first -= 1
    while last + 1 in hidden:
        last += 1
    return tiles[int(len(tiles) * rng.betavariate(slot.place - first + 1, last - slot.place + 1))]


@dataclass(frozen=True)
class Leaning:
    """Picks a guess in proportion to a power of its exact chance. With 0, any possible guess is as good."""

    power: float
    stops_under: float = 0.0

    def __call__(self, position: Position, rng: random.Random) -> Move:
        if position.must_draw:
            return Draw(rng.choice(position.colours_to_draw))
        guesses = guess_chances(position, odds_of(position).chances)
        if position.can_stop and max(guesses.values()) < self.stops_under:
            return stop_at_random_place(position, rng)
        [guess] = rng.choices(list(guesses), [chance**self.power for chance in guesses.values()])
        return guess_at_random_end(position, guess, rng)


def itself(position: Position, _: random.Random) -> Move:
    return move_of(position, Adviser(position, odds_of(position)).plan())


def first_release(position: Position, _: random.Random) -> Move:
    """The advice of format 1, from its own code in the repository's history."""
    advice = _release_adviser()(str(position))
    if position.must_draw:
        return Draw(Colour(advice["draw"]))
    if advice["action"] == "stop":
        return choices.stop_move(position, advice["stop_at"])
    shown = advice["if_miss_show"]
    at = read_slot(shown, position.rows).place + 1 if shown else advice["miss_at"]
    slot, number = read_slot(advice["slot"], position.rows), read_number(advice["value"], position.rules)
    return choices.guess_move(position, slot, number, at)


@cache
def _release_adviser() -> Callable[[str], Any]:
    """One worker for each process. It ends when its input does."""
    archive = subprocess.run(
        ["git", "archive", FIRST_RELEASE, "solver"], cwd=_HERE.parent, capture_output=True, check=True
    )
    folder = tempfile.TemporaryDirectory()
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder.name, filter="data")
    worker = subprocess.Popen(
        [sys.executable, str(_HERE / "release_worker.py")],
        env=os.environ | {"PYTHONPATH": str(Path(folder.name) / "solver")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )

    def advice(game_file: str) -> Any:
        assert worker.stdin and worker.stdout
        print(json.dumps(game_file), file=worker.stdin, flush=True)
        return json.loads(worker.stdout.readline())

    weakref.finalize(advice, folder.cleanup)
    return advice

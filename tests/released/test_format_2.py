"""`format_2` holds what commit 51b7c87 saved. `tables.json` has the tiles that it read there, after each move."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import tilesense
from tilesense.play import Practice, Record

SAVED = Path(__file__).parent / "format_2"
TABLES = json.loads((SAVED / "tables.json").read_text("utf-8"))


def tiles_of(position):
    return ", ".join(map(str, position.table)) if position.game == "rummikub" else "; ".join(map(str, position.rows))


def saved_again(name):
    source = (SAVED / name).read_text("utf-8")
    start, _, moves = source.partition("moves:\n")
    return Record.read(start).with_moves(moves.splitlines()).source


@pytest.mark.parametrize("name", TABLES)
def test_a_game_opens_to_the_same_tiles(name):
    replay = tilesense.replay((SAVED / name).read_bytes())
    assert (list(map(tiles_of, replay.positions)), replay.position.remarks) == (TABLES[name], ())


@pytest.mark.parametrize("game", ["rummikub", "davinci"])
def test_a_practice_game_goes_on(game):
    practice = Practice.read((SAVED / f"{game}-practice.txt").read_text("utf-8"))
    assert tiles_of(practice.position) == TABLES[f"{game}-practice.txt"][-1]


def test_short_moves_are_saved_so_that_they_open_with_no_solver():
    saved = {name: saved_again(name) for name in TABLES}
    program = (
        "import json, sys, tilesense\n"
        "for text in json.load(sys.stdin): tilesense.read(text)\n"
        "print([name for name in sys.modules if name.startswith(('ortools', 'tilesense.core.engines.'))])"
    )
    run = subprocess.run(
        [sys.executable, "-c", program], input=json.dumps([*saved.values()]), text=True, capture_output=True
    )
    assert (run.stdout, run.stderr) == ("[]\n", "")
    for name, source in saved.items():
        assert sorted(tiles_of(tilesense.read(source)).split(", ")) == sorted(TABLES[name][-1].split(", "))

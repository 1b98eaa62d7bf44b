import errno
import os
from pathlib import Path

import pytest

from tilesense_cli.terminal.storage import ChangedOnDiskError, GameFile

GAME = Path("game.txt")
RUMMIKUB = "players: me, ann\ntable: r4-8\nrack: r6 k1 k2\n"


def moves():
    return GAME.read_text().partition("moves:\n")[2].splitlines()


def test_a_new_davinci_game_in_short_forms(call):
    typed = ["d", "", "b1 w4 b9 w10", "ann bwwb", "", "b6", "h 2 3", "s", "w", "h 1", "m 2 5 w7 4", "why ann.3"]
    result = call("play", GAME, stdin="\n".join(typed))
    assert moves() == [
        "me draws b6",
        "me hits ann.2=3",
        "me stops",
        "ann draws w",
        "ann hits me.1=1",
        "ann misses me.2=5 shows w7 at 4",
    ]
    assert "ann.3 can only be w5 or w6" in result.out
    assert result.err == ""


def test_a_rummikub_game_resumes_and_undoes(call):
    GAME.write_text(RUMMIKUB)
    call("play", GAME, stdin="ok\nr9\nd k3\n")
    assert moves() == ["me plays r6", "ann plays r9", "me draws k3"]
    result = call("play", GAME, stdin="undo\nd b3\n")
    assert moves() == ["me plays r6", "ann plays r9", "me draws b3"]
    assert "you go out" in " ".join(result.out.split())
    assert ["next turn" in shown for shown in result.out.split("Table")[1:]] == [True, False, True]


def test_the_table_can_be_corrected(call):
    GAME.write_text("table: r1-6, k1-3\nrack: o9\n")
    call("play", GAME, stdin="table r1-3; r4-6\n")
    assert moves() == ["table: k1-3, r1-3, r4-6"]


@pytest.mark.parametrize("typo", ["okk", "me p r9", "ann b1", "d r66", "table r4-5"])
def test_a_typo_changes_nothing(call, typo):
    GAME.write_text(RUMMIKUB)
    assert call("play", GAME, stdin=typo).err.startswith("Error:")
    assert GAME.read_text() == RUMMIKUB


def test_a_full_disk_loses_no_move(call, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    GAME.write_text(RUMMIKUB)
    monkeypatch.setattr(os, "fsync", full)
    result = call("play", GAME, stdin="ok\n")
    assert (result.status, "Saved" in result.out) == (2, False)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"game.txt": RUMMIKUB}


def test_a_file_that_changed_on_disk_is_kept(tmp_path):
    file = GameFile(tmp_path / GAME)
    file.save("mine")
    (tmp_path / GAME).write_text("theirs")
    with pytest.raises(ChangedOnDiskError):
        file.save("mine again")
    assert (tmp_path / GAME).read_text() == "theirs"

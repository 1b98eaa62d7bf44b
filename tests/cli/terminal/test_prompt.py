import errno
import os
from pathlib import Path

import pytest

import tilesense
from tests.support import messages
from tilesense.core import voice
from tilesense_cli import common
from tilesense_cli.terminal.keyboard import Keyboard
from tilesense_cli.terminal.screen import Screen
from tilesense_cli.terminal.storage import ChangedOnDiskError, GameFile

GAME = Path("game.txt")
RUMMIKUB = "players: me, ann\ntable: r4-8\nrack: r6 k1 k2\n"


FRESH = "players: me, ann, bob\nrack: k1 k2 k4 k7 b1 b3 b9 o2 o6 o13 r3 r10 r11 r12\n"


@pytest.fixture
def said(monkeypatch):
    """The code of each line and error that the prompt shows."""
    found, line, report = [], Screen.line, common.report

    def spy_on_line(screen, text="", *more, **options):
        found.extend(each.code for each in messages(text)[:1])
        line(screen, text, *more, **options)

    def spy_on_report(error, as_json):
        found.append(error.code)
        return report(error, as_json)

    monkeypatch.setattr(Screen, "line", spy_on_line)
    monkeypatch.setattr(common, "report", spy_on_report)
    return found


def moves():
    return GAME.read_text().partition("moves:\n")[2].splitlines()


def test_a_new_davinci_game_in_short_forms(call):
    typed = ["d", "", "b1 w4 b9 w10", "ann bwwb", "", "b6", "h 2 3", "s", "w", "h 1", "m 2 5 w7 4", "why ann.3"]
    result = call("play", GAME, stdin="\n".join(typed))
    assert moves() == [
        "me draws b6",
        "me hits ann.2=3",
        "me stops at 3",
        "ann draws w",
        "ann hits me.1=1",
        "ann misses me.2=5 shows w7 at 4",
    ]
    assert voice().say(tilesense.explain(GAME.read_text(), "ann.3").conclusion) in result.out
    assert result.err == ""


def test_a_rummikub_game_resumes_and_undoes(call, said):
    GAME.write_text(RUMMIKUB)
    call("play", GAME, stdin="ok\nr9\nd k3\n")
    assert moves() == ["me plays r6 making r4-6, r6-8", "ann plays r9 making r6-9", "me draws k3"]
    said.clear()
    result = call("play", GAME, stdin="undo\nd b3\n")
    assert moves() == ["me plays r6 making r4-6, r6-8", "ann plays r9 making r6-9", "me draws b3"]
    assert "play-and-go-out" in said
    assert (said.count("for-next-turn"), said.count("undone"), result.err) == (2, 1, "")


def test_a_match_is_followed_to_its_score(call, said):
    GAME.write_text(FRESH)
    typed = ["ok", "d 3", "k8-13, b4-8", "d r5", "bob b10-12", "ok", "d o1", "93", "deal k1-13 j", "ok"]
    call("play", GAME, stdin="\n".join(typed))
    assert moves()[:8] == [
        "me plays r10 r11 r12",
        "ann draws 3",
        "bob plays k8 k9 k10 k11 k12 k13, b4 b5 b6 b7 b8",
        "me draws r5",
        "ann draws",
        "bob plays b10 b11 b12",
        "ann has 93",
        "deal: k1 k2 k3 k4 k5 k6 k7 k8 k9 k10 k11 k12 k13 j",
    ]
    assert said.count("over-went-out") == 2
    assert said.index("player-went-out") < said.index("give-leftover") < said.index("in-the-lead")
    assert tilesense.score(GAME.read_text()).totals == {"me": -56, "ann": -93, "bob": 149}
    assert tilesense.read(GAME.read_text()).winners == ("me",)


def test_a_pass_is_refused_while_the_pool_has_tiles(call, said):
    GAME.write_text(FRESH)
    call("play", GAME, stdin="pass")
    assert (said[-1], GAME.read_text()) == ("pass-with-pool", FRESH)
    assert "racks-and-pool-hold" in said


def test_a_skipped_opponent_passes_once_the_pool_is_empty(call):
    GAME.write_text("rules: numbers=1-3 copies=1 jokers=0\nplayers: me, ann, bob\nrack: k1\nracks: ann=4 bob=5\n")
    call("play", GAME, stdin="d b2\nme pass")
    assert moves() == ["me draws b2", "ann draws", "bob passes", "me passes"]


def test_an_accepted_play_lies_as_it_was_shown(call, said):
    GAME.write_text("table: r4-6, k7 b7 o7\nrack: r7 k1\n")
    shown = tilesense.solve(GAME.read_text()).melds
    call("play", GAME, stdin="ok")
    assert sorted(tilesense.read(GAME.read_text()).table) == sorted(shown)
    assert "table-is-a-guess" not in said


def test_a_guessed_table_can_be_confirmed(call, said):
    GAME.write_text("table: r4-6, k7 b7 o7\nrack: k1\n")
    call("play", GAME, stdin="ann p r7\ntable")
    assert said.count("table-is-a-guess") == 1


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


def test_moves_in_chinese(call):
    GAME.write_text(RUMMIKUB)
    result = call("play", GAME, stdin="好\n出红9\n我摸黑3\n撤销\n摸蓝3\n为什么黑1\n退出\nd")
    assert (moves(), result.err) == (["me plays r6 making r4-6, r6-8", "ann plays r9 making r6-9", "me draws b3"], "")
    GAME.write_text("me: b1 w4 b9 w10\n小明: bwwb\n", "utf-8")
    call("play", GAME, stdin="摸黑6\n猜中小明第2张是3\n停手\n小明摸白")
    assert GAME.read_text("utf-8").splitlines()[3:] == [
        "me draws b6",
        "me hits 小明.2=3",
        "me stops at 3",
        "小明 draws w",
    ]


def test_a_paste_is_several_moves_and_stops_at_a_mistake(call, monkeypatch):
    def at_a_terminal(keyboard, whole=Keyboard.__init__):
        whole(keyboard)
        keyboard.is_person = True

    monkeypatch.setattr(Keyboard, "__init__", at_a_terminal)
    GAME.write_text(RUMMIKUB)
    call("play", GAME, stdin="ok\rr9\rd q3\rann draws\nd k3\n")
    assert moves() == ["me plays r6 making r4-6, r6-8", "ann plays r9 making r6-9", "me draws k3"]

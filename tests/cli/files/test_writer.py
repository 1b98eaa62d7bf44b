"""The one function that writes files, under faults, kills and rivals."""

import errno
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import contents
from tilesense.core import MachineError, NotationError
from tilesense_cli.files import cache, writer
from tilesense_cli.files.writer import write_files
from tilesense_cli.terminal.storage import ChangedOnDiskError, GameFile, SaveError

pytestmark = pytest.mark.skipif(os.name != "posix", reason="These tests use modes, links and signals.")

A, B = Path("a.txt"), Path("new/deep/b.txt")


class Anything:
    def check(self, path, old):
        pass

    def written(self, path, new):
        pass


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    A.write_text("old")


def failing(function, number, *, after=0, times=99):
    calls = iter(range(999))

    def fail(*arguments):
        if after <= next(calls) < after + times:
            raise OSError(number, os.strerror(number))
        return function(*arguments)

    return fail


def test_files_and_their_folders_are_written():
    write_files({A: "红\n", B: "b"}, Anything())
    assert contents() == {"a.txt": "红\n", "new/deep/b.txt": "b"}


@pytest.mark.parametrize(
    ("step", "number", "times", "code"),
    [
        ("fsync", errno.ENOSPC, 99, "disk-full"),
        ("fsync", errno.EDQUOT, 99, "disk-full"),
        ("replace", errno.EIO, 1, "write-failed"),
    ],
)
def test_a_fault_at_the_second_file_leaves_the_first_as_it_was(monkeypatch, step, number, times, code):
    monkeypatch.setattr(os, step, failing(getattr(os, step), number, after=1, times=times))
    with pytest.raises(MachineError) as caught:
        write_files({A: "a", B: "b"}, Anything())
    assert (caught.value.code, os.listdir(), A.read_text()) == (code, ["a.txt"], "old")


def test_a_wrong_path_is_no_fault_of_the_machine():
    with pytest.raises(NotationError) as caught:
        write_files({A / "b.txt": "b"}, Anything())
    assert (type(caught.value), caught.value.code) == (NotationError, "cannot-write")


def test_a_link_and_a_mode_stay():
    A.chmod(0o664)
    Path("link").symlink_to(A)
    write_files({Path("link"): "new"}, Anything())
    assert (Path("link").is_symlink(), A.read_text(), stat.S_IMODE(A.stat().st_mode)) == (True, "new", 0o664)


def test_two_names_for_one_file_are_refused():
    Path("link").symlink_to(A)
    with pytest.raises(NotationError) as caught:
        write_files({A: "one", Path("link"): "other"}, Anything())
    assert (caught.value.code, A.read_text()) == ("file-named-twice", "old")


def test_a_read_only_game_is_not_replaced():
    A.chmod(0o444)
    game = GameFile(A)
    game.load()
    with pytest.raises(SaveError) as caught:
        game.save("new")
    assert (caught.value.code, contents()) == ("file-read-only", {"a.txt": "old"})


def test_a_full_disk_under_a_game_is_a_fault_of_the_machine(monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(os.fsync, errno.ENOSPC))
    with pytest.raises(SaveError) as caught:
        GameFile(Path("game.txt")).save("new")
    assert (caught.value.kind, caught.value.code) == ("machine", "disk-full")


def test_an_edit_while_the_disk_is_busy_is_kept(monkeypatch):
    game = GameFile(A)
    game.load()
    monkeypatch.setattr(os, "fsync", lambda _: A.write_text("theirs"))
    with pytest.raises(ChangedOnDiskError):
        game.save("mine")
    assert contents() == {"a.txt": "theirs"}


def test_nobody_writes_between_comparing_and_replacing(monkeypatch):
    monkeypatch.setattr(cache, "LOCK_SECONDS", 0)
    replace, refusals = os.replace, []

    def replace_after_a_rival(*names):
        monkeypatch.setattr(os, "replace", replace)
        with pytest.raises(MachineError) as caught:
            write_files({A: "rival"}, Anything())
        refusals.append(caught.value.code)
        replace(*names)

    monkeypatch.setattr(os, "replace", replace_after_a_rival)
    write_files({A: "mine"}, Anything())
    assert (refusals, A.read_text()) == (["folder-locked"], "mine")
    write_files({A: "later"}, Anything())


def test_windows_gets_a_moment_to_let_go_of_a_file(monkeypatch):
    monkeypatch.setattr(writer, "_RETRIES", 5)
    monkeypatch.setattr(os, "replace", failing(os.replace, errno.EACCES, times=3))
    write_files({A: "new"}, Anything())
    assert A.read_text() == "new"


def save_and_be_killed(step, number):
    code = f"""
import os, pathlib
from tilesense_cli.terminal.storage import GameFile
real = os.{step}
os.{step} = lambda *given: (os.kill(os.getpid(), {number}), real(*given))
game = GameFile(pathlib.Path("a.txt"))
game.load()
game.save("new")
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == -number


def test_ctrl_c_between_two_files_leaves_both_as_they_were(monkeypatch):
    def replace_and_be_interrupted(*names, replace=os.replace):
        replace(*names)
        monkeypatch.setattr(os, "replace", replace)
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", replace_and_be_interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_files({A: "a", B: "b"}, Anything())
    assert (os.listdir(), A.read_text()) == (["a.txt"], "old")


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_kill_leaves_the_game_whole_and_the_next_save_tidies_up(step):
    save_and_be_killed(step, signal.SIGKILL.value)
    game = GameFile(A)
    assert game.load() == "old"
    game.save("later")
    assert contents() == {"a.txt": "later"}

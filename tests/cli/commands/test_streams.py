"""Standard input and output that are closed, full or gone."""

import os
import shlex
import subprocess
import sys

import pytest

from tests.support import TILESENSE

pytestmark = pytest.mark.skipif(os.name != "posix", reason="These tests use a POSIX shell.")


@pytest.mark.parametrize(
    ("line", "status", "errors"),
    [
        ("solve <&-", 2, 1),
        ("batch <&-", 2, 1),
        ("batch --jobs 2 <&-", 2, 1),
        ("play game.txt <&-", 2, 1),
        ("solve --rack r1 <&-", 0, 0),
        ("solve --rack r1 >&-", 2, 1),
        ("solve --rack r1 --json >&-", 2, 1),
        ("--help >&-", 2, 1),
        ("solve --rack q1 2>&-", 2, 0),
        ("solve --rack r1 <&- >&- 2>&-", 2, 0),
    ],
)
def test_a_closed_stream_gives_no_traceback(tmp_path, line, status, errors):
    result = subprocess.run(f"{shlex.join(TILESENSE)} {line}", shell=True, capture_output=True, cwd=tmp_path)
    assert (result.returncode, len(result.stderr.splitlines())) == (status, errors)


@pytest.mark.parametrize("arguments", [["--help"], ["solve", "--help"], ["solve", "--rack", "r1"]], ids=" ".join)
def test_a_closed_pipe_is_no_wrong_answer(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        result = subprocess.run([*TILESENSE, *arguments], stdout=pipe, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (141, b"")


WINDOWS_PIPE = """
import errno, io, os, sys, types
from tilesense_cli import faults, main

class Pipe(io.FileIO):
    def write(self, data):
        if not os.path.samestat(os.fstat(1), os.stat(os.devnull)):
            raise OSError(errno.EINVAL, "Invalid argument")
        return len(data)

faults.sys = types.SimpleNamespace(platform="win32")
sys.stdout = io.TextIOWrapper(io.BufferedWriter(Pipe(1, "w")))
main.main()
"""


@pytest.mark.parametrize("arguments", [["--help"], ["solve", "--rack", "r1"], ["batch"]], ids=" ".join)
def test_windows_reports_a_closed_pipe_as_an_invalid_argument(arguments):
    result = subprocess.run([sys.executable, "-c", WINDOWS_PIPE, *arguments], input=b"{}", capture_output=True)
    assert (result.returncode, result.stderr) == (141, b"")

import json
import signal
import subprocess

import pytest

from tests.support import TILESENSE


def batch(*options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*TILESENSE, "batch", *options], text=True, **pipes)


def ask(process, request):
    print(request, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_batch_answers_at_once_and_in_order_and_ends_on_ctrl_c(jobs):
    with batch("--jobs", jobs) as process:
        assert ask(process, "not json")["error"]["kind"] == "syntax"
        assert ask(process, '{"id": 1, "command": " Check", "position": "ann: w4 b? w5"}')["verdict"] == "unique"
        process.stdin.writelines(json.dumps({"id": at, "position": "rack: r10-12"}) + "\n" for at in range(20))
        process.stdin.flush()
        assert [json.loads(process.stdout.readline())["id"] for _ in range(20)] == list(range(20))
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, "")


def test_a_closed_pipe_ends_quietly():
    with batch() as process:
        process.stdout.close()
        print("{}", file=process.stdin, flush=True)
        assert (process.wait(), process.stderr.read()) == (141, "")

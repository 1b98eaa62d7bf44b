import json
import math
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import tilesense
from tests.support import TILESENSE, refusal
from tilesense import jobs
from tilesense_cli import workers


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


def request(number, **more):
    return json.dumps({"id": number, "position": "rack: 红10-12", **more}, ensure_ascii=False)


def outcomes(result):
    replies = map(json.loads, result.out.splitlines())
    return [(each["id"], each["error"]["problems"][0]["code"] if "error" in each else "done") for each in replies]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=repr)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "gb18030"])
def test_any_line_end_in_any_encoding(call, end, encoding):
    Path("in.jsonl").write_bytes(
        end.join(["", request(1, note="每日一题，答案在下一页"), " ", request(2)]).encode(encoding)
    )
    assert outcomes(call("batch", "in.jsonl")) == [(1, "done"), (2, "done")]


def test_a_damaged_line_is_refused_and_the_others_are_answered(call):
    Path("in.jsonl").write_bytes(b"\n".join([request(1).encode(), b'{"id": "\x81\xff"}', request(3).encode()]))
    assert outcomes(call("batch", "in.jsonl")) == [(1, "done"), (None, "not-text"), (3, "done")]


def test_a_line_that_ends_in_cr_is_answered_at_once():
    with batch() as process:
        print('{"id": 5}', end="\r", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["id"] == 5


@pytest.mark.parametrize("jobs", [1, 100])
def test_no_line_ends_the_batch(call, jobs):
    lines = [request(1, time_limit=10**400), request(2, time_limit=math.inf), request(3, note="x" * 2**21), request(4)]
    Path("in.jsonl").write_text("\n".join(lines), "utf-8")
    expected = [(1, "done"), (None, "request-not-finite"), (None, "request-too-large"), (4, "done")]
    assert outcomes(call("batch", "in.jsonl", "--jobs", jobs)) == expected


def test_a_fault_of_ours_costs_one_line(call, monkeypatch):
    monkeypatch.setattr("tilesense.jobs.run", lambda given: {"share": 1 / given["id"]})
    Path("in.jsonl").write_text(f"{request(0)}\n{request(1)}", "utf-8")
    assert outcomes(call("batch", "in.jsonl")) == [(0, "request-failed"), (1, "done")]


def reply_to(**request):
    return json.loads(jobs.answer_line(json.dumps(request).encode()))


def test_explain_and_review_give_what_their_commands_print(call):
    game = tilesense.deal("davinci", seed=1).after("me guesses bob.1=11")
    view = game.view("ann")
    Path("game.txt").write_text(str(view))
    reviewed = json.loads(call("review", "game.txt", "--json").out)
    assert [each["move"] for each in reviewed["moves"]] == ["me guesses bob.1=11"]
    assert reply_to(command="review", position=str(view)) == {"id": None, **reviewed}
    assert tilesense.review(view).to_json() == reviewed
    for without_moves in (game, tilesense.load("game.txt")):
        assert refusal(tilesense.review, without_moves).code == "review-needs-moves"
    explained = json.loads(call("explain", "game.txt", "bob.1", "--json").out)
    assert reply_to(command="explain", position=str(view), what="bob.1") == {"id": None, **explained}
    assert reply_to(command="explain", position=str(view))["error"]["problems"][0]["code"] == "request-without-what"


def test_no_spoilers_gives_no_answer_away():
    puzzle = {"position": "ann: w4 b? w5 b? b7", "no_spoilers": True}
    assert reply_to(**puzzle, command="check", answer="ann.2=4") == {"id": None, "verdict": "wrong", "open_places": 1}
    assert reply_to(**puzzle, command="check") == {"id": None, "verdict": "unique"}
    for command in ("solve", "explain", "review"):
        assert reply_to(**puzzle, command=command, what="ann.2")["error"]["problems"][0]["code"] == "only-spoilers"


def test_a_key_that_is_not_known_is_named():
    reply = reply_to(id=1, position="rack: r10-12", chat=7, hide=True)
    assert (reply["played"], reply["unknown_keys"]) == (["r10", "r11", "r12"], ["chat", "hide"])
    assert reply_to(board="rack: r10-12")["unknown_keys"] == ["board"]
    assert reply_to(position="rack: r10-12", **{"no-spoilers": True})["error"]["problems"][0]["code"] == "unknown-key"


MORTAL_WORKER = """
import os
from tilesense import jobs
from tilesense_cli import workers

def run(request):
    if request.get("dies") == "always" or (request.get("dies") == "once" and not os.path.exists("died")):
        open("died" if request["dies"] == "once" else os.devnull, "w").close()
        os._exit(9)
    return {}

jobs.run = run
workers._work()
"""


def test_a_worker_that_dies_costs_at_most_its_own_line(call, monkeypatch):
    monkeypatch.setattr(workers, "COMMAND", [sys.executable, "-c", MORTAL_WORKER])
    lines = [request(1), request(2, dies="once"), request(3, dies="always"), request(4)]
    Path("in.jsonl").write_text("\n".join(lines), "utf-8")
    result = call("batch", "in.jsonl", "--jobs", 2)
    assert (result.status, outcomes(result)) == (0, [(1, "done"), (2, "done"), (3, "worker-died"), (4, "done")])

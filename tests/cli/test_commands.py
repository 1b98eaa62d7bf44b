import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import EXAMPLES, TILESENSE
from tilesense_cli.main import tilesense


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "kind"),
    [
        (["solve", "-"], "rack: r1 k5", 0, None),
        (["check", "-"], "rack: r10-13\nanswer: r10-12", 1, None),
        (["solve", "-"], "rack: q1", 2, "syntax"),
        (["solve", "missing.txt"], "", 2, "syntax"),
        (["solve", "--no-such-flag"], "", 2, "syntax"),
        (["solve", "-", "--rules", "copies=9"], "rack: r1", 2, "limit"),
        (["solve", "-"], "ann: b7 ? w7", 3, "impossible"),
    ],
)
def test_statuses_and_errors(call, arguments, stdin, status, kind):
    plain, as_json = call(*arguments, stdin=stdin), call(*arguments, "--json", stdin=stdin)
    assert plain.status == as_json.status == status
    assert (bool(plain.out), bool(plain.err)) == (kind is None, kind is not None)
    assert json.loads(as_json.out).get("error", {}).get("kind") == kind


def test_options_give_the_same_position_as_a_file(call):
    inline = call("solve", "--me", "b1 w4", "--opponent", "b? w8", "--opponent", "w? b?", "--drawn", "b6")
    assert inline == call("solve", "-", stdin="me: b1 w4\nann: b? w8\nbob: w? b?\ndrawn: b6")


@pytest.mark.parametrize(
    "path", sorted(EXAMPLES.glob("[dr]*/*.txt")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_output_fits_80_columns_without_colour(call, path):
    result = call("solve", path)
    assert result.status == 0
    assert "\x1b" not in result.out
    assert max(map(len, result.out.splitlines())) <= 80


def test_names_are_not_markup(call):
    assert "[red]x[/red].2" in call("solve", "-", stdin="[red]x[/red]: w4 b? b8").out


def test_one_bad_file_does_not_stop_a_folder(call):
    for name, text in {"a": "rack: q1", "b": "ann: w4 b? w5", "c": "rack: r10-13\nanswer: draw"}.items():
        Path(f"{name}.txt").write_text(text)
    result = call("check", ".", "--no-spoilers")
    assert [line.split()[0] for line in result.out.splitlines()] == ["error", "unique", "suboptimal", "3"]
    assert result.status == 2
    assert call("check", "c.txt", "--no-spoilers").out == "suboptimal\n"


def test_lessons_never_replace_someone_elses_readme(call):
    Path("README.md").write_text("Mine")
    assert call("lessons", "--out", ".").status == 2
    assert Path("README.md").read_text() == "Mine"
    assert [call("lessons", "--out", "guide", EXAMPLES / "lesson").status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("command", [[], *([name] for name in tilesense.commands)], ids=str)
def test_help_opens_with_an_example(call, command):
    title, example, *_ = call(*command, "--help").out.splitlines()
    assert title == "Examples:"
    assert " ".join(["tilesense", *command]) in example


def test_shell_completion():
    asking = {"_TILESENSE_COMPLETE": "bash_complete", "COMP_WORDS": "tilesense puzzle ru", "COMP_CWORD": "2"}
    assert "rummikub" in subprocess.check_output(TILESENSE, env=os.environ | asking, text=True)


def test_help_scores_and_syntax_errors_do_not_load_the_solver():
    calls = [["--help"], ["score", str(EXAMPLES / "match.txt")], ["solve", "--rack", "q1"]]
    code = f"import sys, tilesense_cli.main as m; print([m.run(c) for c in {calls}], 'ortools' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("[0, 0, 2] False\n")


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

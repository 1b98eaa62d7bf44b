import os
import subprocess
import sys

import pytest

from tests.support import EXAMPLES, TILESENSE
from tilesense_cli.main import tilesense


@pytest.mark.parametrize("command", [[], *([name] for name in tilesense.commands)], ids=str)
def test_help_opens_with_an_example(call, command):
    _, example, *_ = call(*command, "--help").out.splitlines()
    assert " ".join(["tilesense", *command]) in example


def test_shell_completion():
    asking = {"_TILESENSE_COMPLETE": "bash_complete", "COMP_WORDS": "tilesense puzzle ru", "COMP_CWORD": "2"}
    assert "rummikub" in subprocess.check_output(TILESENSE, env=os.environ | asking, text=True)


def test_help_scores_and_syntax_errors_do_not_load_the_solver():
    calls = [["--help"], ["score", str(EXAMPLES / "match.txt")], ["solve", "--rack", "q1"]]
    loaded = "{'ortools', 'numpy', 'jinja2'} & set(sys.modules)"
    code = f"import sys, tilesense_cli.main as m; print([m.run(c) for c in {calls}], list({loaded}))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("[0, 0, 2] []\n")

"""What a type checker makes of programs that use Tilesense."""

import ast
import doctest
import importlib
import re
import runpy
import subprocess
import sys

import pytest
from mypy import api as mypy

import tilesense
from tests.support import EXAMPLES, ROOT

MISTAKES = """
import tilesense
tilesense.solve("rack: r1", goal="pionts")
tilesense.solve(tilesense.deal("rummikub").view("ann")).hidden
tilesense.solve(tilesense.deal("davinci").view("ann")).played
tilesense.deal("rummikub").after(tilesense.Stop())
tilesense.puzzle("davinci", level="tricky")
"""


def test_the_documented_examples_pass_strict_mypy_and_mistakes_do_not(tmp_path, monkeypatch):
    for page in (ROOT / "README.md", ROOT / "docs" / "python.md"):
        examples = doctest.DocTestParser().get_examples(page.read_text("utf-8"))
        assert examples
        (tmp_path / f"{page.stem.lower()}_page.py").write_text("".join(each.source for each in examples), "utf-8")
    (tmp_path / "mistakes.py").write_text(MISTAKES)
    monkeypatch.setenv("MYPYPATH", str(ROOT / "solver"))
    monkeypatch.chdir(tmp_path)
    report = mypy.run(["--strict", "--follow-imports", "silent", "."])[0]
    blamed = sorted(set(re.findall(r"(?m)^(\w+)\.py:(\d+): error", report)))
    assert blamed == [("mistakes", str(line)) for line in range(3, 8)], report


def test_the_bot_plays_both_games_to_the_end(capsys):
    runpy.run_path(str(EXAMPLES / "bot.py"), run_name="__main__")
    assert len(re.findall(r"(?m)^[\w ]+: (?:bot|ann)\b", capsys.readouterr().out)) == 2


def test_every_public_name_is_what_the_type_checker_is_told():
    tree = ast.parse((ROOT / "solver" / "tilesense" / "__init__.py").read_text("utf-8"))
    told = {
        name.asname or name.name: getattr(importlib.import_module(node.module), name.name)
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("tilesense.")
        for name in node.names
    }
    assert {name: getattr(tilesense, name) for name in tilesense.__all__} == told


@pytest.mark.parametrize(("position", "other"), [("rack: r1-3", "davinci"), ("ann: w4 b? b8", "rummikub")])
def test_a_command_imports_only_its_own_game(position, other):
    code = f"import sys, tilesense_cli.main as m; print(m.run(['solve', '-']), 'tilesense.{other}' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], input=position, text=True).endswith("0 False\n")

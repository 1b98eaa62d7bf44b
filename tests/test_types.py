"""What a type checker makes of programs that use Tilesense."""

import doctest
import re
import runpy

from mypy import api as mypy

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

"""The commands, outputs, positions and links in the docs."""

import doctest
import importlib
import re
import shlex
import subprocess

import pytest

import tilesense
from tests.support import EXAMPLES, ROOT, TILESENSE
from tilesense_cli import main
from tilesense_cli.server import listening
from tilesense_cli.site import licences, parts

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(kind):
    return [body for page in PAGES for body in re.findall(rf"(?ms)^```{kind}\n(.*?)^```", page.read_text("utf-8"))]


SHOWN = [part.partition("\n")[::2] for body in blocks("console") for part in re.split(r"(?m)^\$ ", body)[1:]]
LISTED = [line for body in blocks("sh") for line in body.splitlines()]
HELP = [line for command in (main.tilesense, *main.tilesense.commands.values()) for line in command.examples]


@pytest.fixture(autouse=True)
def beside_the_examples(call, tmp_path):
    (tmp_path / "examples").symlink_to(EXAMPLES)


@pytest.mark.parametrize(("command", "output"), SHOWN, ids=[command for command, _ in SHOWN])
def test_shown_output_is_real(call, command, output):
    result = call(*shlex.split(command)[1:])
    assert result.out + result.err == output


@pytest.mark.parametrize("command", sorted({line for line in LISTED + HELP if line.startswith("tilesense")}))
def test_commands_run(call, command, monkeypatch):
    monkeypatch.setattr(listening, "run", lambda *given, **_: print(given))
    # These would need the network. tests/site builds with the real ones.
    monkeypatch.setattr(parts, "parts", dict)
    monkeypatch.setattr(licences, "licences", bytes)
    at_prompts = {"practice": "hint\nok\n", "retry": "answer\n"}
    typed = at_prompts.get(command.split()[1], "rummikub\n\nr10-12\n\n\nok\n")
    result = call(*shlex.split(command)[1:], stdin=typed)
    assert (result.status, result.err) == (0, "")
    assert result.out


@pytest.mark.parametrize("command", [line for line in LISTED + HELP if re.search(r"\| tilesense|_COMPLETE=", line)])
def test_shell_lines_run(command):
    line = re.sub(r'^eval "\$\((.*)\)"$| \| source$', r"\1", command).replace("tilesense", shlex.join(TILESENSE))
    assert re.search("played|_tilesense_completion", subprocess.check_output(line, shell=True, text=True))


@pytest.mark.parametrize("command", [line for line in LISTED if line.startswith("python -m benchmarks")])
def test_benchmarks_take_their_options(command):
    _, _, module, *options = shlex.split(command, comments=True)
    assert importlib.import_module(module).main.make_context(module, options).args == []


@pytest.mark.parametrize("target", sorted({line.split()[1] for line in LISTED if line.startswith("make ")}))
def test_make_targets_exist(target):
    assert f"\n{target}:" in (ROOT / "Makefile").read_text()


@pytest.mark.parametrize("position", blocks("text position"))
def test_positions_can_occur(position):
    answer = tilesense.solve(position).to_json()
    if answer["game"] == "davinci":
        assert answer["layouts"] > 0
        assert [sum(place["odds"].values()) for place in answer["hidden"]] == pytest.approx([1] * len(answer["hidden"]))
    else:
        play = "; ".join(map(" ".join, answer["table"])) if answer["played"] else "draw"
        assert tilesense.check(tilesense.read(position, answer=play)).verdict == "correct"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_python_examples(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_links_lead_somewhere():
    links = [page.parent / to for page in PAGES for to in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for link in links if not link.exists()] == []

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

import tilesense
from tilesense.core.errors import NotationError, TilesenseError
from tilesense.core.results import Verdict
from tilesense.core.text import counted, printable
from tilesense_cli import common

_NOT_POSITIONS = (".md", ".svg", ".png", ".html", ".json", ".jsonl")


@click.command(
    cls=common.Command,
    short_help="Judge an answer, or check that a puzzle has one solution.",
    examples=[
        "tilesense check examples/puzzles/davinci-hard.txt",
        'tilesense check examples/davinci/range.txt --answer "ann.2=5|6|7"',
        "tilesense check examples/puzzles --no-spoilers",
    ],
)
@click.argument("files", nargs=-1, required=True, type=common.FILE)
@click.option("--answer", metavar="TEXT", help="Judge this, not the file's 'answer:' lines.")
@click.option("--no-spoilers", is_flag=True, help="Give only the verdict.")
@common.rules_option
@common.goal_option
@common.json_option
def check(
    files: tuple[str, ...], answer: str | None, no_spoilers: bool, rules: str | None, goal: str, as_json: bool
) -> int:
    """Judge each file's answer. With no answer, say whether the puzzle has no solution, one, or several.

    Several files or a folder give one line each. The exit status is 0 only if all are correct or unique.
    """

    def judge(file: str) -> Verdict:
        return tilesense.check(tilesense.read(common.read_source(file), rules=rules, answer=answer), goal=goal)

    if len(files) > 1 or Path(files[0]).is_dir():
        return _check_all(_expanded(files), judge, no_spoilers, as_json)
    verdict = judge(files[0])
    if as_json:
        common.print_json(_json(verdict, no_spoilers))
    elif no_spoilers:
        click.echo(verdict.verdict)
    else:
        from tilesense_cli.terminal.answers import show_verdict

        show_verdict(verdict)
    return _status(verdict)


def _json(verdict: Verdict, no_spoilers: bool) -> dict[str, Any]:
    return {"verdict": verdict.verdict} if no_spoilers else verdict.to_json()


def _status(verdict: Verdict) -> int:
    cannot_occur = (verdict.game, verdict.verdict) == ("davinci", "no-solution")
    return 0 if verdict.passed else 3 if cannot_occur else 1


def _expanded(files: Sequence[str]) -> list[str]:
    found = []
    for file in files:
        if not Path(file).is_dir():
            found.append(file)
            continue
        inside = [
            path for path in sorted(Path(file).rglob("*")) if path.is_file() and path.suffix not in _NOT_POSITIONS
        ]
        found += [str(path) for path in inside if not any(part[0] == "." for part in path.relative_to(file).parts)]
    if not found:
        raise NotationError("There are no position files in that folder.")
    return found


def _check_all(files: Sequence[str], judge: Callable[[str], Verdict], no_spoilers: bool, as_json: bool) -> int:
    results, status = [], 0
    summary: Counter[str] = Counter()
    for file in common.with_progress(files, "Checking"):
        try:
            verdict = judge(file)
        except TilesenseError as error:
            result, outcome, note, failure = error.to_json(), "error", str(error.problems[0]), common.status_of(error)
        else:
            result, outcome, failure = _json(verdict, no_spoilers), verdict.verdict, _status(verdict)
            note = "" if no_spoilers or verdict.passed else verdict.reason
        summary[outcome] += 1
        status = max(status, failure)
        if as_json:
            results.append({"file": file, **result})
        else:
            print(printable(f"{outcome:11} {file}  {note}".replace("\n", " ")).rstrip())
    if as_json:
        common.print_json({"results": results, "summary": dict(summary)})
    else:
        print(f"{counted(len(files), 'file')}: {', '.join(f'{count} {name}' for name, count in summary.most_common())}")
    return status

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

import tilesense
from tilesense.core import (
    Goal,
    Listed,
    Message,
    TilesenseError,
    Verdict,
    message,
    padded,
    plural,
    printable,
    time_limit,
    verdict_word,
    voice,
)
from tilesense_cli import common
from tilesense_cli.common import Status
from tilesense_cli.files.positions import with_folders_opened


class _Judge(NamedTuple):
    """The options that hold for every file."""

    answer: str | None
    rules: str | None
    goal: Goal
    complete: bool
    no_spoilers: bool
    seconds: float | None

    def verdict_on(self, file: str) -> Verdict:
        source = common.read_source(file)
        with time_limit(self.seconds):
            position = tilesense.read(source, rules=self.rules, answer=self.answer)
            return tilesense.check(position, goal=self.goal, complete=self.complete)

    def json_of(self, verdict: Verdict) -> dict[str, Any]:
        return verdict.json_without_spoilers() if self.no_spoilers else verdict.to_json()


def _open_places(verdict: Verdict) -> Message | None:
    """How much of an answer is missing, which spoils nothing."""
    if not (still_open := verdict.details.get("open")):
        return None
    return plural(
        "places-open", "{count} place is still open.", "{count} places are still open.", count=len(still_open)
    )


class _Outcome(NamedTuple):
    """What became of one file among several. `name` is its verdict, or 'error'."""

    name: str
    note: str
    json: dict[str, Any]
    status: int


@click.command(
    cls=common.Command,
    short_help=message("help-check-short", "Judge an answer, or check that a puzzle has one solution."),
    help=message(
        "help-check",
        "Judge each file's answer. With no answer, say whether the puzzle has no solution, one, or several.\n\n"
        "Several files or a folder give one line each. The exit status is 0 only if all are correct or unique.",
    ),
    examples=[
        "tilesense check examples/puzzles/davinci-hard.txt",
        'tilesense check examples/davinci/range.txt --answer "ann.2=5|6|7"',
        "tilesense check examples/puzzles --no-spoilers",
    ],
)
@click.argument("files", nargs=-1, required=True, type=common.FILE)
@common.option("--answer", metavar="TEXT", help=message("help-answer", "Judge this, not the file's 'answer:' lines."))
@common.option(
    "--answers",
    type=common.FILE,
    metavar="REPLIES",
    help=message("help-answers", "Mark a log from WeChat, QQ, LINE or WhatsApp, or lines of 'name: answer'."),
)
@common.option(
    "--complete", is_flag=True, help=message("help-complete", "Da Vinci Code: an answer must name every hidden tile.")
)
@common.option("--no-spoilers", is_flag=True, help=message("help-no-spoilers", "Give only the verdict."))
@common.rules_option
@common.goal_option
@common.option(
    "--time-limit",
    "seconds",
    type=float,
    metavar="SECONDS",
    help=message("help-check-time-limit", "Give up on a file after this long."),
)
@common.json_option
def check(files: Sequence[str], answers: str | None, as_json: bool, **options: Any) -> int:
    judge = _Judge(**options)
    files = [file for name in files for file in common.expanded(name)]
    are_several = len(files) > 1 or Path(files[0]).is_dir()
    if answers is not None:
        if are_several or judge.answer is not None or answers == files[0]:
            raise click.UsageError(
                message("answers-with-more", "--answers takes a file of its own, one puzzle file, and no --answer.")
            )
        return _check_replies(files[0], answers, judge, as_json)
    if are_several:
        return _check_all(with_folders_opened(files), judge, as_json)
    return _check_one(files[0], judge, as_json)


def _check_one(file: str, judge: _Judge, as_json: bool) -> int:
    verdict = judge.verdict_on(file)
    if as_json:
        common.print_json(judge.json_of(verdict))
    elif judge.no_spoilers:
        common.tell(verdict_word(verdict.verdict))
        if still_open := _open_places(verdict):
            common.tell(still_open)
    else:
        from tilesense_cli.terminal.answers import show_verdict

        show_verdict(verdict)
    return _status(verdict)


def _status(verdict: Verdict) -> int:
    if verdict.passed:
        return Status.DONE
    if verdict.cannot_occur:
        return Status.IMPOSSIBLE
    return Status.NOT_PASSED


def _check_replies(file: str, log: str, judge: _Judge, as_json: bool) -> int:
    from tilesense.replies import Marker

    puzzle, chat = common.read_source(file), common.read_source(log)
    marker = Marker(
        puzzle, rules=judge.rules, goal=judge.goal, no_spoilers=judge.no_spoilers, seconds_each=judge.seconds
    )
    marking = marker.mark_log(chat, lambda posts: common.with_progress(posts, message("progress-checking", "Checking")))
    if as_json:
        common.print_json(marking.to_json())
    else:
        from tilesense_cli.terminal.replies import show_replies

        for note in marker.notes:
            common.tell(note, err=True)
        show_replies(marking)
    tally = marking.summary
    if "error" in tally:
        return Status.ERROR
    return Status.DONE if set(tally) == {"correct"} else Status.NOT_PASSED


def _check_all(files: Sequence[str], judge: _Judge, as_json: bool) -> int:
    results = []
    summary: Counter[str] = Counter()
    status: int = Status.DONE
    for file in common.with_progress(files, message("progress-checking", "Checking")):
        outcome = _outcome_of(file, judge)
        summary[outcome.name] += 1
        status = max(status, outcome.status)
        if as_json:
            results.append({"file": file, **outcome.json})
        else:
            row = f"{padded(voice().say(verdict_word(outcome.name)), 11)} {file}  {voice().say(outcome.note)}"
            print(printable(row.replace("\n", " ")).rstrip())
    if as_json:
        common.print_json({"results": results, "summary": dict(summary)})
    else:
        common.tell(_summed_up(summary))
    return status


def _outcome_of(file: str, judge: _Judge) -> _Outcome:
    try:
        verdict = judge.verdict_on(file)
    except TilesenseError as error:
        return _Outcome("error", error.problems[0].with_line, error.to_json(), common.status_of(error))
    note = _open_places(verdict) or "" if judge.no_spoilers or verdict.passed else verdict.reason
    return _Outcome(verdict.verdict, note, judge.json_of(verdict), _status(verdict))


def _summed_up(summary: Counter[str]) -> Message:
    tallies = [
        message("verdict-tally", "{files} {verdict}", files=files, verdict=verdict_word(verdict))
        for verdict, files in summary.most_common()
    ]
    return plural(
        "files-checked",
        "{count:,} file: {tallies}",
        "{count:,} files: {tallies}",
        count=summary.total(),
        tallies=Listed(tallies, "plain"),
    )

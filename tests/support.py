import html
import json
import re
import string
import subprocess
import sys
from collections.abc import Mapping
from contextlib import contextmanager
from pathlib import Path

import pytest

import tilesense
from tilesense.core import Indented, Listed, Message, Paragraph, Problem, TilesenseError

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
TILESENSE = [sys.executable, "-m", "tilesense_cli"]

_HOLDERS = {TilesenseError: "problems", Problem: "message", Listed: "items", Indented: "content"}


def cases(game):
    return [json.loads(line) for line in (ROOT / "tests" / "data" / f"{game}.jsonl").read_text("utf-8").splitlines()]


@contextmanager
def serving(*options):
    """Yields the address of a real `tilesense serve`."""
    command = [*TILESENSE, "serve", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline()).group()
        finally:
            server.terminate()


def error_codes(result):
    """The code of each problem that a command printed under --json."""
    return [problem["code"] for problem in json.loads(result.out)["error"]["problems"]]


def messages(subject):
    """Each message in an error, a problem, a message or a collection of them, with those nested in its arguments."""
    if isinstance(subject, Paragraph):
        return messages(subject.parts)
    if isinstance(subject, Message):
        return [subject, *messages(subject.arguments)]
    for kind, inner in _HOLDERS.items():
        if isinstance(subject, kind):
            return messages(getattr(subject, inner))
    if isinstance(subject, Mapping):
        return messages(list(subject.values()))
    if isinstance(subject, list | tuple):
        return [found for each in subject for found in messages(each)]
    return []


def codes(subject):
    return {each.code for each in messages(subject)}


def arguments(subject, code):
    """Those of the first message with this code."""
    return next(each.arguments for each in messages(subject) if each.code == code)


def refusal(work, *arguments, **options):
    """The error that a call raises."""
    with pytest.raises(tilesense.TilesenseError) as caught:
        work(*arguments, **options)
    return caught.value


def contents(folder="."):
    """The text of every file in a folder, hidden ones too, by relative path."""
    files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def latin_words(page):
    """Those that a reader of HTML or Markdown sees, in pictures too. A capital alone is a meld's label."""
    seen = html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", page))
    return set(re.findall("[A-Za-z]+", seen)) - set(string.ascii_uppercase)

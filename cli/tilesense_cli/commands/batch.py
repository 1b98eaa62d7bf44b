from __future__ import annotations

import codecs
import io
import itertools
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing

import click

from tilesense.core import limits, message, text, unreadable
from tilesense.jobs import answer_line
from tilesense_cli import common, language

_LINE_END = re.compile(b"[\r\n]")
_CHUNK_BYTES = 64 * 1024


@click.command(
    cls=common.Command,
    short_help=message("help-batch-short", "Answer JSON Lines with JSON Lines."),
    help=message(
        "help-batch",
        "Answer each line of FILE or standard input, in order and at once. A bad line gets an error object.",
    ),
    examples=[
        """echo '{"id": 7, "command": "solve", "position": "rack: r10-12"}' | tilesense batch""",
        "tilesense batch examples/batch.jsonl --jobs 2",
    ],
)
@click.argument("file", default="-", type=common.FILE)
@common.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    help=message("help-batch-jobs", "Use N cores. The order is kept."),
)
def batch(file: str, jobs: int) -> None:
    lines = _lines(_as_utf_8(_chunks(file)))
    usual = language.json_voice().language
    if jobs == 1:
        _print_each(answer_line(line, usual) for line in lines)
        return
    from tilesense_cli import workers

    with closing(workers.answers(lines, jobs, usual)) as replies:
        _print_each(replies)


def _print_each(replies: Iterable[str]) -> None:
    for reply in replies:
        print(reply, flush=True)


def _chunks(file: str) -> Iterator[bytes]:
    """The input as it arrives."""
    try:
        # Not sys.stdin itself: a thread that is still waiting on that would hold up Python's exit.
        with io.FileIO(os.dup(sys.stdin.fileno()) if file == "-" else file) as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                yield chunk
    except OSError as error:
        raise unreadable(file, error) from None


def _as_utf_8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The first chunk tells the encoding. Bytes that do not fit it are passed on, so only their line is refused."""
    first = next(chunks, b"")
    try:
        for chunk in codecs.iterdecode(itertools.chain([first], chunks), text.encoding_of(first), "surrogateescape"):
            yield chunk.encode(errors="surrogateescape")
    except UnicodeError:
        raise text.not_text() from None


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Each line that is not blank. One that is too long is cut, so that it costs no memory and is then refused."""
    begun = b""
    for chunk in itertools.chain(chunks, [b"\n"]):
        *ends, rest = _LINE_END.split(chunk)
        for end in ends:
            line, begun = _cut(begun + end), b""
            if line.strip() or len(line) > limits.REQUEST_BYTES:
                yield line
        begun = _cut(begun + rest)


def _cut(line: bytes) -> bytes:
    return line[: limits.REQUEST_BYTES + 1]

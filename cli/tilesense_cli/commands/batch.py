from __future__ import annotations

import codecs
import io
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator

import click

from tilesense import jobs as requests
from tilesense.core import limits, message, unreadable
from tilesense_cli import common

_WAITING_PER_JOB = 32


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
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    help=message("help-batch-jobs", "Use N cores. The order is kept."),
)
def batch(file: str, jobs: int) -> None:
    try:
        # Not sys.stdin itself: a thread that is still waiting on that would hold up Python's exit.
        stream = open(os.dup(sys.stdin.fileno()) if file == "-" else file, "rb")  # noqa: SIM115
    except OSError as error:
        raise unreadable(file, error) from None
    lines = _lines(stream)
    for reply in map(requests.answer_line, lines) if jobs == 1 else _in_parallel(lines, jobs):
        print(reply, flush=True)


def _lines(stream: io.BufferedReader) -> Iterator[bytes]:
    """A line that is too long is cut, so that it costs no memory and is then refused."""
    with stream:
        read: Callable[[int], bytes] = stream.readline
        if stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            wide = io.TextIOWrapper(stream, "utf-16", "replace")
            read = lambda most: wide.readline(most).encode()  # noqa: E731
        while line := read(limits.REQUEST_BYTES + 1):
            rest = line
            while len(rest) > limits.REQUEST_BYTES and not rest.endswith(b"\n"):
                rest = read(limits.REQUEST_BYTES + 1)
            if line.strip():
                yield line


def _in_parallel(lines: Iterator[bytes], jobs: int) -> Iterator[str]:
    """A bounded queue keeps the order and flat memory, and a thread feeds it so that no reply waits for input."""
    from multiprocessing.pool import AsyncResult, Pool

    waiting: queue.Queue[AsyncResult[str] | Exception | None] = queue.Queue(_WAITING_PER_JOB * jobs)
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:

        def feed() -> None:
            try:
                for line in lines:
                    waiting.put(pool.apply_async(requests.answer_line, (line,)))
            except (OSError, ValueError) as error:
                waiting.put(error)
            waiting.put(None)

        threading.Thread(target=feed, daemon=True).start()
        while (item := waiting.get()) is not None:
            if isinstance(item, Exception):
                raise item
            yield item.get()

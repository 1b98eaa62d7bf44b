"""The processes of `batch --jobs`. Each answers one line at a time, so one that dies takes no other line with it.

The standard library's pools cannot do that: one waits for ever on a dead worker, and the other fails every line.
"""

from __future__ import annotations

import os
import queue
import subprocess
import sys
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from tilesense import jobs
from tilesense.core import Language, MachineError, language_named, message

COMMAND = [sys.executable, "-P", "-m", "tilesense_cli.workers"]
_WAITING_PER_WORKER = 32
_TRIES = 2
_SECONDS_BETWEEN_LOOKS = 0.2


def answers(lines: Iterable[bytes], workers: int, usual: Language = "en") -> Generator[str, None, None]:
    """A bounded queue keeps the order and flat memory, and a thread feeds it so that no reply waits for input."""
    waiting: queue.Queue[Future[str] | Exception | None] = queue.Queue(_WAITING_PER_WORKER * workers)
    crew, threads = [_Worker(usual) for _ in range(workers)], ThreadPoolExecutor(workers)
    idle = list(crew)

    def answer(line: bytes) -> str:
        worker = idle.pop()
        try:
            return worker.answer(line)
        finally:
            idle.append(worker)

    def feed() -> None:
        try:
            for line in lines:
                waiting.put(threads.submit(answer, line))
        except Exception as error:
            waiting.put(error)
        waiting.put(None)

    threading.Thread(target=feed, daemon=True).start()
    try:
        while (reply := _next_in(waiting)) is not None:
            if isinstance(reply, Exception):
                raise reply
            yield reply.result()
    finally:
        for worker in crew:
            worker.dismiss()
        threads.shutdown(cancel_futures=True)
        for worker in crew:
            worker.close()


def _next_in(waiting: queue.Queue[Future[str] | Exception | None]) -> Future[str] | Exception | None:
    """Windows cannot interrupt a wait that has no end."""
    while True:
        with suppress(queue.Empty):
            return waiting.get(timeout=_SECONDS_BETWEEN_LOOKS)


class _Worker:
    """Its process starts with its first line."""

    def __init__(self, usual: Language) -> None:
        self._usual = usual
        self._process: subprocess.Popen[bytes] | None = None
        self._is_dismissed = False

    def answer(self, line: bytes) -> str:
        """A line whose process dies goes to a new one. If that dies too, the line is the likely cause."""
        for _ in range(_TRIES):
            process = self._process = self._process or _new_process(self._usual)
            if self._is_dismissed:
                break
            assert process.stdin and process.stdout
            with suppress(OSError):
                process.stdin.write(line + b"\n")
                process.stdin.flush()
                if (reply := process.stdout.readline()).endswith(b"\n"):
                    return reply.decode().rstrip()
            self.close()
        died = message("worker-died", "The process that worked on this request died, perhaps for lack of memory.")
        return jobs.refusal_of(line, MachineError(died), self._usual)

    def dismiss(self) -> None:
        """Ends an `answer` that another thread is waiting for."""
        self._is_dismissed = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


def _new_process(usual: Language) -> subprocess.Popen[bytes]:
    """In a process group of its own it hears no Ctrl-C. It ends when it is killed, or when its input does."""
    return subprocess.Popen(
        [*COMMAND, usual],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _work() -> None:
    usual = language_named(sys.argv[1])
    # A pipe that fails means that the batch is gone, and nobody is left to tell.
    with suppress(OSError), open(sys.stdout.fileno(), "wb", closefd=False) as replies:
        for line in sys.stdin.buffer:
            replies.write(jobs.answer_line(line.removesuffix(b"\n"), usual).encode() + b"\n")
            replies.flush()


if __name__ == "__main__":
    _work()

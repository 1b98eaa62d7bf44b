"""The processes of `batch --jobs`. Each answers one line at a time, so one that dies takes no other line with it.

A pool from `multiprocessing` waits for ever on a dead worker, and on Windows it cannot have more than about 60.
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
    crew, threads = _Crew(usual), ThreadPoolExecutor(workers)

    def feed() -> None:
        try:
            for line in lines:
                waiting.put(threads.submit(crew.answer, line))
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
        crew.dismiss()
        threads.shutdown(cancel_futures=True)


def _next_in(waiting: queue.Queue[Future[str] | Exception | None]) -> Future[str] | Exception | None:
    """Windows cannot interrupt a wait that has no end."""
    while True:
        with suppress(queue.Empty):
            return waiting.get(timeout=_SECONDS_BETWEEN_LOOKS)


class _Worker:
    def __init__(self, usual: Language) -> None:
        # In a process group of its own it hears no Ctrl-C. It ends when it is killed, or when its input does.
        self._process = subprocess.Popen(
            [*COMMAND, usual],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def answer(self, line: bytes) -> str | None:
        """None if the worker has died."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None and replies is not None
        try:
            requests.write(line + b"\n")
            requests.flush()
            reply = replies.readline()
        except OSError:
            return None
        return reply.decode().rstrip() if reply.endswith(b"\n") else None

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:
            pass


class _Crew:
    """Starts a worker whenever none is idle. Several threads call `answer`, each waiting for one worker."""

    def __init__(self, usual: Language) -> None:
        self._usual = usual
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._is_dismissed = False

    def answer(self, line: bytes) -> str:
        """A line whose worker dies goes to a new one. If that dies too, the line is the likely cause."""
        for attempt in range(_TRIES):
            worker = self._engage(fresh=attempt > 0)
            if worker is None:
                break
            reply = worker.answer(line)
            self._release(worker, is_alive=reply is not None)
            if reply is not None:
                return reply
        died = message("worker-died", "The process that worked on this request died, perhaps for lack of memory.")
        return jobs.refusal_of(line, MachineError(died), self._usual)

    def _engage(self, *, fresh: bool) -> _Worker | None:
        with self._lock:
            if self._is_dismissed:
                return None
            worker = self._idle.pop() if self._idle and not fresh else _Worker(self._usual)
            self._busy.add(worker)
            return worker

    def _release(self, worker: _Worker, *, is_alive: bool) -> None:
        with self._lock:
            self._busy.remove(worker)
            if is_alive and not self._is_dismissed:
                self._idle.append(worker)
                return
        worker.close()

    def dismiss(self) -> None:
        with self._lock:
            self._is_dismissed = True
            for worker in (*self._idle, *self._busy):
                worker.kill()
            for worker in self._idle:
                worker.close()


def _work() -> None:
    usual = language_named(sys.argv[1])
    # A broken pipe means that the batch is gone, and nobody is left to tell.
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as replies:
        for line in sys.stdin.buffer:
            replies.write(jobs.answer_line(line.removesuffix(b"\n"), usual).encode() + b"\n")
            replies.flush()


if __name__ == "__main__":
    _work()

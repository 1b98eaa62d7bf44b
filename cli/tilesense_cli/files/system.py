"""What safe writing needs from the operating system, and does differently on each."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tilesense.core import MachineError, message

LOCK_SECONDS = 10.0
_PAUSE_SECONDS = 0.02
_TRIES_TO_REPLACE = 50
_IS_WINDOWS = sys.platform == "win32"
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other Tilesense processes from writing in a folder. The system lifts the lock if this one is killed."""
    lock = _lock_by_file if _IS_WINDOWS else _lock_by_folder
    with lock(folder) as try_to_take:
        give_up = time.monotonic() + LOCK_SECONDS
        while not try_to_take():
            if time.monotonic() >= give_up:
                raise MachineError(
                    message("folder-locked", "Another program is writing in '{folder}'. Try again.", folder=folder)
                )
            time.sleep(_PAUSE_SECONDS)
        yield


@contextmanager
def _lock_by_folder(folder: Path) -> Iterator[Callable[[], bool]]:
    """Locking the folder itself leaves no file behind. Some network drives have no locks, and must do without."""
    assert sys.platform != "win32"
    import fcntl

    def try_to_take() -> bool:
        try:
            if handle is not None:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return True

    with _opened(folder) as handle:
        yield try_to_take


@contextmanager
def _lock_by_file(folder: Path) -> Iterator[Callable[[], bool]]:
    """Windows cannot lock a folder."""
    import filelock

    lock = filelock.FileLock(folder / ".tilesense.lock")

    def try_to_take() -> bool:
        with suppress(filelock.Timeout):
            lock.acquire(blocking=False)
        return lock.is_locked

    try:
        yield try_to_take
    finally:
        lock.release()


@contextmanager
def _opened(folder: Path) -> Iterator[int | None]:
    """None where a folder cannot be opened, as on Windows."""
    handle = None
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
    try:
        yield handle
    finally:
        if handle is not None:
            os.close(handle)


@contextmanager
def signals_held() -> Iterator[None]:
    """Put off Ctrl-C, a closed terminal and a plain `kill` until the block is over."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    handlers = {each: signal.signal(each, lambda number, _: held.append(number)) for each in _ENDING_SIGNALS}
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
        for number in held:
            signal.raise_signal(number)


def create(path: Path, data: bytes, mode: int) -> None:
    """A new file, safely on the disk. Linux names it only then, so that not even `kill -9` leaves a part of it."""
    if not _create_nameless(path, data, mode):
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            _fill(file, data)


def _create_nameless(path: Path, data: bytes, mode: int) -> bool:
    """False where the system or the drive cannot do this."""
    with _opened(path.parent) as folder:
        if folder is None or not hasattr(os, "O_TMPFILE"):
            return False
        try:
            with open(os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, mode), "wb") as file:
                _fill(file, data)
                os.link(f"/proc/self/fd/{file.fileno()}", path.name, dst_dir_fd=folder)
        except OSError:
            return False
    return True


def _fill(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


def replace(spare: Path, path: Path) -> None:
    """Windows refuses for as long as a virus scanner or an indexer has either file open."""
    if _IS_WINDOWS:
        for _ in range(_TRIES_TO_REPLACE):
            with suppress(PermissionError):
                os.replace(spare, path)
                return
            time.sleep(_PAUSE_SECONDS)
    os.replace(spare, path)


def sync(folder: Path) -> None:
    """A rename must outlast a power cut too. Not every system can sync a folder."""
    with _opened(folder) as handle, suppress(OSError):
        if handle is not None:
            os.fsync(handle)

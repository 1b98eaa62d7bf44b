"""For each path, a digest of what was last written there, and for each folder a lock.

They are in the user's cache, so that an output folder holds nothing but the output. A cache that cannot be used is no
reason to fail: a file may then need --force, and is still compared just before it is replaced.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock
import platformdirs

from tilesense.core import MachineError, message

LOCK_SECONDS = 10.0
# A user with no home folder gets a RuntimeError, and so does a drive with no locks.
_UNUSABLE = (OSError, RuntimeError)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def keep(path: Path, content: bytes) -> None:
    with suppress(*_UNUSABLE):
        _entry("written", path).write_bytes(digest(content).encode())


def digest_of(path: Path) -> str | None:
    """None if we wrote nothing there, or no longer know."""
    with suppress(*_UNUSABLE):
        return _entry("written", path).read_bytes().decode(errors="replace") or None
    return None


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep the user's other Tilesense processes from writing in a folder. A kill lifts the lock."""
    with ExitStack() as held:
        with suppress(*_UNUSABLE):
            try:
                held.enter_context(filelock.FileLock(_entry("locks", folder), timeout=LOCK_SECONDS))
            except filelock.Timeout:
                raise MachineError(
                    message("folder-locked", "Another program is writing in '{folder}'. Try again.", folder=folder)
                ) from None
        yield


def folder(kind: str) -> Path:
    path = platformdirs.user_cache_path("tilesense", appauthor=False).expanduser() / kind
    path.mkdir(parents=True, exist_ok=True)
    return path


def _entry(kind: str, path: Path) -> Path:
    return folder(kind) / digest(os.fsencode(os.path.realpath(path)))

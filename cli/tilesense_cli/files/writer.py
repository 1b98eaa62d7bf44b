"""The one function that writes users' files: all of them whole, or none."""

from __future__ import annotations

import os
import stat
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Protocol

from tilesense.core import NotationError, TilesenseError, message
from tilesense_cli import faults
from tilesense_cli.files import cache

_LARGEST_COMPARED = 64 * 1024 * 1024
_NEW_FILE_MODE = 0o666
_ANY_WRITE_BIT = 0o222
_OWN_OUTPUTS = {"/dev/stdout": 1, "/dev/fd/1": 1, "/dev/stderr": 2, "/dev/fd/2": 2}
# Windows refuses to replace a file for as long as a virus scanner or an indexer has it open.
_RETRIES = 50 if sys.platform == "win32" else 0
_PAUSE_SECONDS = 0.02


class Keeper(Protocol):
    """Knows which files may be replaced. Both calls come while the folder is locked."""

    def check(self, path: Path, old: bytes) -> None:
        """Raise if the file that holds `old` must stay."""

    def written(self, path: Path, new: bytes) -> None:
        """The file holds `new` now."""


def write_files(files: Mapping[Path, str | bytes], keeper: Keeper) -> None:
    """Make the folders and write the files. After a refusal, a failure or Ctrl-C, everything is as it was."""
    streams = {path: content for path, content in files.items() if _is_a_stream(path)}
    targets = [_Target(path, content) for path, content in files.items() if path not in streams]
    _check_distinct(targets)
    with _folders_locked(targets):
        _replace_all([target for target in targets if target.needs_writing(keeper)], keeper)
        for target in targets:
            keeper.written(target.path, target.new)
    for path, content in streams.items():
        _write_to_stream(path, _encoded(content))


def check_file(path: Path, content: str | bytes, keeper: Keeper) -> None:
    """Raise now what `write_files` would raise later, so that no long work is done in vain."""
    if not _is_a_stream(path):
        _Target(path, content).needs_writing(keeper)


class _Target:
    """A file to write. The new content waits in `spare`, beside it. One that a kill left goes at the next write."""

    def __init__(self, path: Path, content: str | bytes) -> None:
        self.path, self.new = path, _encoded(content)
        # A link stays a link: what it points to is replaced.
        self.real = Path(os.path.realpath(path))
        self.folder = self.real.parent
        self.spare = self.folder / f".tilesense-{cache.digest(os.fsencode(self.real.name))[:16]}.tmp"
        self._old: bytes | None = None

    def needs_writing(self, keeper: Keeper) -> bool:
        """Look at what is on disk, and raise if it must stay."""
        with _as_our_error(self.path):
            try:
                with open(self.real, "rb") as file:
                    self._old = file.read(_LARGEST_COMPARED)
            except FileNotFoundError:
                self._old = None
                return True
            if self._old == self.new:
                return False
            if not self.real.stat().st_mode & _ANY_WRITE_BIT or not os.access(self.real, os.W_OK):
                raise NotationError(
                    message("file-read-only", "'{path}' is read-only, so nothing was written.", path=str(self.path))
                )
        keeper.check(self.path, self._old)
        return True

    def prepare(self, data: bytes) -> None:
        """The spare gets the rights of the file that it will replace, and its owner if we may give it one."""
        self.drop_spare()
        with _as_our_error(self.path):
            old = None if self._old is None else self.real.stat()
            mode = stat.S_IMODE(old.st_mode) if old else _NEW_FILE_MODE
            with open(self.spare, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        if old:
            with suppress(OSError):
                os.chmod(self.spare, mode)
                if hasattr(os, "chown"):
                    os.chown(self.spare, old.st_uid, old.st_gid)

    def replace(self) -> None:
        with _as_our_error(self.path):
            for _ in range(_RETRIES):
                with suppress(PermissionError):
                    return os.replace(self.spare, self.real)
                time.sleep(_PAUSE_SECONDS)
            return os.replace(self.spare, self.real)

    def restore(self) -> None:
        """Undo `replace`, as far as the machine allows."""
        with suppress(OSError, TilesenseError):
            if self._old is None:
                self.real.unlink()
            elif len(self._old) < _LARGEST_COMPARED:
                self.prepare(self._old)
                self.replace()

    def drop_spare(self) -> None:
        with suppress(OSError):
            self.spare.unlink()


def _replace_all(targets: Sequence[_Target], keeper: Keeper) -> None:
    with ExitStack() as tidying, ExitStack() as undoing:
        for target in targets:
            tidying.callback(target.drop_spare)
            target.prepare(target.new)
        # An editor heeds no lock, and may have saved while the disk was busy.
        for target in targets:
            target.needs_writing(keeper)
        for target in targets:
            undoing.callback(target.restore)
            target.replace()
        undoing.pop_all()


@contextmanager
def _folders_locked(targets: Sequence[_Target]) -> Iterator[None]:
    """Folders that had to be made are removed again if they stay empty."""
    with ExitStack() as stack:
        # Everyone locks in the same order, so no two wait for each other.
        for folder, target in sorted({target.folder: target for target in targets}.items()):
            with _as_our_error(target.path):
                for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
                    missing.mkdir(exist_ok=True)
                    stack.callback(_remove_if_empty, missing)
                stack.enter_context(cache.locked(folder))
        yield


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _check_distinct(targets: Sequence[_Target]) -> None:
    seen = set()
    for target in targets:
        if target.real in seen:
            raise named_twice(target.path)
        seen.add(target.real)


def named_twice(path: Path) -> NotationError:
    return NotationError(
        message("file-named-twice", "Two outputs would go to '{path}'. Choose another name for one.", path=str(path))
    )


def _is_a_stream(path: Path) -> bool:
    """A pipe, a device or one of this process's own outputs is written to, and never replaced."""
    if path.as_posix() in _OWN_OUTPUTS or path.as_posix().startswith("/dev/fd/"):
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _write_to_stream(path: Path, data: bytes) -> None:
    """Opened anew, an output that goes to a file would be written over by what is printed next."""
    own = _OWN_OUTPUTS.get(path.as_posix())
    try:
        with open(path, "ab") if own is None else open(own, "wb", closefd=False) as stream:
            stream.write(data)
    except OSError as error:
        if faults.is_closed_pipe(error):
            raise
        raise faults.unwritable(path, error) from None


def _encoded(content: str | bytes) -> bytes:
    """A name from a file system with another encoding can hold what UTF-8 cannot."""
    return content if isinstance(content, bytes) else content.encode(errors="backslashreplace")


@contextmanager
def _as_our_error(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise faults.unwritable(path, error) from None

"""A game file that is replaced whole or not at all, and never over someone else's change."""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from pathlib import Path

from tilesense.core import MachineError, Message, NotationError, message, read_bytes, sentences, text
from tilesense_cli import faults


class SaveError(NotationError):
    """The file on disk is as it was."""


class ChangedOnDiskError(SaveError):
    """Another program wrote the file since it was read."""


class SaveFailedError(SaveError, MachineError):
    """The machine could not write the file, as with a full disk."""


def _not_saved(cause: NotationError) -> SaveError:
    kept = message("game-kept", "The game is as it was.")
    problem = cause.problems[0].message
    kind = SaveFailedError if isinstance(cause, MachineError) else SaveError
    return kind(sentences(problem, kept) if isinstance(problem, Message) else kept)


class GameFile:
    def __init__(self, path: Path) -> None:
        # A link stays a link: its target is what gets replaced.
        self.name, self._path = str(path), path.resolve()
        self._seen: bytes | None = None

    def _on_disk(self) -> bytes | None:
        return read_bytes(self._path) if self._path.exists() else None

    def load(self) -> str:
        self._seen = self._on_disk()
        return text.decode(self._seen or b"")

    def save(self, content: str) -> None:
        data, spare = content.encode(), self._path.with_name(f".{self._path.name}.{os.getpid()}.tmp")
        try:
            with open(spare, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if self._on_disk() not in (self._seen, None):
                raise ChangedOnDiskError(
                    message(
                        "game-changed-on-disk",
                        "'{path}' was changed by another program, so nothing was saved.",
                        path=self.name,
                    )
                )
            if self._path.exists():
                shutil.copymode(self._path, spare)
            os.replace(spare, self._path)
        except OSError as error:
            raise _not_saved(faults.unwritable(Path(self.name), error)) from None
        finally:
            with suppress(OSError):
                spare.unlink()
        self._seen = data
        self._sync_folder()

    def _sync_folder(self) -> None:
        """The rename must outlast a power cut too. Not every system can sync a folder."""
        with suppress(OSError):
            folder = os.open(self._path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

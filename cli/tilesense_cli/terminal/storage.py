"""A game file that is replaced whole or not at all, and never over someone else's change."""

from __future__ import annotations

import os
from pathlib import Path

from tilesense.core import MachineError, Message, TilesenseError, message, read_bytes, sentences, text
from tilesense_cli.files import writer


class SaveError(TilesenseError):
    """The file on disk is as it was."""


class ChangedOnDiskError(SaveError):
    """Another program wrote the file since it was read."""


class SaveFailedError(SaveError, MachineError):
    """The machine could not write the file, as with a full disk."""


class GameFile:
    def __init__(self, path: Path) -> None:
        self.name, self._path = str(path), path
        self._seen: bytes | None = None

    def load(self) -> str:
        """The game's text, which is empty if there is no file yet."""
        self._seen = read_bytes(self._path) if os.path.exists(self._path) else None
        return text.decode(self._seen or b"")

    def save(self, content: str) -> None:
        try:
            writer.write_files({self._path: content}, self)
        except ChangedOnDiskError:
            raise
        except TilesenseError as error:
            raise _not_saved(error) from None

    def check(self, path: Path, old: bytes) -> None:
        if old != self._seen:
            raise ChangedOnDiskError(
                message(
                    "game-changed-on-disk",
                    "'{path}' was changed by another program, so nothing was saved.",
                    path=self.name,
                )
            )

    def written(self, path: Path, new: bytes) -> None:
        self._seen = new


def _not_saved(cause: TilesenseError) -> SaveError:
    problem = cause.problems[0].message
    assert isinstance(problem, Message)
    told = sentences(problem, message("game-kept", "The game is as it was."))
    return SaveFailedError(told) if isinstance(cause, MachineError) else SaveError(told)

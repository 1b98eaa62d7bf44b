"""The position files in the folders that a user names."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tilesense.core import NotationError, message

_NOT_POSITIONS = (".md", ".svg", ".png", ".pdf", ".html", ".json", ".jsonl")


def with_folders_opened(files: Sequence[str]) -> list[str]:
    found = []
    for file in files:
        if Path(file).is_dir():
            found += _positions_in(Path(file))
        else:
            found.append(file)
    if not found:
        raise NotationError(message("no-position-files", "There are no position files in that folder."))
    return found


def _positions_in(folder: Path) -> list[str]:
    found = []
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and path.suffix not in _NOT_POSITIONS and not is_hidden:
            found.append(str(path))
    return found

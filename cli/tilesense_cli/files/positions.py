"""The position files in the folders that a user names."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tilesense.core import NotationError, is_clutter, message

_NOT_POSITIONS = (
    *(".avif", ".bmp", ".gif", ".heic", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".tif", ".tiff", ".webp"),
    *(".doc", ".docx", ".htm", ".html", ".md", ".pdf", ".ppt", ".pptx", ".xls", ".xlsx"),
    *(".7z", ".gz", ".json", ".jsonl", ".rar", ".zip"),
)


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
        is_the_users = not any(map(is_clutter, path.relative_to(folder).parts))
        if is_the_users and path.is_file() and path.suffix.casefold() not in _NOT_POSITIONS:
            found.append(str(path))
    return found

"""Pictures, puzzles and guides. Each replaces only our own output, unchanged, unless the user says --force."""

from __future__ import annotations

import os
import sys
from collections.abc import Container, Iterable
from contextlib import suppress
from pathlib import Path

from tilesense.core import NotationError, message
from tilesense_cli.files import cache, writer

_OTHER_FORMATS = (
    *(".avif", ".bmp", ".gif", ".heic", ".ico", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"),
    *(".eps", ".pdf", ".ps", ".svgz"),
)


def check_picture_name(path: Path) -> None:
    if path.suffix.casefold() in _OTHER_FORMATS:
        raise NotationError(
            message(
                "not-an-svg-name",
                "The picture is SVG, so '{path}' would not open. Name it '{mended}'.",
                path=str(path),
                mended=str(path.with_suffix(".svg")),
            )
        )


def check_png_name(path: Path) -> None:
    if path.suffix.casefold() in {*_OTHER_FORMATS, ".svg"} - {".png"}:
        raise NotationError(
            message(
                "not-a-png-name",
                "The picture is PNG, so '{path}' may not open. Name it '{mended}'.",
                path=str(path),
                mended=str(path.with_suffix(".png")),
            )
        )


class Outputs:
    """The files of one command. `add` each, and then `write` them together.

    `inputs` are the files that the command reads, with '-' for standard input. Not even `force` replaces one.
    """

    def __init__(self, *, force: bool, inputs: Iterable[str | Path]) -> None:
        self._force = force
        self._inputs = list(inputs)
        self._contents: dict[Path, str | bytes] = {}

    def add(self, path: Path, content: str | bytes) -> None:
        if path in self._contents:
            raise writer.named_twice(path)
        self._contents[path] = content
        writer.check_file(path, content, self)

    def write(self) -> None:
        writer.write_files(self._contents, self)

    def check(self, path: Path, old: bytes) -> None:
        if any(_are_one_file(path, each) for each in self._inputs):
            raise NotationError(
                message(
                    "file-is-input",
                    "'{path}' is a file that this command reads, so nothing was written. Choose another name.",
                    path=str(path),
                )
            )
        if self._force or not old:
            return
        recorded = cache.digest_of(path)
        if recorded == cache.digest(old):
            return
        if recorded is not None:
            raise NotationError(
                message(
                    "file-changed",
                    "'{path}' was changed after Tilesense wrote it, so nothing was written. "
                    "Choose another name, or replace it with --force.",
                    path=str(path),
                )
            )
        raise NotationError(
            message(
                "file-exists",
                "'{path}' exists and may hold your own work, so nothing was written. "
                "Choose another name, or replace it with --force.",
                path=str(path),
            )
        )

    def written(self, path: Path, new: bytes) -> None:
        cache.keep(path, new)


def remove_own_files(folder: Path, but: Container[Path]) -> None:
    """Only those that we wrote and nobody changed go, and then the folders that this leaves empty."""
    for path in sorted(folder.rglob("*")):
        with suppress(OSError):
            if path not in but and path.is_file() and cache.digest_of(path) == cache.digest(path.read_bytes()):
                path.unlink()
                path.parent.rmdir()


def _are_one_file(output: Path, source: str | Path) -> bool:
    """Under any name, link or letter case."""
    with suppress(OSError):
        return os.path.samestat(os.stat(output), os.stat(sys.stdin.fileno() if source == "-" else source))
    return False

"""Pictures, puzzles and guides. Each replaces only our own output, unchanged, unless the user says --force."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tilesense.core import NotationError, is_our_picture, message
from tilesense_cli.files import records, writer

Recogniser = Callable[[str], bool]
"""Tells from a file's text alone that it is our output, for a file of which there is no record."""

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


class Outputs:
    """The files of one command. `add` each, and then `write` them together."""

    def __init__(self, *, force: bool) -> None:
        self._force = force
        self._contents: dict[Path, str | bytes] = {}
        self._recognisers: dict[Path, Recogniser] = {}

    def add(self, path: Path, content: str | bytes, recognises: Recogniser) -> None:
        if path in self._contents:
            raise writer.named_twice(path)
        self._contents[path], self._recognisers[path] = content, recognises
        writer.check_file(path, content, self)

    def add_picture(self, path: Path, svg: str) -> None:
        self.add(path, svg, is_our_picture)

    def add_photo(self, path: Path, content: bytes) -> None:
        """Only our record tells it from one of the user's own."""
        self.add(path, content, lambda _text: False)

    def write(self) -> None:
        writer.write_files(self._contents, self)

    def check(self, path: Path, old: bytes) -> None:
        if self._force or not old:
            return
        recorded = records.digest_of(path)
        if recorded == records.digest(old):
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
        if not self._recognisers[path](old.decode(errors="replace")):
            raise NotationError(
                message(
                    "file-exists",
                    "'{path}' exists and may hold your own work, so nothing was written. "
                    "Choose another name, or replace it with --force.",
                    path=str(path),
                )
            )

    def written(self, path: Path, new: bytes) -> None:
        records.keep(path, new)

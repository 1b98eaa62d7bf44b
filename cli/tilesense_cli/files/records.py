"""A digest of what was last written to each path.

The records are in the user's cache, so that an output folder holds nothing but the output. Without its record a file
may need --force, so a cache that cannot be used is no reason to fail.
"""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from pathlib import Path


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def keep(path: Path, content: bytes) -> None:
    with suppress(OSError, RuntimeError):
        record = _record_of(path)
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_bytes(digest(content).encode())


def digest_of(path: Path) -> str | None:
    """None if we wrote nothing there, or no longer know."""
    try:
        return _record_of(path).read_bytes().decode(errors="replace") or None
    except (OSError, RuntimeError):
        return None


def _record_of(path: Path) -> Path:
    """Raises RuntimeError for a user with no home folder."""
    import platformdirs

    cache = platformdirs.user_cache_path("tilesense", appauthor=False).expanduser()
    return cache / "written" / digest(os.fsencode(os.path.realpath(path)))

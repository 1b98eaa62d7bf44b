"""Read a user's files."""

from __future__ import annotations

import errno
import os
from fnmatch import fnmatchcase

from tilesense.core import limits
from tilesense.core.errors import MachineError, NotationError, TilesenseError
from tilesense.core.messages import message, printable

_FAULTS_OF_THE_MACHINE = (errno.EIO, errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ESTALE)
# The system has its reasons only in English.
_COMMON_REASONS: dict[int | None, str] = {
    errno.ENOENT: message("system-no-such-file", "No such file or directory"),
    errno.EACCES: message("system-denied", "Permission denied"),
    errno.EPERM: message("system-not-permitted", "Operation not permitted"),
    errno.EISDIR: message("system-is-a-folder", "Is a directory"),
    errno.ENOTDIR: message("system-not-a-folder", "Not a directory"),
    errno.EEXIST: message("system-exists", "File exists"),
    errno.ENAMETOOLONG: message("system-long-name", "File name too long"),
    errno.ENOSPC: message("system-no-space", "No space left on device"),
    errno.EROFS: message("system-read-only", "Read-only file system"),
}
_CLUTTER = (
    # Windows
    *("thumbs.db", "ehthumbs*.db", "desktop.ini", "$recycle.bin", "system volume information"),
    *("*.lnk", "*.url", "*zone.identifier"),
    # macOS, Linux and network drives
    *(".*", "__macosx", "icon\r", "lost+found", "@eadir"),
    # Editors' locks and backups
    *("~$*", "*~", "#*#", "*.bak", "*.swp", "*.tmp"),
)


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name is one that a system or an editor leaves among the user's own."""
    return any(fnmatchcase(name.casefold(), pattern) for pattern in _CLUTTER)


def reason_of(error: OSError) -> str:
    return _COMMON_REASONS.get(error.errno) or error.strerror or str(error)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """At most one byte more than a file may have, which is enough to refuse it."""
    try:
        with open(path, "rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None


def unreadable(path: str | os.PathLike[str], error: OSError | ValueError) -> TilesenseError:
    """Our error for a file that the system would not read."""
    name = printable(os.fspath(path))
    if not isinstance(error, OSError) or not error.strerror:
        return NotationError(message("bad-file-name", "Cannot read '{path}': the name is not valid.", path=name))
    if error.errno == errno.EBADF:
        return MachineError(message("input-closed", "Cannot read '{path}': it is closed.", path=name))
    if error.errno in _FAULTS_OF_THE_MACHINE:
        return MachineError(
            message("read-failed", "Cannot read '{path}': {reason}.", path=name, reason=reason_of(error))
        )
    return NotationError(message("cannot-read", "Cannot read '{path}': {reason}.", path=name, reason=reason_of(error)))

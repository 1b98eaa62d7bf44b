"""Our errors for what the operating system refuses. A fault of the machine is told apart from a wrong path."""

from __future__ import annotations

import errno
import os
import sys

from tilesense.core import MachineError, NotationError, TilesenseError, message, reason_of

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_WRONG_PATH = (
    errno.EACCES,
    errno.EEXIST,
    errno.EINVAL,
    errno.EISDIR,
    errno.ELOOP,
    errno.ENAMETOOLONG,
    errno.ENOENT,
    errno.ENOTDIR,
    errno.EPERM,
)


def unwritable(path: os.PathLike[str], error: OSError) -> TilesenseError:
    name, reason = os.fspath(path), reason_of(error)
    if error.errno in _NO_ROOM:
        return MachineError(message("disk-full", "Cannot write '{path}': {reason}.", path=name, reason=reason))
    if error.errno in _WRONG_PATH:
        return NotationError(message("cannot-write", "Cannot write '{path}': {reason}.", path=name, reason=reason))
    return MachineError(message("write-failed", "Cannot write '{path}': {reason}.", path=name, reason=reason))


def is_closed_pipe(error: OSError) -> bool:
    """Windows gives EINVAL for one. It gives that for a bad file name too, but then the error has the name."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return True
    return isinstance(error, BrokenPipeError)


def unforeseen(error: OSError) -> MachineError:
    """For a failure that no command expects, such as standard output on a full disk."""
    if error.errno == errno.EBADF:
        return MachineError(message("stream-closed", "Cannot go on: standard input or output is closed."))
    return MachineError(message("machine-fault", "Cannot go on: {reason}.", reason=str(error)))

"""Telling a full disk from other faults."""

import errno
import sqlite3

DISK_FULL = (
    "The bot's disk is full or cannot be written to, so that was not stored. Everything from before is safe. "
    "Tell the bot's host, and send it again once there is room."
)

# SQLite calls a full quota or a limit on a file's size a failed write, and not a full disk.
_SQLITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRESQL = "53100"


def is_disk_full(error: BaseException | None) -> bool:
    """Whether that is what caused it, however many libraries have wrapped it since."""
    while error:
        if getattr(error, "sqlite_errorcode", None) in _SQLITE or getattr(error, "sqlstate", None) == _POSTGRESQL:
            return True
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return True
        error = error.__cause__
    return False

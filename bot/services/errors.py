"""The refusals that callers tell apart, and the report of a fault."""

import errno
import logging
import secrets
import sqlite3

from bot.engine.errors import Refusal
from models.database import DatabaseAway as DatabaseAway

log = logging.getLogger("warroom")
DISK_FULL = (
    "The bot's disk is full or cannot be written to, so that was not stored. Everything from before is safe. "
    "Tell the bot's host, and send it again once there is room."
)
# SQLite calls a full quota or a limit on a file's size a failed write, and not a full disk.
_SQLITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRESQL = "53100"


class Repeated(Refusal):
    def __init__(self) -> None:
        super().__init__("That has been done already.")


class Late(Refusal):
    """It was meant for a phase that has closed."""


class OutOfTurn(Refusal):
    """The phase does not await their seat."""


class Postponed(Refusal):
    """The act waits for somebody's word. Unlike other refusals, this one lets its transaction be stored."""


class Question(Postponed):
    """It waits for its own GM to confirm it."""

    def __init__(self, text: str, game: int, motion: int, act: str) -> None:
        super().__init__(text)
        self.game, self.motion, self.act = game, motion, act


def log_fault(error: BaseException, doing: str) -> str:
    """Logs the traceback, and returns the id that finds it."""
    fault = secrets.token_hex(4)
    if is_disk_full(error):  # A traceback for each try would only fill it further.
        log.error("Error %s while %s: the disk is full, or cannot be written to", fault, doing)
    elif isinstance(error, DatabaseAway):  # No fault of ours, and an outage would fill the log with tracebacks.
        log.warning("The database was away (%s) while %s: %s", fault, doing, error)
    else:
        log.error("Error %s while %s", fault, doing, exc_info=error)
    return fault


def is_disk_full(error: BaseException | None) -> bool:
    """Whether that is what caused it, however many libraries have wrapped it since."""
    while error:
        if getattr(error, "sqlite_errorcode", None) in _SQLITE or getattr(error, "sqlstate", None) == _POSTGRESQL:
            return True
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return True
        error = error.__cause__
    return False

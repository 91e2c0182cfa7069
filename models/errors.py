"""What can be wrong with a database."""

import sqlite3
from pathlib import Path

from sqlalchemy.exc import DBAPIError, SQLAlchemyError


class UnusableDatabase(Exception):
    """The message says why, for whoever runs the bot."""


class DatabaseInUse(UnusableDatabase):
    """A bot is running on it, and what was asked needs it to stop."""


class DatabaseAway(SQLAlchemyError):
    """It cannot be reached for now, as during a restart."""

    def __init__(self, cause: str, *, maybe_stored: bool = False) -> None:
        super().__init__(cause)
        self.maybe_stored = maybe_stored
        """Whether the task that met this had already asked for a commit."""


def why_not_file(error: BaseException, file: Path) -> str:
    """SQLite's own words do not say what to put right."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_CANTOPEN and file.is_dir():
        return "it is a folder, and the URL must name a file"
    if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY) or isinstance(cause, PermissionError):
        return "the user that runs Warroom must be able to write to it, to its folder, and to any -wal and -shm file"
    if code == sqlite3.SQLITE_CORRUPT:
        return "it is damaged. `warroom restore` puts a backup in its place"
    return str(getattr(cause, "strerror", None) or cause)

"""One bot to an SQLite file.

The claim is SQLite's own lock on an empty file beside the database. That works on every system, ends with its
process however that dies, and leaves the database itself open to the table and to backups.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from models.database import DatabaseInUse, UnusableDatabase, why_not_file


@contextmanager
def claim(file: Path, patience: float = 1) -> Iterator[None]:
    """The `patience`, in seconds, outlasts another process that is only asking whether the file is claimed."""
    try:
        _marker(file).parent.mkdir(parents=True, exist_ok=True)
        holder = sqlite3.connect(_marker(file), timeout=patience, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"The database {file} cannot be used: {why_not_file(error, file)}.") from error
    with closing(holder):
        try:
            holder.execute("PRAGMA journal_mode=OFF")
            holder.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise DatabaseInUse(f"A Warroom bot is running on {file}. Stop it first.") from None
            raise UnusableDatabase(f"The database {file} cannot be locked: {why_not_file(error, file)}.") from error
        yield


def is_claimed(file: Path) -> bool:
    if not _marker(file).exists():
        return False
    try:
        with claim(file, patience=0.05):
            return False
    except DatabaseInUse:
        return True


def _marker(file: Path) -> Path:
    real = file.resolve()
    return real.with_name(f".{real.name}.lock")

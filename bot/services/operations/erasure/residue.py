"""Clearing what SQLite still holds of rows that have been changed or deleted."""

import asyncio
import sqlite3
from pathlib import Path

from bot.services.errors import log
from bot.services.operations.backups.files import NoRoom, connect, require_room
from models.database import Database
from models.sqlite import SqliteDatabase

MOST_REWRITTEN = 100_000_000
"""Orders wait while the file is rewritten, so a larger one relies on `secure_delete`, which can miss a moved row."""


async def clear_residue(database: Database) -> None:
    """PostgreSQL's own vacuum sees to its dead rows."""
    if isinstance(database, SqliteDatabase):
        async with database.safe_to_cancel():
            await asyncio.to_thread(_clear, database.file)


def _clear(file: Path) -> None:
    try:
        with connect(file) as database:
            database.execute("PRAGMA busy_timeout=2000")
            if (size := file.stat().st_size) <= MOST_REWRITTEN:
                require_room(file, 2 * size, reserve=0)
                database.execute("VACUUM")
            if database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                log.warning("A reader kept the database's log from being emptied. Later writes will overwrite it.")
    except (NoRoom, sqlite3.Error) as error:
        log.warning("The database file could not be rewritten after an erasure: %s", error)

"""An aiosqlite connection that goes to its thread only for what may take long.

A trip to the thread and back costs more than most of our statements, and on a busy event loop it also waits its turn.
Left alone, the driver makes four trips a statement, all of them while the one writer keeps every other waiting.
"""

import sqlite3
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Self

import aiosqlite
from aiosqlite.context import contextmanager

MOST_STEPS = 20_000
"""Of SQLite's virtual machine, which make about a millisecond. A query that needs more starts again in the thread."""


class Connection(aiosqlite.Connection):
    def __init__(self, file: Path) -> None:
        super().__init__(lambda: sqlite3.connect(file, check_same_thread=False), 64)
        getattr(self, "_thread", self).daemon = True  # type: ignore[union-attr]  # As SQLAlchemy's own would be.
        self.trips = 0
        """How many calls the thread may still be working on. One that was cancelled counts for good."""

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        self.trips += 1
        try:
            result = await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]
        except Exception:
            self.trips -= 1
            raise
        self.trips -= 1
        return result

    @contextmanager
    async def cursor(self) -> aiosqlite.Cursor:
        return _Cursor(self, self._conn.cursor())

    async def rollback(self) -> None:
        if self.trips or (self.in_transaction and self.total_changes):
            await super().rollback()
        else:
            self._conn.rollback()


class _Cursor(aiosqlite.Cursor):
    _conn: Connection
    _rows: Iterable[Any] = ()

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> Self:
        def run() -> list[Any]:
            return self._cursor.execute(sql, parameters or ()).fetchall()  # type: ignore[arg-type]

        rows = None if self._conn.trips else self._at_once(sql, run)
        self._rows = await self._conn._execute(run) if rows is None else rows
        return self

    async def fetchall(self) -> Iterable[Any]:
        rows, self._rows = self._rows, ()
        return rows

    async def close(self) -> None:
        if self._conn.trips:
            await super().close()
        else:
            self._cursor.close()

    def _at_once(self, sql: str, run: Callable[[], list[Any]]) -> list[Any] | None:
        """None for what may wait for a lock or for the disk, or may touch many rows."""
        database = self._cursor.connection
        if sql == "BEGIN" or (database.in_transaction and sql.startswith(("INSERT", "UPDATE"))):
            return run()
        if not sql.startswith("SELECT"):
            return None
        database.set_progress_handler(lambda: 1, MOST_STEPS)
        try:
            return run()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
                raise
            return None
        finally:
            database.set_progress_handler(None, 0)

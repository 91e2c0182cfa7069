"""What the services ask of a database, whichever it is, and what can be wrong with one."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import Insert, Select, Table, insert
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession

from models.columns import Base, table_of

_APPENDED = "appended"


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


class Writer(AsyncSession):
    """A writer's session. It writes nothing until it is flushed or committed."""

    def __init__(self, engine: AsyncEngine | None) -> None:
        super().__init__(engine, expire_on_commit=False, autoflush=False)

    async def flush(self, objects: Sequence[Any] | None = None) -> None:
        if self.new or self.dirty or self.deleted:
            await super().flush(objects)
        for table, rows in self.info.pop(_APPENDED, {}).items():
            await self.execute(insert_into(table), rows)

    async def commit(self) -> None:
        await self.flush()
        await self.make_durable()

    async def finish(self) -> None:
        """Commits whatever has not been."""
        if self.in_transaction() or _APPENDED in self.info:
            await self.commit()

    async def make_durable(self) -> None:
        await super().commit()


def append(session: AsyncSession, table: type[Base], **values: object) -> None:
    """Like `session.add` at a third of the cost, for a row that is not looked at again before it is flushed."""
    session.info.setdefault(_APPENDED, {}).setdefault(table, []).append(values)


@cache
def insert_into(table: type[Base]) -> Insert:
    return insert(table_of(table))


class Database(ABC):
    @property
    def available(self) -> bool:
        """False while it is known to be out of reach, or to be no longer this process's to write."""
        return True

    @abstractmethod
    def writing(
        self, *, game: int | None = None, server: int | None = None
    ) -> AbstractAsyncContextManager[AsyncSession]:
        """One transaction, on disk when the block ends. Writers for the same thing take turns in the order of asking.

        No other writer, in any process, works on that server, or on that game's server, meanwhile. If neither is
        given, no other writer works at all.
        """

    @abstractmethod
    async def include(self, session: AsyncSession, game: int) -> None:
        """Widens a writer's turn to a game that it is about to read."""

    @abstractmethod
    def safe_to_cancel(self) -> AbstractAsyncContextManager[object]:
        """Within it, a task that writes can be cancelled. It works even while the database is away."""

    @abstractmethod
    def reading(self, *, briefly: bool = False) -> AbstractAsyncContextManager[AsyncSession]:
        """Sees the database at one moment, and waits for no writer. `briefly` is for a few rows that an index finds."""

    async def glance(self, query: Select[*tuple[Any, ...]], **values: int) -> Sequence[Any] | None:
        """The first row of a query that is built once, finds it by an index, and selects only numbers and text."""
        async with self.reading() as session:
            return (await session.execute(query, values)).first()

    @abstractmethod
    def insert(self, table: type[Base] | Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can take `on_conflict_do_nothing` or `on_conflict_do_update`."""

    @abstractmethod
    async def has_bot(self) -> bool:
        """Whether a bot is running on it, in any process."""

    @abstractmethod
    async def close(self) -> None: ...

"""The connection to SQLite: one writer, and readers that never wait for it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine

DEFAULT_URL = "sqlite:///data/warroom.db"
_READERS = 3


class UnusableDatabase(Exception):
    """The message says why, for whoever runs the bot."""


def file_of(url: str) -> Path:
    # The URL is never repeated in a message, since it may hold a password.
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise UnusableDatabase(f"The database URL cannot be read. Write it like {DEFAULT_URL}.") from None
    if parsed.get_backend_name() != "sqlite":
        raise UnusableDatabase(
            f"Warroom runs on SQLite, not {parsed.get_backend_name()}. Use a URL like {DEFAULT_URL}."
        )
    if not parsed.database or parsed.database == ":memory:" or parsed.host:
        raise UnusableDatabase(f"The database URL must name a file, after three slashes, like {DEFAULT_URL}.")
    return Path(parsed.database).expanduser().absolute()


def configure(engine: Engine, begin: str, *pragmas: str) -> None:
    """Takes transactions away from the driver, which begins them only at the first write and so loses updates."""

    @event.listens_for(engine, "connect")
    def on_connect(connection: Any, _: object) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in ("busy_timeout=10000", *pragmas):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine, "begin")
    def on_begin(connection: Connection) -> None:
        connection.exec_driver_sql(begin)


class Database:
    def __init__(self, file: Path) -> None:
        url = URL.create("sqlite+aiosqlite", database=str(file))
        # Parameters are hidden so that no order or dice key reaches the log in an error.
        self._writer = create_async_engine(url, pool_size=1, max_overflow=0, hide_parameters=True)
        self._readers = create_async_engine(url, pool_size=_READERS, max_overflow=0, hide_parameters=True)
        configure(
            self._writer.sync_engine, "BEGIN IMMEDIATE", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"
        )
        configure(self._readers.sync_engine, "BEGIN", "query_only=ON")
        self._queue = asyncio.Lock()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncSession]:
        """One transaction, on disk when the block ends. Writers take turns in the order in which they asked."""
        async with self._queue, AsyncSession(self._writer, expire_on_commit=False, autoflush=False) as session:
            yield session
            if session.in_transaction():
                await session.commit()

    def reading(self) -> AsyncSession:
        return AsyncSession(self._readers)

    async def close(self) -> None:
        async with self._queue:
            await self._readers.dispose()
            await self._writer.dispose()

"""The connection to SQLite: one bot to a file, one writer, and readers that never wait for it.

aiosqlite hands every step of a statement to a thread and back, which costs several times as much as finding a game's
rows. So work on one game runs on the event loop, and only its commit, which waits for the disk, goes to a thread.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

from filelock import ReadWriteLock, Timeout
from sqlalchemy import URL, Connection, CursorResult, Engine, Select, Table, create_engine, event
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, create_async_engine

from models.columns import Base
from models.database import Database, DatabaseInUse, UnusableDatabase, Writer, why_not_file

FLUSH_FULLY = "fullfsync=ON"
"""On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this."""
_READERS = 3
_PATIENCE = 10
"""Seconds to wait for a writer in another process."""
_DURABLE = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON")
_TIDY = ("secure_delete=ON", f"journal_size_limit={16 << 20}")  # An erased name must leave the file.


def configure(engine: Engine, begin: str, *pragmas: str) -> None:
    """Takes transactions away from the driver, which begins them only at the first write and so loses updates."""

    @event.listens_for(engine, "connect")
    def on_connect(connection: Any, _: object) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in (f"busy_timeout={_PATIENCE * 1000}", FLUSH_FULLY, *pragmas):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine, "begin")
    def on_begin(connection: Connection) -> None:
        connection.exec_driver_sql(begin)


def _engine(file: Path, connections: int) -> AsyncEngine:
    return create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(file)),
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,  # So that no order or dice key reaches the log in an error.
    )


def _blocking_engine(file: Path, begin: str, *pragmas: str) -> Engine:
    """Its pool has no limit, since the event loop cannot wait for itself to give a connection back."""
    engine = create_engine(URL.create("sqlite", database=str(file)), max_overflow=-1, hide_parameters=True)
    configure(engine, begin, *pragmas)
    return engine


class _OnTheLoop(Writer):
    def __init__(self, engine: Engine, disk: Executor | None = None) -> None:
        """A reader has no `disk`."""
        super().__init__(None)
        self.sync_session.bind, self._disk = engine, disk

    async def lock_file(self) -> None:
        """SQLite's own way to wait for another process would stop the loop."""
        loop = asyncio.get_running_loop()
        end = loop.time() + _PATIENCE
        while True:
            try:
                self.sync_session.connection()
                return
            except OperationalError as error:
                if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY or loop.time() > end:
                    raise
            await asyncio.sleep(0.01)

    async def execute(self, *arguments: Any, **options: Any) -> Any:
        """Its rows are all fetched at once, as they are in any other asynchronous session."""
        result = self.sync_session.execute(*arguments, **options)
        return result if isinstance(result, CursorResult) and not result.returns_rows else result.freeze()()

    async def make_durable(self) -> None:
        committing = asyncio.get_running_loop().run_in_executor(self._disk, self.sync_session.commit)
        try:
            await asyncio.shield(committing)
        finally:  # Even a task that is cancelled must leave the connection alone until the thread has done with it.
            while not committing.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.wait([committing])

    async def __aenter__(self) -> Self:
        if self._disk is None:
            await asyncio.sleep(0)  # Or else a loop of reads would never let another task run.
        return self

    async def __aexit__(self, *_: object) -> None:
        self.sync_session.close()


@cache
def _compiled(query: Select[*tuple[Any, ...]]) -> tuple[str, dict[str, Any]]:
    compiled = query.compile(dialect=sqlite.dialect(paramstyle="named"))
    return str(compiled), dict(compiled.params)


class SqliteDatabase(Database):
    def __init__(self, file: Path) -> None:
        self.file = file
        self._writer, self._readers = _engine(file, 1), _engine(file, _READERS)
        configure(self._writer.sync_engine, "BEGIN IMMEDIATE", *_DURABLE, *_TIDY)
        configure(self._readers.sync_engine, "BEGIN", "query_only=ON")
        self._game_writer = _blocking_engine(file, "BEGIN IMMEDIATE", *_DURABLE, *_TIDY, "busy_timeout=0")
        self._brief_readers = _blocking_engine(file, "BEGIN", "query_only=ON")
        self._disk = ThreadPoolExecutor(1, "commits")
        self._queue = asyncio.Lock()
        self._whose_turn: object = None
        self._glances: sqlite3.Connection | None = None

    @asynccontextmanager
    async def writing(self, *, game: int | None = None, server: int | None = None) -> AsyncIterator[AsyncSession]:
        session = Writer(self._writer) if game is None else _OnTheLoop(self._game_writer, self._disk)
        async with self.turn(), session:
            if isinstance(session, _OnTheLoop):
                await session.lock_file()
            yield session
            await session.finish()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Within it only this task writes, in as many transactions as it likes."""
        if self._whose_turn is asyncio.current_task():
            yield
            return
        async with self._queue:
            self._whose_turn = asyncio.current_task()
            try:
                yield
            finally:
                self._whose_turn = None

    async def include(self, session: AsyncSession, game: int) -> None:
        """The one writer has every game already."""

    def safe_to_cancel(self) -> asyncio.Lock:
        return self._queue

    def reading(self, *, briefly: bool = False) -> AsyncSession:
        return _OnTheLoop(self._brief_readers) if briefly else AsyncSession(self._readers)

    async def glance(self, query: Select[*tuple[Any, ...]], **values: int) -> Sequence[Any] | None:
        """Straight from the file: a session would cost ten times as much as the query."""
        if self._glances is None:
            self._glances = sqlite3.connect(self.file, timeout=_PATIENCE, isolation_level=None)
        sql, constants = _compiled(query)
        return next(iter(self._glances.execute(sql, constants | values).fetchall()), None)

    def insert(self, table: type[Base] | Table) -> sqlite.Insert:
        return sqlite.insert(table)

    async def has_bot(self) -> bool:
        return is_claimed(self.file)

    async def close(self) -> None:
        async with self._queue:
            if self._glances:
                self._glances.close()
                self._glances = None
            self._brief_readers.dispose()
            self._game_writer.dispose()
            await self._readers.dispose()
            await self._writer.dispose()


@contextmanager
def claim(file: Path, patience: float = 1) -> Iterator[None]:
    """One bot to a database. The `patience`, in seconds, outlasts a process that only asks whether it is claimed.

    The lock is SQLite's own, on an empty file beside the database. Every release takes the same one, and it ends with
    its process however that dies.
    """
    with ExitStack() as held:
        try:
            lock = held.enter_context(closing(ReadWriteLock(_marker(file), patience, is_singleton=False)))
            lock.acquire_write()
        except Timeout:
            raise DatabaseInUse(f"A Warroom bot is running on {file}. Stop it first.") from None
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(f"The database {file} cannot be used: {why_not_file(error, file)}.") from error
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

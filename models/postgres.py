"""The connection to PostgreSQL: one writer at a time for each Discord server, across every process.

Each rule that spans games (one game a channel, a server's limits, its library and its ratings) stays within a server,
so a writer that holds its server's lock is as safe as SQLite's only writer, and other servers do not wait for it.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from typing import Any
from weakref import WeakSet, WeakValueDictionary

from sqlalchemy import Table, event, text
from sqlalchemy.dialects import postgresql
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession

from models import locks
from models.addresses import Postgres
from models.columns import Base
from models.connecting import engine_for, is_outage, why
from models.database import Database, DatabaseAway, Writer
from models.locks import ShardLocks

_WRITERS, _READERS = 4, 3
_PATIENCE = 60
# A process that freezes inside a transaction loses it, before those who wait for its lock give up.
_SETTINGS = "SET idle_in_transaction_session_timeout = '15s'; SET lock_timeout = '20s'"

_SHARE = f"pg_advisory_xact_lock_shared({locks.EVERYTHING})"
_OF_GAME = "pg_advisory_xact_lock(coalesce((SELECT server_id FROM games WHERE id = :id), -CAST(:id AS bigint)))"
# The lease's own session holds this lock, so whoever else can take it knows that the lease is gone.
_LAPSED = f"pg_try_advisory_xact_lock_shared({locks.HOLDER}, :holder) AS lapsed"
_TURNS = {
    "game": text(f"SELECT {_SHARE}, {_OF_GAME}, {_LAPSED}"),
    "server": text(f"SELECT {_SHARE}, pg_advisory_xact_lock(CAST(:id AS bigint)), {_LAPSED}"),
    "everything": text(f"SELECT pg_advisory_xact_lock({locks.EVERYTHING}), {_LAPSED}"),
}

_Scope = tuple[str, int]
_committers: WeakSet[asyncio.Task[Any]] = WeakSet()
"""The tasks that have asked for a commit. Each command has a task, and its user must not hear "nothing was stored"."""


class _Writer(Writer):
    async def make_durable(self) -> None:
        if task := asyncio.current_task():
            _committers.add(task)
        await super().make_durable()


class PostgresDatabase(Database):
    def __init__(self, address: Postgres, lease: ShardLocks | None = None) -> None:
        """With a `lease`, it writes only for as long as that is held."""
        self._address = address
        self._lease = lease
        self._writers = _pool(address, _WRITERS, _SETTINGS, "READ COMMITTED")
        self._readers = _pool(address, _READERS, "SET default_transaction_read_only = on", "REPEATABLE READ")
        self._queues: WeakValueDictionary[_Scope, asyncio.Lock] = WeakValueDictionary()

    @property
    def available(self) -> bool:
        return self._lease is None or self._lease.held

    @asynccontextmanager
    async def writing(self, *, game: int | None = None, server: int | None = None) -> AsyncIterator[AsyncSession]:
        scope = ("game", game) if game is not None else ("server", server) if server is not None else ("everything", 0)
        async with self._queues.setdefault(scope, asyncio.Lock()):
            with self._outages():
                async with _Writer(self._writers) as session:
                    await self._take_turn(session, scope)
                    yield session
                    await session.finish()

    async def include(self, session: AsyncSession, game: int) -> None:
        if isinstance(session, _Writer) and session.info.keys().isdisjoint({("game", game), ("everything", 0)}):
            await self._take_turn(session, ("game", game))

    def safe_to_cancel(self) -> nullcontext[None]:
        """The server rolls back whatever is cut short."""
        return nullcontext()

    @asynccontextmanager
    async def reading(self, *, briefly: bool = False) -> AsyncIterator[AsyncSession]:
        with self._outages():
            async with AsyncSession(self._readers) as session:
                yield session

    def insert(self, table: type[Base] | Table) -> postgresql.Insert:
        return postgresql.insert(table)

    async def has_bot(self) -> bool:
        async with self.reading() as session:
            return await session.scalar(text(locks.SHARD_COUNTS_IN_USE)) is not None

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writers.dispose()

    async def _take_turn(self, session: AsyncSession, scope: _Scope) -> None:
        """A statement of its own, so that the next one sees all that the writer before it committed."""
        kind, number = scope
        values = {"id": number if 0 < number < 1 << 63 else 0, "holder": self._lease.holder if self._lease else 0}
        if (await session.execute(_TURNS[kind], values)).one().lapsed and self._lease:
            raise DatabaseAway("this process has lost its shards")
        session.info[scope] = True

    @contextmanager
    def _outages(self) -> Iterator[None]:
        try:
            if not self.available:
                raise DatabaseAway("this process is waiting for it")
            yield
        except Exception as error:
            if not is_outage(error):
                raise
            raise DatabaseAway(why(error, self._address), maybe_stored=asyncio.current_task() in _committers) from None


def _pool(address: Postgres, size: int, settings: str, isolation: str) -> AsyncEngine:
    limits = {"pool_size": size, "max_overflow": 0, "pool_timeout": _PATIENCE, "pool_recycle": 300}
    engine = engine_for(address, settings, _PATIENCE, isolation_level=isolation, **limits)

    @event.listens_for(engine.sync_engine, "checkout")
    def skip_if_closed(connection: Any, *_: object) -> None:
        """The driver sees at once when the server hangs up, so this needs no ping."""
        if connection.driver_connection.is_closed():
            raise DisconnectionError

    return engine

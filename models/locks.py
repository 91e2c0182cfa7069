"""PostgreSQL's advisory locks, and a process's hold on its shards.

A server's key is its id, and that of a game with no server is minus its id.
"""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncSession

from models.addresses import Postgres
from models.connecting import connect, is_outage, why
from models.database import DatabaseAway

_BASE = 0x57415200  # "WAR"
EVERYTHING = f"{_BASE}, 0"
"""Shared by the writers of one server, and held alone by a writer that may touch any."""
GATE = f"{_BASE}, 1"
"""Held while shards are being taken, and throughout a migration or a copy, which no bot may start under."""
PAINTINGS = f"{_BASE}, 2"
"""A painting is stored once, however many servers use it."""
# These are paired with a number, and held by the session of a running bot.
SHARD = _BASE + 1
SHARD_COUNT = _BASE + 2
HOLDER = _BASE + 3
SHARD_COUNTS_IN_USE = f"""
    SELECT DISTINCT CAST(objid AS bigint) FROM pg_locks
    WHERE locktype = 'advisory' AND classid = {SHARD_COUNT} AND objsubid = 2 AND granted
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
CHANNEL = "warroom"
"""The first migration's triggers send a game's id and its server's here."""
HEARTBEAT = 2
SILENCE_ALLOWED = 15
"""Seconds after which the server ends the session of a process that is frozen or cut off, and so frees its shards."""
_PATIENCE = 10


async def take(session: AsyncSession, key: str) -> None:
    """For rows that servers share: no other writer gets past this call until the transaction ends."""
    if session.get_bind().dialect.name == "postgresql":
        await session.execute(text(f"SELECT pg_advisory_xact_lock({key})"))


class Taken(Exception):
    """The message says who has the shards."""


class ShardLocks:
    """They are held on a session of their own, which also hears of changed games."""

    def __init__(self, address: Postgres, count: int, ids: Sequence[int], hear: Callable[[int, int], None]) -> None:
        """`hear` is told of each game, and its server, whose times or posts any process has changed."""
        self.holder = 1 + secrets.randbelow((1 << 31) - 1)
        self.held = False
        self._address = address
        self._count, self._ids = count, ids
        self._hear = hear
        self._connection: Any = None
        self._revision: str | None = None
        self._hung_up = asyncio.Event()

    async def reach(self) -> None:
        if self._connection is None:
            settings = f"SET idle_session_timeout = '{SILENCE_ALLOWED}s'"
            self._connection = await connect(self._address, settings, _PATIENCE)
            hung_up = self._hung_up = asyncio.Event()
            self._connection.add_termination_listener(lambda _: hung_up.set())

    async def take(self) -> bool:
        """Takes all of the shards or none. False if it is too soon to tell."""
        await self.reach()
        try:
            try:
                self.held = await self._lock()
            finally:
                if not self.held:
                    await self._connection.execute("SELECT pg_advisory_unlock_all()")
        except Exception as error:
            if not is_outage(error):
                raise
            self.release()
            raise DatabaseAway(why(error, self._address)) from None
        return self.held

    async def lost(self) -> None:
        """Keeps the session alive, and returns when it has ended."""
        try:
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._hung_up.wait(), HEARTBEAT)
                await self._connection.execute("SELECT 1")
        except Exception:
            self.release()

    def release(self) -> None:
        self.held = False
        if self._connection is not None:
            self._connection.terminate()
            self._connection = None

    async def _lock(self) -> bool:
        ask = self._connection.fetchval
        # The second fails while the server has not yet noticed the end of this process's last session.
        for key in (GATE, f"{HOLDER}, {self.holder}"):
            if not await ask(f"SELECT pg_try_advisory_lock({key})"):
                return False
        if (count := await ask(SHARD_COUNTS_IN_USE)) not in (None, self._count):
            raise Taken(f"Processes with SHARD_COUNT={count} are running, and this one has {self._count}")
        for shard in self._ids:
            if not await ask(f"SELECT pg_try_advisory_lock({SHARD}, $1)", shard):
                raise Taken(f"Another process has shard {shard}")
        revision = await ask("SELECT version_num FROM alembic_version")
        if self._revision not in (None, revision):
            raise Taken("A newer Warroom has upgraded the database")
        self._revision = revision
        await ask(f"SELECT pg_advisory_lock_shared({SHARD_COUNT}, $1)", self._count)
        await ask(f"SELECT pg_advisory_unlock({GATE})")
        await self._connection.add_listener(CHANNEL, self._notified)
        return True

    def _notified(self, _connection: object, _process: int, _channel: str, payload: str) -> None:
        game, server = map(int, payload.split())
        self._hear(game, server)

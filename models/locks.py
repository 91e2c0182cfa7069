"""The keys of PostgreSQL's advisory locks. A server's is its id, and that of a game with no server is minus its id."""

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncSession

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


async def take(session: AsyncSession, key: str) -> None:
    """For rows that servers share: no other writer gets past this call until the transaction ends."""
    if session.get_bind().dialect.name == "postgresql":
        await session.execute(text(f"SELECT pg_advisory_xact_lock({key})"))

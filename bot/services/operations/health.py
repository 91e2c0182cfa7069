"""Whether the database is working, for the health check. Each raises if it is not."""

import errno
import shutil
from datetime import timedelta

from bot.services.store.transactions import Store
from models.addresses import Postgres, address_of
from models.postgres import PostgresDatabase
from models.sqlite import SqliteDatabase
from models.tables import MemoRow

_AS_GOOD_AS_FULL = 1_000_000
_TAKEN_FOR_FULL = timedelta(minutes=5)


async def try_writing(store: Store) -> None:
    """A real write, in the writers' queue, since reading goes on when the disk is full or the writer is stuck."""
    database = store.database
    async with database.writing(server=0) as session:
        await session.merge(MemoRow(name="last health check", value=store.clock().isoformat()))
    await store.recall("last health check")
    # So small a write can still fit into room that the database has already. PostgreSQL's disk cannot be looked at.
    if isinstance(database, SqliteDatabase):
        full = shutil.disk_usage(database.file.parent).free < _AS_GOOD_AS_FULL
    else:
        full = store.disk_full_at is not None and store.clock() - store.disk_full_at < _TAKEN_FOR_FULL
    if full:
        raise OSError(errno.ENOSPC, "No space left")


async def try_reaching(database_url: str) -> None:
    """For a standby, which may not write."""
    if isinstance(address := address_of(database_url), Postgres):
        database = PostgresDatabase(address)
        try:
            await database.has_bot()
        finally:
            await database.close()

"""Copying a whole database into another, of either kind."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, BigInteger, MetaData, NullPool, Table, func, select, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.engine.errors import Refusal
from migrations import revisions
from migrations.upgrade import duplicate, is_behind, upgrade, upgrade_file
from models import locks
from models.addresses import Address, Postgres, address_of
from models.connecting import engine_for, why
from models.database import DatabaseInUse, UnusableDatabase
from models.sqlite import claim, configure
from models.tables import GameRow, MemoRow

_ROWS_AT_ONCE = 200
_SEQUENCE = "CAST(pg_get_serial_sequence(:table, :column) AS regclass)"


async def copy_database(
    source_url: str, target_url: str, *, live: bool = False, replace: bool = False
) -> dict[str, int]:
    """Fills the target in one transaction, from one moment of the source, and returns each table's count of rows.

    With `live`, a bot may be running on the source. With `replace`, whatever the target held is deleted.
    """
    try:
        source, target = address_of(source_url), address_of(target_url)
        if _identity(source) == _identity(target):
            raise Refusal(f"Both URLs name the same database, {source}.")
        async with AsyncExitStack() as stack:
            reader = await stack.enter_async_context(_source(source, live))
            await upgrade(target)
            await stack.enter_async_context(without_bots(target))
            with _blamed_on(target):
                async with _transaction(target, writing=True) as writer:
                    await _empty(writer, target, GameRow.metadata, replace)
                    return await _fill(reader, source, writer, GameRow.metadata)
    except UnusableDatabase as error:
        raise Refusal(str(error)) from None


async def dump(source: Postgres, file: Path) -> None:
    """Writes a new SQLite file from one moment of the source. It is of the source's revision, however old."""
    with _blamed_on(source):
        async with _transaction(source, writing=False) as reader:
            await _dump(reader, source, file)


async def _dump(reader: AsyncConnection, source: Postgres, file: Path) -> None:
    upgrade_file(file, await _revision(reader, source))
    with _blamed_on(file):
        async with _transaction(file, writing=True) as writer:
            tables = MetaData()  # The models describe only the latest revision.
            await writer.run_sync(tables.reflect, only=lambda name, _: name != "alembic_version")
            for column in (column for table in tables.sorted_tables for column in table.primary_key):
                if isinstance(column.type, BigInteger):  # A Discord id. SQLite numbers only what it calls INTEGER.
                    column.autoincrement = False
            await _empty(writer, file, tables, replace=True)
            await _fill(reader, source, writer, tables)


async def _revision(reader: AsyncConnection, address: Address) -> str:
    await reader.run_sync(is_behind, address)  # It refuses one that is not ours.
    if not (revision := await reader.run_sync(revisions.current)):
        raise Refusal(f"The database {address} is empty, so there is nothing to copy.")
    return revision


@asynccontextmanager
async def without_bots(address: Address) -> AsyncIterator[None]:
    """Raises DatabaseInUse if a bot is running on it, and lets none start meanwhile."""
    async with AsyncExitStack() as stack:
        if isinstance(address, Postgres):
            with _blamed_on(address):
                engine = engine_for(address, "SET lock_timeout = '10s'", poolclass=NullPool)
                gate = await stack.enter_async_context(engine.connect())
                await gate.exec_driver_sql(f"SELECT pg_advisory_xact_lock({locks.GATE})")
                if (await gate.exec_driver_sql(locks.SHARD_COUNTS_IN_USE)).first():
                    raise DatabaseInUse(f"A Warroom bot is running on {address}. Stop all its processes first.")
        else:
            stack.enter_context(claim(address))
        yield


def _identity(address: Address) -> str:
    return str(address.resolve() if isinstance(address, Path) else address)


@asynccontextmanager
async def _source(address: Address, live: bool) -> AsyncIterator[AsyncConnection]:
    if isinstance(address, Path) and not address.is_file():
        raise Refusal(f"There is no database at {address}.")
    async with AsyncExitStack() as stack:
        if not live:
            await stack.enter_async_context(without_bots(address))
        with _blamed_on(address):
            reader = await stack.enter_async_context(_transaction(address, writing=False))
            if await _revision(reader, address) != revisions.known()[-1]:
                copy = Path(stack.enter_context(TemporaryDirectory(prefix="warroom-"))) / "upgraded.db"
                if isinstance(address, Postgres):
                    await _dump(reader, address, copy)
                else:
                    duplicate(address, copy)
                await upgrade(copy)
                reader = await stack.enter_async_context(_transaction(copy, writing=False))
        yield reader


@asynccontextmanager
async def _transaction(address: Address, writing: bool) -> AsyncIterator[AsyncConnection]:
    if isinstance(address, Postgres):
        engine = engine_for(address, poolclass=NullPool, isolation_level="REPEATABLE READ")
    else:
        url = URL.create("sqlite+aiosqlite", database=str(address))
        engine = create_async_engine(url, poolclass=NullPool, hide_parameters=True)
        configure(engine.sync_engine, "BEGIN IMMEDIATE" if writing else "BEGIN", "foreign_keys=ON")
    async with engine.connect() as connection:
        yield connection
        if writing:
            await connection.commit()


async def _empty(writer: AsyncConnection, target: Address, tables: MetaData, replace: bool) -> None:
    for table in reversed(tables.sorted_tables):
        # A bot that has only been started, to see that it connects, leaves a memo and nothing else.
        if replace or table.name == MemoRow.__tablename__:
            await writer.execute(table.delete())
        elif (await writer.execute(select(1).select_from(table).limit(1))).first():
            raise Refusal(f"The database {target} already holds data ({table.name}). Copy into an empty one.")


async def _fill(reader: AsyncConnection, source: Address, writer: AsyncConnection, tables: MetaData) -> dict[str, int]:
    counts = {}
    for table in tables.sorted_tables:
        count = select(func.count()).select_from(table)
        with _blamed_on(source):
            counts[table.name] = (await reader.execute(count)).scalar_one()
            last = await last_id(reader, table)
            rows = (await reader.stream(select(table).order_by(*table.primary_key))).mappings()
        while True:
            with _blamed_on(source):
                batch = await rows.fetchmany(_ROWS_AT_ONCE)
            if not batch:
                break
            await writer.execute(table.insert(), [dict(row) for row in batch])
        await go_on_from(writer, table, last)
        if (copied := await writer.scalar(count)) != counts[table.name]:
            raise Refusal(f"{copied} of the {counts[table.name]} rows of {table.name} arrived, so nothing was kept.")
    return counts


@contextmanager
def _blamed_on(address: Address) -> Iterator[None]:
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        if isinstance(address, Postgres):
            cause = why(error, address)
        else:
            cause = str(error.orig if isinstance(error, DBAPIError) else error)
        raise UnusableDatabase(f"The database {address} cannot be used: {cause}. Nothing was copied.") from None


async def last_id(connection: AsyncConnection, table: Table) -> int:
    """The highest that the table has ever had, or 0. An id is never given twice, since buttons carry ids."""
    if (column := table.autoincrement_column) is None:
        return 0
    if connection.dialect.name == "postgresql":
        query = text(f"SELECT pg_sequence_last_value({_SEQUENCE})").bindparams(column=column.name)
    else:
        query = text("SELECT seq FROM sqlite_sequence WHERE name = :table")
    given = await connection.scalar(query, {"table": table.name})
    return max(given or 0, await connection.scalar(select(func.max(column))) or 0)


async def go_on_from(connection: AsyncConnection, table: Table, last: int) -> None:
    """Never back: a restored database keeps clear of the ids that it gave after the backup was made."""
    if (column := table.autoincrement_column) is None or not (last := max(last, await last_id(connection, table))):
        return
    values = {"table": table.name, "column": column.name, "last": last}
    if connection.dialect.name == "postgresql":
        await connection.execute(text(f"SELECT setval({_SEQUENCE}, :last)"), values)
    else:
        await connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        await connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)

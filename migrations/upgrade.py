"""Brings a database up to date: all the way, or not at all."""

import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, inspect
from sqlalchemy.exc import DatabaseError, SQLAlchemyError

from migrations import revisions
from models import checksums, locks
from models.addresses import Address, Postgres
from models.connecting import engine_for, is_outage, why
from models.database import DatabaseInUse, UnusableDatabase, why_not_file
from models.sqlite import FLUSH_FULLY, configure, is_claimed

BackUp = Callable[[str], Awaitable[None]]
"""Saves a PostgreSQL database that is about to leave this revision."""


async def upgrade(address: Address, back_up: BackUp | None = None) -> None:
    """Creates the tables, if there are none. SQLite is backed up beside its file, and PostgreSQL needs `back_up`."""
    if isinstance(address, Postgres):
        await _upgrade_postgres(address, back_up)
    else:
        upgrade_file(address)


def is_behind(connection: Connection, address: Address) -> bool:
    """Whether it is empty or from an older release. One that is not ours to change is refused."""
    current, known = revisions.current(connection), revisions.known()
    if current is None:
        if inspect(connection).get_table_names():
            raise UnusableDatabase(f"The database {address} belongs to another program. It has been left as it is.")
    elif current not in known:
        raise UnusableDatabase(f"The database {address} was written by a newer Warroom. Upgrade the bot to use it.")
    return current != known[-1]


def _migrate(connection: Connection, to: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(revisions.scripts()).replace("%", "%%"))
    command.upgrade(config, to)


def _in_use(address: Address) -> DatabaseInUse:
    return DatabaseInUse(f"The database {address} needs upgrading, and an older Warroom is running on it. Stop that.")


def upgrade_file(file: Path, to: str = "head") -> None:
    engine = create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool)
    # To alter a table SQLite copies and drops it, and with foreign keys on the drop deletes the rows that point to it.
    configure(engine, "BEGIN IMMEDIATE", "foreign_keys=OFF")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        _create_private(file)
        with engine.begin() as connection:
            if is_behind(connection, file):
                _migrate_file(connection, file, to)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        raise UnusableDatabase(f"The database {file} cannot be used: {why_not_file(error, file)}.") from error


def _create_private(file: Path) -> None:
    """It will hold dice keys and sealed orders. One that is there is not opened, which would drop SQLite's locks."""
    with suppress(FileExistsError):
        file.touch(0o600, exist_ok=False)


def _migrate_file(connection: Connection, file: Path, to: str) -> None:
    if current := revisions.current(connection):
        if is_claimed(file):
            raise _in_use(file)
        _back_up_file(file, file.with_name(f"{file.name}.{current}.backup"))
    _migrate(connection, to)
    if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise UnusableDatabase(f"Upgrading {file} would orphan rows of {broken[0]}. It has been left as it was.")


def _back_up_file(file: Path, copy: Path) -> None:
    draft = copy.with_name(f".{copy.name}.partial")
    try:
        draft.unlink(missing_ok=True)
        duplicate(file, draft)
        checksums.seal(draft)
        draft.replace(copy)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            draft.unlink()
        cause = getattr(error, "strerror", None) or error
        raise UnusableDatabase(
            f"The database needs upgrading, but no backup could be written to {copy}: {cause}. It is as it was."
        ) from error


def duplicate(file: Path, copy: Path) -> None:
    _create_private(copy)
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
        target.execute(f"PRAGMA {FLUSH_FULLY}")
        source.backup(target)


async def _upgrade_postgres(address: Postgres, back_up: BackUp | None) -> None:
    try:
        async with engine_for(address, poolclass=NullPool, isolation_level="READ COMMITTED").begin() as connection:
            if await connection.run_sync(revisions.current) == revisions.known()[-1]:
                return
            # Of two processes that start together, the second waits here, and then finds nothing to do.
            await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({locks.GATE})")
            if not await connection.run_sync(is_behind, address):
                return
            if (await connection.exec_driver_sql(locks.SHARD_COUNTS_IN_USE)).first():
                raise _in_use(address)
            if current := await connection.run_sync(revisions.current):
                if back_up is None:
                    raise UnusableDatabase(f"The database {address} is from an older Warroom. Run the bot on it first.")
                await back_up(current)
            await connection.run_sync(_migrate)
    except Exception as error:
        if isinstance(error, SQLAlchemyError) or is_outage(error):
            raise UnusableDatabase(f"The database {address} cannot be used: {why(error, address)}.") from None
        raise

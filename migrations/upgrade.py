"""Brings a database up to date: all the way, or not at all."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, create_engine, inspect
from sqlalchemy.exc import DatabaseError, SQLAlchemyError

from models import locks
from models.addresses import Address, Postgres
from models.claims import is_claimed
from models.connecting import engine_for, is_outage, why
from models.errors import DatabaseInUse, UnusableDatabase
from models.sqlite import configure


async def upgrade(address: Address, scripts: Path | None = None) -> None:
    """Creates the tables, if there are none."""
    if isinstance(address, Postgres):
        await _upgrade_postgres(address, _config(scripts))
    else:
        _upgrade_file(address, _config(scripts))


def is_behind(connection: Connection, address: Address, config: Config | None = None) -> bool:
    """Whether it is empty or from an older release. One that is not ours to change is refused."""
    scripts = ScriptDirectory.from_config(config or _config(None))
    current = _revision(connection)
    if current is None:
        if inspect(connection).get_table_names():
            raise UnusableDatabase(f"The database {address} belongs to another program. It has been left as it is.")
    elif current not in {script.revision for script in scripts.walk_revisions()}:
        raise UnusableDatabase(f"The database {address} was written by a newer Warroom. Upgrade the bot to use it.")
    return current != scripts.get_current_head()


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _config(scripts: Path | None) -> Config:
    config = Config()
    config.set_main_option("script_location", str(scripts or files("migrations")).replace("%", "%%"))
    return config


def _migrate(connection: Connection, config: Config) -> None:
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _in_use(address: Address) -> DatabaseInUse:
    return DatabaseInUse(f"The database {address} needs upgrading, and an older Warroom is running on it. Stop that.")


def _upgrade_file(file: Path, config: Config) -> None:
    engine = create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool)
    # To alter a table SQLite copies and drops it, and with foreign keys on the drop deletes the rows that point to it.
    configure(engine, "BEGIN IMMEDIATE", "foreign_keys=OFF")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with engine.begin() as connection:
            if is_behind(connection, file, config):
                _migrate_file(connection, config, file)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = error.orig if isinstance(error, DatabaseError) else error
        raise UnusableDatabase(f"The database {file} cannot be used: {cause}.") from error


def _migrate_file(connection: Connection, config: Config, file: Path) -> None:
    if current := _revision(connection):
        if is_claimed(file):
            raise _in_use(file)
        duplicate(file, file.with_name(f"{file.name}.{current}.backup"))
    _migrate(connection, config)
    if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise UnusableDatabase(f"Upgrading {file} would orphan rows of {broken[0]}. It has been left as it was.")


def duplicate(file: Path, copy: Path) -> None:
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)


async def _upgrade_postgres(address: Postgres, config: Config) -> None:
    try:
        async with engine_for(address, poolclass=NullPool, isolation_level="READ COMMITTED").begin() as connection:
            if await connection.run_sync(_revision) == ScriptDirectory.from_config(config).get_current_head():
                return
            # Of two processes that start together, the second waits here, and then finds nothing to do.
            await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({locks.GATE})")
            if await connection.run_sync(is_behind, address, config):
                if (await connection.exec_driver_sql(locks.SHARD_COUNTS_IN_USE)).first():
                    raise _in_use(address)
                await connection.run_sync(_migrate, config)
    except Exception as error:
        if isinstance(error, SQLAlchemyError) or is_outage(error):
            raise UnusableDatabase(f"The database {address} cannot be used: {why(error, address)}.") from None
        raise

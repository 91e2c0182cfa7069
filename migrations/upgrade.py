"""Brings a database file up to date: all the way, or not at all."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, create_engine, inspect
from sqlalchemy.exc import DatabaseError

from models.database import UnusableDatabase, configure


def upgrade(file: Path, scripts: Path | None = None) -> None:
    config = Config()
    config.set_main_option("script_location", str(scripts or files("migrations")).replace("%", "%%"))
    engine = create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool)
    # To alter a table SQLite copies and drops it, and with foreign keys on the drop deletes the rows that point to it.
    configure(engine, "BEGIN IMMEDIATE", "foreign_keys=OFF")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with engine.begin() as connection:
            _migrate(connection, config, file)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = error.orig if isinstance(error, DatabaseError) else error
        raise UnusableDatabase(f"The database {file} cannot be used: {cause}.") from error


def _migrate(connection: Connection, config: Config, file: Path) -> None:
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current == scripts.get_current_head():
        return
    if current is None:
        if inspect(connection).get_table_names():
            raise UnusableDatabase(f"The database {file} belongs to another program. It has been left as it is.")
    elif current not in {script.revision for script in scripts.walk_revisions()}:
        raise UnusableDatabase(f"The database {file} was written by a newer Warroom. Upgrade the bot to use it.")
    else:
        _back_up(file, file.with_name(f"{file.name}.{current}.backup"))
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise UnusableDatabase(f"Upgrading {file} would orphan rows of {broken[0]}. It has been left as it was.")


def _back_up(file: Path, copy: Path) -> None:
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)

"""Which revisions there are. This does without alembic, which costs 9 MB and is needed only to migrate."""

from importlib.resources import files
from pathlib import Path

from sqlalchemy import Connection, inspect


def scripts() -> Path:
    return Path(str(files("migrations")))


def known() -> list[str]:
    """Oldest first. Each script's name begins with its revision, as in v1_first_tables.py."""
    names = (script.stem.partition("_")[0] for script in (scripts() / "versions").glob("[!_.]*.py"))
    return sorted(names, key=lambda name: (len(name), name))


def current(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()

"""What backing up and restoring share: copying an SQLite file, reading it, and checking it."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy.exc import DBAPIError

from bot.engine.errors import Refusal
from bot.services.operations.saving import PARTIAL
from migrations import revisions
from models.database import DatabaseAway, UnusableDatabase

RESERVE = 100_000_000
"""What a backup leaves free, so that the bot can go on storing orders."""
MADE_AT = "backup made at"
"""A memo that only a backup has."""
SIDE_FILES = ("-wal", "-shm", "-journal")
_SQLITE = b"SQLite format 3\0"
_STEPS_BETWEEN_LOOKS = 20_000


class NoRoom(Refusal):
    def __init__(self, folder: Path, needed: int, reserve: int, free: int) -> None:
        spare = f", and {reserve / 1e6:.0f} MB must stay free for the games" if reserve else ""
        super().__init__(
            f"There is no room in {folder}, which has {free / 1e6:,.1f} MB free: the copy takes {needed / 1e6:,.1f} MB"
            f"{spare}. Nothing was written."
        )
        self.lacking = needed + reserve - free


def require_room(file: Path, needed: int, reserve: int = RESERVE) -> None:
    """For a file that is yet to be written, or for its draft."""
    folder = file.parents[1] if file.parent.name.endswith(PARTIAL) else file.parent
    if (free := shutil.disk_usage(folder).free) < needed + reserve:
        raise NoRoom(folder, needed, reserve, free)


def connect(file: Path) -> "closing[sqlite3.Connection]":
    """Never creates the file."""
    return closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", uri=True, timeout=10, isolation_level=None))


def rows_of(file: Path, query: str, *values: object) -> list[Any]:
    """For a database that may be gone, or past reading. Opening and closing it also folds its log into it."""
    with suppress(sqlite3.Error), connect(file) as database:
        return database.execute(query, values).fetchall()
    return []


def header(file: Path) -> bytes | None:
    """None unless it is an SQLite file. Not for the live one: closing it here would drop SQLite's locks on it."""
    with file.open("rb") as opened:
        start = opened.read(100)
    return start if start.startswith(_SQLITE) else None


def copy_file(source: Path, target: Path, stopped: Callable[[], bool] = bool, reserve: int = RESERVE) -> None:
    """From one snapshot, which holds up no writer. Free pages, and what was deleted in them, stay behind."""
    with connect(source) as database:
        pages, free, size = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
        )
        require_room(target, (pages - free) * size, reserve)
        database.set_progress_handler(stopped, _STEPS_BETWEEN_LOOKS)
        database.execute("VACUUM INTO ?", [str(target)])


def is_ours(file: Path) -> bool:
    with connect(file) as database:
        return {("alembic_version",), ("games",), ("journal",)} <= {*database.execute("SELECT name FROM sqlite_master")}


def check(file: Path, name: object, stopped: Callable[[], bool] = bool) -> int:
    """Refuses all but a sound database of this release or an older one. Returns how many games it holds."""
    if not is_ours(file):
        raise Refusal(f"{name} is an SQLite file, but not one of Warroom's.")
    with connect(file) as database:
        database.set_progress_handler(stopped, _STEPS_BETWEEN_LOOKS)
        if not (versions := {version for (version,) in database.execute("SELECT version_num FROM alembic_version")}):
            raise Refusal(f"{name} is damaged: it does not say which release wrote it.")
        if not versions <= {*revisions.known()}:
            raise Refusal(f"{name} was written by a newer Warroom. Upgrade this one to use it.")
        if (finding := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise Refusal(f"{name} is damaged: {finding.splitlines()[-1]}.")
        if orphan := database.execute("PRAGMA foreign_key_check").fetchone():
            raise Refusal(f"{name} is damaged: a row of {orphan[0]} points to none in {orphan[2]}.")
        return int(database.execute("SELECT count(*) FROM games").fetchone()[0])


@contextmanager
def refusing(what: str) -> Iterator[None]:
    """Turns whatever the disk or a database may say into one line."""
    try:
        yield
    except UnusableDatabase as error:
        raise Refusal(str(error)) from error
    except (OSError, sqlite3.Error, DBAPIError, DatabaseAway) as error:
        cause = error.orig if isinstance(error, DBAPIError) else getattr(error, "strerror", None) or error
        raise Refusal(f"{what}: {str(cause).partition(chr(10))[0].removesuffix('.')}.") from error

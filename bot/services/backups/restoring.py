"""Putting a backup in the database's place. Nothing is touched until a copy of it has been checked and upgraded."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.services.backups import files
from bot.services.backups.making import back_up
from bot.services.copying import copy_database, without_bots
from migrations.upgrade import upgrade
from models.addresses import Postgres, address_of


class Restored(NamedTuple):
    games: int
    kept: Path | None
    """What the database held before, if there was one."""


async def restore(file: Path, database_url: str, now: datetime) -> Restored:
    with files.refusing(f"{file} was not restored"):
        target = address_of(database_url)
        games = await asyncio.to_thread(_checked, file, target)
        if isinstance(target, Postgres):
            async with without_bots(target):  # Before any work is done. The copy asks again, and holds them off.
                pass
            await upgrade(target)
            await back_up(database_url, kept := _free_name(Path.cwd() / "warroom.db", now))
            await copy_database(f"sqlite:///{file}", database_url, live=True, replace=True)
            return Restored(games, kept)
        live = await asyncio.to_thread(target.resolve)
        async with without_bots(live):
            with files.draft_of(live) as draft:
                files.copy_file(file, draft, reserve=0)
                await upgrade(draft)
                return Restored(games, _replace(live, draft, now))


def _checked(file: Path, target: Path | Postgres) -> int:
    if not file.is_file():
        raise Refusal(f"There is no file at {file}.")
    if isinstance(target, Path) and target.exists():
        if not target.is_file():
            raise Refusal(f"The database's address, {target}, is not a file.")
        if file.samefile(target):
            raise Refusal(f"{file} is the database itself, and not a backup of it.")
    if files.header(file) is None:
        raise Refusal(f"{file} is not a Warroom backup. One is an SQLite file, as `warroom backup` writes it.")
    try:
        return files.check(file, file)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise Refusal(f"{file} is damaged or cut short: {error}.") from None


def _replace(live: Path, draft: Path, now: datetime) -> Path | None:
    """At every moment there is a database, so that a bot which starts after a crash here cannot begin an empty one."""
    kept, existed = _free_name(live, now), live.exists()
    with files.connect(draft) as database:
        if existed:
            _skip_used_ids(live, database)
        database.execute("PRAGMA journal_mode=WAL")
    if existed:
        _inherit_access(live, draft)
        try:
            os.link(live, kept)
        except OSError:  # Not every file system has links.
            shutil.copy2(live, kept)
    for end in files.SIDE_FILES:  # SQLite would play a log that was left here into the restored file.
        with suppress(FileNotFoundError):
            Path(f"{live}{end}").replace(f"{kept}{end}")
    files.put_in_place(draft, live)
    return kept if existed else None


def _skip_used_ids(live: Path, restored: sqlite3.Connection) -> None:
    """Buttons of the games and turns that are being lost are still in Discord, and must not fit new ones.

    Opening and closing the old file also folds its log into it. It may be past reading, which is why it is replaced.
    """
    used = []
    with suppress(sqlite3.Error), files.connect(live) as old:
        used = old.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
    for table, last in used:
        if not restored.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, table)).rowcount:
            restored.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))


def _inherit_access(live: Path, draft: Path) -> None:
    """The bot must still be able to write it after root has restored it."""
    shutil.copymode(live, draft)
    with suppress(PermissionError, AttributeError):
        os.chown(draft, live.stat().st_uid, live.stat().st_gid)


def _free_name(beside: Path, now: datetime) -> Path:
    stem = f"{beside.stem}.before-restore-{now:%Y%m%d-%H%M%S}"
    names = (beside.with_name(f"{stem}{f'-{number}' * (number > 1)}.db") for number in count(1))
    return next(name for name in names if not name.exists())

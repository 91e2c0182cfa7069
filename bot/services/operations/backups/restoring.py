"""Putting a backup in the database's place. Nothing is touched until a copy of it has been checked and upgraded."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.services.operations.backups import files
from bot.services.operations.backups.daily import name_before_restore
from bot.services.operations.backups.making import back_up
from bot.services.operations.backups.reopening import reopen_games
from bot.services.operations.copying import copy_database, without_bots
from bot.services.operations.erasure import ledger
from bot.services.operations.saving import draft_of, put_in_place
from bot.services.warroom import Warroom
from migrations.upgrade import upgrade
from models import checksums
from models.addresses import Address, Postgres, address_of

_MEMOS = "SELECT name, value FROM memos"


class Restored(NamedTuple):
    games: int
    kept: Path | None
    """What the database held before, if there was one."""
    erased: int
    """How many users of the backup had been erased since, and have been erased again."""


async def restore(file: Path, database_url: str, now: datetime) -> Restored:
    with files.refusing(f"{file} was not restored"):
        target = address_of(database_url)
        games = await asyncio.to_thread(_checked, file, target)
        if isinstance(target, Postgres):
            kept = await _keep(target, database_url, now)
            with draft_of(kept) as draft:
                erased = await _prepare(draft, file, kept, target, now)
                await copy_database(f"sqlite:///{draft}", database_url, live=True, replace=True)
            return Restored(games, kept, erased)
        live = await asyncio.to_thread(target.resolve)
        async with without_bots(live):
            with draft_of(live) as draft:
                erased = await _prepare(draft, file, live, target, now)
                return Restored(games, _replace(live, draft, now), erased)


async def _keep(target: Postgres, database_url: str, now: datetime) -> Path:
    """Backs up what is about to be replaced, and gives the database this release's tables."""
    kept = name_before_restore(Path.cwd() / "warroom.db", now)

    async def keep(_: str = "") -> None:
        await back_up(database_url, kept)

    async with without_bots(target):  # Before any work is done. The copy asks again, and holds them off.
        pass
    await upgrade(target, keep)
    if not kept.exists():
        await keep()
    return kept


async def _prepare(draft: Path, backup: Path, replaced: Path, target: Address, now: datetime) -> int:
    """Copies the backup, with what must outlast the database that it replaces. Returns how many users it erased."""
    files.copy_file(backup, draft, reserve=0)
    checksums.unseal(draft)
    await upgrade(draft)
    later = dict(files.rows_of(replaced, _MEMOS))
    with files.connect(draft) as database:
        database.execute("PRAGMA journal_mode=WAL")
        _skip_used_ids(replaced, database)
        own = dict(database.execute(_MEMOS).fetchall())
        database.execute("DELETE FROM memos WHERE name = ?", [files.MADE_AT])
        folders = dict([ledger.memo_of(backup.parent, target)]) | ledger.folders_among(later | own)
        database.executemany("INSERT OR IGNORE INTO memos (name, value) VALUES (?, ?)", folders.items())
        made = datetime.fromisoformat(own[files.MADE_AT]) if files.MADE_AT in own else None
        known = ledger.latest(ledger.among(later), ledger.read_copies(folders, target, backup))
        erasures = ledger.missed_by(ledger.among(own), known, made or _last_entry(database))
    async with await Warroom.open(f"sqlite:///{draft}", lambda: now) as warroom:
        warroom.store.on_computers = None  # They play when the bot is back.
        await reopen_games(warroom.store, replaced, made)  # First, since a resignation can resolve a turn.
        async with warroom.store.database.reading() as session:
            users = await ledger.users_among(session, erasures) if erasures else []
        for user in users:
            await warroom.erasure.erase_in_database(user)
        for name, time in erasures.items():  # With their first times, or one who came back would be erased each time.
            await warroom.store.remember(name, time.isoformat())
    return len(users)


def _last_entry(database: sqlite3.Connection) -> datetime | None:
    row = database.execute("SELECT at FROM journal ORDER BY id DESC LIMIT 1").fetchone()
    return datetime.fromisoformat(row[0]).replace(tzinfo=UTC) if row else None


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
    if not checksums.holds(file):
        raise Refusal(f"{file} is damaged: it has changed since it was made, and no longer fits its checksum.")
    try:
        return files.check(file, file)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise Refusal(f"{file} is damaged or cut short: {error}.") from None


def _replace(live: Path, draft: Path, now: datetime) -> Path | None:
    """At every moment there is a database, so that a bot which starts after a crash here cannot begin an empty one."""
    kept, existed = name_before_restore(live, now), live.exists()
    draft.chmod(0o600)
    if existed:
        _inherit_access(live, draft)
        try:
            os.link(live, kept)
        except OSError:  # Not every file system has links.
            shutil.copy2(live, kept)
    for end in files.SIDE_FILES:  # SQLite would play a log that was left here into the restored file.
        with suppress(FileNotFoundError):
            Path(f"{live}{end}").replace(f"{kept}{end}")
    put_in_place(draft, live)
    return kept if existed else None


def _skip_used_ids(replaced: Path, restored: sqlite3.Connection) -> None:
    """Buttons of the games and turns that are being lost are still in Discord, and must not fit new ones."""
    for table, last in files.rows_of(replaced, "SELECT name, seq FROM sqlite_sequence"):
        if not restored.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, table)).rowcount:
            restored.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))


def _inherit_access(live: Path, draft: Path) -> None:
    """The bot must still be able to write it after root has restored it."""
    shutil.copymode(live, draft)
    with suppress(PermissionError, AttributeError):
        os.chown(draft, live.stat().st_uid, live.stat().st_gid)

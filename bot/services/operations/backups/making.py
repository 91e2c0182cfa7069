"""Making a backup while the bot runs."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from sqlalchemy import LargeBinary, MetaData, NullPool, String, func, literal, select, text
from sqlalchemy.exc import SQLAlchemyError

from bot.engine.errors import Refusal
from bot.services.errors import log
from bot.services.operations.backups import files
from bot.services.operations.copying import dump
from bot.services.operations.erasure import ledger
from bot.services.operations.saving import draft_of, put_in_place
from models import checksums
from models.addresses import Address, Postgres, address_of
from models.connecting import engine_for
from models.postgres import PostgresDatabase

_Result = TypeVar("_Result")
_ROW_BYTES, _PAGE_SLACK = 200, 1.5
_NOTE = "INSERT INTO memos (name, value) VALUES (:name, :value) ON CONFLICT DO NOTHING"


def sqlite_file(database_url: str) -> Path | None:
    with files.refusing("The database cannot be used"):
        address = address_of(database_url)
    return address if isinstance(address, Path) else None


async def back_up(database_url: str, file: Path) -> int:
    """Writes all of it or nothing, checks it, and returns how many games it holds."""
    with files.refusing(f"No backup was written to {file}"):
        source, made = address_of(database_url), datetime.now(UTC)
        file = await asyncio.to_thread(_checked_place, source, file)
        with draft_of(file) as draft:
            if isinstance(source, Postgres):
                files.require_room(file, await _size_as_sqlite(source))
                # On a loop of its own, since copying rows is work enough to slow every order.
                await _in_thread(lambda stopped: asyncio.run(_copy_rows(source, draft, stopped)))
            else:
                await _in_thread(lambda stopped: files.copy_file(source, draft, stopped))
            games = await _in_thread(lambda stopped: files.check(draft, "The database", stopped))
            await _in_thread(lambda _: _seal(draft, made, ledger.memo_of(file.parent, source)))
            await _in_thread(lambda _: put_in_place(draft, file))
        await note_folder(source, file.parent)
        return games


async def note_folder(database: Address, folder: Path) -> None:
    """Tells the database where it has backups, so that each erasure is noted there. It may be of any revision."""
    name, value = ledger.memo_of(folder, database)
    try:
        if isinstance(database, Postgres):
            async with engine_for(database, poolclass=NullPool).begin() as connection:
                await connection.execute(text(_NOTE), {"name": name, "value": value})
        else:
            await asyncio.to_thread(_note_in_file, database, name, value)
    except (sqlite3.Error, SQLAlchemyError) as error:  # A backup of a full or read-only database is still worth having.
        log.warning("Later erasures will not be noted in %s: %s", folder, getattr(error, "orig", error))


def _note_in_file(file: Path, name: str, value: str) -> None:
    with files.connect(file) as database:
        live = database.execute("PRAGMA journal_mode").fetchone() == (
            "wal",
        )  # A write would spoil a backup's checksum.
        if live and not database.execute("SELECT 1 FROM memos WHERE name = ?", [name]).fetchone():
            database.execute(_NOTE, {"name": name, "value": value})


def _seal(draft: Path, made: datetime, folder: tuple[str, str]) -> None:
    with files.connect(draft) as database:
        memos = [folder, (files.MADE_AT, made.isoformat())]
        database.executemany("INSERT OR REPLACE INTO memos (name, value) VALUES (?, ?)", memos)
    checksums.seal(draft)
    draft.chmod(0o600)  # It holds dice keys and sealed orders.


def _checked_place(source: Path | Postgres, file: Path) -> Path:
    """Only an earlier backup, or an empty file, is ever replaced."""
    real = file.resolve()
    if isinstance(source, Path):
        if not source.is_file():
            raise Refusal(f"There is no database at {source}. Name it with --db, or in DATABASE_URL.")
        live = source.resolve()
        own = [live.with_name(f".{live.name}.lock"), *(Path(f"{live}{end}") for end in ("", *files.SIDE_FILES))]
        if real in own or (real.exists() and any(part.exists() and real.samefile(part) for part in own)):
            raise Refusal(f"{file} is the live database, or a part of it. Choose another name for the backup.")
    if real.exists() and not real.is_file():
        raise Refusal(f"{file} is a folder or a device. Give the backup a file's name.")
    if real.exists() and real.stat().st_size:
        header = files.header(real)
        if header is None or checksums.is_live(header) or not files.is_ours(real):
            raise Refusal(f"{file} exists and is not an earlier backup, so it is left alone. Choose another name.")
    real.parent.mkdir(parents=True, exist_ok=True)
    return real


async def _size_as_sqlite(address: Postgres) -> int:
    """PostgreSQL's own figure would be far too low, since it compresses the states."""
    database, size = PostgresDatabase(address), 0
    try:
        async with database.reading() as session:
            tables = MetaData()
            await (await session.connection()).run_sync(tables.reflect)
            for table in tables.tables.values():
                long = (column for column in table.columns if isinstance(column.type, LargeBinary | String))
                row = sum((func.coalesce(func.octet_length(column), 0) for column in long), literal(_ROW_BYTES) + 0)
                size += int(await session.scalar(select(func.sum(row)).select_from(table)) or 0)
    finally:
        await database.close()
    return int(size * _PAGE_SLACK)


async def _copy_rows(source: Postgres, draft: Path, stopped: Callable[[], bool]) -> None:
    copying = asyncio.create_task(dump(source, draft))
    while not (await asyncio.wait([copying], timeout=0.2))[0]:
        if stopped():
            copying.cancel()
    copying.result()


async def _in_thread(work: Callable[[Callable[[], bool]], _Result]) -> _Result:
    """When this is cancelled, as the bot stops, the work is told to stop too, and is waited for."""
    stop = threading.Event()
    working = asyncio.ensure_future(asyncio.to_thread(work, stop.is_set))
    try:
        return await asyncio.shield(working)
    except asyncio.CancelledError:
        stop.set()
        with suppress(Exception):
            await working
        raise

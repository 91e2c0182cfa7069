"""Making a backup while the bot runs."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from sqlalchemy import LargeBinary, MetaData, String, func, literal, select

from bot.engine.errors import Refusal
from bot.services.backups import files
from bot.services.copying import dump
from models.addresses import Postgres, address_of
from models.postgres import PostgresDatabase

_Result = TypeVar("_Result")
_WAL_MODE = b"\2\2"
_ROW_BYTES, _PAGE_SLACK = 200, 1.5


def sqlite_file(database_url: str) -> Path | None:
    with files.refusing("The database cannot be used"):
        address = address_of(database_url)
    return address if isinstance(address, Path) else None


async def back_up(database_url: str, file: Path) -> int:
    """Writes all of it or nothing, checks it, and returns how many games it holds."""
    with files.refusing(f"No backup was written to {file}"):
        source = address_of(database_url)
        file = await asyncio.to_thread(_checked_place, source, file)
        with files.draft_of(file) as draft:
            if isinstance(source, Postgres):
                files.require_room(file, await _size_as_sqlite(source))
                # On a loop of its own, since copying rows is work enough to slow every order.
                await _in_thread(lambda stopped: asyncio.run(_copy_rows(source, draft, stopped)))
            else:
                await _in_thread(lambda stopped: files.copy_file(source, draft, stopped))
            games = await _in_thread(lambda stopped: files.check(draft, "The database", stopped))
            draft.chmod(0o600)  # It holds dice keys and sealed orders.
            await _in_thread(lambda _: files.put_in_place(draft, file))
            return games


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
        if header is None or header[18:20] == _WAL_MODE or not files.is_ours(real):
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

"""Who has been erased lately, so that restoring an older backup does not bring them back.

Each is a memo, named by a digest of their id. That tells whether a given user was erased, and names nobody by itself.
Each folder that has had a backup gets a copy, which outlasts the loss of the database. The database has a memo for
each such folder. A copy is named after the database, since two bots may share a folder.
"""

import asyncio
import hashlib
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.engine.errors import Refusal
from bot.services.errors import log, log_fault
from bot.services.operations.erasure import places
from bot.services.operations.saving import save
from bot.services.store.transactions import Store
from models.addresses import Address
from models.sqlite import SqliteDatabase
from models.tables import GameRow, MemoRow, SeatRow

KEPT_FOR = timedelta(days=90)
PREFIX = "erased "
Erasures = dict[str, datetime]
"""When each was last erased, by the name of their memo."""
_Database = Address | None
"""All that matters is whether it is an SQLite file, and which."""
_FOLDER = "backups in "
_LINE = re.compile(rf"({PREFIX}[0-9a-f]{{16}}) (\S+\+00:00)")


def _name(user: int) -> str:
    return PREFIX + hashlib.sha256(f"warroom erased {user}".encode()).hexdigest()[:16]


async def note(session: AsyncSession, user: int, now: datetime) -> None:
    await session.merge(MemoRow(name=_name(user), value=now.isoformat()))


async def forget_old(session: AsyncSession, now: datetime) -> None:
    memos = await session.execute(select(MemoRow.name, MemoRow.value).where(MemoRow.name.startswith(PREFIX)))
    if old := [name for name, time in memos if datetime.fromisoformat(time) < now - KEPT_FOR]:
        await session.execute(delete(MemoRow).where(MemoRow.name.in_(old)))


def among(memos: Mapping[str, str]) -> Erasures:
    return {name: datetime.fromisoformat(time) for name, time in memos.items() if name.startswith(PREFIX)}


def latest(*records: Erasures) -> Erasures:
    return dict(sorted(erasure for record in records for erasure in record.items()))


def missed_by(own: Erasures, known: Erasures, made: datetime | None) -> Erasures:
    """Those that came after a backup, which has the memos of its own last 90 days and has forgotten any before."""
    recent = {name: time for name, time in known.items() if made is None or time > made - KEPT_FOR}
    return {name: time for name, time in recent.items() if name not in own or time > own[name]}


async def users_among(session: AsyncSession, names: Collection[str]) -> list[int]:
    """Those whom the database knows, and who have one of these memos."""
    users = {int(user) for known in await session.scalars(select(GameRow.names)) for user in known}
    for column in (GameRow.gm_id, SeatRow.user_id, *places.OWN_ROWS, *(row.user for row in places.SIGNED)):
        users.update(await session.scalars(select(column).where(column.is_not(None)).distinct()))
    return sorted(user for user in users if _name(user) in names)


def memo_of(folder: Path, database: _Database) -> tuple[str, str]:
    """A folder, and the name of the copy there. It is in the backup too, for a restore under another name."""
    return f"{_FOLDER}{folder.resolve()}", _name_for(database)


def folders_among(memos: Mapping[str, str]) -> dict[str, str]:
    return {memo: name for memo, name in memos.items() if memo.startswith(_FOLDER)}


def read_copies(folders: Mapping[str, str], database: _Database, backup: Path) -> Erasures:
    """All that can be found. Refuses a copy that is damaged, since it may have held someone."""
    found = []
    # A backup that does not name its copy, as one of the first release, is itself named after its database.
    namesake = re.sub(r"(-\d{4}-\d\d-\d\d)?\.db(\.v\d+\.backup)?$", "", backup.name)
    names = {*folders.values(), f"{namesake}.erased", _name_for(database)}
    for file in (folder / name for folder in _places(folders, database) for name in names):
        erasures, damaged = _read(file)
        if damaged:
            raise Refusal(
                f"Line {damaged[0]} of {file}, which lists the erased users, is damaged. Mend or delete that line, "
                "and restore again."
            )
        found.append(erasures)
    return latest(*found)


async def update_copies(store: Store) -> None:
    """A failure is logged, and stops nothing."""
    try:
        async with store.database.reading() as session:
            memos = {memo.name: memo.value for memo in await session.scalars(select(MemoRow))}
        database = store.database.file if isinstance(store.database, SqliteDatabase) else None
        for folder in _places(folders_among(memos), database):
            try:
                await asyncio.to_thread(_write, folder / _name_for(database), among(memos), store.clock())
            except OSError as error:
                log.warning("Erasures could not be noted in %s, which is tried hourly: %s", folder, error.strerror)
    except Exception as error:
        log_fault(error, "noting erasures beside the backups")


def _name_for(database: _Database) -> str:
    return f"{database.stem if isinstance(database, Path) else 'warroom'}.erased"


def _places(folders: Mapping[str, str], database: _Database) -> set[Path]:
    """An upgrade and a restore leave their copies beside an SQLite file."""
    own = [database.parent.resolve()] if isinstance(database, Path) else []
    return {*own, *(Path(memo.removeprefix(_FOLDER)) for memo in folders)}


def _read(file: Path) -> tuple[Erasures, list[int]]:
    """With the numbers of the lines that make no sense."""
    erasures, damaged = {}, []
    for number, line in enumerate(file.read_text("utf-8-sig", "replace").splitlines() if file.is_file() else (), 1):
        with suppress(ValueError):
            if found := _LINE.fullmatch(line.strip()):
                erasures[found[1]] = datetime.fromisoformat(found[2])
                continue
        damaged += [number] if line.strip() else []
    return erasures, damaged


def _write(file: Path, erasures: Erasures, now: datetime) -> None:
    """An erasure stays past its 90 days while the folder has a file from before it, which may hold that user whole."""
    before = _read(file)[0]
    if not (before or erasures) or not file.parent.is_dir():
        return
    others = (other for other in file.parent.iterdir() if other.is_file() and not other.name.startswith("."))
    horizon = min([(now - KEPT_FOR).timestamp(), *(other.stat().st_mtime for other in others if other != file)])
    kept = {name: time for name, time in latest(before, erasures).items() if time.timestamp() >= horizon}
    if not kept:
        file.unlink(missing_ok=True)
    elif kept != before:
        save(file, "".join(f"{name} {time.isoformat()}\n" for name, time in kept.items()).encode())

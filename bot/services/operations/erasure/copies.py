"""The ledger's copies, one in each folder that has had a backup, which outlast the loss of the database.

The database has a memo for each such folder. A copy is named after the database, since two bots may share a folder.
"""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy import select

from bot.engine.errors import Refusal
from bot.services.errors import log, log_fault
from bot.services.operations.erasure import ledger
from bot.services.operations.erasure.ledger import Erasures
from bot.services.operations.saving import save
from bot.services.store.transactions import Store
from models.addresses import Address
from models.sqlite import SqliteDatabase
from models.tables import MemoRow

_Database = Address | None
"""All that matters is whether it is an SQLite file, and which."""
_FOLDER = "backups in "
_LINE = re.compile(rf"({ledger.PREFIX}[0-9a-f]{{16}}) (\S+\+00:00)")


def memo_of(folder: Path, database: _Database) -> tuple[str, str]:
    """A folder, and the name of the copy there. It is in the backup too, for a restore under another name."""
    return f"{_FOLDER}{folder.resolve()}", _name_for(database)


def folders_among(memos: Mapping[str, str]) -> dict[str, str]:
    return {memo: name for memo, name in memos.items() if memo.startswith(_FOLDER)}


def read(folders: Mapping[str, str], database: _Database, backup: Path) -> Erasures:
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
    return ledger.latest(*found)


async def bring_up_to_date(store: Store) -> None:
    """A failure is logged, and stops nothing."""
    try:
        async with store.database.reading() as session:
            memos = {memo.name: memo.value for memo in await session.scalars(select(MemoRow))}
        database = store.database.file if isinstance(store.database, SqliteDatabase) else None
        for folder in _places(folders_among(memos), database):
            try:
                await asyncio.to_thread(_write, folder / _name_for(database), ledger.among(memos), store.clock())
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
    horizon = min([(now - ledger.KEPT_FOR).timestamp(), *(other.stat().st_mtime for other in others if other != file)])
    kept = {name: time for name, time in ledger.latest(before, erasures).items() if time.timestamp() >= horizon}
    if not kept:
        file.unlink(missing_ok=True)
    elif kept != before:
        save(file, "".join(f"{name} {time.isoformat()}\n" for name, time in kept.items()).encode())

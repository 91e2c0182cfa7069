"""The backups that nobody asks for: one a day, of which the newest few are kept, and one before an upgrade."""

import asyncio
import re
import shutil
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path

from bot.engine.errors import Refusal
from bot.engine.prose import counted
from bot.services.errors import log, log_fault
from bot.services.operations.backups.files import SIDE_FILES, NoRoom, refusing
from bot.services.operations.backups.making import back_up, note_folder, sqlite_file
from bot.services.operations.saving import PARTIAL
from models.addresses import address_of

SPARES_KEPT_FOR = timedelta(days=30)


class DailyBackups:
    def __init__(self, database_url: str, folder: Path | None, keep: int) -> None:
        file = sqlite_file(database_url)
        self._url, self._keep = database_url, keep
        self._database = file or Path.cwd() / "warroom.db"
        """The copies from restores and upgrades are named after it, and lie beside it."""
        self._stem = self._database.stem
        self.folder = (folder or (file.parent / "backups" if file else None)) if keep else None
        """None if there are to be none."""
        self.trouble: str | None = None
        """Why the last try failed, if it did."""

    async def attend(self, today: date) -> None:
        """Makes the day's backup, unless it is there. A failure is logged, and stops nothing."""
        if self.folder is None:
            return
        try:
            with refusing(f"No backup could be written in {self.folder}"):
                await self._make(self.folder / f"{self._stem}-{today}.db", today)
            self.trouble = None
        except Refusal as refusal:
            self.trouble = refusal.reason
            log.warning("The daily backup failed, and will be tried again in an hour. %s", refusal.reason)
        except Exception as error:
            self.trouble = f"See error {log_fault(error, 'making the daily backup')} in the log."

    async def before_upgrade(self, revision: str) -> None:
        """For PostgreSQL. If it fails, the upgrade does not begin."""
        if not self._keep:
            log.warning("BACKUP_KEEP is off, so the database is upgraded without a backup.")
            return
        file = (self.folder or self._database.parent) / f"{self._database.name}.{revision}.backup"
        try:
            games = await back_up(self._url, file)
        except Refusal as refusal:
            advice = "Set BACKUP_DIR to another folder, or BACKUP_KEEP=off to upgrade without one."
            raise Refusal(f"The database needs upgrading, and a backup first. {refusal.reason} {advice}") from None
        log.info("Backed up %s to %s before upgrading the database", counted(games, "game"), file)

    async def _make(self, file: Path, today: date) -> None:
        older = await asyncio.to_thread(self._tidy, file)
        if older is None:
            await note_folder(address_of(self._url), file.parent)  # An older release may have made today's.
            return
        try:
            games = await back_up(self._url, file)
        except NoRoom as shortage:
            if not await asyncio.to_thread(_make_room, older[1:], shortage.lacking):
                raise
            games = await back_up(self._url, file)
        for old in older[self._keep - 1 :]:
            await asyncio.to_thread(old.unlink, missing_ok=True)
        log.info("Backed up %s to %s", counted(games, "game"), file)
        for folder in {file.parent, self._database.parent}:
            await asyncio.to_thread(delete_old_spares, folder, self._database, today)

    def _tidy(self, file: Path) -> list[Path] | None:
        """Clears away what a crash left half written. Returns the other days' files, newest first, if one is due."""
        if file.exists():
            return None
        file.parent.mkdir(parents=True, exist_ok=True)
        daily, found = rf"{re.escape(self._stem)}-\d{{4}}-\d\d-\d\d\.db", sorted(file.parent.iterdir(), reverse=True)
        for path in found:
            if re.fullmatch(rf"\.{daily}\.\w+{PARTIAL}", path.name):
                shutil.rmtree(path)
        return [path for path in found if re.fullmatch(daily, path.name)]


def _make_room(spare: list[Path], lacking: int) -> bool:
    """A fresh backup is worth more than the oldest ones. None goes unless that will be enough."""
    if sum(path.stat().st_size for path in spare) < lacking:
        return False
    for path in reversed(spare):
        if lacking > 0:
            lacking -= path.stat().st_size
            path.unlink()
            log.warning("Deleted %s to make room for today's backup", path)
    return True


def name_before_restore(database: Path, now: datetime) -> Path:
    stem = f"{database.stem}.before-restore-{now:%Y%m%d-%H%M%S}"
    names = (database.with_name(f"{stem}{f'-{number}' * (number > 1)}.db") for number in count(1))
    return next(name for name in names if not name.exists())


def delete_old_spares(folder: Path, database: Path, today: date) -> None:
    """The copies that a restore or an upgrade leaves, in case it was a mistake. Erased users must not stay in them.

    Only under the names that they were given, so a host keeps one by renaming it.
    """
    side_file = f"(?:{'|'.join(SIDE_FILES)})?"
    restored = rf"{re.escape(database.stem)}\.before-restore-(\d{{8}})-\d{{6}}(?:-\d+)?\.db{side_file}"
    for path in sorted(folder.iterdir()):
        if found := re.fullmatch(restored, path.name):  # Its own time is that of the database's last write.
            made = found[1]
        elif re.fullmatch(rf"{re.escape(database.name)}\.v\d+\.backup", path.name):
            made = f"{datetime.fromtimestamp(path.stat().st_mtime, UTC):%Y%m%d}"
        else:
            continue
        if made < f"{today - SPARES_KEPT_FOR:%Y%m%d}":
            path.unlink()
            log.info("Deleted %s, which was over %d days old", path, SPARES_KEPT_FOR.days)

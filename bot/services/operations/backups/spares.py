"""The copies that a restore or an upgrade leaves, in case it was a mistake. Erased users must not stay in them."""

import re
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path

from bot.services.errors import log
from bot.services.operations.backups.files import SIDE_FILES

KEPT_FOR = timedelta(days=30)


def name_before_restore(database: Path, now: datetime) -> Path:
    stem = f"{database.stem}.before-restore-{now:%Y%m%d-%H%M%S}"
    names = (database.with_name(f"{stem}{f'-{number}' * (number > 1)}.db") for number in count(1))
    return next(name for name in names if not name.exists())


def delete_old(folder: Path, database: Path, today: date) -> None:
    """Only under the names that they were given, so a host keeps one by renaming it."""
    side_file = f"(?:{'|'.join(SIDE_FILES)})?"
    restored = rf"{re.escape(database.stem)}\.before-restore-(\d{{8}})-\d{{6}}(?:-\d+)?\.db{side_file}"
    for path in sorted(folder.iterdir()):
        if found := re.fullmatch(restored, path.name):  # Its own time is that of the database's last write.
            made = found[1]
        elif re.fullmatch(rf"{re.escape(database.name)}\.v\d+\.backup", path.name):
            made = f"{datetime.fromtimestamp(path.stat().st_mtime, UTC):%Y%m%d}"
        else:
            continue
        if made < f"{today - KEPT_FOR:%Y%m%d}":
            path.unlink()
            log.info("Deleted %s, which was over %d days old", path, KEPT_FOR.days)

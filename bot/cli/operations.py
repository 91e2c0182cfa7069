"""The host's commands: `warroom backup`, `restore`, `copy-db` and `erase-user`."""

import os
import re
from pathlib import Path

import typer

from bot.engine.errors import Refusal
from bot.engine.prose import counted, quoted
from bot.services.operations.backups.files import refusing
from bot.services.operations.backups.making import back_up, sqlite_file
from bot.services.operations.backups.restoring import restore
from bot.services.operations.copying import copy_database
from bot.services.warroom import DEFAULT_URL, Warroom, system_clock


def _url(given: str | None) -> str:
    return given or os.environ.get("DATABASE_URL") or DEFAULT_URL


async def write_backup(file: Path, db: str | None) -> None:
    games = await back_up(_url(db), file)
    print(f"Backed up {counted(games, 'game')} to {file}, and checked the copy.")


async def restore_backup(file: Path, db: str | None) -> None:
    games, kept, erased = await restore(file, _url(db), system_clock())
    print(f"Restored {counted(games, 'game')} from {file}.")
    print("Running games have new dice and their full time again. The bot will tell each channel what was lost.")
    if erased:
        print(f"Erased {counted(erased, 'user')} again, who had been erased after that backup was made.")
    if kept:
        print(f"What the database held before is in {kept}. Delete that once all is well, or to keep it, rename it.")


def user_to_erase(text: str, db: str | None, sure: bool) -> int:
    if not re.fullmatch("[1-9][0-9]{16,18}", text) or int(text) >= 1 << 63:
        raise Refusal(f"{quoted(text)} is not a Discord user's id, which has 17 to 19 digits (Copy User ID gives it).")
    if (file := sqlite_file(_url(db))) and not file.is_file():
        raise Refusal(f"There is no database at {file}. Name it with --db, or in DATABASE_URL.")
    if not sure:
        typer.confirm(f"Erase user {text} for good, and resign them from their running games?", abort=True)
    return int(text)


async def erase_user(user: int, db: str | None) -> None:
    with refusing("The erasure was cut short, and running this again will finish it"):
        async with await Warroom.open(_url(db)) as warroom:
            # On SQLite, a running bot would not hear of the resignations.
            if sqlite_file(_url(db)) and await warroom.store.database.has_bot():
                raise Refusal("A Warroom bot is running on that database. Stop it first, or have the user say /erase.")
            games = await warroom.erasure.erase(user)
    print(f"Erased the user from {counted(games, 'game')}, and from everything else. Older backups still hold them.")


async def copy(source: str, target: str) -> None:
    counts = await copy_database(source, target)
    for table, rows in counts.items():
        print(f"{rows:12,}  {table}")
    print(f"Copied {counted(counts['games'], 'game')}, and every table's count matches. The source is as it was.")
    print("To use the copy, set DATABASE_URL to it.")

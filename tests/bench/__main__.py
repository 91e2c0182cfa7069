"""`make bench`. The method is in docs/performance.md. Exits with 1 if a target is missed."""

import asyncio
import os
import platform
import sqlite3
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.games.registry import GAMES
from tests.bench import maps, memory, orders


def figures():
    # Beside the checkout, since the system's temporary directory may be in memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as directory:
        yield from orders.reading()
        yield from asyncio.run(orders.storing(Path(directory)))
        yield from maps.drawing()
        for key in GAMES:
            if (Path(__file__).parent / f"{key}.py").exists():
                yield from import_module(f"tests.bench.{key}").figures(Path(directory))
        yield from memory.resident(Path(directory))


def main():
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}. Times are medians.\n")
    missed = False
    for figure in figures():
        print(figure, flush=True)
        missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

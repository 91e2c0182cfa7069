"""A measurement, the target that it is held to, and the floor that no tuning of ours could get under."""

import os
import platform
import sqlite3
import statistics
import time
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    target: float | None = None
    note: str = ""
    floor: float | None = None

    @property
    def missed(self):
        return self.target is not None and self.value > self.target

    def __str__(self):
        verdict = "" if self.target is None else f"{'MISSED' if self.missed else 'met':6} <= {self.target:g}"
        floor = f"floor {_short(self.floor)} ({self.value / self.floor:.1f}×)" if self.floor else ""
        notes = ", ".join(filter(None, (floor, self.note)))
        return f"{self.name:62} {_short(self.value):>6} {self.unit:3} {verdict:14} {notes}".rstrip()


class Stopwatch:
    def __init__(self, clock=time.perf_counter):
        self.laps, self._clock = [], clock
        self._floor = None

    @contextmanager
    def lap(self):
        start = self._clock()
        yield
        self.laps.append((self._clock() - start) * 1000)

    def floor(self):
        """A lap of the least that the same work could take. In turn with the others, it meets the same machine."""
        self._floor = self._floor or Stopwatch(self._clock)
        return self._floor.lap()

    def draw(self, drawing, *arguments):
        """Times a picture, and as its floor the encoding of the same pixels."""
        with self.lap():
            picture = drawing(*arguments)
        encode = encoder(picture)
        with self.floor():
            encode()
        return picture

    def median(self, name, target=None):
        slow = statistics.quantiles(self.laps, n=20, method="inclusive")[-1] if self.laps[1:] else None
        note = f"p95 {_short(slow)}, n={len(self.laps)}" if slow else ""
        floor = statistics.median(self._floor.laps) if self._floor else None
        return Figure(name, statistics.median(self.laps), "ms", target, note, floor)


def encoder(picture):
    """Pillow's quickest setting, which the targets were set against. The bot's own encoder is quicker still."""
    from PIL import Image  # Here, so that the benchmark of memory does not load it.

    image = Image.open(BytesIO(picture.png)).copy()
    return lambda: image.save(BytesIO(), "PNG", compress_level=1)


@contextmanager
def bare_commits(directory):
    """A function that makes one row durable, with the bot's settings and nothing else."""
    with closing(sqlite3.connect(directory / "bare.db", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE IF NOT EXISTS bare (x)")
        yield lambda text: database.execute("INSERT INTO bare VALUES (?)", (text,))


def folder_on_disk():
    """In the checkout, since the system's temporary directory may be in memory, where a commit costs nothing."""
    return TemporaryDirectory(prefix=".bench-", dir=Path.cwd())


def machine():
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    return f"{system}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}."


def _short(value):
    if isinstance(value, int) or value >= 10:
        return f"{value:.0f}"
    return f"{value:.2f}" if value >= 0.1 else f"{value:.3f}"

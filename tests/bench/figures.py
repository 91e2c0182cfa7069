"""A measurement, and the target that it is held to."""

import statistics
import time
from contextlib import contextmanager
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    target: float | None = None
    note: str = ""

    @property
    def missed(self):
        return self.target is not None and self.value > self.target

    def __str__(self):
        verdict = "" if self.target is None else f"{'MISSED' if self.missed else 'met':6} <= {self.target:g}"
        return f"{self.name:50} {_short(self.value):>6} {self.unit:2}  {verdict:14} {self.note}".rstrip()


class Stopwatch:
    def __init__(self):
        self.laps = []

    @contextmanager
    def lap(self):
        start = time.perf_counter()
        yield
        self.laps.append((time.perf_counter() - start) * 1000)

    def median(self, name, target=None):
        slow = statistics.quantiles(self.laps, n=20, method="inclusive")[-1]
        return Figure(name, statistics.median(self.laps), "ms", target, f"p95 {_short(slow)}, n={len(self.laps)}")


def _short(value):
    return f"{value:.0f}" if value >= 10 else f"{value:.2f}" if value >= 0.1 else f"{value:.3f}"

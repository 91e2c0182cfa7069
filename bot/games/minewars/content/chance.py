"""Chance that is the same on every machine.

Of `Random`, Python promises only that `random()` never changes. Of arithmetic, only + - * / and sqrt are exact to the
last bit, so the generator uses no powers, no angles and no `sum` of floats.
"""

from collections.abc import Iterable, Sequence
from math import floor, sqrt
from random import Random
from typing import TypeVar

T = TypeVar("T")
_LATTICE = 16


class Chance:
    def __init__(self, label: str) -> None:
        self.share = Random(label).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.share()

    def whole(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + int((high - low + 1) * self.share())

    def about(self, mean: float) -> int:
        """One of the two nearest whole numbers, so as to average `mean`."""
        return int(mean + self.share())

    def pick(self, among: Sequence[T]) -> T:
        return among[self.whole(0, len(among) - 1)]

    def shuffled(self, among: Iterable[T]) -> list[T]:
        return sorted(among, key=lambda _: self.share())

    def direction(self) -> tuple[float, float]:
        x, y = self.between(-1, 1), self.between(-1, 1)
        length = sqrt(x * x + y * y)
        return (x / length, y / length) if length else (1, 0)


class Noise:
    """Rolling hills between -1 and 1, with about `width` from one to the next."""

    def __init__(self, chance: Chance, width: float) -> None:
        self._heights = [[chance.between(-1, 1) for _ in range(_LATTICE)] for _ in range(_LATTICE)]
        self._east, self._south = (part / width for part in chance.direction())

    def __call__(self, x: float, y: float) -> float:
        # The lattice is turned and shifted, so that no two noises line up.
        x, y = x * self._east - y * self._south + 0.37, x * self._south + y * self._east + 0.61
        column, row = floor(x), floor(y)
        across, down = x - column, y - row
        across, down = across * across * (3 - 2 * across), down * down * (3 - 2 * down)
        upper, lower = self._heights[row % _LATTICE], self._heights[(row + 1) % _LATTICE]
        left, right = column % _LATTICE, (column + 1) % _LATTICE
        top = upper[left] + (upper[right] - upper[left]) * across
        return top + (lower[left] + (lower[right] - lower[left]) * across - top) * down

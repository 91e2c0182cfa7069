"""Choosing a replay's frames, and their size. This module must not import Pillow."""

WIDTH, NARROW = 800, 560
_SAMPLES = 4
_FEW = 24


def frame_size(width: int, tall: bool = False) -> tuple[int, int]:
    """What a map is fitted to. A game of more than six needs a tall frame."""
    return width, (2100 if tall else 1120) * width // WIDTH


def spread(count: int, most: int) -> list[int]:
    """At most so many places of `range(count)`, evenly apart, with both ends."""
    if count <= most:
        return list(range(count))
    return [round(step * (count - 1) / (most - 1)) for step in range(most)]


def samples(count: int) -> list[int]:
    """The places of a few pairs of neighbours, by which to foresee a film's size. A short film needs none."""
    firsts = spread(count - 1, 2 * _SAMPLES + 1)[1::2] if count > _FEW else []
    return [place for first in firsts for place in (first, first + 1)]

"""Areas of a painting that its sheet makes part of another, or of none: an archipelago, a compass rose."""

import zlib
from collections.abc import Mapping

from msgspec.structs import replace

from bot.boards.painting import MOST_AREAS, Painting

Joins = tuple[tuple[int, int], ...]
"""Each such area, with the one that it is part of, or 0 if it is off the map. All keep their numbers in the sheet."""


def renumbered(painting: Painting, numbers: Mapping[int, int]) -> Painting:
    """With some of its areas under other numbers."""
    if all(old == new for old, new in numbers.items()):
        return painting
    import numpy as np  # here, so that start-up does not load it

    table = np.arange(MOST_AREAS + 1, dtype="<u2")
    table[list(numbers)] = list(numbers.values())
    labels = table[np.frombuffer(zlib.decompress(painting.labels), "<u2")]
    return replace(painting, labels=zlib.compress(labels.tobytes(), 4))

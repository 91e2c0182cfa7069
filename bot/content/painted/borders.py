"""Which areas touch, once each has been grown to the middle of the lines around it."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from bot.content.painted.rasters import Raster

Touching = dict[int, list[int]]


def find_borders(areas: Raster, nearest: Raster) -> Touching:
    """Where four areas meet, growing gives two that face each other a sliver of border, about as long as the gap."""
    touching: Touching = defaultdict(list)
    for one, other, here, _ in meetings(areas):
        length = min(float(np.hypot(*np.ptp(here, axis=1))), here.shape[1])
        gap = float(np.hypot(*(nearest[:, here[0], here[1]] - here)).min())
        if length > 2 * max(gap, 1) + 3:
            touching[one].append(other)
            touching[other].append(one)
    return touching


def meetings(labels: Raster) -> Iterator[tuple[int, int, Raster, Raster]]:
    """Each two labels that meet, with the rows and columns of the pixels on either side of their border."""
    down, across = (
        np.stack(np.nonzero(labels[1:] != labels[:-1])),
        np.stack(np.nonzero(labels[:, 1:] != labels[:, :-1])),
    )
    here, there = np.hstack([down, across]), np.hstack([down + np.array([[1], [0]]), across + np.array([[0], [1]])])
    one, other, count = labels[tuple(here)], labels[tuple(there)], int(labels.max()) + 1
    pairs = np.minimum(one, other).astype(np.int64) * count + np.maximum(one, other)
    order = np.argsort(pairs, kind="stable")
    keys, starts = np.unique(pairs[order], return_index=True)
    for key, places in zip(keys.tolist(), np.split(order, starts[1:]), strict=False):
        yield key // count, key % count, here[:, places], there[:, places]

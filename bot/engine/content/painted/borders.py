"""Which areas touch, once each has been grown to the middle of the lines around it."""

from collections import defaultdict

import numpy as np

from bot.engine.content.painted.rasters import Raster

Touching = dict[int, list[int]]


def find_borders(areas: Raster, nearest: Raster) -> Touching:
    """Where four areas meet, growing gives two that face each other a sliver of border, about as long as the gap."""
    count = int(areas.max()) + 1
    pairs, rows, columns = [], [], []
    for one, other in ((areas[1:], areas[:-1]), (areas[:, 1:], areas[:, :-1])):
        y, x = np.nonzero(one != other)
        pairs.append(np.minimum(one[y, x], other[y, x]).astype(np.int64) * count + np.maximum(one[y, x], other[y, x]))
        rows.append(y)
        columns.append(x)
    pair, y, x = map(np.concatenate, (pairs, rows, columns))
    order = np.argsort(pair, kind="stable")
    pair, y, x = pair[order], y[order], x[order]
    touching: Touching = defaultdict(list)
    if not len(pair):
        return touching
    keys, starts, counts = np.unique(pair, return_index=True, return_counts=True)
    extent = np.hypot(*(np.maximum.reduceat(axis, starts) - np.minimum.reduceat(axis, starts) for axis in (y, x)))
    gap = np.minimum.reduceat(np.hypot(nearest[0][y, x] - y, nearest[1][y, x] - x), starts)
    for key in keys[np.minimum(extent, counts) > 2 * np.maximum(gap, 1) + 3]:
        first, second = divmod(int(key), count)
        touching[first].append(second)
        touching[second].append(first)
    return touching

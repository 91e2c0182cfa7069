"""A border line with a gap in it, or a dashed one, still parts two areas of one colour."""

import numpy as np
from scipy import ndimage

from bot.content.painted import rasters
from bot.content.painted.borders import meetings
from bot.content.painted.rasters import Raster

# In thousandths of the picture's side, and never fewer pixels than this.
_HALF_GAP = 3
_HALF_LINE = 2
"""Anything thicker may be a name that is written from side to side of one area."""
_SHORTEST_LINE = 24
_SMALLEST_PART = 16


def split_at_gaps(labels: Raster, unit: float) -> Raster:
    """A patch that is shrunk falls apart at its necks. A neck is a gap if a thin line runs on from it."""
    unit = max(unit, 1)
    reach = round(_HALF_GAP * unit)
    cores = rasters.at_least(rasters.patches(rasters.shrunk(labels > 0, reach)), (_SMALLEST_PART * unit) ** 2)
    patch_of = np.zeros(cores.max() + 1, np.int32)
    patch_of[cores] = labels
    necked = np.flatnonzero(np.bincount(patch_of[1:]) > 1)
    boxes, count = ndimage.find_objects(labels) if len(necked) else [], int(labels.max())
    for patch in necked:
        box = boxes[patch - 1]
        mask = labels[box] == patch
        own = cores[box] * mask
        if (lines := _lines(own, mask, reach, unit)).any():
            parts = rasters.patches(mask & ~lines)
            parts = rasters.kept(parts, np.bincount(parts[own > 0], minlength=parts.max() + 1) > 0)
            labels[box][mask] = np.where(parts > 0, parts + count, 0)[mask]
            count += int(parts.max())
    return rasters.at_least(labels, 1) if len(necked) else labels


def _lines(cores: Raster, patch: Raster, reach: int, unit: float) -> Raster:
    """Midway between those cores that face each other closely for a long way, and for most of their border."""
    grown, nearest = rasters.grown(cores)
    half_line = 2 + round(_HALF_LINE * unit)  # with the rim that a patch keeps from it
    lines, within = np.zeros(cores.shape, bool), ~rasters.shrunk(~patch, half_line)
    for _, _, here, _ in meetings(grown):
        close = (np.abs(nearest[:, here[0], here[1]] - here).max(axis=0) <= reach + half_line).sum()
        if close >= max(_SHORTEST_LINE * unit, 0.6 * within[tuple(here)].sum()):
            lines[tuple(here)] = True
    return lines

"""Neighbours of one colour are one area, if what parts them is a name or noise, and no line."""

import math

import numpy as np

from bot.content.painted.borders import meetings
from bot.content.painted.rasters import Raster

_SAME = 4
"""In levels of colour."""
_REACH = 4
"""In thousandths of the picture's side: more than the width of a dashed line, and half the height of small writing."""
_LEAST_DASHES = 0.35
_SAMPLES = 80


def reunited(filled: Raster, areas: Raster, pixels: Raster, colours: Raster, stray: int) -> Raster:
    """A new number for each patch, which those that are one area share."""
    whole = np.arange(len(colours))
    reach = round(_REACH * max(1, math.sqrt(areas.size) / 1000))
    for one, other, here, there in meetings(areas):
        # Across a corner or a very short border, too little can be seen.
        if np.abs(colours[one] - colours[other]).max() >= _SAME or np.hypot(*np.ptp(here, axis=1)) < 5 * reach:
            continue
        leaks = bool((filled[tuple(here)] * filled[tuple(there)]).any())
        some = np.s_[:, :: math.ceil(here.shape[1] / _SAMPLES)]
        if not _is_line(pixels, colours[one], here[some], there[some], reach, stray, leaks):
            whole[whole == whole[other]] = whole[one]
    return np.unique(whole, return_inverse=True)[1].astype(np.int32)


def _is_line(pixels: Raster, colour: Raster, here: Raster, there: Raster, reach: int, stray: int, leaks: bool) -> bool:
    """A line inks nearly all of the border. A dashed one inks less, but unlike writing it inks little else.

    Where no colour `leaks` through, it takes more to show that there is no line.
    """

    def strength(y: Raster, x: Raster) -> Raster:
        found = pixels[:, y.clip(0, pixels.shape[1] - 1), x.clip(0, pixels.shape[2] - 1)]
        apart: Raster = np.abs(np.moveaxis(found, 0, -1) - colour.astype(np.int16)).max(axis=-1)
        return apart

    across = np.array([strength(*(here + step * (there - here))) for step in (-1, 0, 1, 2)])
    near, on = across.max(axis=0), across[1:3].max(axis=0)
    if (near > _ink(near, stray / 2)).mean() > 0.92:  # it may be faint, or a pixel off the border
        return True
    inked = float((on > _ink(on, stray)).mean())
    if inked < _LEAST_DASHES:
        return not leaks
    steps = np.arange(-reach, reach + 1)
    around = strength(here[0, :, None, None] + steps[:, None], here[1, :, None, None] + steps) > _ink(on, stray)
    return inked > 0.85 or float(around.mean()) < inked * (0.3 if leaks else 0.5)


def _ink(strengths: Raster, least: float) -> float:
    """How far a pixel must be from the areas' colour to be ink, and no noise."""
    return max(least, 0.4 * float(np.percentile(strengths, 85)))

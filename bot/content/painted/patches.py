"""Finds the patches of flat colour in a picture, and tells areas from lines, lettering and specks.

A patch is an area without its rim: it stops short of every edge, so smoothing and JPEG noise do not reach it.
"""

import math
from functools import reduce

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from bot.content.painted import rasters
from bot.content.painted.rasters import Raster, meetings
from bot.content.problems import Problems

# Lengths are thousandths of the picture's side. Colours differ by levels, of 255, in the channel that differs most.
_NARROWEST_AREA = 4
"""Half its width, like the next two."""
_WIDEST_DARK_LINE = 20
_WIDEST_LINE = 10
_CLEAN_EDGE = 4
_NOISY_EDGE = 14
_SOFT_EDGE = 8
_CLEAN_STRAY = 8
_NOISY_STRAY = 24
_GRAIN = 5
_RINGING = 2.5
"""How many times noisier than the rest of a JPEG the blocks are that an edge crosses."""
_DARK = 75
_WHITE = 235


def find_patches(image: Image.Image, pixels: Raster) -> tuple[Raster, int]:
    """The patches, and how far a pixel may stray from its area's colour."""
    unit = math.sqrt(image.width * image.height) / 1000
    narrowest = max(3.0, _NARROWEST_AREA * unit)
    contrast, edge, clean = _edges(image, pixels)
    flat = contrast < edge
    if flat.mean() < 0.3:
        raise Problems("The picture has too little flat colour to be a map. Fill each area with one plain colour.")
    labels = rasters.at_least(rasters.patches(flat), 2 * narrowest**2)
    if not clean:
        labels = _split_at_soft_edges(image, labels, 8 * narrowest**2)
        labels = _with_small_areas(labels, contrast < _RINGING * edge, 8 * narrowest**2)
    labels = split_at_gaps(_without_lines(labels, pixels, unit, narrowest), unit)
    depth = rasters.depth(_without_specks(labels > 0, 10 * narrowest))
    radii = np.zeros(labels.max() + 1, depth.dtype)
    np.maximum.at(radii, labels.ravel(), depth.ravel())
    radii += 1  # the rim
    colours = rasters.colours(pixels, labels)
    strokes = (rasters.sizes(labels) > 14 * radii**2) & (radii < _WIDEST_DARK_LINE * unit) & is_dark(colours)
    return rasters.kept(labels, (radii >= narrowest) & ~strokes), _CLEAN_STRAY if clean else _NOISY_STRAY


def is_dark(colours: Raster) -> Raster:
    dark: Raster = colours[..., :3].max(axis=-1) < _DARK
    return dark


def is_white(colours: Raster) -> Raster:
    white: Raster = colours[..., :3].min(axis=-1) > _WHITE
    return white


def bands(image: Image.Image) -> Raster:
    return np.stack([np.asarray(band) for band in image.split()])


def _contrast(pixels: Raster, reach: int = 1) -> Raster:
    return reduce(np.maximum, (rasters.spread(band, reach) for band in pixels))


def _edges(image: Image.Image, pixels: Raster) -> tuple[Raster, float, bool]:
    """The contrast around each pixel, the least that makes an edge, and whether the picture is free of noise."""
    contrast = _contrast(pixels)
    if image.width > 200 and np.median(contrast[::5, ::5]) > _GRAIN:  # grain, dithering or a scan
        contrast = _contrast(bands(image.filter(ImageFilter.GaussianBlur(1))))
    sample = contrast[::5, ::5]
    clean = bool(((sample > 0) & (sample <= _NOISY_EDGE)).mean() < 0.1 * (sample > _NOISY_EDGE).mean() + 1e-4)
    clean = clean or bool(((sample > 0) & (sample < _CLEAN_EDGE)).mean() < 1e-4)
    edge = _CLEAN_EDGE if clean else max(_NOISY_EDGE, 2.5 * float(np.median(sample)))
    return contrast, edge, clean


def _with_small_areas(labels: Raster, calm: Raster, least: float) -> Raster:
    """In a JPEG, a small area may have no block that is free of its outline's noise."""
    loose = rasters.patches(calm)
    sizes, known = rasters.sizes(loose), rasters.sizes(labels)
    largest = np.zeros(len(sizes), known.dtype)
    np.maximum.at(largest, loose[labels > 0], known[labels[labels > 0]])
    small = rasters.kept(loose, (sizes >= least) & (largest < least))
    return rasters.at_least(np.where(small > 0, small + len(known), labels), 1) if small.any() else labels


def _without_specks(mask: Raster, largest: float) -> Raster:
    holes = rasters.patches(~mask)
    filled: Raster = mask | (rasters.sizes(holes) < largest)[holes]
    return filled


def _split_at_soft_edges(image: Image.Image, labels: Raster, least: float) -> Raster:
    """A blurred edge between like colours lets a patch leak through. Seen from further off, it is an edge again."""
    pixels = bands(image.reduce(2).filter(ImageFilter.BoxBlur(1)))
    contrast = _contrast(pixels, reach=2)
    within = labels[::2, ::2]
    edge = max(_SOFT_EDGE, 2.5 * float(np.median(contrast[::3, ::3])))
    cores = rasters.at_least(rasters.patches((contrast < edge) & (within > 0)), least / 4)
    colours = rasters.colours(pixels, cores)
    patch_of = np.zeros(len(colours), np.int32)
    patch_of[cores] = within
    leaky = np.zeros(labels.max() + 1, bool)
    for patch in np.unique(patch_of[1:]):
        leaky[patch] = np.ptp(colours[1:][patch_of[1:] == patch], axis=0).max() > edge
    if not leaky.any():
        return labels
    cores = np.where(cores > 0, cores + len(leaky), 0).repeat(2, 0).repeat(2, 1)[: len(labels), : labels.shape[1]]
    return rasters.at_least(np.where(leaky[labels], cores, labels), 1)


def _without_lines(labels: Raster, pixels: Raster, unit: float, narrowest: float) -> Raster:
    """Wide border lines are a patch too, and may be of one piece with a background or an area of their colour."""
    colours, count, side = rasters.colours(pixels, labels), int(labels.max()), 1000 * unit
    boxes = [(number, box) for number, box in enumerate(ndimage.find_objects(labels), 1) if box]
    boxes.sort(key=lambda each: -labels[each[1]].size)
    for number, box in boxes[:6]:
        dark = is_dark(colours[number])
        mask = labels[box] == number
        # Lines of another colour must be long indeed, or a strait would pass for one.
        shortest = side * (0.4 if dark else 1.5 if is_white(colours[number]) else 2.5)
        if (mask[1:] != mask[:-1]).sum() + (mask[:, 1:] != mask[:, :-1]).sum() < 2 * shortest:
            continue
        depth = rasters.depth(_without_specks(mask, 10 * narrowest)) * mask
        widest = round((_WIDEST_DARK_LINE if dark else _WIDEST_LINE) * unit)
        thin = mask & ~ndimage.maximum_filter(depth > widest, 2 * widest + 5)
        plain = dark or is_white(colours[number]) or thin.sum() > 0.8 * mask.sum()
        if plain and (thin & (depth == 1)).sum() > 2 * shortest:
            rest = rasters.patches(mask & ~thin)
            rest = rasters.at_least(rest, 12 * widest**2)  # less is only where lines cross
            labels[box][mask] = np.where(rest > 0, rest + count, 0)[mask]
            count += int(rest.max())
    return labels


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

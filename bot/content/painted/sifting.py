"""Patches that are flat and wide, and still no area: parts of large lettering, and the canvas around the map."""

import math
from collections import Counter

import numpy as np

from bot.boards.regions import RegionGraph
from bot.content.painted.borders import Touching
from bot.content.painted.patches import is_dark, is_white
from bot.content.painted.rasters import Raster

_ALIKE = 16
_BLOCK = 12
_LEAST_INK = 0.03
"""The share of a picture that wide lines cover."""


def lettering(sizes: Raster, colours: Raster, radii: Raster, touching: Touching, on_edge: set[int]) -> list[int]:
    """The hole in a 0, a stroke of a bold 1, the plate that a number is on, and scraps left by JPEG."""
    ranked = np.sort(sizes[1:])
    typical = np.median(ranked[ranked >= ranked[-min(3, len(ranked))] / 30])
    small = {area for area in range(1, len(sizes)) if sizes[area] < typical / 5}
    unit = math.sqrt(sizes.sum()) / 1000
    found, enclaves = [], []

    def akin(one: int, other: int) -> bool:
        return alike(colours[one], colours[other])

    for area in sorted(small):
        near = {*touching[area], *(far for other in touching[area] if other in small for far in touching[other])}
        hosts = [other for other in near if other not in small]
        enclosed = len(hosts) == 1 and area not in on_edge
        pocket = any(akin(area, host) and sizes[area] < min(sizes[host], typical) / 25 for host in hosts)
        ink, length = (
            is_dark(colours[area]) or is_white(colours[area]),
            sizes[area] / radii[area] ** 2,
        )  # a square's is 4
        stroke = (ink and length > 6) or (radii[area] < 8 * unit and length > 11)
        if pocket or (enclosed and (stroke or (akin(area, hosts[0]) and sizes[area] < sizes[hosts[0]] / 16))):
            found.append(area)
        elif enclosed and ink:
            enclaves.append(area)
    # Along a straight line, JPEG leaves a strip of its blocks a shade off the area that they belong to.
    for area in range(1, len(sizes)):
        if radii[area] < _BLOCK and sizes[area] > 20 * radii[area] ** 2:
            found += [area for other in touching[area] if akin(area, other) and radii[other] > 2 * radii[area]][:1]
        # It also breaks a wide line into pieces, which lie between areas.
        widest = _BLOCK + 8 * unit if is_dark(colours[area]) else _BLOCK * is_white(colours[area])
        if radii[area] < min(widest, radii.max() / 2) and (len(touching[area]) > 1 or area in on_edge):
            found.append(area)
    if len(enclaves) >= max(3, (len(sizes) - len(small)) / 2):
        found += enclaves
    return found


def scraps(filled: Raster, pixels: Raster, colours: Raster, radii: Raster, touching: Touching) -> list[int]:
    """Narrow patches that JPEG has broken off an area, or off the lines. `filled` has them spread over their colour."""
    narrow = (radii < _BLOCK) & (radii < radii.max() / 2)
    narrow[0] = False
    if not narrow.any():
        return []
    meetings: Counter[tuple[int, int]] = Counter()
    for one, other in ((filled[1:], filled[:-1]), (filled[:, 1:], filled[:, :-1])):
        for here, there in ((one, other), (other, one)):
            meet = narrow[here] & (there > 0) & (here != there)
            meetings.update(zip(here[meet].tolist(), there[meet].tolist(), strict=True))
    found = [
        area
        for (area, host), length in meetings.items()
        if length > radii[area] and radii[host] > 2 * radii[area] and alike(colours[area], colours[host])
    ]
    if (lines := filled == 0).mean() > _LEAST_INK:
        ink, widest = np.median(pixels[:, lines], axis=1), max(5, math.sqrt(filled.size) / 100)
        thin = np.flatnonzero(narrow & (radii < widest)).tolist()
        found += [area for area in thin if len(touching[area]) > 1 and alike(colours[area], ink)]
    return found


def alike(one: Raster, other: Raster) -> bool:
    return bool(np.abs(one - other).max() < _ALIKE)


def canvas(areas: Raster, colours: Raster, touching: Touching) -> list[int]:
    """What is transparent at the picture's edge, or black or white all around it."""
    sides = [set(np.unique(side).tolist()) for side in (areas[0], areas[-1], areas[:, 0], areas[:, -1])]
    clear = is_clear(colours)
    blank = is_white(colours) | clear
    found = {area for area in set.union(*sides) if clear[area]}
    navy = colours[:, 2] > colours[:, 0] + 40
    for kind in (blank, is_dark(colours) & ~navy):
        if any(kind[area] for area in set.intersection(*sides)):  # with any scraps of it that the map cuts off
            found |= {area for area in set.union(*sides) if kind[area]}
    rest = [area for area in range(1, len(colours)) if area not in found]
    if len(rest) < 2 or (len(found) > 1 and blank[1:].all()):  # an outline map that was never coloured in
        return []
    return sorted(found)


def holds_together(touching: Touching, areas: list[int]) -> bool:
    within = set(areas)
    borders = [(str(one), str(other)) for one in areas for other in touching[one] if one < other and other in within]
    return len(RegionGraph(map(str, areas), borders).parts()) == 1


def is_clear(colours: Raster) -> Raster:
    clear: Raster = colours[:, 3] < 32 if colours.shape[1] > 3 else np.zeros(len(colours), bool)
    return clear

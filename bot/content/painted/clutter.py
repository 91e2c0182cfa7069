"""Patches that are flat and wide, and still no area: lettering, scraps, a key of colours, a frame and the canvas."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from bot.boards.paths import parts
from bot.content.painted import rasters
from bot.content.painted.patches import is_dark, is_white
from bot.content.painted.rasters import Raster, Touching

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
    return len(parts(areas, touching.__getitem__)) == 1


def is_clear(colours: Raster) -> Raster:
    clear: Raster = colours[:, 3] < 32 if colours.shape[1] > 3 else np.zeros(len(colours), bool)
    return clear


# In thousandths of the picture's side.
_LARGEST_SWATCH = 90
_WIDEST_STROKE = 30
_WIDEST_FRAME = 40
_FEWEST = 3


class _Box(NamedTuple):
    top: int
    left: int
    height: int
    width: int


class Furniture:
    def __init__(self, patches: Raster, areas: Raster, colours: Raster, radii: Raster, touching: Touching) -> None:
        self._patches, self._areas, self._colours, self._radii = patches, areas, colours, radii
        self._touching = touching
        self._unit = math.sqrt(patches.size) / 1000
        self._sizes, self._inked = rasters.sizes(areas), rasters.sizes(patches)
        self._boxes = {
            area: _Box(box[0].start, box[1].start, box[0].stop - box[0].start, box[1].stop - box[1].start)
            for area, box in enumerate(ndimage.find_objects(patches), 1)
            if box
        }
        self._enclaves = self._by_host()

    def keys(self) -> tuple[list[int], list[int]]:
        """The swatches of each key of colours, and the panels that they stand on."""
        swatches, panels = [], []
        for host, enclaves in self._enclaves.items():
            captioned = [area for area in enclaves if self._is_captioned(area, host)]
            found = max(
                ([other for other in captioned if self._in_line(one, other)] for one in captioned), key=len, default=[]
            )
            if sum(not any(self._alike(one, other) for other in found[:at]) for at, one in enumerate(found)) < _FEWEST:
                continue
            if self._is_panel(host, found):
                swatches += enclaves
                panels.append(host)
            else:
                swatches += [area for area in enclaves if any(self._in_line(area, other) for other in found)]
        return swatches, panels

    def numbers(self) -> list[int]:
        """Strokes of one colour and height, inside half of the areas or more. Lakes are not so alike."""
        strokes = {
            area: host
            for host, enclaves in self._enclaves.items()
            for area in enclaves
            if 2 * self._radii[area] < _WIDEST_STROKE * self._unit and self._sizes[area] > 9 * self._radii[area] ** 2
        }
        hosts = len(self._boxes) - sum(map(len, self._enclaves.values()))
        for one in list(strokes)[:20]:
            height = self._boxes[one].height
            like = (area for area in strokes if self._alike(one, area))
            if len({strokes[area] for area in like if self._about(self._boxes[area].height, height)}) >= max(
                _FEWEST, hosts / 2
            ):
                return [area for areas in self._enclaves.values() for area in areas if self._alike(one, area)]
        return []

    def frames(self) -> list[int]:
        """A narrow band of even width, all around the edge. One that is blue is the sea."""
        area = int(self._areas[0, 0])
        red, _, blue = self._colours[area][:3]
        if self._boxes[area][2:] != self._areas.shape or blue > red + 20 or len(self._boxes) < 3:
            return []
        inside = self._areas != area
        rectangle = inside.any(axis=0).sum() * inside.any(axis=1).sum()
        narrow = 2 * self._radii[area] < _WIDEST_FRAME * self._unit
        return [area] if narrow and rectangle - inside.sum() < 0.15 * self._sizes[area] else []

    def _by_host(self) -> dict[int, list[int]]:
        """The runs of small patches that one larger patch surrounds."""
        small = {
            area for area, box in self._boxes.items() if box.height < 1.5 * _LARGEST_SWATCH * self._unit > box.width
        }
        enclaves: dict[int, list[int]] = defaultdict(list)
        while small:
            run, hosts = [small.pop()], set()
            for area in run:
                hosts |= {other for other in self._touching[area] if other not in small and other not in run}
                run += (more := small.intersection(self._touching[area]))
                small -= more
            if len(hosts) == 1:
                enclaves[hosts.pop()] += sorted(run)
        return enclaves

    def _is_captioned(self, area: int, host: int) -> bool:
        """Whether it is a plain square or disc, with writing to its right."""
        top, left, height, width = self._boxes[area]
        if self._inked[area] < 0.7 * height * width or max(height, width) > _LARGEST_SWATCH * self._unit:
            return False
        beside = np.s_[top : top + height, left + width + 8 : left + width + 8 + 3 * height]
        writing = (self._patches[beside] == 0) & (self._areas[beside] == host)
        return bool(writing.size and writing.mean() > 0.08)

    def _in_line(self, first: int, second: int) -> bool:
        one, other = self._boxes[first], self._boxes[second]
        same = self._about(one.height, other.height) and self._about(one.width, other.width)
        return same and min(abs(one.top - other.top), abs(one.left - other.left)) <= max(4, one.height / 4)

    def _is_panel(self, host: int, swatches: list[int]) -> bool:
        """Whether it is a rectangle that holds little else, as a sea with a key in its corner is not."""
        panel, boxes = self._boxes[host], [self._boxes[area] for area in swatches]
        filled = self._sizes[[host, *self._enclaves[host]]].sum() > 0.93 * panel.height * panel.width
        down, across = np.ptp([(box.top, box.left) for box in boxes], axis=0)
        spanned = max(down / panel.height, across / panel.width) > 0.25
        return bool(filled and spanned and self._sizes[host] < self._areas.size / 4)

    def _alike(self, one: int, other: int) -> bool:
        return alike(self._colours[one], self._colours[other])

    @staticmethod
    def _about(one: int, other: int) -> bool:
        return abs(one - other) <= max(5, 0.15 * one)

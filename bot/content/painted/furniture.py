"""What is drawn on a map and is no part of it: a key of colours, a frame, and numbers in a coloured ink."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from bot.content.painted import rasters
from bot.content.painted.borders import Touching
from bot.content.painted.rasters import Raster
from bot.content.painted.sifting import alike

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

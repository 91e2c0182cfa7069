"""What the grounds share on which each region has a shape of its own: drawn land, and a painting."""

import math
from abc import abstractmethod
from collections.abc import Collection, Container, Mapping
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter, ImageOps

from bot.boards.regions import Border
from bot.drawing.canvas import Canvas, Pixels, Surface, levels_of
from bot.drawing.geometry import Box, Pixel, Point
from bot.drawing.inks import Colours
from bot.drawing.page import entry
from bot.drawing.palette import ORANGE, SPACE, WHITE, rgb
from bot.drawing.regions.picture import Ground, Look, Window, draw_road, label_scale
from bot.drawing.sprites import Sprite, plate, row

_LABEL = (132, 122)


class Shaped(Ground):
    pale = True
    roads: tuple[Border, ...] = ()
    """Neighbours whose shapes do not touch."""
    ways_key: list[tuple[Sprite, str]]
    """The signs for roads and barriers, if it has any, with their meanings."""

    @abstractmethod
    def tinted(self, looks: Mapping[int, Look], window: Window, colours: Colours) -> Canvas:
        """A fresh image of the whole ground, with its owners' colours at least inside the window."""

    @abstractmethod
    def shape(self, number: int) -> tuple[Box, Image.Image]:
        """Where a region lies, and a hard-edged mask of it."""

    def space_evenly(self, middles: Mapping[int, Pixel], spacing: float, touching: Container[Border]) -> None:
        """Gives every label the same room, and a road to each border that is not among those that touch."""
        self.middles = _parted(middles, Box.at(0, 0, self.size), spacing)
        self.heights = dict.fromkeys(middles, spacing)
        self.lay_roads(touching)

    def lay_roads(self, touching: Container[Border]) -> None:
        self.roads = tuple(pair for pair in self.map.borders if (min(pair), max(pair)) not in touching)
        self.ways_key = [(row([plate(16, 12, WHITE, WHITE)] * 3, 6), "also neighbours")] if self.roads else []
        self.legend = [entry(*it) for it in self.ways_key]

    def covering(self, numbers: Collection[int], window: Window) -> Image.Image:
        mask = Image.new("L", self.size)
        for box, shape in map(self.shape, numbers):
            mask.paste(255, box, shape)
        return window.cut(mask)

    def draw(self, looks: Mapping[int, Look], focus: int | None, window: Window, colours: Colours) -> Surface:
        image: Surface = self.tinted(looks, window, colours)
        rims = {number: ORANGE for number, look in looks.items() if look.alarm} | ({focus: WHITE} if focus else {})
        rims |= {number: WHITE for number, look in looks.items() if look.changed}
        for number, colour in rims.items():
            for ink, box, rim in _rims(self, number, colour, number in looks and looks[number].changed):
                image.paste(rgb(ink), box, rim)
        image = window.cut(image)
        for way in (*self.roads, *self.map.links):
            for line in self.lines(*way):
                ends = [window.at(end) for end in line]
                draw_road(image, ends, self.usual * window.zoom if way in self.map.links else 0)
        return image

    def thinned(self, width: int) -> int:
        """Thinner where the regions are so small that an outline would fill them."""
        return max(2, min(width, round(width * self.usual / 80)))

    def lines(self, one: int, other: int) -> list[tuple[Point, Point]]:
        """From middle to middle: two lines, if the way leaves by one edge and comes in at the other."""
        (x, y), (u, v), (right, down) = self.middles[one], self.middles[other], self.wrap(one, other)
        return [*dict.fromkeys([((x, y), (u + right, v + down)), ((x - right, y - down), (u, v))])]


def outline(levels: Pixels, width: int) -> NDArray[np.bool_]:
    """The pixels that lie within `width` of another level, but for those of level 0."""
    slant, padded = round(width * 0.7), np.pad(levels, width)
    line, pitch, differs = padded.ravel(), padded.shape[1], np.zeros(padded.size, bool)
    for apart in (width, width * pitch, slant * (pitch + 1), slant * (pitch - 1)):  # across, down and each slant
        unlike = line[:-apart] != line[apart:]
        differs[:-apart] |= unlike
        differs[apart:] |= unlike
    return differs.reshape(padded.shape)[width:-width, width:-width] & (levels > 0)


def _rims(ground: Shaped, number: int, colour: int, broad: bool) -> list[tuple[int, Box, Image.Image]]:
    """Each colour, with its mask's place. A broad rim has a dark line inside it, or it would be lost on snow."""
    box, mask = ground.shape(number)
    if not broad:
        return [(colour, box, Image.fromarray(outline(levels_of(mask), ground.thinned(8)).astype(np.uint8) * 255))]
    mask = ImageOps.expand(mask, 1)
    depth = mask.filter(ImageFilter.BoxBlur(15))
    return [
        (ink, box.grown(1), ImageChops.darker(mask, depth.point([255] * deepest + [0] * (256 - deepest))))
        for ink, deepest in ((SPACE, 250), (colour, 210))
    ]


def _parted(middles: Mapping[int, Pixel], frame: Box, spacing: float) -> dict[int, Pixel]:
    """Nudged apart, though not far, until the largest labels would not overlap."""
    size = round(_LABEL[0] * label_scale(spacing)), round(_LABEL[1] * label_scale(spacing))
    if spacing < size[0]:  # there is no room to make, and each would only leave its region
        return dict(middles)
    boxes = {number: Box.centred(middle, size).moved_into(frame) for number, middle in middles.items()}
    near = [(a, b) for a, b in combinations(boxes, 2) if math.dist(middles[a], middles[b]) < 2 * size[0]]
    for _ in range(12):
        for a, b in near:
            if boxes[a].overlaps(boxes[b]):
                east, south = boxes[b].left - boxes[a].left, boxes[b].top - boxes[a].top
                level = size[0] - abs(east) < size[1] - abs(south)
                right, down = (1 if east > 0 else -1, 0) if level else (0, 1 if south > 0 else -1)
                boxes[a] = boxes[a].moved(-right, -down).moved_into(frame)
                boxes[b] = boxes[b].moved(right, down).moved_into(frame)
    return {number: (box.left + size[0] // 2, box.top + size[1] // 2) for number, box in boxes.items()}

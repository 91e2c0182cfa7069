"""A map of regions as rounded cells: each covers what is nearer to its own site than to any other."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, reduce
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.drawing import geometry, shapes
from bot.drawing.geometry import Box, Point, Polygon

_CORNER = 22
_OUTLINE = 4
_PADDING = 11
_GLOW = 14

Size = tuple[int, int]


class Cell:
    def __init__(self, core: Polygon) -> None:
        """`core` is the cell less its corner radius."""
        self._core = core
        self.outline = geometry.rounded(core, _CORNER)
        self.box = Box.around(self.outline, margin=1)
        self.centre = geometry.centroid(self.outline)
        room = geometry.rounded(core, _CORNER - _PADDING)
        self._chords = {y: ends for y in range(self.box.top, self.box.bottom) if (ends := geometry.chord(room, y))}

    def fit(self, rows: Sequence[Size], gap: int) -> list[Box] | None:
        """Rows stacked inside the cell, as near to its centre as they will go; None if they will not."""
        height = sum(row[1] + gap for row in rows) - gap
        first, last, down = self.box.top, self.box.bottom, 0
        for row in rows:  # each row narrows down where the stack can start
            if row[0] > len(self._spans) - 1:
                return None
            highest, lowest = self._spans[row[0]]
            first, last = max(first, highest - down), min(last, lowest - row[1] - down)
            down += row[1] + gap
        ideal = round(self.centre[1] - height / 2)
        for top in sorted(range(first, last + 1, 2), key=lambda top: abs(top - ideal)):
            if boxes := self._stack(rows, gap, top):
                return boxes
        return None

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        """For each width, the first and last y at which the cell is that wide."""
        spans: list[tuple[int, int]] = []
        ys = list(self._chords)
        while ys := [y for y in ys if self._chords[y][1] - self._chords[y][0] >= len(spans)]:
            spans.append((ys[0], ys[-1]))
        return spans

    def _stack(self, rows: Sequence[Size], gap: int, top: int) -> list[Box] | None:
        boxes = []
        for width, height in rows:
            above, below = self._chords[top], self._chords[top + height]
            least, most = math.ceil(max(above[0], below[0])), math.floor(min(above[1], below[1])) - width
            if most < least:
                return None
            boxes.append(Box.at(max(least, min(round(self.centre[0] - width / 2), most)), top, (width, height)))
            top += height + gap
        return boxes

    @cached_property
    def cutout(self) -> Image.Image:
        """A hard-edged mask of every pixel that the cell touches."""
        return self._paint(self._shape(0)).point([0] + [255] * 255, "1")

    @cached_property
    def tint(self) -> Image.Image:
        """A mask that is faint in the middle and glows towards the edge."""
        inside = self._paint(self._shape(0))
        depth = inside.filter(ImageFilter.GaussianBlur(_GLOW))
        return ImageChops.multiply(inside, depth.point([round(160 - level * 109 / 255) for level in range(256)]))

    @cached_property
    def edge(self) -> Image.Image:
        return self._paint(self._shape(0) + shapes.hole(self._shape(_OUTLINE)))

    @cached_property
    def inner_edge(self) -> Image.Image:
        return self._paint(self._shape(_OUTLINE + 2) + shapes.hole(self._shape(_OUTLINE + 4)))

    @cached_property
    def broken_edge(self) -> Image.Image:
        path = geometry.rounded(self._core, _CORNER - _OUTLINE)
        pieces = map(pairwise, geometry.dashes(path, 18))
        return self._paint(tuple(part for dash in pieces for ends in dash for part in shapes.bar(*ends, 2 * _OUTLINE)))

    @cached_property
    def stripes(self) -> Image.Image:
        width, height = self.box.size
        lines = Image.new("L", self.box.size)
        for left in range(-height, width, 36):
            ImageDraw.Draw(lines).line([(left, height + 9), (left + height + 18, -9)], 24, 10)
        return ImageChops.multiply(lines, self._paint(self._shape(_OUTLINE)))

    @cached_property
    def halo(self) -> Image.Image:
        """Rings that brighten towards the centre."""
        discs = (self._paint(shapes.disc(min(self.box.size) * part, self.centre)) for part in (0.45, 0.35, 0.25))
        return reduce(ImageChops.add, (disc.point([level // 12 for level in range(256)]) for disc in discs))

    def _shape(self, inset: int) -> shapes.Shape:
        return (shapes.Part(tuple(geometry.rounded(self._core, _CORNER - inset))),)

    def _paint(self, shape: shapes.Shape) -> Image.Image:
        return shapes.paint(shape, self.box.size, origin=self.box[:2])


class Cells(dict[str, Cell]):
    def __init__(self, sites: Mapping[str, Point], frame: Box, gap: Callable[[str, str], float]) -> None:
        self._sites = sites
        self._gap = gap
        for name, site in sites.items():
            core = frame.grown(-_CORNER).corners
            for other, rival in sites.items():
                if other != name:
                    core = geometry.nearer(core, site, rival, gap(name, other) / 2 + _CORNER)
            self[name] = Cell(core)

    def bearing(self, origin: str, destination: str) -> float:
        """Straight across the gap between two cells."""
        return geometry.bearing(self._sites[origin], self._sites[destination])

    def shared(self, one: str, other: str) -> tuple[Point, Point]:
        """The ends of the line down the middle of the gap, for as long as two cells face each other."""
        middle = geometry.between(self._sites[one], self._sites[other])
        along = self.bearing(one, other) + 90
        east, south = geometry.step((0, 0), along, 1)
        reach = self._gap(one, other) / 2 + 4
        offsets = [[(x - middle[0], y - middle[1]) for x, y in self[name].outline] for name in (one, other)]
        facing = [[x * east + y * south for x, y in side if abs(x * south - y * east) <= reach] for side in offsets]
        if not all(facing) or (first := max(map(min, facing))) >= (last := min(map(max, facing))):
            raise ValueError(f"{one} and {other} are not side by side in this layout")
        return geometry.step(middle, along, first), geometry.step(middle, along, last)

"""Arrows of any length, with a dark rim that sets them off from any ground."""

import math

from PIL import Image, ImageDraw

from bot.drawing.geometry import Box, Point, bearing, between, step
from bot.drawing.palette import SPACE, rgb

_SHORTEST = 3.6
"""In widths of the shaft."""


def draw_arrow(image: Image.Image, start: Point, end: Point, colour: int, width: float, dotted: bool = False) -> None:
    way, pen = bearing(start, end), ImageDraw.Draw(image)
    length = math.dist(start, end)
    neck = max(0.0, length - 2.3 * width)

    def at(along: float, aside: float) -> Point:
        return step(step(start, way, along), way + 90, aside)

    for ink, rim in ((rgb(SPACE), max(2.0, width / 4)), (rgb(colour), 0.0)):
        half, barb = width / 2 + rim, 1.45 * width + 2 * rim
        if dotted:
            dots = max(1, round(neck / (1.6 * width)))
            for dot in range(dots):
                pen.circle(at(neck * dot / dots + width / 4, 0), half, ink)
        else:
            pen.polygon([at(-rim, half), at(neck, half), at(neck, -half), at(-rim, -half)], ink)
        pen.polygon([at(neck - rim, barb), at(length + 1.8 * rim, 0), at(neck - rim, -barb)], ink)


def gap_between(one: Box, other: Box, width: float, aside: float = 0) -> tuple[Point, Point]:
    """From the edge of one label to the edge of the next, reaching into both if the gap is too short for an arrow."""
    start, end = (between(box[:2], box[2:]) for box in (one, other))
    way, length = bearing(start, end), math.dist(start, end)
    first, last = _radius(one, way), length - _radius(other, way)
    lack = max(0.0, _SHORTEST * width - (last - first)) / 2
    start = step(start, way + 90, aside)
    return step(start, way, first - lack), step(start, way, last + lack)


def _radius(box: Box, way: float) -> float:
    ways = step((0, 0), way, 1)
    return min(side / 2 / max(abs(part), 1e-6) for side, part in zip(box.size, ways, strict=True)) + 3

"""Points, boxes and convex polygons, in pixels, with y growing downwards."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Point = tuple[float, float]
Pixel = tuple[int, int]
Size = tuple[int, int]
Polygon = Sequence[Point]


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, left: int, top: int, size: tuple[int, int]) -> "Box":
        return cls(left, top, left + size[0], top + size[1])

    @classmethod
    def centred(cls, centre: Point, size: tuple[int, int]) -> "Box":
        return cls.at(round(centre[0] - size[0] / 2), round(centre[1] - size[1] / 2), size)

    @classmethod
    def around(cls, points: Polygon, margin: int = 0) -> "Box":
        xs, ys = [x for x, _ in points], [y for _, y in points]
        return cls(math.floor(min(xs)), math.floor(min(ys)), math.ceil(max(xs)), math.ceil(max(ys))).grown(margin)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def corners(self) -> Polygon:
        return (self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, right: int, down: int) -> "Box":
        return Box(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def moved_into(self, frame: "Box") -> "Box":
        width, height = self.size
        left = max(frame.left, min(self.left, frame.right - width))
        return Box.at(left, max(frame.top, min(self.top, frame.bottom - height)), self.size)


def scaled(size: Size, scale: float) -> Size:
    return max(1, int(size[0] * scale + 0.5)), max(1, int(size[1] * scale + 0.5))


def between(start: Point, end: Point, part: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def bearing(start: Point, end: Point) -> float:
    """In degrees, clockwise from east."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def step(start: Point, degrees: float, length: float) -> Point:
    angle = math.radians(degrees)
    return start[0] + length * math.cos(angle), start[1] + length * math.sin(angle)


def edges(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, (*polygon[1:], *polygon[:1]), strict=True)


def nearer(polygon: Polygon, site: Point, rival: Point, margin: float = 0) -> Polygon:
    """The part of a polygon that lies on the site's side of the line midway to its rival, by at least `margin`."""
    apart = math.dist(site, rival)
    east, south = (rival[0] - site[0]) / apart, (rival[1] - site[1]) / apart
    limit = site[0] * east + site[1] * south + apart / 2 - margin
    kept: list[Point] = []
    for start, end in edges(polygon):
        start_over = start[0] * east + start[1] * south - limit
        end_over = end[0] * east + end[1] * south - limit
        if start_over <= 0:
            kept.append(start)
        if start_over * end_over < 0:
            kept.append(between(start, end, start_over / (start_over - end_over)))
    return kept


def rounded(polygon: Polygon, radius: float) -> Polygon:
    """A clockwise polygon grown by `radius`, which rounds its corners."""
    outward = [bearing(start, end) - 90 for start, end in edges(polygon)]
    points = []
    for corner, before, after in zip(polygon, (outward[-1], *outward[:-1]), outward, strict=True):
        turn = (after - before + 1) % 360 - 1  # a straight corner may turn a hair backwards
        pieces = max(1, math.ceil(turn / 10))
        points += [step(corner, before + turn * piece / pieces, radius) for piece in range(pieces + 1)]
    return points


def centroid(polygon: Polygon) -> Point:
    slices = [(a[0] * b[1] - b[0] * a[1], a[0] + b[0], a[1] + b[1]) for a, b in edges(polygon)]
    total = 3 * sum(area for area, _, _ in slices)
    return sum(area * x for area, x, _ in slices) / total, sum(area * y for area, _, y in slices) / total


def chord(polygon: Polygon, y: float) -> tuple[float, float] | None:
    """Where a level line enters and leaves a convex polygon."""
    xs = [between(a, b, (y - a[1]) / (b[1] - a[1]))[0] for a, b in edges(polygon) if (a[1] <= y) != (b[1] <= y)]
    return (min(xs), max(xs)) if xs else None


def dashes(polygon: Polygon, length: float) -> Iterator[Polygon]:
    """Every other stretch of an outline, all about `length` long."""
    around = sum(math.dist(*edge) for edge in edges(polygon))
    samples = 6 * 2 * max(1, round(around / length / 2))
    points: list[Point] = []
    walked = 0.0
    for start, end in edges(polygon):
        side = math.dist(start, end)
        while (due := len(points) * around / samples) < walked + side:
            points.append(between(start, end, (due - walked) / side))
        walked += side
    return (points[first : first + 8] for first in range(0, samples, 12))

"""Natural borders from the areas' points.

Each area gets what is nearest to its point. The whole sheet is then bent, which cannot change which areas touch, and
each border is roughened on its own, a coast most of all.
"""

import math
from collections.abc import Container, Mapping
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from bot.drawing import geometry
from bot.drawing.geometry import Box, Point

_FINEST = 4
"""Roughening stops at pieces of so many pixels."""

Line = list[Point]


class Outlines(NamedTuple):
    areas: dict[int, Line]
    borders: dict[tuple[int, int], Line]
    """By the two areas, the lower number first."""


def outlines(sites: Mapping[int, Point], sea: Container[int], frame: Box, spacing: float) -> Outlines:
    found = Outlines({}, {})
    bend = partial(_bent, frame=frame, spacing=spacing)
    for number, site in sites.items():
        cell = frame.grown(6).corners
        rivals = sorted((other for other in sites if other != number), key=lambda other: math.dist(site, sites[other]))
        near = []
        for other in rivals:
            if math.dist(site, sites[other]) > 2 * max(math.dist(site, corner) for corner in cell) + 1:
                break
            cell = geometry.nearer(cell, site, sites[other])
            near.append(other)
        outline: Line = []
        for start, end in geometry.edges(cell):
            middle = geometry.between(start, end)
            reach = math.dist(middle, site) + 1e-6
            other = next((other for other in near if math.dist(middle, sites[other]) <= reach), 0)
            if not other or math.dist(start, end) < 1:
                outline += [bend(start), bend(end)]
            elif (other, number) in found.borders:
                outline += reversed(found.borders[other, number])
            else:
                rough = 0.62 if (number in sea) != (other in sea) else 0 if number in sea else 0.3
                line = [bend(point) for point in _roughened(start, end, rough, spacing, Random(number * 1000 + other))]
                found.borders[min(number, other), max(number, other)] = line
                outline += line
        found.areas[number] = outline
    return found


def _roughened(start: Point, end: Point, rough: float, spacing: float, rng: Random) -> Line:
    line, length = [start, end], math.dist(start, end)
    while length > _FINEST:
        finer = [start]
        for one, other in pairwise(line):
            aside = (rng.random() - 0.5) * rough * min(length, spacing * 0.6)
            finer += [geometry.step(geometry.between(one, other), geometry.bearing(one, other) + 90, aside), other]
        line, length = finer, length / 2
    return line


def _bent(point: Point, frame: Box, spacing: float) -> Point:
    """Gently enough that no two points meet, and not at all across the frame."""
    x, y = point
    u, v = x / spacing, y / spacing
    east = 0.07 * math.sin(3.1 * v + 1.3 * u) + 0.035 * math.sin(7.3 * v - 2.9 * u + 1)
    south = 0.07 * math.sin(2.9 * u - 1.1 * v + 2) + 0.035 * math.sin(6.7 * u + 3.3 * v)
    slack_x = max(0, min(spacing, 2 * (x - frame.left), 2 * (frame.right - x)))
    slack_y = max(0, min(spacing, 2 * (y - frame.top), 2 * (frame.bottom - y)))
    return x + east * slack_x, y + south * slack_y

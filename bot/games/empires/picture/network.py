"""Where everything lies on the page, for a map that is not shipped: each region has a seat, and lanes join them."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.drawing.geometry import Box, Point, bearing, between, step
from bot.games.empires.content.starmap import Pair, StarMap
from bot.games.empires.picture.chart import FRAME

CARD = 1.35
"""A region's card is so many times as wide as it is high."""
_LARGEST_CARD = 190
_CARD_SHARE = 0.8
_MOST_STRETCH = 1.6
_BENDS = (0, 0.12, -0.12, 0.25, -0.25, 0.4, -0.4)
_PIECES = 12


class Window(NamedTuple):
    """A part of the map, and where it goes on the page."""

    source: Box
    target: Box

    @property
    def zoom(self) -> float:
        return self.target.size[0] / self.source.size[0]

    def at(self, point: Point) -> Point:
        across, down = point[0] - self.source.left, point[1] - self.source.top
        return self.target.left + across * self.zoom, self.target.top + down * self.zoom


class Network:
    def __init__(self, star_map: StarMap, painting: tuple[int, int] | None) -> None:
        """On a painting of this size, regions stay where they were painted."""
        layout = star_map.layout
        self.points: dict[str, Point] = dict(zip(layout.names, layout.points, strict=True))
        self.heights: dict[str, float]
        """Of the space that each region has for its label."""
        if painting:
            self.size = painting
            self.heights = {name: 1.75 * room for name, room in zip(layout.names, layout.rooms, strict=True)}
        else:
            self._spread(layout.painting == "")
        self.ways: dict[Pair, list[Point]] = {}
        for one, other in star_map.borders + star_map.nodes:
            way = self._way(one, other, (0,) if painting else _BENDS)
            self.ways[one, other], self.ways[other, one] = way, way[::-1]

    def _spread(self, stretch: bool) -> None:
        """Over as much of the frame as the map's shape allows, with room for the outermost cards."""
        given = self.points
        bounds = Box.around(list(given.values()))
        spans = [max(span, 1) for span in bounds.size]
        tallest = float(_LARGEST_CARD)
        for _ in range(2):  # the margin depends on the cards, and the cards on the margin
            room = FRAME.size[0] - CARD * tallest - 20, FRAME.size[1] - tallest - 20
            zooms = [side / span for side, span in zip(room, spans, strict=True)]
            across, down = (min(zoom, min(zooms) * (_MOST_STRETCH if stretch else 1)) for zoom in zooms)
            self.size = FRAME.size[0], round(bounds.size[1] * down + tallest + 20)
            left = (self.size[0] - bounds.size[0] * across) / 2
            self.points = {
                name: (left + (x - bounds.left) * across, tallest / 2 + 10 + (y - bounds.top) * down)
                for name, (x, y) in given.items()
            }
            free = {name: max(4.0, _CARD_SHARE * self._clearance(name)) for name in given}
            tallest = min(tallest, 1.15 * sorted(free.values())[len(free) // 2])
        self.heights = {name: min(tallest, height) for name, height in free.items()}

    def _clearance(self, region: str) -> float:
        x, y = self.points[region]
        return min(max(abs(x - a) / CARD, abs(y - b)) for name, (a, b) in self.points.items() if name != region)

    def _way(self, one: str, other: str, bends: tuple[float, ...]) -> list[Point]:
        """Bent, if it would pass under a third region and so seem to end there."""
        start, end = self.points[one], self.points[other]
        length, side = math.dist(start, end), bearing(start, end) + 90
        if len(bends) == 1:
            return [start, end]
        reach, (x, y) = 0.6 * length + _LARGEST_CARD / 2, between(start, end)
        near = [
            (a, b, 0.6 * self.heights[name])
            for name, (a, b) in self.points.items()
            if abs(a - x) < reach and abs(b - y) < reach and name != one and name != other
        ][:40]
        best: tuple[float, list[Point]] = (math.inf, [])
        for bend in bends:
            parts = (piece / _PIECES for piece in range(_PIECES + 1))
            way = [step(between(start, end, part), side, 4 * bend * length * part * (1 - part)) for part in parts]
            hidden = sum(abs(a - u) < CARD * half and abs(b - v) < half for a, b, half in near for u, v in way)
            if not hidden:
                return way if bend else [start, end]
            best = min(best, (hidden, way), key=lambda each: each[0])
        return best[1]

    def crossing(self, way: Pair) -> tuple[Point, int]:
        """The middle of the open stretch between two regions, and its bearing."""
        path = self.ways[way]
        if len(path) > 2:
            start, end = list(pairwise(path))[_PIECES // 2]
            return start, round(bearing(start, end))
        first, second = (self.heights[region] for region in way)
        lean = max(-0.25, min(0.25, (first - second) / 4 / max(1.0, math.dist(*path))))
        return between(path[0], path[1], 0.5 + lean), round(bearing(path[0], path[1]))


@lru_cache(maxsize=16)
def network_of(star_map: StarMap, painting: tuple[int, int] | None = None) -> Network:
    return Network(star_map, painting)

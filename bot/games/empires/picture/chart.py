"""Where everything lies on the page: what a shipped map's pictures have in common, worked out once."""

import math
from functools import lru_cache
from typing import NamedTuple

from bot.drawing.canvas import starfield
from bot.drawing.cells import Cells
from bot.drawing.geometry import Box, Pixel, bearing, between, step
from bot.games.empires.content import starmap

PAGE = (1600, 2000)
FRAME = Box(20, 190, 1580, 1860)
_BORDER_GAP = 20
_VOID_GAP = 42
_STEP = 7


class Crossing(NamedTuple):
    """The stretch of gap by which fleets go from one region to the next."""

    degrees: int
    spots: list[Pixel]
    """Along the gap, from its middle outwards."""
    jump: bool

    @classmethod
    def of(cls, cells: Cells, origin: str, destination: str, jump: bool) -> "Crossing":
        ends = cells.shared(origin, destination)
        steps = int(math.dist(*ends) / 2 - 10) // _STEP
        offsets = sorted(range(-steps, steps + 1), key=abs)
        spots = [step(between(*ends), bearing(*ends), offset * _STEP) for offset in offsets]
        return cls(round(cells.bearing(origin, destination)), [(round(x), round(y)) for x, y in spots], jump)

    @property
    def middle(self) -> Pixel:
        return self.spots[0]


class Chart:
    def __init__(self, regions: starmap.StarMap) -> None:
        def gap(one: str, other: str) -> int:
            return _BORDER_GAP if regions.adjacent(one, other) and not regions.node_between(one, other) else _VOID_GAP

        across, down = between(FRAME[:2], FRAME[2:])
        sites = {
            name: (across + x, down + y)
            for name, (x, y) in zip(regions.layout.names, regions.layout.points, strict=True)
        }
        self.cells = Cells(sites, FRAME, gap)
        self.crossings = {
            (origin, goal): Crossing.of(self.cells, origin, goal, bool(regions.node_between(origin, goal)))
            for origin in regions.names
            for goal in regions.neighbours(origin)
        }
        self.stars = starfield(PAGE, FRAME)


@lru_cache(maxsize=2)  # up to 25 MB each
def chart_of(map_name: str) -> Chart:
    return Chart(starmap.load(map_name))

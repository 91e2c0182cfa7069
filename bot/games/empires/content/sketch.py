"""A map as its maker gave it, and the checks and defaults that make it playable."""

import math
from collections import Counter
from dataclasses import dataclass, field

from bot.boards.painting import MOST_AREAS
from bot.boards.regions import RegionGraph
from bot.content.problems import Problems
from bot.drawing.palette import SIDE_COLOURS
from bot.engine.prose import counted, listed
from bot.games.empires.content.factions import FACTIONS, deal
from bot.games.empires.content.names import check_names
from bot.games.empires.content.starmap import Layout, Pair, Start

MOST_BORDERS = 2000
MOST_FLEETS = 50
_FEW = 8
_SPAN = 1600


@dataclass
class Sketch:
    points: dict[str, tuple[float, float] | None]
    """Every region, in the maker's order."""
    borders: list[Pair]
    nodes: list[Pair] = field(default_factory=list)
    starts: list[Start] = field(default_factory=list)
    """With none, they are dealt."""
    core: str = ""

    def finished(self, problems: Problems, painting: str = "", rooms: tuple[int, ...] = ()) -> Layout:
        """Raises `problems`, with whatever else is wrong, if there are any."""
        if not 2 <= len(self.points) <= MOST_AREAS:
            problems.add(
                f"The map has {counted(len(self.points), 'region')}. It needs 2, and the limit is {MOST_AREAS}."
            )
            raise problems
        nodes = _distinct(self.nodes, problems)
        # A jump node takes the place of a border between its ends.
        borders = _distinct([*nodes, *self.borders], problems)[len(nodes) :]
        if len(borders) > MOST_BORDERS:
            raise Problems(f"The map has {len(borders):,} borders, and the limit is {MOST_BORDERS:,}.")
        graph = RegionGraph(self.points, borders + nodes)
        self._check_ways(graph, nodes, problems)
        self._check_starts(problems)
        self._check_points(problems)
        check_names(graph.names, self.starts, self.core, problems)
        problems.check()
        number = {name: at for at, name in enumerate(graph.names)}
        points = self._points([[number[other] for other in graph.neighbours(name)] for name in graph.names])
        starts = self.starts or deal(graph, dict(zip(graph.names, points, strict=True)), self.core)
        if not self.starts:
            check_names(graph.names, starts, self.core, problems)
            problems.check()
        ways = [tuple((number[one], number[other]) for one, other in pairs) for pairs in (borders, nodes)]
        return Layout(graph.names, points, ways[0], ways[1], tuple(starts), self.core, painting, rooms)

    def _check_ways(self, graph: RegionGraph, nodes: list[Pair], problems: Problems) -> None:
        for part in graph.parts()[1:]:
            problems.add(f"The map is not connected: no border or jump node leads to {listed(part, most=_FEW)}.")
        for region, count in Counter(end for node in nodes for end in node).items():
            if count > 1:
                problems.add(f"It has {count} jump nodes, and a region can have one.", region)

    def _check_starts(self, problems: Problems) -> None:
        if len(self.starts) == 1 or len(self.starts) > len(FACTIONS):
            problems.add(f"The map has {counted(len(self.starts), 'faction')}. It needs 2 to {len(FACTIONS)}.")
        owners: dict[str, Start] = {}
        for start in self.starts:
            for region in start.regions:
                if owners.setdefault(region, start) is not start:
                    problems.add(f"Both {owners[region].faction} and {start.faction} start with it.", region)
            if len(start.fleets) > MOST_FLEETS:
                problems.add(f"It starts with more than the limit of {MOST_FLEETS} fleets.", start.faction)
        for colour in SIDE_COLOURS:
            if len(alike := [start.faction for start in self.starts if start.colour == colour]) > 1:
                problems.add(f"{listed(alike, most=_FEW)} have the same colour, {colour}.")

    def _check_points(self, problems: Problems) -> None:
        first: dict[tuple[float, float], str] = {}
        for region, point in self.points.items():
            if point and first.setdefault(point, region) != region:
                problems.add(f"It lies on the same point as {first[point]}.", region)

    def _points(self, neighbours: list[list[int]]) -> tuple[tuple[int, int], ...]:
        """In whole numbers. Those that are given so are kept as they are."""
        points = [point for point in self.points.values() if point]
        if len(points) < len(self.points):
            from bot.boards.layout import laid_out  # here, because it loads numpy

            points = laid_out(neighbours, list(self.points.values()))
        elif all(axis == int(axis) for point in points for axis in point):
            return tuple((int(x), int(y)) for x, y in points)
        corner = min(x for x, _ in points), min(y for _, y in points)
        scale = _SPAN * 4 / max(math.dist(corner, point) for point in points)
        return tuple((round((x - corner[0]) * scale), round((y - corner[1]) * scale)) for x, y in points)


def _distinct(pairs: list[Pair], problems: Problems) -> list[Pair]:
    found: dict[frozenset[str], Pair] = {}
    for one, other in pairs:
        if one == other:
            problems.add("A region cannot border itself.", one)
        else:
            found.setdefault(frozenset((one, other)), (one, other))
    return list(found.values())

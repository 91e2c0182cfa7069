"""2.2 and 2.3: a new island's coast, and then its rivers, lakes, forests, mountains and fertile banks.

A tile is taken out of the land only if the land around it is in one piece, so no feature can cut the island apart.
"""

from collections.abc import Callable, Sequence
from copy import copy
from math import sqrt
from typing import Self

from bot.boards.hexes import Field, Hex
from bot.games.minewars.content.chance import Chance, Noise
from bot.games.minewars.content.cities import provinces_of
from bot.games.minewars.content.island import (
    CITY,
    CLUSTERED,
    FERTILE,
    FOREST,
    LAND,
    MOUNTAIN,
    RESOURCES,
    WALKABLE,
    WATER,
    Around,
    flood,
    neighbours_of,
    patches,
    places_of,
    stretches,
)

_LAND_SHARE = (0.6, 0.69)
"""Of the hexagon that the radius spans."""


def raise_land(chance: Chance, radius: int) -> tuple[Field, list[str]]:
    """2.2: one landmass, in a field that leaves one cell of water all around."""
    field = Field(2 * radius + 3, 2 * radius + 3)
    places, around = places_of(field), neighbours_of(field)
    middle = Hex.at(radius + 1, radius + 1)
    (x0, y0), reach = middle.centre, 1.5 * (radius + 0.5)
    relief, fray = _relief(chance, radius), Noise(chance, 0.25)
    heights = {}
    for cell, place in enumerate(places):
        if place.distance(middle) <= radius:
            x, y = (place.centre[0] - x0) / reach, (place.centre[1] - y0) / reach
            # The land falls away before the hexagon's edge, which would otherwise show as a straight coast.
            brink = max(0, sqrt(x * x + y * y) + 0.15 * fray(x, y) - 0.84) * 7
            heights[cell] = relief(x, y) - 0.3 * brink * brink
    highest = sorted(heights, key=heights.__getitem__, reverse=True)
    land = _weathered(around, highest[: int(len(heights) * chance.between(*_LAND_SHARE))])
    return _framed([places[cell] for cell in land])


def _relief(chance: Chance, radius: int) -> Callable[[float, float], float]:
    """The height of any point, where the island spans -1 to 1."""
    east, south = chance.direction()
    stretch = chance.between(0, 0.6)
    bumps = []
    for count in range(chance.whole(3, 7)):
        bay = count % 3 != 2
        (x, y), out, width = chance.direction(), chance.between(0.65, 1), chance.between(0.22, 0.5)
        bumps.append((x * out, y * out, width * width, chance.between(0.5, 1.2) * (-1 if bay else 0.5)))
    sway, swell = Noise(chance, 0.55), Noise(chance, 0.55)
    ripples = []
    width, height = 0.5, chance.between(0.3, 0.45)
    while width * radius > 1.4:
        ripples.append((Noise(chance, width), height))
        width, height = width / 2, height * 0.6

    def relief(x: float, y: float) -> float:
        x, y = x + 0.2 * sway(x, y), y + 0.2 * swell(x, y)
        along = x * east + y * south
        level = stretch * along * along - 0.85 * (x * x + y * y)
        for bump_x, bump_y, breadth, rise in bumps:
            if (near := 1 - ((x - bump_x) * (x - bump_x) + (y - bump_y) * (y - bump_y)) / breadth) > 0:
                level += rise * near * sqrt(near)
        for ripple, rise in ripples:
            level += rise * ripple(x, y)
        return level

    return relief


def _weathered(around: Around, cells: list[int]) -> list[int]:
    """Without spits and causeways, which one mine would close, and without islets or inland seas."""
    land = dict.fromkeys(cells, True)
    for _ in range(2):
        land = {cell: True for cell in land if _is_sturdy([near in land for near in around[cell]])}
    largest = max(patches(around, land), key=len)
    mainland = set(largest)
    sea = flood(around, [0], lambda cell: cell not in mainland)
    return [cell for cell in range(len(around)) if cell not in sea]


def _is_sturdy(dry: list[bool]) -> bool:
    return any(dry[side] and dry[side - 1] for side in range(6))


def _framed(land: list[Hex]) -> tuple[Field, list[str]]:
    west = min(place.q for place in land) - 1
    north = min(Hex(q - west, r).row for q, r in land) - 1
    moved = [Hex(q - west, r - north) for q, r in land]
    field = Field(max(place.q for place in moved) + 2, max(place.row for place in moved) + 2)
    kinds = [WATER] * (field.columns * field.rows)
    for place in moved:
        kinds[field.place_of(place)] = LAND
    return field, kinds


_SHORTEST_RIVER = 3


class Landscape:
    def __init__(self, chance: Chance, field: Field, kinds: list[str]) -> None:
        self.kinds = kinds
        self._chance = chance
        self._around = neighbours_of(field)
        self._centres = [place.centre for place in places_of(field)]
        self._land = [cell for cell, kind in enumerate(kinds) if kind == LAND]
        self._span = sqrt(len(self._land))
        sea = [cell for cell, kind in enumerate(kinds) if kind == WATER]
        self._inland = flood(self._around, sea, lambda _: True)
        self._kept: set[int] = set()

    def add_rivers(self) -> None:
        wanted = self._chance.about(self._chance.between(0.2, 1.5) * self._span / 12)
        mouths = self._chance.shuffled(cell for cell in self._land if self._inland[cell] == 1)
        for mouth in mouths:
            if wanted and self._can_take(mouth) and self._is_far_from_fresh_water(mouth, 2 + int(self._span / 9)):
                wanted -= self._run_river(mouth, _SHORTEST_RIVER + int(self._span * self._chance.between(0.1, 0.3)))

    def add_lakes(self) -> bool:
        """Whether there was room for any."""
        wanted = planned = max(1, self._chance.about(len(self._land) / self._chance.between(130, 300)))
        for start in self._chance.shuffled(self._land):
            if wanted and self._inland[start] > 2 and self._is_far_from_fresh_water(start, 3):
                size = self._chance.whole(2, min(7, 2 + int(self._span / 7)))
                wanted -= bool(self._spread(start, WATER, size, self._leaves_a_shore, huddle=1))
        return wanted < planned

    def with_cities(self, cities: Sequence[int]) -> Self:
        """2.4: their six neighbours stay plain land, so every start is worth the same."""
        settled = copy(self)
        settled.kinds = [CITY if cell in cities else kind for cell, kind in enumerate(self.kinds)]
        settled._kept = {near for city in cities for near in self._around[city]}
        return settled

    def add_clusters(self, cities: Sequence[int]) -> None:
        """Each goes to whichever city has the poorest country, which leaves little for trade to even out.

        Mountains run in ridges, on high ground. Forests are rounder, and gather where it is wet.
        """
        provinces = provinces_of(self._around, self.kinds, cities)
        province_at = {cell: number for number, cells in enumerate(provinces) for cell in cells}
        wealth = {number: sum(RESOURCES[self.kinds[cell]] for cell in cells) for number, cells in enumerate(provinces)}
        shares = {MOUNTAIN: self._chance.between(0.03, 0.06), FOREST: self._chance.between(0.05, 0.1)}
        wanted = {kind: max(2, int(share * (len(self._land) - len(self._kept)))) for kind, share in shares.items()}
        even = (sum(wealth.values()) + sum(RESOURCES[kind] * wanted[kind] for kind in wanted)) / len(cities)
        sites = {kind: self._best_last(kind, provinces) for kind in wanted}
        largest = min(14, 2 + int(self._span / 6))

        def suits(cell: int, cluster: list[int]) -> bool:
            ring = self._around[cell]
            at_home = sum(province_at.get(near, poorest) == poorest for near in ring) > 4
            return at_home and not any(self.kinds[near] in CLUSTERED and near not in cluster for near in ring)

        while wealth and sum(wanted.values()) > 1:
            poorest = min(wealth, key=wealth.__getitem__)
            kind = MOUNTAIN if self._chance.share() * sum(wanted.values()) < wanted[MOUNTAIN] else FOREST
            size = max(2, min(self._chance.whole(2, largest), round((even - wealth[poorest]) / RESOURCES[kind])))
            if starts := sites[kind][poorest]:
                grown = self._spread(starts.pop(), kind, size, suits, huddle=1 if kind == FOREST else -1)
                wanted[kind] = max(0, wanted[kind] - grown)
                wealth[poorest] += grown * (RESOURCES[kind] - RESOURCES[LAND])
            else:
                del wealth[poorest]

    def _best_last(self, kind: str, provinces: list[list[int]]) -> list[list[int]]:
        noise = Noise(self._chance, 2 + self._span / 3)

        def appeal(cell: int) -> float:
            level = noise(*self._centres[cell])
            lie = level if kind == FOREST else 2 * self._inland[cell] / self._span - 2 * abs(level)
            return lie + 1.2 * self._chance.share()

        return [sorted(cells, key=appeal) for cells in provinces]

    def add_fertile_banks(self) -> None:
        """Most land by fresh water, and some stretches of the shore."""
        noise = Noise(self._chance, 5)
        for cell in self._land:
            waters = [self._inland[near] for near in self._around[cell] if self.kinds[near] == WATER]
            if waters and self._is_free(cell) and noise(*self._centres[cell]) > (-0.55 if max(waters) else 0.25):
                self.kinds[cell] = FERTILE

    def _run_river(self, mouth: int, length: int) -> bool:
        """Upstream, winding. Each tile touches no water but the one before, so the river is one tile thick."""
        course = [mouth]
        self.kinds[mouth] = WATER
        while len(course) < length:
            onward = [
                near
                for near in self._around[course[-1]]
                if self._is_free(near) and self._count(near, WATER) == 1 and self._leaves_a_way_round(near, course)
            ]
            if not onward:
                break
            ahead = self._around[course[-1]][self._around[course[-2]].index(course[-1])] if len(course) > 1 else None
            course.append(max(onward, key=lambda near: self._inland[near] - (near == ahead) + 2 * self._chance.share()))
            self.kinds[course[-1]] = WATER
        return self._keep(course, _SHORTEST_RIVER) > 0

    def _leaves_a_way_round(self, cell: int, course: list[int]) -> bool:
        """A river keeps well clear of other water, so that there is a broad way around its source."""
        clear = min((len(course) + 1) // 2, 3)
        return self._inland[cell] > clear and self._is_far_from_fresh_water(cell, 3, but=course)

    def _is_far_from_fresh_water(self, cell: int, steps: int, but: Sequence[int] = ()) -> bool:
        nearby = {cell}
        for _ in range(steps):
            nearby = {near for each in nearby for near in self._around[each]} | nearby
        return not any(self.kinds[near] == WATER and self._inland[near] and near not in but for near in nearby)

    def _leaves_a_shore(self, cell: int, lake: list[int]) -> bool:
        return self._inland[cell] > 2 and self._is_far_from_fresh_water(cell, 2, but=lake)

    def _spread(self, start: int, kind: str, size: int, suits: Callable[[int, list[int]], bool], huddle: int) -> int:
        """Grows one patch, round or with a `huddle` below 0 long. Gives its size, or 0 if there was no room."""
        patch: list[int] = []
        edge = [start]
        while len(patch) < size and (edge := [cell for cell in edge if self._can_take(cell) and suits(cell, patch)]):
            patch.append(max(edge, key=lambda cell: huddle * self._count(cell, kind) + 1.5 * self._chance.share()))
            self.kinds[patch[-1]] = kind
            edge = list(dict.fromkeys(near for cell in patch for near in self._around[cell]))
        return self._keep(patch, 2)

    def _keep(self, cells: list[int], fewest: int) -> int:
        if len(cells) >= fewest:
            return len(cells)
        for cell in cells:
            self.kinds[cell] = LAND
        return 0

    def _count(self, cell: int, kind: str) -> int:
        return sum(self.kinds[near] == kind for near in self._around[cell])

    def _is_free(self, cell: int) -> bool:
        return self.kinds[cell] == LAND and cell not in self._kept

    def _can_take(self, cell: int) -> bool:
        return self._is_free(cell) and stretches([self.kinds[near] in WALKABLE for near in self._around[cell]]) <= 1

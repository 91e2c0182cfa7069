"""Section 3: regions grow outward from their cities, and then trade border tiles until they are even.

A tile changes hands when that lowers a cost made of its distance from its city, the length of the borders, and the
unevenness of the two regions. A region that stays rich also sees the price of its tiles rise round by round, which
moves resources across the island, through regions that are themselves about right.
"""

from collections import deque
from collections.abc import Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from bot.boards.hexes import Field
from bot.boards.paths import search
from bot.games.minewars.content.chance import Chance, Noise
from bot.games.minewars.content.island import (
    CITY,
    RESOURCES,
    WALKABLE,
    WATER,
    clusters_of,
    flood,
    neighbours_of,
    places_of,
    stretches,
)


def grow_regions(field: Field, kinds: Sequence[str], cities: Sequence[int]) -> list[int]:
    """Each cell's region, numbered from 1 in the order of `cities`."""
    places, around = places_of(field), neighbours_of(field)
    cluster_at = {cell: cluster.cells for cluster in clusters_of(around, kinds) for cell in cluster.cells}
    regions = [0] * len(kinds)
    numbers = range(1, len(cities) + 1)
    resources = dict.fromkeys(numbers, 0)
    frontiers: dict[int, list[tuple[int, int, int]]] = {number: [] for number in numbers}
    seen: dict[int, set[int]] = {number: set() for number in numbers}
    rivals = {number: [places[city] for city in cities if city != cities[number - 1]] for number in numbers}

    @cache
    def gap(number: int, cluster: int) -> int:
        return min(places[cities[number - 1]].distance(places[part]) for part in cluster_at[cluster])

    def rank(number: int, cell: int) -> tuple[int, int, int]:
        """3.2: a cluster first, nearest its city; otherwise the land that is farthest from the nearest other city."""
        if cell in cluster_at:
            return 0, gap(number, cluster_at[cell][0]), cell
        return 1, -min(map(places[cell].distance, rivals[number])), cell

    def take(number: int, cell: int) -> None:
        for part in cluster_at.get(cell, (cell,)):
            regions[part] = number
            resources[number] += RESOURCES[kinds[part]]
        if kinds[cell] in WALKABLE:  # 3.3: never through a cluster
            for near in around[cell]:
                if not regions[near] and kinds[near] != WATER and near not in seen[number]:
                    seen[number].add(near)
                    heappush(frontiers[number], rank(number, near))

    for number, city in enumerate(cities, 1):
        for cell in (city, *around[city]):  # 3.3
            take(number, cell)
    growing = list(numbers)
    while growing:
        poorest = min(growing, key=resources.__getitem__)
        if not frontiers[poorest]:  # 3.3: walled in
            growing.remove(poorest)
        elif not regions[cell := heappop(frontiers[poorest])[-1]]:
            take(poorest, cell)
    return regions


FAIR = 1.10
"""The richest region over the poorest, at most."""
_ROUNDS = 16
_PRUNINGS = 4
_EFFORT = 1_500_000
"""How many tiles may be looked at in all. Only a hand-made island that cannot be made even comes near it."""
_TENSION = 1.0
"""What one side of a hex costs as a border, where a step further from the city costs about 1."""
_DETOUR = 120
"""How many tiles are searched for another way round, before a tile is held to be a region's only link."""


class Division(NamedTuple):
    regions: list[int]
    ratio: float
    tendrils: int

    @property
    def flaw(self) -> float:
        """0 if it will do."""
        return max(0, self.ratio - FAIR) + 0.05 * self.tendrils


def trade(field: Field, kinds: Sequence[str], cities: Sequence[int], regions: Sequence[int]) -> Division:
    """The first division that will do, or else the best that was found."""
    market = _Market(field, kinds, cities, regions)
    best = market.round(0)
    for number in range(1, _ROUNDS):
        if not best.flaw or market.effort > _EFFORT:
            break
        best = min(best, market.round(number), key=lambda division: division.flaw)
    return best


class _Market:
    def __init__(self, field: Field, kinds: Sequence[str], cities: Sequence[int], regions: Sequence[int]) -> None:
        self._around = around = neighbours_of(field)
        self._places = places_of(field)
        self._regions = list(regions)
        self._cities = dict(enumerate(cities, 1))
        self._worth = [RESOURCES[kind] for kind in kinds]
        self._walkable = [kind in WALKABLE for kind in kinds]
        self._cluster_at = {cell: cluster for cluster in clusters_of(around, kinds) for cell in cluster.cells}
        self._kept = {cell for city in cities for cell in (city, *around[city])}
        self._tiles = [cell for cell, region in enumerate(regions) if region and cell not in self._kept]
        passable = [kind in WALKABLE + CITY for kind in kinds]
        self._walks = {number: flood(around, [city], passable.__getitem__) for number, city in self._cities.items()}
        self._resources = dict.fromkeys(self._cities, 0)
        for cell, region in enumerate(regions):
            if region:
                self._resources[region] += self._worth[cell]
        self._mean = sum(self._resources.values()) / len(cities)
        self._breadth = sqrt((len(self._tiles) + len(self._kept)) / len(cities))
        self._prices = dict.fromkeys(self._cities, 0.0)
        self._strictness = 0.0
        self.effort = 0
        self._bends = [Noise(Chance(f"borders {axis}"), 0.55 * self._breadth) for axis in "qr"]
        self._bent = cache(self._bend)

    def round(self, number: int) -> Division:
        """Trades until no trade pays. Shape counts for most at first, and evenness for more each round."""
        self._strictness = (0.3 + 0.12 * number) * self._breadth / self._mean
        waiting = deque(self._border())
        while waiting and self.effort <= _EFFORT:
            waiting.extend(self._offer(waiting.popleft()))
        tendrils = self._prune()
        for region, resources in self._resources.items():
            self._prices[region] += 0.6 * self._strictness * (resources - self._mean)
        ratio = max(self._resources.values()) / min(self._resources.values())
        return Division(list(self._regions), ratio, tendrils)

    def _prune(self) -> int:
        """Gives tendrils away at any price, and counts those that are left."""
        tendrils = list(filter(self._is_tendril, self._border()))
        for _ in range(_PRUNINGS):
            touched = list(tendrils)
            for cell in filter(self._is_tendril, tendrils):
                if self.effort <= _EFFORT and (lot := self._with_all_beyond(cell)):
                    rivals = self._rivals(cell)
                    self._hand_over(lot, max(rivals, key=rivals.count))
                    touched += (near for part in lot for near in self._around[part])
            tendrils = list(filter(self._is_tendril, dict.fromkeys(touched)))
        return len(tendrils)

    def _with_all_beyond(self, cell: int) -> list[int]:
        """A tile, and whatever only it joins to its city. Nothing, if that is too much to give away."""
        regions, own = self._regions, self._regions[cell]
        if self._can_spare(cell):
            return [cell]

        def is_own_land(other: int) -> bool:
            return regions[other] == own and self._walkable[other]

        home = flood(self._around, [self._cities[own]], lambda other: other != cell and is_own_land(other))
        land = flood(self._around, [cell], lambda other: other not in home and is_own_land(other))
        beside = (near for part in land for near in self._around[part] if regions[near] == own)
        clusters = {cluster.cells[0]: cluster for near in beside if (cluster := self._cluster_at.get(near))}
        self.effort += len(home) + len(land)
        hanging = [part for cells, rim in clusters.values() if not any(near in home for near in rim) for part in cells]
        return [*land, *hanging] if 4 * len(land) < len(home) else []

    def _hand_over(self, lot: Sequence[int], buyer: int) -> None:
        for part in lot:
            self._resources[self._regions[part]] -= self._worth[part]
            self._resources[buyer] += self._worth[part]
            self._regions[part] = buyer

    def _rivals(self, cell: int) -> list[int]:
        """The region of each foreign land tile beside it."""
        regions = self._regions
        return [regions[near] for near in self._around[cell] if self._walkable[near] and regions[near] != regions[cell]]

    def _border(self) -> list[int]:
        regions, found = self._regions, []
        for cell in self._tiles:
            own = regions[cell]
            for near in self._around[cell]:
                if regions[near] != own and regions[near]:
                    found.append(cell)
                    break
        return found

    def _offer(self, cell: int) -> Sequence[int]:
        """Hands a tile, or its whole cluster, to the best bidder. Gives the cells that are now worth another look."""
        regions, seller = self._regions, self._regions[cell]
        if not seller or cell in self._kept:
            return ()
        cluster = self._cluster_at.get(cell)
        lot = cluster.cells if cluster else (cell,)
        outside = (near for part in lot for near in self._around[part] if near not in self._cluster_at)
        beside = list(outside) if cluster else self._around[cell]
        self.effort += len(lot) + len(beside)
        buyers = dict.fromkeys(regions[near] for near in beside if self._walkable[near] and regions[near] != seller)
        if not buyers:
            return ()
        worth = sum(self._worth[part] for part in lot)
        sides = [regions[near] for near in beside]
        site = cluster.rim if cluster else lot

        def cost(region: int) -> float:
            rest = self._resources[region] - (worth if region == seller else 0)
            burden = self._prices[region] + self._strictness * rest
            return len(lot) * self._remoteness(region, site) - _TENSION * sides.count(region) + worth * burden

        buyer = min(buyers, key=cost)
        if cost(buyer) > cost(seller) - 1e-6 or not (cluster or self._can_spare(cell)):
            return ()
        self._hand_over(lot, buyer)
        return beside

    def _remoteness(self, region: int, cells: Sequence[int]) -> float:
        """Half as the crow flies and half on foot, so that regions are round, yet stop at rivers."""
        home_q, home_r = self._places[self._cities[region]]
        total = 0.0
        for cell in cells:
            q, r = self._bent(cell)
            q, r, walk = q - home_q, r - home_r, self._walks[region][cell]
            total += q * q + q * r + r * r + walk * walk
        return total / (2 * len(cells) * self._breadth)

    def _bend(self, cell: int) -> tuple[float, float]:
        """Where a cell lies on a crumpled map, so that long borders are not ruled straight."""
        (q, r), (across, down) = self._places[cell], self._bends
        return q + 0.2 * self._breadth * across(q, r), r + 0.2 * self._breadth * down(q, r)

    def _can_spare(self, cell: int) -> bool:
        """Whether its region stays in one piece on foot, and still touches each of its clusters."""
        regions, own, ring = self._regions, self._regions[cell], self._around[cell]

        def remains(other: int) -> bool:
            return regions[other] == own and self._walkable[other] and other != cell

        for near in ring:
            if regions[near] == own and near in self._cluster_at and not any(map(remains, self._cluster_at[near].rim)):
                return False
        if stretches([remains(near) for near in ring]) <= 1:
            return True
        first, *others = filter(remains, ring)
        reached = {first}
        for _, onward in groupby(search([first], self._around.__getitem__, remains), key=lambda step: step[1]):
            if reached.issuperset(others) or len(reached) > _DETOUR:
                break
            reached.update(near for near, _, _ in onward)
        self.effort += len(reached)
        return reached.issuperset(others)

    def _is_tendril(self, cell: int) -> bool:
        """The tip or the neck of a strip that is one tile wide, and runs through other regions' land."""
        if not self._walkable[cell] or (foreign := len(self._rivals(cell))) < 2:
            return False
        own = [self._regions[near] == self._regions[cell] for near in self._around[cell]]
        return sum(own) <= 1 or (stretches(own) > 1 and foreign >= 3)

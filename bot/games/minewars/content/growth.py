"""3.1 to 3.3: regions grow outward from their cities. `trade.py` then evens them out."""

from collections.abc import Sequence
from functools import cache
from heapq import heappop, heappush

from bot.boards.hexes import Field
from bot.games.minewars.content.geography import clusters_of, neighbours_of, places_of
from bot.games.minewars.content.terrain import RESOURCES, WALKABLE, WATER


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

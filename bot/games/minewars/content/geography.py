"""What follows from an island's terrain, worked out once for each map. A cell is its index in the island's strings."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.boards.hexes import Field, Hex
from bot.boards.paths import distances, parts
from bot.games.minewars.content.terrain import CLUSTERED, REGION_MARKS, RESOURCES, WALKABLE, Island

Around = Sequence[Sequence[int]]


class Cluster(NamedTuple):
    """Forests and mountains that touch."""

    cells: tuple[int, ...]
    rim: tuple[int, ...]
    """The land next to it."""


class Geography(NamedTuple):
    """It is shared: never change it."""

    places: Sequence[Hex]
    around: Around
    """Each cell's neighbours, clockwise from the north. Only water at the field's edge has fewer than six."""
    regions: bytes
    """Each cell's region, or 0."""
    cities: dict[int, int]
    """Each city's cell, by its number."""
    clusters: tuple[Cluster, ...]
    resources: dict[int, int]
    """Each region's total at the start."""
    borders: dict[int, tuple[int, ...]]
    """The regions that touch each region."""


@lru_cache(maxsize=16)
def places_of(field: Field) -> Sequence[Hex]:
    return field.hexes()


@lru_cache(maxsize=16)
def neighbours_of(field: Field) -> Around:
    columns, rows = field
    steps = [[(near.column - q, near.row) for near in Hex.at(q, 0).neighbours()] for q in (0, 1)]
    return [
        tuple(
            (row + down) * columns + column + across
            for across, down in steps[column % 2]
            if 0 <= column + across < columns and 0 <= row + down < rows
        )
        for row in range(rows)
        for column in range(columns)
    ]


def flood(around: Around, starts: Iterable[int], passable: Callable[[int], object]) -> dict[int, int]:
    """The steps to each cell that can be reached, nearest first."""
    return distances(starts, around.__getitem__, passable)


def patches(around: Around, cells: Iterable[int]) -> list[list[int]]:
    """The cells in groups that touch."""
    return parts(cells, around.__getitem__)


def stretches(ring: Sequence[bool]) -> int:
    """How many separate runs there are among a cell's six neighbours. A whole ring counts as none."""
    return sum(ring[side] and not ring[side - 1] for side in range(6))


def clusters_of(around: Around, kinds: Sequence[str]) -> tuple[Cluster, ...]:
    found = []
    for cells in patches(around, (cell for cell, kind in enumerate(kinds) if kind in CLUSTERED)):
        rim = {near for cell in cells for near in around[cell] if kinds[near] in WALKABLE}
        found.append(Cluster(tuple(sorted(cells)), tuple(sorted(rim))))
    return tuple(found)


@lru_cache(maxsize=64)
def geography(island: Island) -> Geography:
    around = neighbours_of(island.field)
    regions = bytes(map(REGION_MARKS.index, island.regions))
    resources = {city.number: 0 for city in island.cities}
    touching: dict[int, set[int]] = {number: set() for number in resources}
    for cell, region in enumerate(regions):
        if region:
            resources[region] += RESOURCES[island.kinds[cell]]
            touching[region].update(regions[near] for near in around[cell])
    return Geography(
        places_of(island.field),
        around,
        regions,
        {city.number: island.field.place_of(city.place) for city in island.cities},
        clusters_of(around, island.kinds),
        resources,
        {number: tuple(sorted(others - {0, number})) for number, others in touching.items()},
    )

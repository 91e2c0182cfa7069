"""The outline of a new island: a stretched dome, with capes, bays and a ragged shore."""

from collections.abc import Callable
from math import sqrt

from bot.boards.hexes import Field, Hex
from bot.games.minewars.content.chance import Chance, Noise
from bot.games.minewars.content.geography import Around, flood, neighbours_of, patches, places_of
from bot.games.minewars.content.terrain import LAND, WATER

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

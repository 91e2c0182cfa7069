"""Fair starts: how a start is measured, and how one is dealt for a map that names no owners."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bot.games.war.maps.terrain import Terrain
from bot.games.war.maps.warmap import Start, WarMap

_ROUGH = (Terrain.FOREST, Terrain.MOUNTAIN, Terrain.HILL)
_WORK = 12_000
"""Areas times tries, so that a large map takes no longer than a small one."""


class Standing(NamedTuple):
    """What one nation starts with. Distances are moves from its nearest area, by land if there is a way."""

    cities: int
    areas: int
    rough: int
    """Forests, mountains and hills."""
    coasts: int
    to_enemy: int
    to_neutral_city: int
    prospects: float
    """The neutral cities that it is nearest to, with ties shared."""


_WEIGHTS = (20, 6, 1, 0.7, 3, 3, 4)


def standings(map: WarMap, start: Start) -> list[Standing]:
    owned = {number for areas in start for number in areas}
    neutral = [city for city in map.cities if city not in owned]
    reach = [_marches(map, areas) for areas in start]
    nearest = {city: min(steps[city] for steps in reach) for city in neutral}
    rivals = {city: sum(steps[city] == nearest[city] for steps in reach) for city in neutral}
    return [
        Standing(
            cities=sum(map.area(number).terrain is Terrain.CITY for number in areas),
            areas=len(areas),
            rough=sum(map.area(number).terrain in _ROUGH for number in areas),
            coasts=sum(map.is_coast(number) for number in areas),
            to_enemy=min(steps[number] for number in owned.difference(areas)),
            to_neutral_city=min((steps[city] for city in neutral), default=0),
            prospects=sum(1 / rivals[city] for city in neutral if steps[city] == nearest[city]),
        )
        for areas, steps in zip(start, reach, strict=True)
    ]


def _marches(map: WarMap, areas: tuple[int, ...]) -> dict[int, int]:
    """A voyage counts two moves more, as it takes Cargo."""
    return {number: steps + 2 for number, steps in map.distances(areas).items()} | map.distances(areas, by_sea=False)


def unfairness(map: WarMap, start: Start) -> float:
    """0 if all stand alike. A nation that has no port, or an enemy at its door or out of reach, counts as well."""
    measured = standings(map, start)
    spreads = (max(values) - min(values) for values in zip(*measured, strict=True))
    landlocked = sum(not each.coasts for each in measured) % len(measured)
    ill_placed = sum(max(0, 2 - each.to_enemy, each.to_enemy - 4) for each in measured)
    uneven: float = sum(weight * spread for weight, spread in zip(_WEIGHTS, spreads, strict=True))
    return uneven + 8 * landlocked + 3 * ill_placed


def deal(map: WarMap, nations: int) -> Start:
    """The fairest of many tries, and the same every time. The map is connected, and has a city for each nation."""
    rng = Random(nations)
    tries = (_grown(map, capitals, rng) for capitals in _capitals(map, nations, rng))
    return min(tries, key=lambda start: unfairness(map, start))


def _capitals(map: WarMap, nations: int, rng: Random) -> Iterator[list[int]]:
    """Cities that lie well apart, though not always as far as can be."""
    for _ in range(min(150, _WORK // len(map.areas))):
        capitals = [min(map.cities, key=lambda _: rng.random())]
        while len(capitals) < nations:
            steps = map.distances(capitals)
            scores = {city: steps[city] * (1 + rng.random()) for city in map.cities}
            capitals.append(max(scores, key=scores.__getitem__))
        yield sorted(capitals)


def _grown(map: WarMap, capitals: list[int], rng: Random) -> Start:
    """The nations take a land area each in turn, until they have their share or one is hemmed in."""
    land = sum(area.terrain is not Terrain.SEA for area in map.areas)
    size = min(12, land * 3 // 5 // len(capitals))
    quota = max(1, min(3, size // 3, len(map.cities) * 3 // 4 // len(capitals)))
    nations = [[capital] for capital in capitals]
    from_capital = [map.distances([capital]) for capital in capitals]
    taken = set(capitals)
    for _ in range(size - 1):
        picks: list[int] = []
        for areas, steps in zip(nations, from_capital, strict=True):
            wants_city = sum(number in map.cities for number in areas) < quota
            costs = {
                near: steps[near] + 1.5 * rng.random() - 9 * (near in map.cities)
                for number in areas
                for near in map.area(number).neighbours
                if near not in taken and not map.is_sea(near) and (wants_city or near not in map.cities)
            }
            if not costs:
                return tuple(tuple(areas) for areas in nations)
            picks.append(min(costs, key=costs.__getitem__))
            taken.add(picks[-1])
        for areas, pick in zip(nations, picks, strict=True):
            areas.append(pick)
    return tuple(tuple(areas) for areas in nations)

"""A new island from a seed."""

from random import Random

from bot.boards.hexes import Field, Hex
from bot.games.minewars.island.items import scatter
from bot.games.minewars.island.names import city_names
from bot.games.minewars.island.sizes import check_size
from bot.games.minewars.island.terrain import CITY, FERTILE, FOREST, LAND, REGION_MARKS, WATER, Chart, City, Island


def generate(seed: int, radius: int, cities: int) -> Chart:
    check_size(radius, cities)
    rng = Random(seed)
    field = Field(2 * radius + 3, 2 * radius + 3)
    centre = Hex.at(radius + 1, radius + 1)
    inland = list(centre.within(radius - 2))
    sites = [inland[int(rng.random() * len(inland))]]
    while len(sites) < cities:
        sites.append(max(inland, key=lambda place: min(map(place.distance, sites))))
    kinds, regions = "", ""
    for place in field.hexes():
        out, (gap, nearest) = place.distance(centre), min((place.distance(site), n) for n, site in enumerate(sites, 1))
        wooded = gap > 1 and out < radius - 1 and place.q % 4 == place.r % 5 == 0
        kinds += WATER if out > radius else FERTILE if out == radius else FOREST if wooded else LAND if gap else CITY
        regions += REGION_MARKS[nearest if out <= radius else 0]
    named = tuple(City(n + 1, name, sites[n]) for n, name in enumerate(city_names(rng, cities)))
    island = Island(field, kinds, regions, named)
    return Chart(island, scatter(island, rng))

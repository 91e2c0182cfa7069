"""A new island from a seed. The same seed and size give the same bytes on every machine."""

from bot.boards.hexes import Field
from bot.engine.errors import Refusal
from bot.games.minewars.content.chance import Chance
from bot.games.minewars.content.cities import place_cities
from bot.games.minewars.content.coast import raise_land
from bot.games.minewars.content.geography import places_of
from bot.games.minewars.content.growth import grow_regions
from bot.games.minewars.content.items import scatter
from bot.games.minewars.content.landscape import Landscape
from bot.games.minewars.content.names import city_names
from bot.games.minewars.content.sizes import check_size
from bot.games.minewars.content.terrain import FERTILE, FOREST, MOUNTAIN, REGION_MARKS, Chart, City, Island
from bot.games.minewars.content.trade import trade

_COASTS = 200
_PLACINGS = 4
"""How often the cities are placed on one coast before another is tried."""


def generate(seed: int, radius: int, cities: int) -> Chart:
    check_size(radius, cities)
    chance = Chance(f"island {seed}")
    for _ in range(_COASTS):
        field, kinds = raise_land(chance, radius)
        waters = Landscape(chance, field, kinds)
        waters.add_rivers()
        if not waters.add_lakes():
            continue
        for _ in range(_PLACINGS):  # 3.4
            if island := _settle(chance, field, waters, cities):
                return Chart(island, scatter(island, chance))
    raise Refusal(f"Seed {seed} gives no fair island of radius {radius} with {cities} cities. Try another seed.")


def _settle(chance: Chance, field: Field, waters: Landscape, count: int) -> Island | None:
    if not (sites := place_cities(chance, field, waters.kinds, count)):
        return None
    landscape = waters.with_cities(sites)
    landscape.add_fertile_banks()
    landscape.add_clusters(sites)
    kinds = "".join(landscape.kinds)
    if not all(kind in kinds for kind in (FERTILE, FOREST, MOUNTAIN)):
        return None
    division = trade(field, kinds, sites, grow_regions(field, kinds, sites))
    if division.flaw:
        return None
    names = city_names(chance, count)
    cities = tuple(City(index + 1, names[index], places_of(field)[site]) for index, site in enumerate(sites))
    return Island(field, kinds, "".join(REGION_MARKS[region] for region in division.regions), cities)

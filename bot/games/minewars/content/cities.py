"""2.4: where the cities stand, and what they are called."""

from collections.abc import Sequence
from math import isqrt

from bot.boards.hexes import Field, Hex
from bot.boards.paths import search
from bot.games.minewars.content.chance import Chance
from bot.games.minewars.content.island import LAND, WATER, Around, neighbours_of, places_of
from bot.language.english import LATER
from bot.language.words import Role

FIRST = ("Oakmere", "Tarn")
"""Every island has these two, so that the rulebook's examples work on it."""
OTHERS = (
    ("Ashby", "Appin", "Avalon"),
    ("Bexley", "Bodmin", "Brora"),
    ("Corfe", "Calder", "Cromer"),
    ("Denholm", "Dunbar", "Durness"),
    ("Elgin", "Exmoor", "Eskdale"),
    ("Fenwick", "Forfar", "Falkirk"),
    ("Girvan", "Glamis", "Gosport"),
    ("Hexham", "Hawick", "Huntly"),
    ("Ilkley", "Inver", "Islay"),
    ("Jarrow", "Jura", "Jesmond"),
    ("Kelso", "Kirby", "Kendal"),
    ("Ludlow", "Lanark", "Lydgate"),
    ("Malvern", "Moffat", "Mersea"),
    ("Newlyn", "Norham", "Nevis"),
    ("Penrith", "Padstow", "Porlock"),
    ("Ripon", "Romsey", "Radnor"),
    ("Selby", "Skipton", "Swanage"),
    ("Ullapool", "Upton", "Ugthorpe"),
    ("Vatersay", "Veryan", "Vobster"),
    ("Whitby", "Wexford", "Wigmore"),
    ("Yeovil", "Yarwell", "Yoxall"),
    ("Zennor", "Zetland", "Zelah"),
)
"""By initial. An island takes at most one of each, so a first letter tells its cities apart."""
JOINS = ("and", "or", "then", "not", "if", "but", "except")
"""No part of a city's name may be one of these."""
_ORDER_WORDS = """
    ban vote veto abstain capture take flag unflag deploy mine mines decoy decoys strike reveal harvest build watch
    tower watchtower done ready pass cancel city cities none nothing all the blue red gold purple green lightblue
    water land fertile forest mountain foundation destroyed
"""
RESERVED = frozenset((*JOINS, *_ORDER_WORDS.split()))
"""Words of orders and of GM edits, which no city may be called."""
NO_STANDING = (Role.HEDGE, LATER, "(every|each) (turn|round)|standing (order|orders)")
"""No order here can be kept for later rounds."""


def city_names(chance: Chance, count: int) -> list[str]:
    return [*FIRST, *map(chance.pick, chance.shuffled(OTHERS))][:count]


_CLOSEST = 4
"""Then there is always neutral land between two starts."""
_CRAMPED = 2.2
"""A city with so many times less land than another moves to the far end of the other's."""
_LOPSIDED = 2.5
"""The most land that may be nearest to one city, over the least. Past it, trade seldom makes the regions even."""


def place_cities(chance: Chance, field: Field, kinds: Sequence[str], count: int) -> list[int] | None:
    """Far apart, each with six neighbours of land. None if this try found no room for them all."""
    places, around = places_of(field), neighbours_of(field)
    land = [cell for cell, kind in enumerate(kinds) if kind == LAND]
    sites = chance.shuffled(cell for cell in land if all(kinds[near] == LAND for near in around[cell]))
    if len(sites) < count:
        return None
    # Spread quite evenly, they would stand the root of their share of the land apart. This is 0.71 of that, rounded up.
    spacing = max(_CLOSEST, isqrt((len(land) - 1) // (2 * count)) + 1)

    cities = sites[:1]
    gaps = dict.fromkeys(sites[: 25 * count], len(kinds))
    while len(cities) < count:
        newest = places[cities[-1]]
        gaps = {site: min(gap, newest.distance(places[site])) for site, gap in gaps.items()}
        cities.append(max(gaps, key=gaps.__getitem__))

    # That leaves most of them on the shore, so each then moves towards the middle of the land that is nearest to it.
    suitable = set(sites)
    for left in range(chance.whole(4, 6), 0, -1):
        provinces = provinces_of(around, kinds, cities)
        smallest, *_, largest = sorted(provinces, key=len)
        if left > 2 and len(largest) > _CRAMPED * len(smallest):
            cities[cities.index(smallest[0])] = next(cell for cell in reversed(largest) if cell in suitable)
            if len(set(cities)) < count:
                return None
            continue
        for number, province in enumerate(provinces):
            others = [places[city] for city in cities if city != cities[number]]
            room = min(spacing, min(map(places[cities[number]].distance, others)))
            central = (cell for cell in _from_the_middle(places, province) if cell in suitable)
            cities[number] = next(cell for cell in central if min(map(places[cell].distance, others)) >= room)
    apart = all(places[one].distance(places[other]) >= spacing for one in cities for other in cities if one < other)
    areas = [len(province) for province in provinces_of(around, kinds, cities)]
    return chance.shuffled(cities) if apart and max(areas) <= _LOPSIDED * min(areas) else None


def provinces_of(around: Around, kinds: Sequence[str], cities: Sequence[int]) -> list[list[int]]:
    """The land that is nearest to each city on foot, starting with the city itself."""
    provinces = [[city] for city in cities]
    nearest = {city: number for number, city in enumerate(cities)}
    for cell, before, _ in search(cities, around.__getitem__, lambda cell: kinds[cell] != WATER):
        nearest[cell] = nearest[before]
        provinces[nearest[cell]].append(cell)
    return provinces


def _from_the_middle(places: Sequence[Hex], cells: list[int]) -> list[int]:
    total_q, total_r = sum(places[cell].q for cell in cells), sum(places[cell].r for cell in cells)

    def offset(cell: int) -> int:
        q, r = places[cell].q * len(cells) - total_q, places[cell].r * len(cells) - total_r
        return q * q + q * r + r * r

    return sorted(cells, key=offset)

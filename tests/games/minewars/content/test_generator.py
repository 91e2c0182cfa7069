import copy
import os
import subprocess
import sys
from itertools import combinations

import msgspec
import pytest
from rapidfuzz.distance import Levenshtein

from bot.boards.hexes import Field, Hex
from bot.engine.errors import Refusal
from bot.games.minewars.content import generator
from bot.games.minewars.content.chance import Chance
from bot.games.minewars.content.cities import FIRST, OTHERS, RESERVED
from bot.games.minewars.content.generator import generate
from bot.games.minewars.content.handmade import as_json
from bot.games.minewars.content.island import (
    CITIES,
    RADII,
    Chart,
    check_size,
    default_size,
    geography,
    most_cities,
    neighbours_of,
    usual_cities,
)
from bot.games.minewars.content.landscape import Landscape, raise_land
from bot.games.minewars.content.regions import grow_regions
from tests.games.minewars.content.inspection import Inspection, pieces, ring

SAMPLE = [(6, 2), (6, 3), (8, 5), (10, 2), (10, 7), *map(default_size, (2, 4, 6))] * 4 + [(15, 16), (27, 9), (48, 16)]


@pytest.mark.parametrize(("seed", "size"), list(enumerate(SAMPLE, -3)))
def test_an_island_meets_sections_2_and_3(seed, size):
    assert Inspection(as_json(generate(seed, *size))).faults(*size) == []


def test_the_inspection_finds_what_is_spoiled():
    printed = as_json(generate(1, 10, 5))
    sound = Inspection(printed)
    city = sound.cities[0]
    other = sound.region[sound.cities[1]]
    inside = next(
        at for at in sound.of("land") if all(sound.kind[n] == "land" and sound.region[n] == other for n in ring(at))
    )
    home = [at for at in sound.of("land") if sound.region[at] == other]

    def faults(cells, **change):
        spoiled = copy.deepcopy(printed)
        for tile in spoiled["tiles"]:
            tile.update(change if (tile["q"], tile["r"]) in cells else {})
        return set(Inspection(spoiled).faults(10, 5))

    assert "2.4 on land" in faults(ring(city)[:1], kind="water", region=None)
    assert "2.5 where" in faults(ring(city)[:1], item="mine")
    assert "2.5 share" in faults(home, item=None)
    assert "2.2 one landmass" in faults(ring(inside), kind="water", region=None)
    assert "2.2 on foot" in faults(ring(inside), kind="forest")
    assert "3.2 whole clusters" in faults(sound.of("forest")[:1], region=sound.region[sound.of("forest")[0]] % 5 + 1)
    assert {"3.4 connected", "3.4 no tendrils"} <= faults([inside], region=sound.region[city])
    assert "3.4 fair" in faults(home, kind="fertile")


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_seed_gives_the_same_bytes_everywhere_from_a_light_process(hash_seed):
    script = """
import hashlib, sys, msgspec
from bot.games.minewars.content.generator import generate
print(hashlib.sha256(msgspec.json.encode([generate(7, 10, 5), generate(8, 15, 10)])).hexdigest()[:16])
print(*{"PIL", "numpy", "scipy", "discord", "sqlalchemy"} & sys.modules.keys())
"""
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.split() == ["cc321fb352d1918d"]


def test_seeds_give_different_coasts_and_an_island_survives_storage():
    charts = [generate(seed, 8, 3) for seed in range(-5, 5)]
    assert len({tuple(kind == "~" for kind in chart.island.kinds) for chart in charts}) == 10
    assert msgspec.json.decode(msgspec.json.encode(charts[0]), type=Chart) == charts[0]


def test_the_geography_agrees_with_the_hexes():
    chart = generate(2, 10, 5)
    land, field, inspection = geography(chart.island), chart.island.field, Inspection(as_json(chart))
    for place, around in zip(land.places, land.around, strict=True):
        assert [land.places[cell] for cell in around] == list(filter(field.has, place.neighbours()))
    assert land.resources == inspection.resources
    clusters = {frozenset(land.places[cell] for cell in cluster.cells) for cluster in land.clusters}
    assert clusters == set(map(frozenset, pieces(inspection.of("forest", "mountain"))))


def test_rivers_are_one_tile_thick_and_reach_the_sea():
    rivers = 0
    for seed in range(8):
        chance = Chance(str(seed))
        field, kinds = raise_land(chance, 15)
        sea, around = {cell for cell, kind in enumerate(kinds) if kind == "~"}, neighbours_of(field)
        Landscape(chance, field, kinds).add_rivers()
        places = field.hexes()
        for river in pieces(places[cell] for cell, kind in enumerate(kinds) if kind == "~" and cell not in sea):
            rivers += 1
            assert sorted(sum(near in river for near in ring(at)) for at in river) == [1, 1] + [2] * (len(river) - 2)
            assert sum(not sea.isdisjoint(around[field.place_of(Hex(*at))]) for at in river) == 1
    assert rivers >= 8


def grown(*rows):
    field, kinds = Field(len(rows[0]), len(rows)), "".join(rows)
    regions = grow_regions(field, kinds, [cell for cell, kind in enumerate(kinds) if kind == "C"])
    return {place.name: region for place, region in zip(field.hexes(), regions, strict=True)}


def test_the_poorest_region_takes_a_whole_cluster_first_and_the_other_catches_up():
    regions = grown("~~~~~~~~~~~~~", "~...MM......~", "~.C.......C.~", "~...........~", "~~~~~~~~~~~~~")
    assert (regions["E2"], regions["F2"]) == (1, 1)
    assert [regions[name] for name in ("G2", "F3", "F4", "G4")] == [2, 2, 2, 2]


def test_a_region_takes_the_land_farthest_from_its_rival_first_and_is_skipped_once_walled_in():
    regions = grown("~" * 18, "~" + "." * 16 + "~", "~.......C.....C..~", "~" + "." * 16 + "~", "~" * 18)
    assert regions["B3"] == 1
    assert [regions[name] for name in ("K2", "K3", "K4", "L3", "M3")] == [2] * 5


def test_no_region_grows_through_a_cluster():
    regions = grown("~~~~~~~~~~~~~", "~...F.......~", "~.C.F.....C.~", "~...F.......~", "~~~~~~~~~~~~~")
    assert (regions["E3"], regions["F2"], regions["F3"], regions["F4"]) == (1, 2, 2, 2)


@pytest.mark.parametrize(
    ("radius", "cities", "reason"),
    [
        (6, 16, "It holds up to 3, and 16 need a radius of 15 or more"),
        (10, 8, "It holds up to 7, and 8 need a radius of 11 or more"),
        (5, 2, "from 6 to 48, not 5"),
        (10**9, 2, "from 6 to 48"),
        (10, 1, "from 2 to 16 cities, not 1"),
        (48, 17, "from 2 to 16 cities, not 17"),
    ],
)
def test_an_impossible_size_is_refused_with_what_would_fit(radius, cities, reason):
    with pytest.raises(Refusal, match=reason):
        generate(0, radius, cities)


def test_default_sizes_follow_the_rulebook_and_fit():
    assert [default_size(seats) for seats in range(2, 7)] == [(10, 5), (13, 8), (13, 8), (15, 10), (15, 10)]
    assert [usual_cities(radius) for radius in (6, 10, 13, 15)] == [3, 5, 8, 10]
    for radius in RADII:
        check_size(radius, usual_cities(radius))
    assert most_cities(RADII[-1]) == CITIES[-1]


def test_the_generator_ends_even_if_no_placing_ever_works(monkeypatch):
    monkeypatch.setattr(generator, "place_cities", lambda *_: None)
    with pytest.raises(Refusal, match="Try another seed"):
        generate(0, 6, 2)


def test_city_names_cannot_be_mistaken():
    groups = [*([name] for name in FIRST), *OTHERS]
    assert len({name[0] for group in groups for name in group}) == len(groups)
    for one, other in combinations(groups, 2):
        assert [(a, b) for a in one for b in other if Levenshtein.distance(a.lower(), b.lower()) < 3] == []
    spelled = [name.lower() for group in groups for name in group]
    assert [(name, word) for name in spelled for word in RESERVED if Levenshtein.distance(name, word) < 2] == []
    cities = generate(3, 15, 16).island.cities
    assert [city.name for city in cities[:2]] == ["Oakmere", "Tarn"]
    assert len({city.name[0] for city in cities}) == 16

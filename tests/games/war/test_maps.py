"""The standard War Map is fair, and every Battle Map can be fought on."""

from collections import Counter

import msgspec
import pytest

from bot.boards.terrain import Terrain
from bot.games.war.content.battlemap import OPEN, BattleMap, battle_map
from bot.games.war.content.maps import WARMAP
from bot.games.war.content.starts import deal, standings, unfairness
from bot.games.war.content.warmap import NATIONS, WarMap

STANDARD = WARMAP.standard("standard").map


def spread(measured, name):
    values = [getattr(each, name) for each in measured]
    return max(values) - min(values)


def test_the_standard_map_is_large_and_has_every_terrain():
    assert len(STANDARD.areas) >= 60
    assert {area.terrain for area in STANDARD.areas} == set(Terrain)


def test_it_is_small_in_storage():
    stored = msgspec.json.encode(STANDARD)
    assert len(stored) < 5000
    assert msgspec.json.decode(stored, type=WarMap) == STANDARD


def test_the_sea_is_a_short_cut_and_the_only_way_to_three_cities():
    by_land = STANDARD.distances([14], by_sea=False)
    assert len([city for city in STANDARD.cities if city not in by_land]) == 3
    assert by_land[44] >= 2 * STANDARD.distances([14])[44]


@pytest.mark.parametrize("nations", NATIONS)
def test_every_start_is_fair(nations):
    start = STANDARD.start(nations)
    measured = standings(STANDARD, start)
    assert start in WARMAP.standard("standard").given.starts
    assert [spread(measured, name) for name in ("cities", "areas", "to_enemy", "to_neutral_city")] == [0, 0, 0, 0]
    assert spread(measured, "prospects") <= 0.25
    assert spread(measured, "rough") <= (0 if nations <= 4 else 2)
    assert spread(measured, "coasts") <= (0 if nations <= 4 else 3)
    assert all(each.coasts >= 2 and each.cities >= 2 and 2 <= each.to_enemy <= 3 for each in measured)


@pytest.mark.parametrize("nations", NATIONS)
def test_each_nation_starts_in_one_piece(nations):
    for areas in STANDARD.start(nations):
        joined = [areas[0]]
        for here in joined:
            joined += [near for near in STANDARD.area(here).neighbours if near in areas and near not in joined]
        assert sorted(joined) == sorted(areas)


@pytest.mark.parametrize("nations", NATIONS)
def test_the_rulebooks_example_orders_fit_the_first_nation(nations):
    first = STANDARD.start(nations)[0]
    assert first[0] == 14 and 14 in STANDARD.cities and 9 in first
    assert all(near in STANDARD.area(14).neighbours and not STANDARD.is_sea(near) for near in (9, 15))


def test_a_lopsided_start_is_measured_as_such():
    ours, theirs = STANDARD.start(2)
    assert unfairness(STANDARD, (ours, theirs)) == 0
    assert unfairness(STANDARD, (ours, theirs[:1])) > 100


@pytest.mark.parametrize("nations", NATIONS)
def test_a_dealt_start_gives_equal_shares(nations):
    start = deal(STANDARD, nations)
    measured = standings(STANDARD, start)
    owned = [number for areas in start for number in areas]
    assert len(start) == nations and len(set(owned)) == len(owned)
    assert all(areas[0] in STANDARD.cities and not any(map(STANDARD.is_sea, areas)) for areas in start)
    assert spread(measured, "areas") == spread(measured, "cities") == 0
    assert spread(measured, "to_enemy") <= 1 and measured[0].cities >= 2


def fields(terrain):
    return [(battle_map(terrain, seed, coast, coast), coast) for seed in range(25) for coast in (False, True)]


def room(field, terrains):
    """How many hexes of each edge the largest stretch of such terrain joins."""
    best = (0, 0)
    for first in field.edges[0]:
        stretch = [first] if field.ground[first] in terrains else []
        for here in stretch:
            stretch += [
                near for near in here.neighbours() if field.ground.get(near) in terrains and near not in stretch
            ]
        best = max(best, tuple(len(set(stretch) & set(edge)) for edge in field.edges), key=min)
        if min(best) >= 10:
            break
    return min(best)


@pytest.mark.parametrize("terrain", Terrain)
def test_every_kind_has_room_to_deploy_and_a_way_to_the_enemy(terrain):
    for field, mixed in fields(terrain):
        if mixed or terrain is not Terrain.SEA:
            assert room(field, OPEN) >= 10
        if mixed or terrain is Terrain.SEA:
            assert room(field, [Terrain.SEA]) >= (18 if terrain is Terrain.SEA else 6)
        assert all(field.ground[point] not in (Terrain.SEA, Terrain.MOUNTAIN) for point in field.points)
        assert field.points or terrain is Terrain.SEA


@pytest.mark.parametrize("terrain", Terrain)
def test_a_battle_map_looks_like_its_area(terrain):
    for field, _ in fields(terrain):
        counts = Counter(field.ground.values())
        rivals = [count for other, count in counts.items() if other not in (terrain, Terrain.PLAIN, Terrain.SEA)]
        assert counts[terrain] >= max(24, *rivals, 0)


def test_a_seed_gives_one_battle_map():
    field = battle_map(Terrain.HILL, 5)
    assert field == battle_map(Terrain.HILL, 5) != battle_map(Terrain.HILL, 6)
    assert msgspec.json.decode(msgspec.json.encode(field), type=BattleMap) == field


def test_infantry_meets_within_a_few_rounds():
    west, east = battle_map(Terrain.PLAIN, 1).edges
    assert west[0].distance(east[0]) == 9


@pytest.mark.parametrize("seed", [139, 140])
def test_the_road_along_a_shore_passes_a_headland(seed):
    assert room(battle_map(Terrain.SEA, seed), OPEN) >= 10

"""War Maps, from an area list or from a painting, checked so that a war can be fought on them."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from bot.engine.content.materials import Material, Upload
from bot.engine.content.problems import Problems
from bot.engine.prose import counted, listed
from bot.games.war.content.areas import read_areas
from bot.games.war.maps.starts import deal
from bot.games.war.maps.terrain import Terrain
from bot.games.war.maps.warmap import NATIONS, WarMap


def read_warmap(upload: Upload) -> WarMap:
    problems = Problems()
    areas, starts = read_areas(upload, problems)
    map = WarMap(tuple(areas), tuple(starts))
    if not problems.count:
        _check_playable(map, problems)
    problems.check()
    return _with_starts(_with_points(map))


def _check_playable(map: WarMap, problems: Problems) -> None:
    parts: list[dict[int, int]] = []
    for number in map.by_number:
        if not any(number in part for part in parts):
            parts.append(map.distances([number]))
    for part in sorted(parts, key=len, reverse=True)[1:]:
        cut_off = listed((str(number) for number in sorted(part)), most=8)
        problems.add(f"The map is not connected: no way leads to {'area' if len(part) == 1 else 'areas'} {cut_off}.")
    if len(map.cities) < 2:
        problems.add(f"A war needs a city for each nation, so at least 2. The map has {len(map.cities)}.")


def _with_points(map: WarMap) -> WarMap:
    if any(area.x or area.y for area in map.areas):
        return map
    from bot.games.war.maps.layout import laid_out  # here, because it loads numpy

    placed = zip(map.areas, laid_out(map), strict=True)
    return replace(map, areas=tuple(replace(area, x=x, y=y) for area, (x, y) in placed))


def _with_starts(map: WarMap) -> WarMap:
    """The maker's starts, and a dealt one for each other number of nations that has the cities."""
    given = {len(start): start for start in map.starts}
    counts = [nations for nations in NATIONS if nations <= len(map.cities)]
    return replace(map, starts=tuple(given.get(nations) or deal(map, nations) for nations in counts))


def _describe(map: WarMap) -> list[str]:
    terrains = Counter(area.terrain for area in map.areas)
    borders = sum(len(area.neighbours) for area in map.areas) // 2
    lines = [
        f"{counted(len(map.areas), 'area')} and {counted(borders, 'border')}.",
        f"Terrain: {listed(f'{terrains[terrain]} {terrain}' for terrain in Terrain if terrains[terrain])}.",
    ]
    for start in map.starts:
        nations = (f"{areas[0]} ({counted(len(areas), 'area')})" for areas in start)
        lines.append(f"{len(start)} nations start in {listed(nations)}.")
    return lines


def _as_json(map: WarMap) -> Any:
    areas = [
        {
            "number": area.number,
            "x": area.x,
            "y": area.y,
            "terrain": area.terrain.value,
            "neighbours": [*area.neighbours],
        }
        | ({"name": area.name} if area.name else {})
        for area in map.areas
    ]
    return {"areas": areas}


WARMAP = Material(
    "warmap", "War Map", WarMap, {"standard": "war/standard.csv"}, read_warmap, _describe, as_json=_as_json
)

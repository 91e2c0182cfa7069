"""War Maps, from an area list or from a painting, and the sheet that corrects either."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from bot.boards.painting import Joins, renumbered
from bot.boards.terrain import Terrain
from bot.content.columns import Column
from bot.content.formats import expect_readable, is_picture
from bot.content.painted.corrections import check_names, read_sheet, write_sheet
from bot.content.problems import Problems
from bot.engine.materials import Material, Upload
from bot.engine.pictures import Picture
from bot.engine.prose import counted, listed
from bot.games.war.content.areas import NAME, read_areas
from bot.games.war.content.starts import OWNER_COLUMNS, owner_cells, read_starts
from bot.games.war.content.theatre import Theatre, faults_of, theatre
from bot.games.war.content.units import TERRAIN
from bot.games.war.content.warmap import Area, WarMap

_MOVE = 1000
"""How long a move is on a map that is laid out: long enough that no two points round to one."""
_FARTHEST = 1000 * _MOVE
_TERRAIN = Column[Terrain | None]("terrain", TERRAIN, default=None)


def read_warmap(upload: Upload) -> Theatre:
    expect_readable(upload)
    if is_picture(upload):
        return _from_painting(upload)
    problems = Problems()
    areas, starts = read_areas(upload, problems)
    problems.check()
    return theatre(areas if any(area.x or area.y for area in areas) else _with_points(areas), starts)


def _with_points(areas: list[Area]) -> list[Area]:
    from bot.boards.layout import laid_out  # here, because it loads numpy

    places = {area.number: place for place, area in enumerate(areas)}
    points = laid_out([[places[other] for other in area.neighbours] for area in areas])
    west, north = map(min, zip(*points, strict=True))
    return [
        replace(area, x=round((x - west) * _MOVE), y=round((y - north) * _MOVE))
        for area, (x, y) in zip(areas, points, strict=True)
    ]


def _from_painting(upload: Upload) -> Theatre:
    """What a sheet can mend is not refused here."""
    from bot.content.painted.reading import read_painted  # here, because it loads scipy

    found = read_painted(upload)
    areas = [Area(area.number, Terrain(area.terrain), area.x, area.y, area.neighbours) for area in found.areas]
    return theatre(areas, [], found.painting)


def _sheet(content: Theatre) -> Upload:
    areas = content.map.areas
    columns = {
        NAME.name: {area.number: area.name for area in areas},
        _TERRAIN.name: {area.number: area.terrain.value for area in areas},
    }
    neighbours = {area.number: area.neighbours for area in areas}
    return write_sheet("areas.csv", neighbours, columns | owner_cells(content.given.starts), _joins(content))


def _joins(content: Theatre) -> Joins | None:
    return content.joins if content.painting else None


def _amend(content: Theatre, upload: Upload) -> Theatre:
    problems, before = Problems(), content.map
    borders = {area.number: area.neighbours for area in before.areas}
    rows, neighbours, joins = read_sheet(upload, borders, (NAME, _TERRAIN, *OWNER_COLUMNS), problems, _joins(content))
    areas = []
    for area in (area for area in before.areas if area.number in neighbours):
        if row := rows.get(area.number):
            name = row[NAME] if NAME in row.headed else area.name
            area = replace(area, name=name, terrain=row[_TERRAIN] or area.terrain)
        areas.append(replace(area, neighbours=neighbours[area.number]))
    check_names({area.number: area.name for area in areas}, problems)
    map = WarMap(tuple(areas), ())
    given = [tuple(tuple(at for at in own if at in neighbours) for own in start) for start in content.given.starts]
    starts = [] if problems.count else read_starts(rows, map.cities, problems, given)
    problems.check()
    painting = content.painting and renumbered(content.painting, dict(set(joins) - set(content.joins)))
    amended = theatre(areas, starts, painting, joins)
    Problems(*faults_of(amended.map)).check()
    return amended


def _describe(content: Theatre) -> list[str]:
    map = content.map
    terrains = Counter(area.terrain for area in map.areas)
    borders = sum(len(area.neighbours) for area in map.areas) // 2
    lines = [
        f"{counted(len(map.areas), 'area')} and {counted(borders, 'border')}.",
        f"Terrain: {listed(f'{terrains[terrain]} {terrain}' for terrain in Terrain if terrains[terrain])}.",
    ]
    if founded := [str(city) for city in map.cities if city not in content.given.cities]:
        lines.append(f"The picture shows too few cities, so I put some in {listed(founded)}. The sheet can move them.")
    for start in map.starts:
        nations = listed(f"{areas[0]} ({counted(len(areas), 'area')})" for areas in start)
        lines.append(f"{len(start)} nations start in {nations}{'' if start in content.given.starts else ', as dealt'}.")
    cities = set(map.cities)
    if lone := [str(len(start)) for start in map.starts if any(len(cities.intersection(own)) < 2 for own in start)]:
        lines.append(
            f"With {listed(lone, 'or')} nations, some start with only one city, and troops in it are encircled until "
            "they hold a second (rule 2.9). To avoid that, give each nation two."
        )
    return lines


def _as_json(content: Theatre) -> Any:
    areas = [
        {"number": area.number, "x": area.x, "y": area.y, "terrain": area.terrain.value}
        | {"neighbours": list(area.neighbours)}
        | ({"name": area.name} if area.name else {})
        for area in content.given.areas
    ]
    return {"areas": areas}


def _preview(content: Theatre) -> Picture:
    from bot.games.war.picture.preview import preview  # here, because it loads Pillow

    return preview(content)


WARMAP = Material(
    "warmap",
    "War Map",
    Theatre,
    {"standard": "war/standard.csv"},
    read_warmap,
    _describe,
    preview=_preview,
    as_json=_as_json,
    sheet=_sheet,
    amend=_amend,
    unfinished=lambda content: faults_of(content.map),
    paintings=lambda content: (content.painting,) if content.painting else (),
    in_bounds=lambda content: all(0 <= axis <= _FARTHEST for area in content.map.areas for axis in (area.x, area.y)),
    held=lambda content: content.map,
)

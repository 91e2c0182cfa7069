"""Islands as text grids: reading one that somebody drew, and writing any island as one."""

import re
from collections.abc import Mapping
from string import ascii_lowercase, digits

from bot.boards.hexes import Field
from bot.content.grids import Grid, read_grid, read_rows
from bot.content.names import folded
from bot.content.problems import Problems
from bot.engine.materials import Upload
from bot.engine.prose import counted, quoted
from bot.games.minewars.content.chance import Chance
from bot.games.minewars.content.geography import places_of
from bot.games.minewars.content.growth import grow_regions
from bot.games.minewars.content.names import JOINS, RESERVED, city_names
from bot.games.minewars.content.survey import Survey
from bot.games.minewars.content.terrain import (
    CITY,
    DECOY,
    FERTILE,
    FOREST,
    KIND_NAMES,
    LAND,
    MINE,
    MOUNTAIN,
    NO_ITEM,
    REGION_MARKS,
    WATER,
    Chart,
    City,
    Island,
)
from bot.games.minewars.content.trade import trade

_DRAWN = (LAND, WATER, FERTILE, FOREST, MOUNTAIN, CITY)
"""Land comes first, so that a cell that cannot be read causes no other fault."""
_KINDS = {kind: kind for kind in _DRAWN} | {KIND_NAMES[kind]: kind for kind in _DRAWN} | {"sea": WATER}
_ITEM_SYMBOLS = {MINE: "*", DECOY: "o"}
_ITEMS = dict.fromkeys(_KINDS, NO_ITEM) | {"*": MINE, "o": DECOY, "mine": MINE, "decoy": DECOY}
"""A copy of the terrain will do, with the items typed over it."""
_REGIONS = {WATER: "", LAND: ""} | {mark: mark for mark in (*ascii_lowercase, *digits, *map(str, range(10, 17)))}
_CITY_NAME = re.compile(r"[^\W\d_]+([ '’-][^\W\d_]+)*")
_NAME_LENGTHS = range(3, 19)


def read_island(upload: Upload) -> Chart:
    problems = Problems()
    grid = read_grid(upload, _KINDS, problems, blank=WATER, settings=("name", "cities"), sections=("regions", "items"))
    # Water that is added to the east and south changes no cell's name.
    shore = any(row[-1] != WATER for row in grid.rows), any(kind != WATER for kind in grid.rows[-1])
    field = Field(grid.width + shore[0], grid.height + shore[1])
    kinds = "".join(_cells(field, grid.rows, WATER))

    survey = Survey(field, kinds, problems)
    survey.check_terrain()
    names = _names(grid.settings.get("cities", ""), len(survey.cities), problems)
    marks = _section(grid, "regions", _REGIONS, field, problems)
    regions = survey.check_regions(marks) if marks else None
    items = "".join(_section(grid, "items", _ITEMS, field, problems))
    survey.check_items(items)
    problems.check()

    regions = regions or trade(field, kinds, survey.cities, grow_regions(field, kinds, survey.cities)).regions
    cities = tuple(City(index + 1, names[index], places_of(field)[cell]) for index, cell in enumerate(survey.cities))
    return Chart(Island(field, kinds, "".join(REGION_MARKS[region] for region in regions), cities), items)


def _cells(field: Field, rows: list[list[str]], blank: str) -> list[str]:
    padded = [*rows, *[[blank]] * field.rows][: field.rows]
    return [cell for row in padded for cell in (row + [blank] * field.columns)[: field.columns]]


def _section(grid: Grid[str], key: str, legend: Mapping[str, str], field: Field, problems: Problems) -> list[str]:
    """Another grid that lies over the first, or nothing."""
    with problems.at(f"Under {key}"):
        if key in grid.sections:
            own = Problems()
            rows = read_rows(grid.sections[key], legend, own, blank=WATER)
            if (len(rows[0]), len(rows)) != (grid.width, grid.height):
                own.add(
                    f"This grid is {len(rows[0])} by {len(rows)} cells, and the island's is {grid.width} by "
                    f"{grid.height}. Make them the same, with ~ for water."
                )
            own.check()
            return _cells(field, rows, legend[WATER])
    return []


def _names(given: str, count: int, problems: Problems) -> list[str]:
    names = [" ".join(name.strip('"').split()) for name in re.split(r"[,;\t|]", given) if name.strip(' "')]
    if not names:
        return city_names(Chance("hand-made"), count)
    if len(names) != count:
        problems.add(
            f"There {'is' if len(names) == 1 else 'are'} {counted(len(names), 'name')}, for {count} on the map.",
            "Cities",
        )
    seen = set()
    for name in names[: len(REGION_MARKS)]:
        if len(name) not in _NAME_LENGTHS or not _CITY_NAME.fullmatch(name):
            problems.add(f"{quoted(name)} must be 3 to {_NAME_LENGTHS[-1]} letters, with no digits or signs.", "Cities")
        elif folded(name) in RESERVED:
            problems.add(f"{quoted(name)} is a word that orders use. Choose another name.", "Cities")
        elif joins := [word for word in re.split("[ -]", name.lower()) if word in JOINS]:
            problems.add(f"{quoted(name)} has {quoted(joins[0])}, a word that orders use. Choose another.", "Cities")
        elif folded(name) in seen:
            problems.add(f"Two cities are called {quoted(name)}.", "Cities")
        seen.add(folded(name))
    return names


def write_island(chart: Chart) -> str:
    """Read back, it is the same island, but for its cities being numbered row by row."""
    island, columns = chart.island, chart.island.field.columns

    def rows(cells: str) -> list[str]:
        return [" ".join(cells[start : start + columns]) for start in range(0, len(cells), columns)]

    cities = sorted(island.cities, key=lambda city: island.field.place_of(city.place))
    lines = [f"cities: {', '.join(city.name for city in cities)}", *rows(island.kinds)]
    lines += ["regions:", *rows(island.regions.replace(REGION_MARKS[0], WATER))]
    if chart.items:
        items = (_ITEM_SYMBOLS.get(item, kind) for item, kind in zip(chart.items, island.kinds, strict=True))
        lines += ["items:", *rows("".join(items))]
    return "\n".join(lines) + "\n"

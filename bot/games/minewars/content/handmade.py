"""Islands as text grids: reading one that somebody drew, with each fault by its cell, and writing or describing any."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from string import ascii_lowercase, digits

from bot.boards.hexes import Field
from bot.content.grids import Grid, read_grid, read_rows
from bot.content.names import folded, is_new
from bot.content.problems import Problems
from bot.engine.materials import Material, Upload
from bot.engine.pictures import Picture
from bot.engine.prose import counted, listed, quoted
from bot.games.minewars.content.chance import Chance
from bot.games.minewars.content.cities import JOINS, NO_STANDING, RESERVED, city_names
from bot.games.minewars.content.island import (
    CITIES,
    CITY,
    DECOY,
    FERTILE,
    FOREST,
    ITEM_NAMES,
    KIND_NAMES,
    LAND,
    MINE,
    MOUNTAIN,
    NO_ITEM,
    REGION_MARKS,
    WALKABLE,
    WATER,
    Chart,
    City,
    Island,
    clusters_of,
    geography,
    neighbours_of,
    patches,
    places_of,
)
from bot.games.minewars.content.regions import FAIR, grow_regions, trade
from bot.language.text.normalise import normalise
from bot.language.vocabulary import Noun, Vocabulary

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
        elif folded(name) in RESERVED or (is_new.get() and not _reads_back(name)):
            problems.add(f"{quoted(name)} is a word that orders use. Choose another name.", "Cities")
        elif joins := [word for word in re.split("[ -]", name.lower()) if word in JOINS]:
            problems.add(f"{quoted(name)} has {quoted(joins[0])}, a word that orders use. Choose another.", "Cities")
        elif folded(name) in seen:
            problems.add(f"Two cities are called {quoted(name)}.", "Cities")
        seen.add(folded(name))
    return names


def _reads_back(name: str) -> bool:
    """As one name, in "Give Tarn to Blue". It cannot take the place of a word such as "later" or "each turn"."""
    plain = normalise(f"{name} to").text
    words = Vocabulary([Noun("city", name, name=name)], words=[NO_STANDING]).scan(plain)
    return any(word.senses and plain[: word.start] in ("", "The ") and plain[word.end :] == " to" for word in words)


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


_CLOSEST = 3
"""Any closer, and two cities would share a neighbour."""


class Survey:
    def __init__(self, field: Field, kinds: str, problems: Problems) -> None:
        self._kinds, self._problems = kinds, problems
        self._places, self._around = places_of(field), neighbours_of(field)
        self._clusters = clusters_of(self._around, kinds)
        self._on_foot = [cell for cell, kind in enumerate(kinds) if kind in WALKABLE + CITY]
        self.cities = [cell for cell, kind in enumerate(kinds) if kind == CITY]

    def check_terrain(self) -> None:
        """2.2 and 2.4."""
        dry = [cell for cell, kind in enumerate(self._kinds) if kind != WATER]
        if edge := [cell for cell in dry if 0 in (self._places[cell].column, self._places[cell].row)]:
            self._problems.add(
                f"The island needs water all around, and {self._names(edge)} on the edge. Add a row of ~ above, or "
                "two columns of ~ to the left, so that the same columns stay lower."
            )
        pieces = sorted(patches(self._around, self._on_foot), key=len, reverse=True)
        for piece in pieces[1:]:
            self._fault(piece[0], f"This land ({counted(len(piece), 'tile')}) cannot be reached on foot from the rest.")
        for cluster in self._clusters:
            if not cluster.rim:
                kind = KIND_NAMES[self._kinds[cluster.cells[0]]]
                self._fault(cluster.cells[0], f"This {kind} touches no land, so nobody could take it.")
        if len(self.cities) not in CITIES:
            wanted = f"from {CITIES[0]} to {CITIES[-1]} cities, each marked {CITY}"
            self._problems.add(f"An island has {wanted}. This one has {len(self.cities) or 'none'}.")
        cities = self.cities[: 2 * CITIES[-1]]
        for city in cities:
            if wrong := [near for near in self._around[city] if self._kinds[near] not in WALKABLE + CITY]:
                found = listed(f"{self._places[near].name} is {KIND_NAMES[self._kinds[near]]}" for near in wrong)
                self._fault(city, f"All six neighbours of a city must be land, but {found}.")
        for one, other in combinations(cities, 2):
            if self._places[one].distance(self._places[other]) < _CLOSEST:
                self._fault(other, f"This city needs two tiles between it and the one at {self._places[one].name}.")

    def check_regions(self, marks: Sequence[str]) -> list[int]:
        """3.1 to 3.3. Gives each cell's region, by the number of the city that has the same mark."""
        numbers: dict[str, int] = {}
        for number, city in enumerate(self.cities, 1):
            if marks[city] in numbers:
                other = self._places[self.cities[numbers[marks[city]] - 1]].name
                self._fault(city, f"This city and the one at {other} are both in region {marks[city]}.")
            elif marks[city]:
                numbers[marks[city]] = number
            if foreign := [near for near in self._around[city] if marks[near] not in ("", marks[city])]:
                self._fault(city, f"A city's six neighbours are in its region, but {self._names(foreign)} not.")
        members: dict[str, list[int]] = {}
        for cell, kind in enumerate(self._kinds):
            if kind != WATER:
                members.setdefault(marks[cell], []).append(cell)
        for mark, cells in members.items():
            if not mark:
                self._problems.add(f"Every tile but water needs a region, and {self._names(cells)} in none.")
            elif mark not in numbers:
                self._fault(cells[0], f"Region {mark} has no city.")
            else:
                for piece in patches(self._around, (cell for cell in cells if self._kinds[cell] in WALKABLE + CITY)):
                    if not any(self._kinds[cell] == CITY for cell in piece):
                        self._fault(piece[0], f"This part of region {mark} is cut off from its city.")
        for cells_of_cluster, rim in self._clusters:
            first = cells_of_cluster[0]
            if len({marks[cell] for cell in cells_of_cluster}) > 1:
                self._fault(first, "Forests and mountains that touch are one cluster, which must lie in one region.")
            elif rim and marks[first] and all(marks[cell] != marks[first] for cell in rim):
                self._fault(first, f"This cluster touches no land of its region, {marks[first]}.")
        return [0 if kind == WATER else numbers.get(mark, 0) for kind, mark in zip(self._kinds, marks, strict=True)]

    def check_items(self, items: str) -> None:
        """2.5."""
        for cell, item in enumerate(items):
            if item not in ITEM_NAMES:
                continue
            if self._kinds[cell] not in WALKABLE:
                self._fault(
                    cell, f"A {ITEM_NAMES[item]} must lie on land, and this tile is {KIND_NAMES[self._kinds[cell]]}."
                )
            elif any(self._kinds[near] == CITY for near in self._around[cell]):
                self._fault(cell, f"A {ITEM_NAMES[item]} may not lie next to a city.")

    def _fault(self, cell: int, what: str) -> None:
        self._problems.at_cell(self._places[cell].column, self._places[cell].row, what)

    def _names(self, cells: Iterable[int]) -> str:
        names = [self._places[cell].name for cell in cells]
        return f"{listed(names, most=8)} {'is' if len(names) == 1 else 'are'}"


def describe(chart: Chart) -> list[str]:
    island, resources = chart.island, geography(chart.island).resources
    tiles = Counter(island.kinds.replace(WATER, ""))
    kinds = ", ".join(f"{tiles[kind]} {name}" for kind, name in KIND_NAMES.items() if tiles[kind])
    cities = (f"{city.number} {city.name} at {city.place.name} ({resources[city.number]})" for city in island.cities)
    ratio = max(resources.values()) / min(resources.values())
    uneven = f" Generated islands keep within {FAIR:.2f}: move a city or a cluster to even it out."
    items = f"{counted(chart.items.count(MINE), 'mine')} and {counted(chart.items.count(DECOY), 'decoy')}."
    return [
        f"{island.field.columns} by {island.field.rows} cells, with {tiles.total()} tiles: {kinds}.",
        f"Cities, with their regions' resources: {', '.join(cities)}.",
        f"The richest region has {ratio:.2f} times the resources of the poorest.{uneven * (ratio > FAIR)}",
        items if chart.items else "Mines and decoys are scattered anew for each game.",
    ]


def as_json(chart: Chart) -> dict[str, object]:
    """Every cell of the field, water too, in axial coordinates with A1 at (0, 0)."""
    land, kinds = geography(chart.island), chart.island.kinds
    return {
        "tiles": [
            {
                "q": q,
                "r": r,
                "kind": KIND_NAMES[kinds[cell]],
                "region": land.regions[cell] or None,
                "item": ITEM_NAMES.get(chart.items[cell : cell + 1]),
            }
            for cell, (q, r) in enumerate(land.places)
        ]
    }


def _preview(chart: Chart) -> Picture:
    """Without its items: a preview may be seen by those who will play on it."""
    from bot.games.minewars.picture.whole import draw_chart

    return draw_chart(Chart(chart.island, ""), "A hand-made island")


ISLANDS = Material(
    key="island",
    title="MineWars island",
    type=Chart,
    shipped={"twin-lakes": "minewars/twin-lakes.txt"},
    read=read_island,
    describe=describe,
    preview=_preview,
    as_json=as_json,
    write=lambda chart: Upload("island.txt", write_island(chart).encode()),
    held=lambda chart: chart.island,
    secret=lambda chart: MINE in chart.items or DECOY in chart.items,
)

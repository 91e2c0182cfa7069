"""What would make a hand-made island unplayable, each fault by its cell."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from bot.boards.hexes import Field
from bot.content.problems import Problems
from bot.engine.prose import counted, listed
from bot.games.minewars.content.geography import clusters_of, neighbours_of, patches, places_of
from bot.games.minewars.content.sizes import CITIES
from bot.games.minewars.content.terrain import CITY, ITEM_NAMES, KIND_NAMES, WALKABLE, WATER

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

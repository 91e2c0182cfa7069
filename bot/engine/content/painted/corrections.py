"""The sheet on which a maker corrects what was read from a painting: one row for each numbered area."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.engine.content import values
from bot.engine.content.materials import Upload
from bot.engine.content.names import folded
from bot.engine.content.painted.painting import MOST_AREAS
from bot.engine.content.problems import Problems
from bot.engine.content.tables import Column, Row, read_table, write_table

Neighbours = Mapping[int, Sequence[int]]

NUMBER = Column("number", values.whole(1, MOST_AREAS), ("area", "no", "nr", "#", "id", "area number"), unique=True)
BORDERS: Column[tuple[int, ...]] = Column(
    "borders",
    values.several(values.whole(1, MOST_AREAS), spaces=True),
    ("neighbours", "neighbors", "adjacent", "touches"),
    default=(),
)


class Corrections(NamedTuple):
    rows: dict[int, Row]
    """By area. An area with no row stays as it was, and so does a column that is not in `row.headed`."""
    neighbours: dict[int, tuple[int, ...]]


def write_sheet(name: str, neighbours: Neighbours, columns: Mapping[str, Mapping[int, object]]) -> Upload:
    """`columns` has the game's own, each by area: {"name": {1: "Oakmere"}, "owner": {}}."""
    rows = [
        [number, *(column.get(number, "") for column in columns.values()), _listed(neighbours[number])]
        for number in sorted(neighbours)
    ]
    return Upload(name, write_table([NUMBER.name, *columns, BORDERS.name], rows))


def read_sheet(
    upload: Upload, neighbours: Neighbours, columns: Sequence[Column[Any]], problems: Problems
) -> Corrections:
    """A border stands in two rows, and changing it in either one is enough."""
    rows = {}
    before = {frozenset((one, other)) for one in neighbours for other in neighbours[one]}
    borders = set(before)
    for row in read_table(upload, [NUMBER, *columns, BORDERS], problems, MOST_AREAS, "areas"):
        number = row[NUMBER]
        named: list[tuple[Column[Any], int]] = [(NUMBER, number), *((BORDERS, other) for other in row[BORDERS])]
        unknown = [(column, other) for column, other in named if other not in neighbours]
        for column, other in unknown:
            problems.add(f"The picture has no area {other}.", row.where(column))
        if number in row[BORDERS]:
            problems.add("An area cannot border itself.", row.where(BORDERS))
        elif not unknown:
            rows[number] = row
            if BORDERS in row.headed:
                borders -= {frozenset((number, other)) for other in neighbours[number] if other not in row[BORDERS]}
                borders |= {frozenset((number, other)) for other in row[BORDERS]} - before
    found: dict[int, list[int]] = {number: [] for number in neighbours}
    for one, other in sorted(map(sorted, borders)):
        found[one].append(other)
        found[other].append(one)
    return Corrections(rows, {number: tuple(sorted(others)) for number, others in found.items()})


def check_names(names: Mapping[int, str], problems: Problems) -> None:
    """For a sheet with only some rows, which may give a name that an area outside it has."""
    first: dict[str, int] = {}
    for number, name in names.items():
        if name and first.setdefault(folded(name), number) != number:
            problems.add(f"It has the same name as area {first[folded(name)]}.", f"Area {number}")


def _listed(numbers: Sequence[int]) -> str:
    """With a space after each comma, so that no spreadsheet takes the list for a number."""
    return ", ".join(map(str, numbers))

"""Area lists: a War Map as a table, with a row for each area."""

import re
from typing import Any

from bot.content import values
from bot.content.columns import Column
from bot.content.problems import Problems
from bot.content.tables import Row, read_table
from bot.engine.materials import Upload
from bot.games.war.content.starts import OWNER_COLUMNS, read_starts
from bot.games.war.content.theatre import faults_of
from bot.games.war.content.units import TERRAIN
from bot.games.war.content.warmap import Area, Start, WarMap

MOST_AREAS = 500

_NUMBER = values.whole(1, 999)


def _area_name(text: str) -> str:
    name = values.name(30)(text)
    if re.fullmatch(r"(?:area ?)?[0-9 ]+", name, re.IGNORECASE):
        return ""  # it could only be taken for the number of some other area
    return name


NUMBER = Column("number", _NUMBER, ("area", "no", "id", "#"), unique=True)
NAME = Column("name", _area_name, default="", unique=True)
LAND = Column("terrain", TERRAIN, ("type",))
NEIGHBOURS = Column("neighbours", values.several(_NUMBER, spaces=True), ("neighbors", "borders", "adjacent"))
X, Y = (Column[int | None](axis, values.whole(0, 100_000), default=None) for axis in "xy")
COLUMNS: tuple[Column[Any], ...] = (NUMBER, NAME, LAND, NEIGHBOURS, X, Y, *OWNER_COLUMNS)


def read_areas(upload: Upload, problems: Problems) -> tuple[list[Area], list[Start]]:
    """The areas by number, all at 0, 0 if the list has no positions, and the starts that it gives."""
    rows = sorted(read_table(upload, COLUMNS, problems, MOST_AREAS, "areas"), key=lambda row: row[NUMBER])
    whole = not problems.count
    listed_rows = rows if whole else read_table(upload, (NUMBER,), Problems(), MOST_AREAS, "areas")
    _check_borders(rows, {row[NUMBER] for row in listed_rows}, problems)
    mutual = not problems.count
    _check_points(rows, problems)
    areas = [
        Area(row[NUMBER], row[LAND], row[X] or 0, row[Y] or 0, tuple(sorted(row[NEIGHBOURS])), row[NAME])
        for row in rows
    ]
    if not whole:
        return areas, []
    map = WarMap(tuple(areas), ())
    if mutual:
        for fault in faults_of(map):
            problems.add(fault)
    return areas, read_starts({row[NUMBER]: row for row in rows}, map.cities, problems)


def _check_borders(rows: list[Row], numbers: set[int], problems: Problems) -> None:
    sound = {row[NUMBER]: row for row in rows}
    for number, row in sound.items():
        for other in row[NEIGHBOURS]:
            if other == number:
                problems.add(f"Area {number} cannot border itself.", row.where(NEIGHBOURS))
            elif other not in numbers:
                problems.add(f"There is no area {other}.", row.where(NEIGHBOURS))
            elif other in sound and number not in sound[other][NEIGHBOURS]:
                back = f"area {other}, in row {sound[other].number}, does not list {number}"
                problems.add(f"Area {number} lists {other}, but {back}.", row.where(NEIGHBOURS))


def _check_points(rows: list[Row], problems: Problems) -> None:
    if all(row[X] is None and row[Y] is None for row in rows):
        return
    seen: dict[tuple[int | None, int | None], Row] = {}
    for row in rows:
        if row[X] is None or row[Y] is None:
            problems.add("Give x and y for every area, or for none.", row.where(X if row[X] is None else Y))
        elif (first := seen.setdefault((row[X], row[Y]), row)) is not row:
            problems.add(f"Area {first[NUMBER]} lies at the same point.", row.where(X))

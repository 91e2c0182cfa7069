"""Area lists: a War Map as a table, with a row for each area."""

import re
from typing import Any

from bot.engine.content import values
from bot.engine.content.materials import Upload
from bot.engine.content.problems import Problems
from bot.engine.content.tables import Column, Row, read_table
from bot.engine.errors import Refusal
from bot.engine.prose import listed, quoted
from bot.games.war.content.words import TERRAIN
from bot.games.war.maps.terrain import Terrain
from bot.games.war.maps.warmap import NATIONS, Area, Start

MOST_AREAS = 500

_NUMBER = values.whole(1, 999)


def _owner(text: str) -> tuple[int, bool]:
    """The nation, and whether this is its capital."""
    if not (found := re.fullmatch(r"(?:nation ?|seat ?)?([0-6])(?:\.0)? ?(\*?)", text, re.IGNORECASE)):
        raise Refusal(f"Write the nation's number, 1 to 6, with a * for its capital, not {quoted(text)}.")
    return int(found[1]), bool(found[2])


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
OWNER = Column("owner", _owner, ("nation",), default=(0, False))
OWNERS = {nations: Column(f"{nations} nations", _owner, default=(0, False)) for nations in NATIONS}
COLUMNS: tuple[Column[Any], ...] = (NUMBER, NAME, LAND, NEIGHBOURS, X, Y, OWNER, *OWNERS.values())


def read_areas(upload: Upload, problems: Problems) -> tuple[list[Area], list[Start]]:
    """The areas by number, all at 0, 0 if the list has no positions, and the starts that it gives."""
    rows = sorted(read_table(upload, COLUMNS, problems, MOST_AREAS, "areas"), key=lambda row: row[NUMBER])
    whole = not problems.count
    listed_rows = rows if whole else read_table(upload, (NUMBER,), Problems(), MOST_AREAS, "areas")
    _check_borders(rows, {row[NUMBER] for row in listed_rows}, problems)
    _check_points(rows, problems)
    areas = [
        Area(row[NUMBER], row[LAND], row[X] or 0, row[Y] or 0, tuple(sorted(row[NEIGHBOURS])), row[NAME])
        for row in rows
    ]
    starts: dict[int, Start] = {}
    for nations, column in (*OWNERS.items(), (0, OWNER)):
        if whole and (start := _start(rows, column, nations, problems)):
            if len(start) in starts:
                problems.add(f"The column {len(start)} nations gives this start too. Keep one.", "Column owner")
            starts[len(start)] = start
    return areas, list(starts.values())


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


def _start(rows: list[Row], column: Column[tuple[int, bool]], nations: int, problems: Problems) -> Start:
    """With `nations` 0, it is for as many as the column names."""
    owned = [row for row in rows if row[column][0]]
    if not owned:
        return ()
    nations = nations or max(2, *(row[column][0] for row in owned))
    for row in owned:
        if row[column][0] > nations:
            problems.add(f"A war of {nations} nations has no nation {row[column][0]}.", row.where(column))
        if row[column][1] and row[LAND] is not Terrain.CITY:
            problems.add("A capital must be a city.", row.where(column))
    start = []
    for nation in range(1, nations + 1):
        own = [row for row in owned if row[column][0] == nation]
        own.sort(key=lambda row: (not row[column][1], row[LAND] is not Terrain.CITY))
        if not own or all(row[LAND] is not Terrain.CITY for row in own):
            problems.add(f"Nation {nation} has no city, so it would lose at once.", f"Column {column.name}")
        if len(capitals := [str(row[NUMBER]) for row in own if row[column][1]]) > 1:
            problems.add(f"Nation {nation} has capitals in {listed(capitals)}. Keep one *.", f"Column {column.name}")
        start.append(tuple(row[NUMBER] for row in own))
    return tuple(start)

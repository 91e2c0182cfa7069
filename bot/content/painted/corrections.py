"""The sheet on which a maker corrects what was read from a painting: one row for each numbered area."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.boards.painting import MOST_AREAS, Joins
from bot.content import values
from bot.content.columns import Column
from bot.content.names import folded
from bot.content.problems import Problems
from bot.content.tables import Row, read_table, write_table
from bot.engine.materials import Upload

Neighbours = Mapping[int, Sequence[int]]

NUMBER = Column("number", values.whole(1, MOST_AREAS), ("area", "no", "nr", "#", "id", "area number"), unique=True)
BORDERS: Column[tuple[int, ...]] = Column(
    "borders",
    values.several(values.whole(1, MOST_AREAS), spaces=True),
    ("neighbours", "neighbors", "adjacent", "touches"),
    default=(),
)


def _whole(text: str) -> int:
    return 0 if text.lower() in ("none", "nothing", "0") else NUMBER.read(text)


PART_OF = Column[int | None]("part of", _whole, default=None)


class Corrections(NamedTuple):
    rows: dict[int, Row]
    """By area. An area with no row stays as it was, and so does a column that is not in `row.headed`."""
    neighbours: dict[int, tuple[int, ...]]
    joins: Joins
    """The earlier ones too. Their areas are in neither of the above."""


def write_sheet(
    name: str, neighbours: Neighbours, columns: Mapping[str, Mapping[int, object]], joins: Joins | None = None
) -> Upload:
    """`columns` has the game's own, each by area: {"name": {1: "Oakmere"}, "owner": {}}. A painting has `joins`."""
    columns = {**columns, BORDERS.name: {number: _listed(others) for number, others in neighbours.items()}}
    if joins is not None:
        columns[PART_OF.name] = {part: whole or "none" for part, whole in joins}
    numbers = sorted({*neighbours, *dict(joins or ())})
    rows = [[number, *(column.get(number, "") for column in columns.values())] for number in numbers]
    return Upload(name, write_table([NUMBER.name, *columns], rows))


def read_sheet(
    upload: Upload,
    neighbours: Neighbours,
    columns: Sequence[Column[Any]],
    problems: Problems,
    joins: Joins | None = None,
) -> Corrections:
    rows, known = {}, {*neighbours, *dict(joins or ())}
    table = [NUMBER, *columns, BORDERS, *([] if joins is None else [PART_OF])]
    for row in read_table(upload, table, problems, MOST_AREAS, "areas"):
        number = row[NUMBER]
        named: list[tuple[Column[Any], int]] = [(NUMBER, number), *((BORDERS, other) for other in row[BORDERS])]
        named += [(PART_OF, whole)] if (whole := row[PART_OF]) else []
        unknown = [(column, other) for column, other in named if other not in known]
        for column, other in unknown:
            problems.add(f"The picture has no area {other}.", row.where(column))
        if number in row[BORDERS]:
            problems.add("An area cannot border itself.", row.where(BORDERS))
        elif not unknown:
            rows[number] = row
    wholes = _wholes(rows, dict(joins or ()), problems)
    if len(known) - len(wholes) < 2:
        raise Problems("A map needs at least 2 areas that are part of no other.")
    return Corrections(
        {number: row for number, row in rows.items() if number not in wholes},
        _borders(rows, neighbours, wholes),
        tuple(sorted(wholes.items())),
    )


def _wholes(rows: Mapping[int, Row], earlier: dict[int, int], problems: Problems) -> dict[int, int]:
    """For each area that is joined, the one that it is part of in the end, or 0."""
    given = earlier | {number: whole for number, row in rows.items() if (whole := row[PART_OF]) is not None}
    given = {part: whole for part, whole in given.items() if part != whole}

    def last(area: int) -> int:
        for _ in given:
            area = given.get(area, area)
        return area

    wholes = {part: last(part) for part in given if last(part) not in given}
    for number, row in rows.items():
        if number in given and number not in wholes:
            problems.add("These areas are part of each other. Leave the cell of one empty.", row.where(PART_OF))
        elif number in earlier and PART_OF in row.headed:
            if row[PART_OF] is not None and last(number) == last(earlier[number]):
                continue
            was = f"part of {earlier[number]}" if earlier[number] else "off the map"
            advice = "To change that, upload the picture again, with this sheet."
            problems.add(f"Area {number} is already {was}. {advice}", row.where(PART_OF))
    if len(wholes) < len(given):
        raise problems
    return wholes


def _borders(rows: Mapping[int, Row], neighbours: Neighbours, wholes: Mapping[int, int]) -> dict[int, tuple[int, ...]]:
    """A border stands in two rows, and changing it in either one is enough. An area has its parts' borders too."""
    before: dict[int, set[int]] = {number: set() for number in neighbours if number not in wholes}
    stated: dict[int, set[int]] = {number: set() for number in before}
    for number in {*neighbours, *rows}:
        if whole := wholes.get(number, number):
            had = neighbours.get(number, ())
            listed = rows[number][BORDERS] if number in rows and BORDERS in rows[number].headed else had
            for sets, others in ((before, had), (stated, listed)):
                sets[whole] |= {wholes.get(other, other) for other in others} - {0, whole}

    def touch(one: int, other: int) -> bool:
        return (all if other in before[one] else any)((other in stated[one], one in stated[other]))

    return {one: tuple(other for other in sorted(before) if touch(one, other)) for one in before}


def check_names(names: Mapping[int, str], problems: Problems) -> None:
    """For a sheet with only some rows, which may give a name that an area outside it has."""
    first: dict[str, int] = {}
    for number, name in names.items():
        if name and first.setdefault(folded(name), number) != number:
            problems.add(f"It has the same name as area {first[folded(name)]}.", f"Area {number}")


def _listed(numbers: Sequence[int]) -> str:
    """With a space after each comma, so that no spreadsheet takes the list for a number."""
    return ", ".join(map(str, numbers))

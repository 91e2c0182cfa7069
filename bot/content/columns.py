"""A table's declared columns, and the row that names them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from rapidfuzz.distance import OSA

from bot.content.names import Names, folded
from bot.content.problems import Misfit, Problems, note
from bot.content.sheets import Sheet
from bot.engine.prose import listed, quoted

T = TypeVar("T")

REQUIRED: Any = object()

_HEADER_WITHIN = 30
_SCALE = re.compile(r"[(\[].*(?:000|thousand|million|hundred|\b[km]\b)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Column(Generic[T]):
    name: str
    read: Callable[[str], T]
    """From `values.py`, a `Names`, or any function that raises a Refusal."""
    aliases: tuple[str, ...] = ()
    default: T = REQUIRED
    """What an empty cell means. A column with a default may be left out."""
    unique: bool = False
    amount: bool = False
    """Whether a cell that is merged over several rows might be their sum, and so cannot stand for each."""


class Header(NamedTuple):
    sheet: Sheet
    number: int
    places: list[tuple[Column[Any], int]]

    @property
    def fit(self) -> tuple[int, int]:
        columns = dict(self.places)
        return sum(column.default is REQUIRED for column in columns), len(columns)


def row_name(number: int, sheet: str = "") -> str:
    return f"Sheet {quoted(sheet)}, row {number}" if sheet else f"Row {number}"


def likeliest_headers(sheets: list[Sheet], columns: Sequence[Column[Any]]) -> list[Header]:
    """The likeliest header of each sheet, best first."""
    spellings = {column.name: column for column in columns}
    spellings |= {alias: column for column in columns for alias in column.aliases if alias not in spellings}
    names, found = Names("column", spellings), []
    for sheet in sheets:
        rows = [
            Header(sheet, number, _places(sheet.rows[number], names)) for number in list(sheet.rows)[:_HEADER_WITHIN]
        ]
        found += sorted((row for row in rows if row.places), key=lambda row: row.fit, reverse=True)[:1]
    return sorted(found, key=lambda header: header.fit, reverse=True)


def _places(heads: list[str], names: Names[Column[Any]]) -> list[tuple[Column[Any], int]]:
    """A column's own name outranks its aliases, so that "type" can be an extra column beside "unit"."""
    found = []
    for place, head in enumerate(heads):
        if column := names.get(head[:80]) or names.get(re.sub(r"[(\[].*", "", head[:80])):
            found.append((column, place, Names.of("column", [column.name]).get(head[:80]) is not None))
    named = [column for column, _, exact in found if exact]
    return [(column, place) for column, place, exact in found if exact or column not in named]


def chosen_headers(sheets: list[Sheet], columns: Sequence[Column[Any]]) -> list[Header]:
    """The likeliest header, or that of each sheet that holds such a table."""
    headers = likeliest_headers(sheets, columns)
    required = [column.name for column in columns if column.default is REQUIRED]
    if not headers:
        raise Misfit(f"I found no header row. It must name the columns {listed(required or [columns[0].name])}.")
    chosen = [header for header in headers if header.sheet.name and header.fit[0] == len(required)] or headers[:1]
    used = ["", *(header.sheet.name for header in chosen)]
    if unused := [quoted(sheet.name) for sheet in sheets if sheet.name not in used]:
        note(f"I did not use the sheet{'s' * (len(unused) > 1)} {listed(unused)}.")
    return chosen


def check_header(header: Header, columns: Sequence[Column[Any]], below: Problems, sheet: str = "") -> None:
    """A faulty header is refused at once. `below` is for the rows' problems, and only learns how well it fits."""
    required = sum(column.default is REQUIRED for column in columns)
    problems = Misfit() if 2 * header.fit[0] < required else Problems()
    problems.fit = below.fit = sum(header.fit) - required
    heads, where = header.sheet.rows[header.number], row_name(header.number, sheet)
    for _, place in header.places:
        check_scale(heads[place], problems, where)
    spare = [head for place, head in enumerate(heads) if head and place not in [at for _, at in header.places]]
    for column in columns:
        given = [quoted(heads[place]) for other, place in header.places if other is column]
        slip = "" if given else next((head for head in spare if _is_slip(head, column.name)), "")
        if len(given) > 1:
            problems.add(f"{listed(given, most=4)} each mean the column {column.name}. Keep one.", where)
        elif slip:
            problems.add(f"There is no column {quoted(slip)}. The nearest is {column.name}.", where)
        elif not given and column.default is REQUIRED:
            problems.add(f"The header has no column {column.name}.", where)
    problems.check()


def check_scale(head: str, problems: Problems, where: str) -> None:
    if _SCALE.search(head):
        problems.add(f"{quoted(head)} gives a scale. Leave that out, and write each figure in full.", where)


def _is_slip(head: str, name: str) -> bool:
    """A misspelt header must not pass for an extra column, or its values would be dropped."""
    return len(name) > 4 and OSA.distance(folded(head), folded(name), score_cutoff=1) <= 1

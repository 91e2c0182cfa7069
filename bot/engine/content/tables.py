"""Tables with declared columns, from CSV, TSV and xlsx as people save them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from rapidfuzz.distance import OSA

from bot.engine.content.formats import TEXT, XLSX, expect
from bot.engine.content.materials import Upload
from bot.engine.content.names import Names, folded
from bot.engine.content.problems import Misfit, Problems
from bot.engine.content.sheets import Sheet, separators_of, split
from bot.engine.content.text import read_text
from bot.engine.content.workbooks import read_workbook
from bot.engine.errors import Refusal
from bot.engine.prose import listed, quoted

T = TypeVar("T")

REQUIRED: Any = object()
MOST_KINDS = 200

_HEADER_WITHIN = 30
_NOTHING = ("", "-", "–", "—", "n/a")
_SCALE = re.compile(r"[(\[].*(?:000|thousand|million|hundred|\b[km]\b)", re.IGNORECASE)
_FORMULA = r"'*[=+\-@\t\r]"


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


class Row:
    def __init__(self, number: int, headed: Sequence[Column[Any]], sheet: str = "") -> None:
        self.number = number
        self.sheet = sheet
        self.headed = headed
        """The columns that the table has."""
        self.values: dict[Column[Any], Any] = {}

    def __getitem__(self, column: Column[T]) -> T:
        value: T = self.values.get(column, column.default)
        return value

    def where(self, column: Column[Any] | None = None) -> str:
        return row_name(self.number, self.sheet) + (f", column {column.name}" if column else "")


def row_name(number: int, sheet: str = "") -> str:
    return f"Sheet {quoted(sheet)}, row {number}" if sheet else f"Row {number}"


class _Header(NamedTuple):
    sheet: Sheet
    number: int
    places: list[tuple[Column[Any], int]]

    @property
    def fit(self) -> tuple[int, int]:
        columns = dict(self.places)
        return sum(column.default is REQUIRED for column in columns), len(columns)


def read_table(
    upload: Upload, columns: Sequence[Column[Any]], problems: Problems, most: int = MOST_KINDS, noun: str = "rows"
) -> list[Row]:
    """The rows that are sound. What is wrong with the others is added to `problems`, for the caller to `check`.

    A file that is no such table at all is refused at once.
    """
    header, *others = _chosen(upload, columns)
    if others:
        sheets = listed(quoted(each.sheet.name) for each in (header, *others))
        raise Problems(f"The sheets {sheets} each hold such a table. Keep one, or hide the rest.")
    _check_header(header, columns)
    return _rows(header, problems, most, noun) or _none_sound(problems)


def read_tables(
    upload: Upload, columns: Sequence[Column[Any]], problems: Problems, noun: str, aside: Callable[[list[str]], bool]
) -> list[Row]:
    """Like `read_table`, for one that may go on over several sheets, and has rows to skip that only `aside` knows."""
    headers, rows = _chosen(upload, columns), []
    for header in headers:
        sheet = header.sheet.name if len(headers) > 1 else ""
        _check_header(header, columns, sheet)
        rows += _rows(header, problems, MOST_KINDS, noun, sheet, aside)
    return rows or _none_sound(problems)


def _none_sound(problems: Problems) -> list[Row]:
    if not problems.count:
        raise Problems("The table has a header, and nothing below it.")
    return []


def _rows(
    header: _Header,
    problems: Problems,
    most: int,
    noun: str,
    name: str = "",
    aside: Callable[[list[str]], bool] = lambda cells: False,
) -> list[Row]:
    sheet, heads = header.sheet, header.sheet.rows[header.number]
    body = {
        number: cells
        for number, cells in sheet.rows.items()
        if number > header.number and cells != heads and not (_is_aside(cells) or aside(cells))
    }
    if len(body) > most:
        raise Problems(f"The table has {len(body):,} {noun}, and the limit is {most}.")
    rows, headed = [], [column for column, _ in header.places]
    places = [place for _, place in header.places]
    wordy = {
        place
        for place in range(len(heads))
        if not all(re.match("[0-9]", "".join(cells[place : place + 1])) for cells in body.values())
    }
    seen: dict[tuple[Column[Any], Any], int] = {}
    for number, cells in body.items():
        row, before = Row(number, headed, name), problems.count
        if _spills(sheet, header.number, number):
            advice = "If a number or a list has a comma in it, put it in quotation marks."
            problems.add(f"It has more cells than the header. {advice}", row.where())
        for column, place in header.places:
            with problems.at(row.where(column)):
                if (number, place) in sheet.flaws:
                    raise Refusal(sheet.flaws[number, place])
                if column.amount and (number, place) in sheet.merged:
                    raise Refusal("It is merged with the cell above. Give each row its own.")
                if sheet.separator == "," and place + 1 not in places and place + 1 in wordy:
                    _check_whole(cells[place : place + 2])
                value = row.values[column] = _value(column, cells[place] if place < len(cells) else "")
                if column.unique and value != column.default:
                    first = seen.setdefault((column, folded(value) if isinstance(value, str) else value), number)
                    if first != number:
                        raise Refusal(f"{quoted(cells[place])} is already in row {first}.")
        if problems.count == before:
            rows.append(row)
    return rows


def has_header(upload: Upload, columns: Sequence[Column[Any]]) -> bool:
    """Whether some row names every column that is required."""
    required = sum(column.default is REQUIRED for column in columns)
    return any(header.fit[0] == required for header in _headers(upload, columns))


def read_sheets(upload: Upload) -> list[Sheet]:
    """A workbook's sheets, or a text cut in each way that it may be meant."""
    if expect(upload, (TEXT, XLSX), "Save the table as CSV or as .xlsx.") == XLSX:
        return read_workbook(upload.data)
    text, sheets, problems = read_text(upload), [], Problems()
    for separator in separators_of(text):
        with problems.at():
            sheet = split(text, separator)
            sheets.append(sheet)
    if not any(len(cells) > 1 for sheet in sheets for cells in sheet.rows.values()):
        problems.check()
    return sheets


def write_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """CSV that Excel opens as UTF-8, in which no text can be taken for a formula."""
    out = io.StringIO()
    for row in (header, *rows):
        csv.writer(out).writerow(
            f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell) else cell for cell in row
        )
    return out.getvalue().encode("utf-8-sig")


def _headers(upload: Upload, columns: Sequence[Column[Any]]) -> list[_Header]:
    """The likeliest header of each sheet, best first."""
    spellings = {column.name: column for column in columns}
    spellings |= {alias: column for column in columns for alias in column.aliases if alias not in spellings}
    names, found = Names("column", spellings), []
    for sheet in read_sheets(upload):
        rows = [
            _Header(sheet, number, _places(sheet.rows[number], names)) for number in list(sheet.rows)[:_HEADER_WITHIN]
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


def _chosen(upload: Upload, columns: Sequence[Column[Any]]) -> list[_Header]:
    """The likeliest header, or that of each sheet that holds such a table."""
    headers = _headers(upload, columns)
    required = [column.name for column in columns if column.default is REQUIRED]
    if not headers:
        raise Misfit(f"I found no header row. It must name the columns {listed(required or [columns[0].name])}.")
    return [header for header in headers if header.sheet.name and header.fit[0] == len(required)] or headers[:1]


def _check_header(header: _Header, columns: Sequence[Column[Any]], sheet: str = "") -> None:
    problems = Misfit() if 2 * header.fit[0] < sum(column.default is REQUIRED for column in columns) else Problems()
    heads, where = header.sheet.rows[header.number], row_name(header.number, sheet)
    for _, place in header.places:
        if _SCALE.search(heads[place]):
            problems.add(f"{quoted(heads[place])} gives a scale. Leave that out, and write each figure in full.", where)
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


def _is_slip(head: str, name: str) -> bool:
    """A misspelt header must not pass for an extra column, or its values would be dropped."""
    return len(name) > 4 and OSA.distance(folded(head), folded(name), score_cutoff=1) <= 1


def _spills(sheet: Sheet, header: int, number: int) -> bool:
    """Whether a figure runs on past the last column. A spreadsheet's extra column with no heading is no such thing."""
    cells, last = sheet.rows[number], len(sheet.rows[header])
    if sheet.separator not in (",", ";") or len(cells) <= last or not re.match("[0-9]", cells[last]):
        return False
    thousands = sheet.separator == "," and re.fullmatch("[0-9]{1,3},[0-9]{3}", ",".join(cells[last - 1 : last + 1]))
    return bool(thousands) or any(width != sheet.widths[header] for at, width in sheet.widths.items() if at > header)


def _check_whole(cells: list[str]) -> None:
    """Typed without quotation marks, 1,200 spills into the next column, where nothing else would notice it."""
    if re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", number := ",".join(cells)):
        raise Refusal(f"{quoted(cells[0])} may be the start of {number}. If so, write it without the comma.")


def _is_aside(cells: list[str]) -> bool:
    """A comment, a total, or the rule under a Markdown header. A spreadsheet's #REF! is no comment."""
    first = next(cell for cell in cells if cell)
    return bool(re.fullmatch(r"(?is)#(?![0-9]|n/a$|[a-z/0]+[!?]$).*|(?:grand |sub)?totals?:?", first)) or not "".join(
        cells
    ).strip("-:= ")


def _value(column: Column[T], text: str) -> T:
    if re.match("'" + _FORMULA, text):
        text = text[1:]
    if text.lower() in _NOTHING and column.default is not REQUIRED:
        return column.default
    if not text:
        raise Refusal("It is empty.")
    return column.read(text)

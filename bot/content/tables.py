"""Tables with declared columns, from CSV, TSV and xlsx as people save them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from bot.boards.names import column_name
from bot.content.columns import (
    REQUIRED,
    Column,
    Header,
    check_header,
    check_scale,
    chosen_headers,
    likeliest_headers,
    row_name,
)
from bot.content.formats import TEXT, XLSX, expect
from bot.content.names import folded
from bot.content.problems import Problems, note
from bot.content.sheets import Sheet, read_workbook, separators_of, split
from bot.content.text import read_text
from bot.engine.errors import Refusal
from bot.engine.materials import Upload
from bot.engine.prose import listed, quoted

T = TypeVar("T")

MOST_KINDS = 200

_NOTHING = ("", "-", "–", "—", "n/a")
_REMARKS = re.compile(r"\b(?:note|comment|remark|description)s?\b", re.IGNORECASE)
_FORMULA = r"'*[=+\-@\t\r]"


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


def read_table(
    upload: Upload, columns: Sequence[Column[Any]], problems: Problems, most: int = MOST_KINDS, noun: str = "rows"
) -> list[Row]:
    """The rows that are sound. What is wrong with the others is added to `problems`, for the caller to `check`.

    A file that is no such table at all is refused at once.
    """
    header, *others = chosen_headers(read_sheets(upload), columns)
    if others:
        sheets = listed(quoted(each.sheet.name) for each in (header, *others))
        raise Problems(f"The sheets {sheets} each hold such a table. Keep one, or hide the rest.")
    check_header(header, columns, problems)
    return _rows(header, problems, most, noun) or _none_sound(problems)


def read_tables(
    upload: Upload, columns: Sequence[Column[Any]], problems: Problems, noun: str, aside: Callable[[list[str]], bool]
) -> list[Row]:
    """Like `read_table`, for one that may go on over several sheets, and has rows to skip that only `aside` knows."""
    sheets, rows = read_sheets(upload), []
    for header in chosen_headers(sheets, columns):
        sheet = header.sheet.name if len(sheets) > 1 else ""
        check_header(header, columns, problems, sheet)
        rows += _rows(header, problems, MOST_KINDS, noun, sheet, aside)
    return rows or _none_sound(problems)


def _none_sound(problems: Problems) -> list[Row]:
    if not problems.count:
        problems.add("The table has a header, and nothing below it.")
        raise problems
    return []


def _rows(
    header: Header,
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
    if _starts_with_units(body):
        number = min(body)
        cells, where = body.pop(number), row_name(number, name)
        for cell in (cells[place] for _, place in header.places if place < len(cells)):
            check_scale(f"({cell.strip('()[]')})", problems, where)
        note(f"{where} has no figures, so I took it for the columns' units, and left it out.")
    if len(body) > most:
        problems.add(f"The table has {len(body):,} {noun}, and the limit is {most}.")
        raise problems
    _note_unused(header, body, name)
    rows, headed = [], [column for column, _ in header.places]
    places = [place for _, place in header.places]
    wordy = {
        place
        for place in range(len(heads))
        if _REMARKS.search(heads[place])
        or not all(re.match("[0-9]", "".join(cells[place : place + 1])) for cells in body.values())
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


def _starts_with_units(body: dict[int, list[str]]) -> bool:
    """Whether the first row only says `pts` over figures, or `(text)` over anything."""
    if len(body) < 2:
        return False
    first, *rest = body.values()

    def over_figures(place: int) -> bool:
        below = [cells[place] for cells in rest if place < len(cells) and cells[place]]
        return bool(below) and all(re.match(r"\W?[0-9]", cell) for cell in below)

    return not re.search("[1-9]", "".join(first)) and all(
        cell.lower() in _NOTHING or re.fullmatch(r"[(\[].*[)\]]", cell) or (over_figures(place) and not cell.isdigit())
        for place, cell in enumerate(first)
    )


def _note_unused(header: Header, body: dict[int, list[str]], sheet: str) -> None:
    heads = dict(enumerate(header.sheet.rows[header.number]))
    filled = {place for cells in body.values() for place, cell in enumerate(cells) if cell}
    if unused := sorted(filled - {place for _, place in header.places}):
        names = (quoted(heads[at]) if heads.get(at) else f"{column_name(at)} (no heading)" for at in unused)
        place = f" of the sheet {quoted(sheet)}" if sheet else ""
        note(f"I did not use the column{'s' * (len(unused) > 1)} {listed(names, most=20)}{place}.")


def has_header(upload: Upload, columns: Sequence[Column[Any]]) -> bool:
    """Whether some row names every column that is required."""
    required = sum(column.default is REQUIRED for column in columns)
    return any(header.fit[0] == required for header in likeliest_headers(read_sheets(upload), columns))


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

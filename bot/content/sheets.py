"""The cells of a CSV file or an Excel workbook, before anything is known of what they mean.

A workbook's size is checked before anything is unpacked.
"""

import csv
import io
import posixpath
import re
import warnings
import zipfile
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree

from bot.boards.names import read_cell
from bot.content.problems import Problems
from bot.content.text import tidied

MOST_ROWS = 5000
MOST_COLUMNS = 256
SEPARATORS = ",;\t|"

TOO_LARGE = f"The table is larger than the limit of {MOST_ROWS:,} rows and {MOST_COLUMNS} columns."


@dataclass
class Sheet:
    rows: dict[int, list[str]]
    """The rows that hold anything, by the number that an editor shows. Cells are stripped."""
    name: str = ""
    separator: str = ""
    flaws: dict[tuple[int, int], str] = field(default_factory=dict)
    """Why a cell cannot be used, by its row's number and its place in the row."""
    merged: set[tuple[int, int]] = field(default_factory=set)
    """The cells that have their value from one above them."""
    widths: dict[int, int] = field(default_factory=dict)
    """How many cells each row of a text was written with, empty ones included."""


def separators_of(text: str) -> str:
    """Those that the text may be using. Excel's `sep=` line settles it."""
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE):
        return declared[1] if declared[1] in SEPARATORS else SEPARATORS
    return "".join(separator for separator in SEPARATORS if separator in text) or ","


def split(text: str, separator: str) -> Sheet:
    # A comment may hold a stray quotation mark.
    text = re.sub(r'(?im)\A"?sep=.*$|^(?:# [^,;\t|\n]|//).*$', "", text)
    try:
        return _split(text, separator, strict=True)
    except Problems as problems:
        if problems.found != [_STRAY]:
            raise
        return _split(text, separator, strict=False)


def _split(text: str, separator: str, strict: bool) -> Sheet:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    rows: dict[int, list[str]] = {}
    widths: dict[int, int] = {}
    number = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if separator == "|":  # Markdown, where a cell may be bold
                cells = [re.sub(r"^(\*\*|__|`)(.+)\1$", r"\2", cell) for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows[number], widths[number] = cells, len(row)
            if len(rows) > MOST_ROWS or len(cells) > MOST_COLUMNS:
                raise Problems(TOO_LARGE)
            if not strict and reader.line_num > number:
                raise Problems(f"Row {number}: A quotation mark opens here and is not closed.")
            number = reader.line_num + 1
    except csv.Error as error:
        if "expected after" in str(error):
            raise Problems(_STRAY) from None
        what = "A cell is too long." if "limit" in str(error) else "A quotation mark opens here and is not closed."
        raise Problems(f"Row {number}: {what}") from None
    return Sheet(rows, separator=separator, widths=widths)


_STRAY = "Text follows a closing quotation mark."


MOST_UNPACKED = 4 * 1024 * 1024
_MOST_PARTS = 500
_MOST_SHEETS = 30
_MOST_MERGED_CELLS = 50_000


def read_workbook(data: bytes) -> list[Sheet]:
    """The sheets that are shown and hold anything."""
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl remarks on every feature that it skips
            sheets = _sheets(_without_pictures(data))
    except Problems:
        raise
    except Exception:  # zipfile and openpyxl have no error of their own for a damaged file
        raise Problems("The workbook is damaged. Save it again, as .xlsx or as CSV.") from None
    if not sheets:
        raise Problems("The workbook is empty.")
    return sheets


def _without_pictures(data: bytes) -> io.BytesIO:
    """A copy of the parts that hold cells, so that openpyxl can unpack nothing that was not measured."""
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise Problems(f"The workbook has more than the limit of {_MOST_PARTS} parts.")
    packed = zipfile.ZipFile(io.BytesIO(data))
    parts = [part for part in packed.infolist() if part.filename.endswith((".xml", ".rels"))]
    if sum(part.file_size for part in parts) > MOST_UNPACKED:
        raise Problems(f"The workbook unpacks to more than the limit of {MOST_UNPACKED // 2**20} MB. Save it as CSV.")
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as copy:
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("Other methods unpack without a bound.")
            with packed.open(part) as file:
                content = file.read(part.file_size)
            if b"<!DOCTYPE" in content.replace(b"\0", b""):
                raise zipfile.BadZipFile("Entities expand without a bound.")
            copy.writestr(part.filename, content)
    return stream


def _sheets(file: io.BytesIO) -> list[Sheet]:
    import openpyxl  # here, because it takes a third of a second to load

    archive = zipfile.ZipFile(file)
    values, formulas = (
        openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False) for results in (True, False)
    )
    if len(values.worksheets) > _MOST_SHEETS:
        raise Problems(f"The workbook has more than the limit of {_MOST_SHEETS} sheets.")
    paths = _sheet_paths(archive)
    pairs: list[tuple[Any, Any]] = list(zip(values.worksheets, formulas.worksheets, strict=True))
    sheets = [
        _sheet(page, source, archive.read(paths[page.title])) for page, source in pairs if page.sheet_state == "visible"
    ]
    return [sheet for sheet in sheets if sheet.rows]


def _sheet_paths(archive: zipfile.ZipFile) -> dict[str, str]:
    """Where each sheet's XML lies, by its name. When it only streams, openpyxl does not say which cells are merged."""
    book = next(name for name in archive.namelist() if re.fullmatch(r"xl/workbook[^/]*\.xml", name))
    links = ElementTree.fromstring(archive.read(f"xl/_rels/{posixpath.basename(book)}.rels"))
    targets = {link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:] for link in links}
    return {
        sheet.attrib["name"]: targets[link]
        for sheet in ElementTree.fromstring(archive.read(book)).iterfind("{*}sheets/{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id") and link in targets
    }


def _sheet(page: Any, source: Any, xml: bytes) -> Sheet:
    # The size that a sheet declares is often wrong, and counts cells that are only formatted.
    filled = re.findall(rb'<(?:\w+:)?c\s(?:[^<>]*?\s)?r="([A-Z]+[0-9]+)"[^<>]*(?<!/)><(?!/)', xml)
    places = [_place(name) for name in filled] or [(MOST_COLUMNS - 1, MOST_ROWS - 1)]
    width, height = (max(place[axis] for place in places) + 1 for axis in (0, 1))
    if width > MOST_COLUMNS or height > MOST_ROWS:
        raise Problems(TOO_LARGE)
    sheet = Sheet({}, tidied(page.title))
    bounds = {"min_row": 1, "min_col": 1, "max_row": height, "max_col": width}
    for number, (row, typed) in enumerate(zip(page.iter_rows(**bounds), source.iter_rows(**bounds), strict=True), 1):
        cells = [""] * width
        for place, (cell, formula) in enumerate(zip(row, typed, strict=True)):
            if formula.value is not None:
                cells[place], flaw = _text(cell)
                if flaw:
                    sheet.flaws[number, place] = flaw
        if any(cells):
            sheet.rows[number] = cells
    _fill_merged(sheet, xml)
    for cells in sheet.rows.values():
        while not cells[-1]:
            cells.pop()
    return sheet


def _place(name: bytes) -> tuple[int, int]:
    """The column and the row, counting from 0."""
    letters = name.decode().rstrip("0123456789")
    column = read_cell(f"{letters}1")
    return column[0] if column else MOST_COLUMNS, int(name[len(letters) :]) - 1


def _text(cell: Any) -> tuple[str, str]:
    """What the cell shows, and why it cannot be used."""
    value = cell.value
    if value is None:
        if cell.data_type == "str":
            return "", ""
        return "=", "This formula has no saved result. Open the workbook and save it again, or type the value."
    if cell.data_type == "e":
        return str(value), f"This formula ends in the error {value}"
    if cell.data_type == "d":
        return str(value), "The spreadsheet has made a date of this. Format the cell as text, and type it again."
    if isinstance(value, bool):
        return ("yes" if value else "no"), ""
    if isinstance(value, int | float):
        percent = "%" in (cell.number_format or "")
        text = f"{value * 100 if percent else value:.9f}".rstrip("0").rstrip(".")
        # With three decimals, it would pass for thousands.
        return text + "0" * bool(re.search(r"\.[0-9]{3}$", text)) + "%" * percent, ""
    return tidied(str(value)).strip(), ""


def _fill_merged(sheet: Sheet, xml: bytes) -> None:
    """Cells that are merged downwards hold their value in each row."""
    work = 0
    for first, last in re.findall(rb'mergeCell\s+ref="([A-Z]+[0-9]+):([A-Z]+[0-9]+)"', xml):
        (column, top), (_, bottom) = _place(first), _place(last)
        cells = sheet.rows.get(top + 1, [])
        below = range(top + 2, min(bottom + 1, MOST_ROWS) + 1)
        work += len(below)
        if work > _MOST_MERGED_CELLS:
            raise Problems(f"The workbook has more than the limit of {_MOST_MERGED_CELLS:,} merged cells.")
        for number in below:
            if number in sheet.rows and column < len(cells):
                sheet.rows[number][column] = cells[column]
                sheet.merged.add((number, column))
                if (top + 1, column) in sheet.flaws:
                    sheet.flaws[number, column] = sheet.flaws[top + 1, column]

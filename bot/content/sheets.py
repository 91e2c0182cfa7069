"""The cells of a file, before anything is known of what they mean."""

import csv
import io
import re
from dataclasses import dataclass, field

from bot.content.problems import Problems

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

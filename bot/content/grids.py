"""Boards that are typed as text, one symbol to a cell, or filled in on a spreadsheet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from bot.content.formats import TEXT, XLSX, expect
from bot.content.names import Names
from bot.content.problems import Misfit, Problems
from bot.content.sheets import read_workbook
from bot.content.text import read_text
from bot.engine.materials import Upload
from bot.engine.prose import listed, quoted

T = TypeVar("T")

_SETTING = re.compile(r'"?([^\W\d_][\w ]{1,30}?) *[:=](.*)')
_SEPARATORS = "\t;,|"


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Grid(Generic[T]):
    rows: list[list[T]]
    """All of one length."""
    settings: dict[str, str] = field(default_factory=dict)
    """From lines such as `name: Two Rivers`."""
    sections: dict[str, list[Line]] = field(default_factory=dict)
    """The lines under a heading such as `regions:`. `read_rows` reads them as another grid."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)


def read_grid(
    upload: Upload,
    legend: Mapping[str, T],
    problems: Problems,
    most: int = 100,
    *,
    blank: str | None = None,
    settings: Sequence[str] = (),
    sections: Sequence[str] = (),
) -> Grid[T]:
    """A grid of at most `most` cells each way. What is wrong is added to `problems`, for the caller to `check`.

    A legend's keys are symbols, in either case unless it has both, or words for a spreadsheet's cells. A cell that
    cannot be read gets the legend's first value. `blank` is the symbol that fills empty cells and short rows.
    """
    grid: Grid[T] = Grid([])
    headings = Names.of("setting", [*settings, *sections])
    lines: list[Line] = []
    under = lines
    for line in _lines(upload):
        if _is_comment(line.text, legend):
            continue
        found = _SETTING.fullmatch(line.text.strip())
        if found and (key := headings.get(found[1])):
            if key in grid.settings or key in grid.sections:
                problems.add(f"{key} is given twice.", f"Line {line.number}")
            value = found[2].strip(_SEPARATORS + '" ')
            if key in sections:
                under = grid.sections[key] = [Line(line.number, value)] if value else []
            else:
                grid.settings[key] = value
        elif under is lines and _is_prose(line.text, legend):
            with problems.at(f"Line {line.number}"):
                if found and (settings or sections):
                    headings(found[1])
                if lines:
                    raise Problems(f"{quoted(line.text.strip())} is no row of the grid. Start a comment with //.")
        else:
            under.append(line)
    grid.rows = read_rows(lines, legend, problems, most, blank=blank)
    return grid


def read_rows(
    lines: Sequence[Line], legend: Mapping[str, T], problems: Problems, most: int = 100, *, blank: str | None = None
) -> list[list[T]]:
    no_grid = Misfit(f"I found no grid. Its rows are made of {_symbols(legend)}.")
    if not lines:
        raise no_grid
    too_large = Problems(f"The grid is larger than the limit of {most} by {most} cells.")
    if len(lines) > most + 1 or any(len(line.text) > 30 * most for line in lines):
        raise too_large
    rows = _cells(_without_rulers([line.text for line in lines]), legend)
    lengths = [len(row) for row in rows]
    width = max(lengths) if blank else max(lengths, key=lengths.count)
    if len(rows) > most or max(lengths) > most:
        raise too_large
    known = {symbol.lower(): value for symbol, value in legend.items()} | dict(legend)
    if not width or not any(cell in known or cell.lower() in known for row in rows for cell in row):
        raise no_grid
    fallback = next(iter(legend.values()))
    for y, row in enumerate(rows):
        if len(row) != width and not blank:
            problems.add(f"It has {len(row)} cells, and most rows have {width}.", f"Row {y + 1}")
        row[:] = [cell or blank or "" for cell in row[:width]] + [blank or next(iter(legend))] * (width - len(row))
        for x, cell in enumerate(row):
            if cell not in known and cell.lower() not in known:
                what = f"{quoted(cell)} means nothing here." if cell else "It is empty."
                problems.at_cell(x, y, f"{what} Use {_symbols(legend)}.")
    return [[known.get(cell, known.get(cell.lower(), fallback)) for cell in row] for row in rows]


def _lines(upload: Upload) -> list[Line]:
    if expect(upload, (TEXT, XLSX), "Save the grid as plain text, as CSV or as .xlsx.") == XLSX:
        sheet, *others = read_workbook(upload.data)
        if others:
            raise Problems("The workbook has several sheets. Keep the one with the grid, or hide the rest.")
        return [Line(number, "\t".join(cells).replace("\n", " ") + "\t") for number, cells in sheet.rows.items()]
    lines = [Line(number, text) for number, text in enumerate(read_text(upload).split("\n"), 1)]
    return [line for line in lines if line.text.strip() and not re.match('"?sep=', line.text)]


def _is_comment(text: str, legend: Mapping[str, object]) -> bool:
    text = text.lstrip(' "')
    if text.startswith("#"):
        return "#" not in legend or (text[1:2] in " #" and _is_prose(text, legend))
    return text.startswith("//") and "/" not in legend


def _is_prose(text: str, legend: Mapping[str, object]) -> bool:
    """Whether it is words, where a row with a slip or two in it is not."""
    if text.strip().upper().startswith("ABC"):  # the columns' letters
        return False
    symbols = {symbol.lower() for symbol in legend}
    words = [word for word in re.split(r'[\s,;|"]+', text[:3000].lower()) if word not in symbols]
    strange = {letter for word in words if len(word) > 2 for letter in word if letter.isalpha()} - symbols
    foreign = sum(letter in strange for word in words for letter in word)
    return len(strange) >= 3 and foreign * 4 >= len(re.sub(r'[\s,;|"]', "", text[:3000]))


def _cells(texts: list[str], legend: Mapping[str, object]) -> list[list[str]]:
    for separator in _SEPARATORS:
        if separator not in legend and sum(separator in text for text in texts) * 2 > len(texts):
            rows = [[cell.strip(' "\t') for cell in text.split(separator)] for text in texts]
            if any(sum(map(bool, row)) > 1 for row in rows):
                return _trimmed(rows)
            texts = [text.replace(separator, "") for text in texts]  # each whole row was typed into one cell
    texts = [text.replace("…", "...").strip('"').rstrip() for text in texts]
    rows = [text.split() for text in texts]
    if " " not in legend and all(len(cell) == 1 or cell.isdigit() or cell.lower() in legend for cell in rows[-1]):
        return [row if len(row) > 1 else list("".join(row)) for row in rows]
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    if " " in legend:
        return [list(text) for text in texts]
    if any(len(text) - len(text.lstrip()) != indent for text in texts):
        return [[cell.strip() for cell in text[indent:]] for text in texts]  # the spaces stand for empty cells
    return [
        [cell.strip() for cell in text[indent:]] if _has_gaps(texts) else list("".join(text.split())) for text in texts
    ]


def _has_gaps(texts: list[str]) -> bool:
    """Whether spaces stand for cells. If every row has them in the same places, they only part the columns."""
    return len({tuple(gap.start() for gap in re.finditer(" ", text.strip())) for text in texts}) > 1


def _trimmed(rows: list[list[str]]) -> list[list[str]]:
    """Without the empty rows and columns that a spreadsheet leaves around what was typed."""
    filled = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell]
    left, right = min(x for x, _ in filled), max(x for x, _ in filled)
    return [row[left : right + 1] for row in rows[filled[0][1] : filled[-1][1] + 1]]


def _without_rulers(texts: list[str]) -> list[str]:
    """Drops a line of column letters, and the rows' numbers, if each row below it starts with its own."""
    if not re.sub(r"\W", "", texts[0]).upper().startswith("ABC"):
        return texts
    found = [re.match(rf"\W*?{number}[ \t;,|](.+)", text) for number, text in enumerate(texts[1:], 1)]
    rows = [row[1] for row in found if row]
    return rows if rows and len(rows) == len(found) else texts


def _symbols(legend: Mapping[str, object]) -> str:
    return listed([symbol for symbol in legend if len(symbol) == 1 and symbol != " "] or list(legend), "or", most=12)

import io

import openpyxl
import pytest

from bot.content.grids import read_grid, read_rows
from bot.content.problems import Problems
from bot.engine.materials import Upload

LEGEND = {".": "open", "#": "wall", "T": "tree", "wall": "wall"}
CLEAN = "#...\n.T#.\n####\n"
MEANT = [[LEGEND[symbol] for symbol in row] for row in CLEAN.split()]


def read(data, **options):
    problems = Problems()
    grid = read_grid(Upload("board", data.encode() if isinstance(data, str) else data), LEGEND, problems, 9, **options)
    problems.check()
    return grid


def parted(mark):
    return "\n".join(mark.join(row) for row in CLEAN.split())


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("Our board",), *((None, *row) for row in CLEAN.split())]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


SAVED = {
    **{repr(mark): parted(mark) for mark in (" ", "  ", ",", ";", "\t", ", ")},
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "comments": "# The old fort\n// a, b\n" + CLEAN + "## second thoughts",
    "title": "The old fort\n\n" + CLEAN,
    "indented": "  " + CLEAN.replace("\n", " \n  "),
    "lower case": CLEAN.lower(),
    "autocorrected": CLEAN.replace("...", "…"),
    "code block": f"```\n{CLEAN}```",
    "words": parted(",").replace("#", "Wall"),
    "margins": ",,,,,\n," + parted(",").replace("\n", ",\n,") + ",\n,,,,,",
    "rulers": "  A B C D\n1 # . . .\n2 . T # .\n3 # # # #",
    "packed rulers": "  ABCD\n1 #...\n2 .T#.\n3 ####",
    "one column": CLEAN.replace("\n", ";;\n"),
    "xlsx": workbook(),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_grid_is_the_same_however_it_was_saved(data):
    assert read(data).rows == MEANT


@pytest.mark.parametrize("text", ["#\n T#\n####", "#,,,\n,T,#,\n#,#,#,#"])
def test_empty_cells_and_short_rows_can_be_blank(text):
    assert read(text, blank=".").rows == MEANT


def test_settings_and_sections():
    grid = read("Name: Old Fort\n" + CLEAN + "zones:\n1 2\n2 10", settings=["name"], sections=["zones"])
    assert (grid.rows, grid.settings) == (MEANT, {"name": "Old Fort"})
    assert read_rows(grid.sections["zones"], {str(n): n for n in range(11)}, Problems()) == [[1, 2], [2, 10]]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "#x..\n.T#\n###?",
            [
                "Cell B1: “x” means nothing here. Use ., # or T.",
                "Row 2: It has 3 cells, and most rows have 4.",
                "Cell D3: “?” means nothing here. Use ., # or T.",
            ],
        ),
        ("nmae: Fort\n" + CLEAN, ["Line 1: There is no setting “nmae”. The nearest is name."]),
        (CLEAN + "some more", ["Line 4: “some more” is no row of the grid. Start a comment with //."]),
        ("." * 10, ["The grid is larger than the limit of 9 by 9 cells."]),
        ("Just some words", ["I found no grid. Its rows are made of ., # or T."]),
    ],
)
def test_problems_are_told_by_cell(text, found):
    with pytest.raises(Problems) as raised:
        read(text, settings=["name"])
    assert raised.value.found == found

"""A table gives the same result however it was saved, or says everything that is wrong with it."""

import datetime
import io
import tracemalloc
import zipfile

import openpyxl
import pytest

from bot.content import values
from bot.content.columns import Column
from bot.content.names import Names
from bot.content.problems import Problems, taking_notes
from bot.content.tables import read_table, write_table
from bot.engine.materials import Upload

UNIT = Column("unit", Names.of("unit", ["Tank", "Fixed SAM Battery", "Légionnaire"]), ("kind", "type"), unique=True)
COUNT = Column("count", values.whole(), ("number",))
ARMOUR = Column("armour", float, default=1.0)
CLEAN = "unit,count\nTank,10000\nFixed SAM Battery,2\nLégionnaire,0\n"
MEANT = [("Tank", 10000), ("Fixed SAM Battery", 2), ("Légionnaire", 0)]


def read(data, columns=(UNIT, COUNT)):
    problems = Problems()
    rows = read_table(Upload("army", data.encode() if isinstance(data, str) else data), columns, problems)
    problems.check()
    return [tuple(row[column] for column in columns) for row in rows]


def refusal(data, columns=(UNIT, COUNT)):
    with pytest.raises(Problems) as raised:
        read(data, columns)
    return raised.value.reason


def workbook(*sheets, then=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for at, rows in enumerate(sheets):
        sheet = book.create_sheet() if at else book.active
        for row in rows:
            sheet.append(row)
    then(book)
    book.save(file)
    return file.getvalue()


def repacked(data, change, method=zipfile.ZIP_DEFLATED):
    old, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "worksheets/" in name else old.read(name))
    return file.getvalue()


ROWS = [("unit", "count"), *MEANT]
SAVED = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    **{repr(end): CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", "\n,,\n")},
    **{repr(mark): CLEAN.replace(",", mark) for mark in (";", "\t", " | ", " , ", "\xa0;\xa0")},
    **{
        count: CLEAN.replace(",", ";").replace("10000", count)
        for count in ("10.000", "10,000", "10 000", "10k", "10000.0", "1.0E+04", "１００００")
    },
    "padded": CLEAN + "\x1a" + "\0" * 50,
    "row of units": CLEAN.replace("count\n", "count\n(name),pcs\n"),
    "code block": f"```csv\n{CLEAN}```",
    "sep": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "The army of Anatea, in 1939; all units\nCount on it\n\n" + CLEAN,
    "shouted plurals": 'UNITS,COUNTS\nTANKS,"10,000"\nfixed sam-batteries,2\nlegionnaires,0',
    "other columns": 'Notes,Number (active),Type,Unit\n"a, b\nc",10000,x,Tank\n,2,y,Fixed SAM Battery\n,0,,Légionnaire',
    "asides": '# a "comment\n' + CLEAN.replace("Tank", "unit,count\n#tanks\nTank") + "Total,10002",
    "Markdown": "| unit | count |\n|---|--:|\n" + "".join(f"| {unit} | {count} |\n" for unit, count in MEANT),
    "xlsx": workbook([("My army",), (), *((None, *row) for row in ROWS)]),
    "second sheet": workbook([("Notes",)], ROWS),
    "hidden twin": workbook(ROWS, ROWS[:2], then=lambda book: setattr(book.worksheets[1], "sheet_state", "hidden")),
    "merged title": workbook([("Army",), *ROWS], then=lambda book: book.active.merge_cells("A1:B1")),
    "formatted far below": workbook(ROWS, then=lambda book: setattr(book.active["Z90000"], "number_format", "0")),
    "formula": repacked(workbook(ROWS), lambda xml: xml.replace(b"<v>2</v>", b"<f>1+1</f><v>2</v>")),
    "wrong size": repacked(workbook(ROWS), lambda xml: xml.replace(b'ref="A1:B4"', b'ref="A1"')),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_table_is_the_same_however_it_was_saved(data):
    assert read(data) == MEANT


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (CLEAN, []),
        ("unit,count,notes\nTank,1,", []),
        ("unit,ability,count\nTank,charge,1", ["I did not use the column “ability”."]),
        ("type;unit;count;;\nheavy;Tank;1;;new", ["I did not use the columns “type” and E (no heading)."]),
        (SAVED["second sheet"], ["I did not use the sheet “Sheet”."]),
        (SAVED["row of units"], ["Row 2 has no figures, so I took it for the columns' units, and left it out."]),
    ],
    ids=range(6),
)
def test_what_is_left_out_is_told(data, told):
    with taking_notes() as notes:
        read(data)
    assert notes == told


def test_every_problem_is_told_at_once_by_row_and_column():
    assert refusal("Army\nunit;count\nTnak;5\n\nTank;-3\ntanks;1,5\nLegionnaire").splitlines() == [
        "5 problems:",
        "- Row 3, column unit: There is no unit “Tnak”. The nearest is Tank.",
        "- Row 5, column count: “-3” is negative. It must be from 0 to 1,000,000,000.",
        "- Row 6, column unit: “tanks” is already in row 5.",
        "- Row 6, column count: “1,5” is not a whole number.",
        "- Row 7, column count: It is empty.",
    ]


def test_a_long_list_of_problems_is_cut_short():
    lines = refusal("unit,count\n" + "Dragon,1\n" * 100).splitlines()
    assert (len(lines), lines[0], lines[-1]) == (27, "100 problems:", "…and 75 more.")


def with_count(count):
    return workbook([ROWS[0], ("Tank", count)])


REFUSED = {
    "more cells than the header": "unit,count\nTank,1,200",
    "Row 2, column count: “1” may be the start of 1,200": "unit,count,notes\nTank,1,200\nLegionnaire,5,brave",
    "Row 2: A quotation mark opens here": 'unit,count,notes\nTank,1,"oops\nLegionnaire,5,',
    "“1.234E0” is not a whole number": "unit,count\nTank,1.234E0",
    "“1” may be the start of 1,200": "unit,count,notes\nTank,1,200",
    "Row 2: “(thousands)” gives a scale": "unit,count\n,thousands\nTank,1",
    "Row 2, column count: “many”": "unit,count\nLegionnaire,many\nTank,1",
    "no column count": "unit,cost\nTank,1",
    "each mean the column count": "unit,count,count\nTank,1,2",
    "The nearest is armour": "unit,count,armor\nTank,1,2",
    "no header row": "Tank,1",
    "nothing below it": "unit,count\n",
    "the limit is 200": "unit,count\n" + "Tank,1\n" * 201,
    "limit of 5,000 rows": "unit,count\n" + "Tank,1\n" * 6000,
    "limit of 8 MB": b"a" * (8 * 2**20 + 1),
    "The file is empty": "\ufeff \n",
    "not text: line 2 has the control character U+0001": b"unit,count\n\x01\x02\x03",
    "a PDF": b"%PDF-1.7",
    "(.xls or .doc)": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "(.ods)": b"PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet",
    "a PNG picture": b"\x89PNG\r\n",
    "damaged": workbook(ROWS)[:-30],
    "no saved result": with_count("=1+1"),
    "made a date": with_count(datetime.date(2020, 1, 3)),
    "the error #DIV/0!": with_count("#DIV/0!"),
    "“1.2340” is not a whole number": with_count(1.234),
    "each hold such a table": workbook(ROWS, ROWS),
    "and 256 columns": workbook(ROWS, then=lambda book: book.active.cell(1, 16000, "x")),
}


@pytest.mark.parametrize(("reason", "data"), REFUSED.items(), ids=REFUSED)
def test_what_is_wrong_or_ambiguous_is_refused(reason, data):
    assert reason in refusal(data, (UNIT, COUNT, ARMOUR))


def test_merged_cells_are_taken_from_their_own_sheet():
    rows = [("unit", "armour"), ("Tank", 2.5), ("Legionnaire",)]
    data = workbook([("notes",)], rows, then=lambda book: book.worksheets[0].merge_cells("B2:B3"))
    assert read(data, (UNIT, ARMOUR)) == [("Tank", 2.5), ("Légionnaire", 1.0)]


def test_a_cell_that_is_merged_downwards_holds_in_each_row():
    rows = [("unit", "armour"), ("Tank", 2.5), ("Legionnaire",)]
    data = workbook(rows, then=lambda book: book.active.merge_cells("B2:B3"))
    assert read(data, (UNIT, ARMOUR)) == [("Tank", 2.5), ("Légionnaire", 2.5)]


@pytest.mark.parametrize(
    ("change", "method", "reason"),
    [
        (lambda xml: xml + b" " * 40_000_000, zipfile.ZIP_DEFLATED, "limit of 4 MB"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, zipfile.ZIP_DEFLATED, "damaged"),
        (lambda xml: xml, zipfile.ZIP_BZIP2, "damaged"),
    ],
    ids=["size", "entities", "bzip2"],
)
def test_a_zip_bomb_is_refused_without_being_unpacked(change, method, reason):
    data = repacked(workbook(ROWS), change, method)
    tracemalloc.start()
    try:
        assert reason in refusal(data)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_written_text_is_no_formula_and_reads_back():
    texts = ["=1+1", "+a", "-b", "@c", "'=d", 'plain, "quoted"']
    data = write_table(["name", "count"], [(text, 1) for text in texts])
    assert [line[0] for line in data.decode().splitlines()[1:]] == [*"'''''", '"']
    assert read(data, (Column("name", str), COUNT)) == [(text, 1) for text in texts]

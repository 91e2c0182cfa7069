"""Army lists (1.1): a table of unit and count, or lines as they are pasted from a factbook."""

import re

from bot.engine.content import values
from bot.engine.content.formats import XLSX, format_of
from bot.engine.content.materials import Material, Upload
from bot.engine.content.names import Names, folded
from bot.engine.content.problems import Misfit, Problems
from bot.engine.content.tables import MOST_KINDS, Column, has_header, read_sheets, read_tables, row_name, write_table
from bot.engine.content.text import read_text
from bot.engine.errors import Refusal
from bot.engine.prose import counted, listed, quoted
from bot.games.war.content import factbook
from bot.games.war.content.factbook import Line
from bot.games.war.content.units import UNITS
from bot.games.war.content.words import kind_names
from bot.games.war.kinds import ArmyList, UnitTable

STYLES = ("balanced", "armoured", "air", "naval", "guerrilla")

_LONGEST = 30_000
_SURELY_COUNT = ("quantity", "qty", "how many")
_PERHAPS_COUNT = ("number", "amount", "total", "strength")
_OTHER_FIGURE = re.compile(r"\b(?:cost|price|upkeep|points|value)s?\b|[\t,;|] ?(?:no\.?|#) ?[\t,;|]", re.IGNORECASE)
"""Beside such a column, a total may be of money, and a strength that of one unit."""


def read_army(upload: Upload, table: UnitTable | None = None) -> ArmyList:
    """Against a unit table, by default the standard one.

    A list with a line `Unit table: …` is for some other, so its kinds are only checked when a war is set up.
    """
    if sum(len(line) for _, line in _lines(upload)) > _LONGEST:
        raise Misfit(f"An army list is at most {_LONGEST:,} characters long.")
    if format_of(upload) != XLSX:
        upload = Upload(upload.name, factbook.without_struck(read_text(upload)).encode())
    problems, lines = Problems(), _lines(upload)
    units = table or UNITS.standard("standard")
    names = kind_names((kind.name, kind.plural) for kind in units.kinds)
    unchecked = table is None and any(factbook.OWN_TABLE.match(line) for _, line in lines)

    def kind_of(text: str) -> str:
        if unchecked:
            return values.name(30)(text)
        if units[name := names(text)].fixed:
            raise Refusal(f"{units[name].plural} are in no army list: contingents build them (rule 2.6).")
        return name

    kind = Column("unit", kind_of, ("kind", "name", "type", "unit type", "troops"))
    if count := _count_column(upload, lines, kind):
        table_of = _with_whole_numbers(upload, lines)
        rows = read_tables(table_of, (kind, count), problems, "kinds", aside=lambda cells: _is_aside(cells, names))
        entries = [(row.where(), row[kind], row[count]) for row in rows]
        _check_other_sheets(upload, kind, names, problems)
    else:
        entries = list(factbook.read_lines(lines, names, kind_of, problems))
    if not entries and not any(names.get(word) or word.lower() == "count" for word in _first_words(lines)):
        problems = Misfit(*problems.found)
    first: dict[str, int] = {}
    for place, (where, name, _) in enumerate(entries):
        if (earlier := first.setdefault(folded(name), place)) != place:
            before = entries[earlier][0]
            problems.add(f"{quoted(name)} is already in {before[0].lower()}{before[1:]}. Give one total.", where)
    troops = tuple((name, number) for _, name, number in entries if number)
    if len(troops) > MOST_KINDS:
        raise Problems(f"The list has more than the limit of {MOST_KINDS} kinds.")
    if table is None and not entries and problems.count and all("no kind of unit" in line for line in problems.found):
        problems.found[-1] += " If this list is for a unit table of your own, add a line “Unit table: ” with its name."
    if not problems.count and not troops:
        problems.add("I found no troops. Write a line for each kind, such as “Tanks: 1,200” or “45k infantry”.")
    problems.check()
    return ArmyList(troops)


def _lines(upload: Upload) -> list[Line]:
    if format_of(upload) == XLSX:
        sheets = read_sheets(upload)
        return [
            (row_name(number, sheet.name if len(sheets) > 1 else ""), "\t".join(cells))
            for sheet in sheets
            for number, cells in sheet.rows.items()
        ]
    return [(f"Row {number}", line) for number, line in enumerate(read_text(upload).split("\n"), 1) if line.strip()]


def _count_column(upload: Upload, lines: list[Line], kind: Column[str]) -> Column[int] | None:
    """None if the list has no header."""
    sure = Column("count", factbook.read_count, _SURELY_COUNT, amount=True)
    if has_header(upload, (kind, sure)):
        return sure
    count = Column("count", factbook.read_count, _PERHAPS_COUNT, amount=True)
    if not has_header(upload, (kind, count)):
        return None
    for where, line in lines:
        doubtful = re.search(r"(?i)\b(?:total|strength)\b", line)
        if doubtful and _OTHER_FIGURE.search(line) and not re.search(r"(?i)[0-9]|\b(?:number|amount)\b", line):
            raise Problems(f"{where}: {quoted(doubtful[0])} may not be how many there are. Call that column count.")
    return count


def _check_other_sheets(upload: Upload, kind: Column[str], names: Names[str], problems: Problems) -> None:
    """Only sheets with a header are read, so a branch that lacks one would be left out of the army unnoticed."""
    heads = Names.of("column", (kind.name, *kind.aliases))
    for sheet in read_sheets(upload) if format_of(upload) == XLSX else ():
        rows = [[re.sub(r"[(\[].*", "", cell[:80]) for cell in cells] for cells in sheet.rows.values()]
        troops = any(any(map(names.get, cells)) and any(cell[:1].isdigit() for cell in cells) for cells in rows)
        if troops and not any(heads.get(cell) for cells in rows for cell in cells):
            problems.add("It lists troops under no header. Give it one, or hide it.", f"Sheet {quoted(sheet.name)}")


def _is_aside(cells: list[str], names: Names[str]) -> bool:
    """A branch's heading, or its total."""
    filled = [cell for cell in cells if cell]
    line = " ".join(filled)
    return (len(filled) == 1 and factbook.is_heading(line, names)) or factbook.is_total(line, names)


def _first_words(lines: list[Line]) -> list[str]:
    return [word for _, line in lines[:30] for word in re.findall(r"\w+", line[:200])]


def _with_whole_numbers(upload: Upload, lines: list[Line]) -> Upload:
    """Under a header of two columns, `Tanks,1,200` can mean only one thing."""
    if format_of(upload) == XLSX or not any(re.fullmatch(r"[^\d,]+,[^\d,]+", line) for _, line in lines):
        return upload
    if any(re.fullmatch(r"[^\d,]+(?:,[^\d,]+){2,}", line) for _, line in lines):
        return upload
    text = re.sub(r"(?m)^([^\d,\n]+), ?([0-9]{1,3}(?:,[0-9]{3})+) *$", r'\1,"\2"', read_text(upload))
    return Upload(upload.name, text.encode())


def _describe(army: ArmyList) -> list[str]:
    kinds = UNITS.standard("standard").by_name
    groups = (kinds[name].counted(count) if name in kinds else f"{count:,} {name}" for name, count in army.troops)
    return [f"{counted(len(army.troops), 'kind')} of unit: {listed(groups, most=30)}."]


def _write(army: ArmyList) -> Upload:
    """Its kinds stay as they are, whichever table they are from."""
    return Upload("army.csv", write_table(["Unit table: the game's"], [("unit", "count"), *army.troops]))


ARMY = Material(
    "army",
    "army list",
    ArmyList,
    {style: f"war/armies/{style}.csv" for style in STYLES},
    read_army,
    _describe,
    as_json=lambda army: {"army": dict(army.troops)},
    write=_write,
    basis=UNITS,
    read_against=read_army,
)

"""Army lists (1.1): a table of unit and count, or lines as they are pasted from a factbook."""

import re

from bot.content import values
from bot.content.columns import Column, row_name
from bot.content.formats import XLSX, format_of
from bot.content.names import Names, folded
from bot.content.problems import Misfit, Problems
from bot.content.tables import MOST_KINDS, read_sheets, read_tables, write_table
from bot.content.text import read_text
from bot.engine.errors import Refusal
from bot.engine.materials import Material, Upload
from bot.engine.prose import counted, listed, quoted
from bot.games.war.content import factbook
from bot.games.war.content.branches import check_branches
from bot.games.war.content.factbook import Line
from bot.games.war.content.headers import columns_of, with_whole_numbers
from bot.games.war.content.units import UNITS
from bot.games.war.content.words import kind_names
from bot.games.war.kinds import ArmyList, UnitTable

STYLES = ("balanced", "armoured", "air", "naval", "guerrilla")

_LONGEST = 30_000
_SCALE = re.compile(r"(?:\bin |\()(?:thousands|millions|hundreds|['’]?000s?)\b|\b[x×] ?1[,. ]?000\)", re.IGNORECASE)


def read_army(upload: Upload, table: UnitTable | None = None) -> ArmyList:
    """Against a unit table, by default the standard one.

    A list with a line `Unit table: …` is for some other, so its kinds are only checked when a war is set up.
    """
    if sum(len(line) for _, line in _lines(_pages(upload))) > _LONGEST:
        raise Misfit(f"An army list is at most {_LONGEST:,} characters long.")
    if format_of(upload) != XLSX:
        upload = with_whole_numbers(Upload(upload.name, factbook.without_struck(read_text(upload)).encode()))
    problems, lines = Problems(), _lines(pages := _pages(upload))
    units = table or UNITS.standard("standard")
    names = kind_names((kind.name, kind.plural) for kind in units.kinds)
    unchecked = table is None and any(factbook.OWN_TABLE.match(line) for _, line in lines)

    def checked(text: str) -> str:
        if unchecked:
            return values.name(30)(text)
        if units[name := names(text)].fixed:
            raise Refusal(f"{units[name].plural} are in no army list: contingents build them (rule 2.6).")
        return text

    if columns := columns_of(upload, lines, checked, names):
        kind, count = columns
        rows = read_tables(upload, columns, problems, "kinds", aside=lambda cells: _is_aside(cells, names))
        entries = [(row.where(), row[kind], row[count]) for row in rows]
        _check_other_sheets(upload, kind, names, problems)
    else:
        entries = list(factbook.read_lines(lines, names, checked, problems))
    for where, line in () if problems.count else lines:
        if _SCALE.search(line) and where not in (entry[0] for entry in entries):
            problems.add(f"{quoted(line.strip())} gives a scale. Leave that out, and write each figure in full.", where)
    if not unchecked:
        check_branches(entries, pages, units, names, problems)
        entries = [(where, names(typed), number) for where, typed, number in entries]
    telling = (names.get(word) or word.lower() == "count" for word in _first_words(lines))
    if not (entries or unchecked or any(telling)):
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


def _pages(upload: Upload) -> dict[str, list[Line]]:
    """The lines of each sheet, by its name."""
    if format_of(upload) != XLSX:
        return {"": [(row_name(at), line) for at, line in enumerate(read_text(upload).split("\n"), 1) if line.strip()]}
    sheets = read_sheets(upload)
    return {
        sheet.name: [
            (row_name(number, sheet.name if len(sheets) > 1 else ""), "\t".join(cells))
            for number, cells in sheet.rows.items()
        ]
        for sheet in sheets
    }


def _lines(pages: dict[str, list[Line]]) -> list[Line]:
    return [line for page in pages.values() for line in page]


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

"""Army lists (1.1): a table of unit and count, or lines as they are pasted from a factbook."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.content import values
from bot.content.columns import Column, row_name
from bot.content.formats import XLSX, format_of
from bot.content.names import Names, folded
from bot.content.problems import Misfit, Problems
from bot.content.tables import MOST_KINDS, has_header, read_sheets, read_tables, write_table
from bot.content.text import read_text
from bot.engine.errors import Refusal
from bot.engine.materials import Material, Upload
from bot.engine.prose import counted, listed, quoted
from bot.games.war.content import factbook
from bot.games.war.content.factbook import Entry, Line, has_kind, read_count
from bot.games.war.content.kinds import ArmyList, Domain, UnitTable
from bot.games.war.content.units import UNITS, kind_names, spellings_of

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


_KIND = ("kind", "name", "type", "unit type", "troops")
_SURELY_COUNT = ("quantity", "qty", "how many")
_PERHAPS_COUNT = ("number", "amount", "total", "strength")
_COUNT = Names.of("column", ("count", *_SURELY_COUNT, *_PERHAPS_COUNT))
_COSTS = r"\b(?:cost|price|upkeep|points|value)s?\b"
_OTHER_FIGURE = re.compile(rf"{_COSTS}|[\t,;|] ?(?:no\.?|#) ?[\t,;|]", re.IGNORECASE)
"""Beside such a column, a total may be of money, and a strength that of one unit."""
_NO_COUNT = re.compile(rf"{_COSTS}|\b(?:year|introduced|crew|losses|lost)\b", re.IGNORECASE)
_FIGURE = re.compile(r"[~$€£]?[0-9]")


class _Heads(NamedTuple):
    """What stands above a row of troops."""

    where: str
    kind: str
    figures: list[str]
    """Over this row's figures, and those of the rows before it."""
    others: int


def columns_of(
    upload: Upload, lines: list[Line], read_kind: Callable[[str], str], names: Names[str]
) -> tuple[Column[str], Column[int]] | None:
    """None if the list is to be read as lines."""
    kind = Column("unit", read_kind, _KIND)
    if count := _count_column(upload, lines, kind):
        return kind, count
    for heads in _heads(upload, names):
        if len(heads.figures) + heads.others == 1 and not any(map(_NO_COUNT.search, heads.figures)):
            continue
        kind = Column("unit", read_kind, (*_KIND, heads.kind))
        if count := _count_column(upload, lines, kind):
            return kind, count
        which = listed(map(quoted, heads.figures), "or", most=6)
        ask = f"Which is the count: {which}?" if heads.figures[1:] else f"{which} may not be how many there are."
        problems = Problems(f"{heads.where}: {ask} Call the column that says how many “count”.")
        problems.fit = 2
        raise problems
    return None


def _count_column(upload: Upload, lines: list[Line], kind: Column[str]) -> Column[int] | None:
    sure = Column("count", read_count, _SURELY_COUNT, amount=True)
    if has_header(upload, (kind, sure)):
        return sure
    count = Column("count", read_count, _PERHAPS_COUNT, amount=True)
    if not has_header(upload, (kind, count)):
        return None
    for where, line in lines:
        doubtful = re.search(r"(?i)\b(?:total|strength)\b", line)
        if doubtful and _OTHER_FIGURE.search(line) and not re.search(r"(?i)[0-9]|\b(?:number|amount)\b", line):
            raise Problems(f"{where}: {quoted(doubtful[0])} may not be how many there are. Call that column count.")
    return count


def _heads(upload: Upload, names: Names[str]) -> Iterator[_Heads]:
    """A header in words of its own is known by its place. It has no troops in it, and no figures but years."""
    sheets = read_sheets(upload)
    for sheet in sheets:
        where, heads, figures = "", list[str](), dict[int, str]()
        for number, cells in sheet.rows.items():
            kinds = [at for at, cell in enumerate(cells) if names.get(cell[:80])]
            under = {at: head for at, (head, cell) in enumerate(zip(heads, cells, strict=False)) if head and cell}
            own = {at: head for at, head in under.items() if _FIGURE.match(cells[at])}
            if len(kinds) == 1 and own:
                kind, figures = under.pop(kinds[0], "unit"), figures | own
                yield _Heads(where, kind, [*figures.values()], len(under) - len(own))
            elif _is_header(cells, names):
                where, heads, figures = row_name(number, sheet.name if len(sheets) > 1 else ""), cells, {}


def _is_header(cells: list[str], names: Names[str]) -> bool:
    figures = any(_FIGURE.match(cell) and not re.fullmatch("(?:19|20)[0-9]{2}", cell) for cell in cells)
    return sum(map(bool, cells)) > 1 and not figures and not has_kind(" ".join(cells)[:1000], names)


def with_whole_numbers(upload: Upload) -> Upload:
    """Under a header of two columns, one of them the count, `Tanks,1,200` can mean only one thing."""
    if format_of(upload) == XLSX:
        return upload
    lines, paired = read_text(upload).split("\n"), False
    for at, line in enumerate(lines):
        if found := re.fullmatch(r"([^\d,]+), ?([0-9]{1,3}(?:,[0-9]{3})+) *", line):
            lines[at] = f'{found[1]},"{found[2]}"' if paired else line
        elif re.search(r",\W*[^\W\d]", line):
            heads = re.sub(r"[(\[][^,]*", "", line).split(",")
            paired = len(heads) == 2 and (paired or bool(_COUNT.get(heads[1])))
    return Upload(upload.name, "\n".join(lines).encode())


_WORDS = {
    Domain.LAND: r"arm(?:y|ies)|land|ground|vehicles?|armou?r",
    Domain.AIR: r"air|airforces?|aircraft|aviation|aerial|(?:air)?planes?|helicopters?|squadrons?",
    Domain.SEA: r"nav(?:y|ies|al)|fleets?|flotillas?|armada|maritime|sea|sealift|coast ?guard|(?:war)?ships?|vessels?",
}
_ALSO_CALLED = {"Cargo": "Tanker"}
_BETWEEN = r"\[[^\]]*\]|[^\w ]|_|[0-9]+"


def check_branches(
    entries: list[Entry], pages: dict[str, list[Line]], units: UnitTable, names: Names[str], problems: Problems
) -> None:
    """A line's branch is the last that was named: by its sheet, in a heading, or beside the troops."""
    under = {}
    for title, lines in pages.items():
        branch = _named(title, names)
        for where, line in lines:
            under[where] = branch = _named(line, names) or branch
    for where, typed, number in entries:
        kind = units[names(typed)]
        for domain, heading in under.get(where, {}).items():
            if number and domain is not kind.domain and (rivals := _called(typed, domain, units)):
                guess = f"{quoted(typed)} may mean the {domain} unit {listed(rivals, 'or')}"
                other = f"If you mean the {kind.domain} unit, list it under “{kind.domain.title()} forces”."
                problems.add(f"Under {quoted(heading)}, {guess}. If so, write that. {other}", where)
                break


def _named(line: str, names: Names[str]) -> dict[Domain, str]:
    return {
        domain: piece.strip()
        for piece in re.split(_BETWEEN, line[:1000])
        for domain, words in _WORDS.items()
        if re.search(rf"(?i)\b(?:{words})\b", piece) and not has_kind(piece, names)
    }


def _called(typed: str, domain: Domain, units: UnitTable) -> list[str]:
    """The kinds of these forces that the word could be short for."""
    word = Names.of("word", [typed])
    return [
        kind.name
        for kind in units.kinds
        if kind.domain is domain and not kind.fixed
        if any(map(word.get, " ".join((*spellings_of(kind.name), _ALSO_CALLED.get(kind.name, ""))).split()))
    ]

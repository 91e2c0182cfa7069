"""Army lists (1.1): a table of unit and count, or lines as they are pasted from a factbook."""

import re
from collections.abc import Callable, Iterator

from bot.engine.content import values
from bot.engine.content.formats import XLSX, format_of
from bot.engine.content.materials import Material, Upload
from bot.engine.content.names import Names, folded
from bot.engine.content.problems import Misfit, Problems
from bot.engine.content.tables import MOST_KINDS, Column, has_header, read_sheets, read_table, write_table
from bot.engine.content.text import read_text
from bot.engine.errors import Refusal
from bot.engine.prose import counted, listed, quoted
from bot.games.war.content.units import UNITS
from bot.games.war.content.words import kind_names
from bot.games.war.kinds import ArmyList, UnitTable

STYLES = ("balanced", "armoured", "air", "naval", "guerrilla")

_COUNT = values.whole(0, 100_000_000)
_FIGURE = r"[-−+]?[0-9](?:[0-9.,'’]| (?=[0-9]{3}x?\b))*(?<![.,])(?: ?k\b)?"
_COUNT_FIRST = re.compile(rf"(?P<count>{_FIGURE})(?: ?[x×] |[\s,;:|=–—-]+)(?P<kind>[^\W\d].*)", re.IGNORECASE)
_KIND_FIRST = re.compile(rf"(?P<kind>.+?)(?: [x×] ?| - |[\s,;:|=–—(]+)(?P<count>{_FIGURE})\)?", re.IGNORECASE)
_DECORATION = re.compile(r"\[/?(?:\*|[a-z]+(?:=[^\]]*)?)\]|[*_`\"]|^\s*(?:[-•>·]\s|-(?=[^\W\d])|•|[0-9]{1,2}[.)]\s)")
_TOTAL_OR_TITLE = re.compile(
    r"(?:grand |sub)?totals?\b.*|[^\d:]*\b(?:army|forces|military) of [^\d:]+(?:19|20)[0-9]{2}\)?", re.IGNORECASE
)
_DATED_TITLE = re.compile(
    r"[^\d:]*\b(?:army|forces|military|kingdom|republic|empire|order) of [^\d:]*[12][0-9]{3}\)?"
    r"|[^\d]+\b(?:version|turn|year|as of|v):? ?[0-9][0-9.]*\)?",
    re.IGNORECASE,
)
_IN_WORDS = re.compile(
    r"\b(?:many|lots|plenty|some|several|few|dozens?|hundreds?|thousands?|millions?|one|two|three|four|five|six|seven"
    r"|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b",
    re.IGNORECASE,
)
_OWN_TABLE = re.compile(r"\W*unit table\s*:", re.IGNORECASE)
_LONGEST = 30_000
_LONGEST_LINE = 1000

Entry = tuple[str, str, int]
"""Where it stands, the kind and the count."""


def read_army(upload: Upload, table: UnitTable | None = None) -> ArmyList:
    """Against a unit table, by default the standard one.

    A list with a line `Unit table: …` is for some other, so its kinds are only checked when a war is set up.
    """
    problems, lines = Problems(), _lines(upload)
    if sum(len(line) for _, line in lines) > _LONGEST:
        raise Misfit(f"An army list is at most {_LONGEST:,} characters long.")
    units = table or UNITS.standard("standard")
    names = kind_names((kind.name, kind.plural) for kind in units.kinds)
    unchecked = table is None and any(_OWN_TABLE.match(line) for _, line in lines)

    def kind_of(text: str) -> str:
        if unchecked:
            return values.name(30)(text)
        if units[name := names(text)].fixed:
            raise Refusal(f"{units[name].plural} are in no army list: contingents build them (rule 2.6).")
        return name

    kind = Column("unit", kind_of, ("kind", "name", "type", "unit type", "troops"))
    count = Column("count", _COUNT, ("number", "amount", "quantity", "qty", "total", "strength"))
    if has_header(upload, (kind, count)):
        rows = read_table(_with_whole_numbers(upload, lines), (kind, count), problems, noun="kinds")
        entries = [(row.where(), row[kind], row[count]) for row in rows]
    else:
        entries = list(_entries(lines, names, kind_of, problems))
    if not entries and not any(names.get(word) or word.lower() == "count" for word in _first_words(lines)):
        problems = Misfit(*problems.found)
    first: dict[str, int] = {}
    for place, (where, name, _) in enumerate(entries):
        if (earlier := first.setdefault(folded(name), place)) != place:
            problems.add(f"{quoted(name)} is already in {entries[earlier][0].lower()}. Give one total.", where)
    troops = tuple((name, number) for _, name, number in entries if number)
    if len(troops) > MOST_KINDS:
        raise Problems(f"The list has more than the limit of {MOST_KINDS} kinds.")
    if table is None and not entries and problems.count and all("no kind of unit" in line for line in problems.found):
        problems.add("If this list is for a unit table of your own, add a line “Unit table: ” with its name.")
    if not problems.count and not troops:
        problems.add("I found no troops. Write a line for each kind, such as “Tanks: 1,200” or “45k infantry”.")
    problems.check()
    return ArmyList(troops)


def _lines(upload: Upload) -> list[tuple[str, str]]:
    if format_of(upload) == XLSX:
        rows = [row for sheet in read_sheets(upload) for row in sheet.rows.items()]
        return [(f"Row {number}", "\t".join(cells)) for number, cells in rows]
    return [(f"Row {number}", line) for number, line in enumerate(read_text(upload).split("\n"), 1) if line.strip()]


def _first_words(lines: list[tuple[str, str]]) -> list[str]:
    return [word for _, line in lines[:30] for word in re.findall(r"\w+", line[:200])]


def _with_whole_numbers(upload: Upload, lines: list[tuple[str, str]]) -> Upload:
    """Under a header of two columns, `Tanks,1,200` can mean only one thing."""
    if format_of(upload) == XLSX or not any(re.fullmatch(r"[^\d,]+,[^\d,]+", line) for _, line in lines):
        return upload
    if any(re.fullmatch(r"[^\d,]+(?:,[^\d,]+){2,}", line) for _, line in lines):
        return upload
    text = re.sub(r"(?m)^([^\d,\n]+), ?([0-9]{1,3}(?:,[0-9]{3})+) *$", r'\1,"\2"', read_text(upload))
    return Upload(upload.name, text.encode())


def _entries(
    lines: list[tuple[str, str]], names: Names[str], kind_of: Callable[[str], str], problems: Problems
) -> Iterator[Entry]:
    begun = False
    for where, typed in lines:
        if len(typed) > _LONGEST_LINE:
            problems.add(f"It is longer than the limit of {_LONGEST_LINE:,} characters.", where)
            continue
        line = re.sub(r"[^\S\t]+", " ", _DECORATION.sub("", typed)).strip(" \t,;|.")
        if line.startswith(("#", "//")) or _OWN_TABLE.match(line) or _is_heading(line, names):
            continue
        aside = _TOTAL_OR_TITLE.fullmatch(line) or (not begun and _DATED_TITLE.fullmatch(line))
        if aside and not any(map(names.get, re.findall(r"\w+", line))):
            continue
        begun = True
        for part in _parts(line, names):
            with problems.at(where):
                if not (found := _pair(part, names)):
                    raise Refusal(f"I need one kind and its count, such as “Tanks: 1,200”, not {quoted(part)}.")
                name, number = "", 0
                with problems.at(where):
                    name = kind_of(found["kind"])
                number = _COUNT(found["count"])
                if name:
                    yield where, name, number


def _is_heading(line: str, names: Names[str]) -> bool:
    """`Navy`, `3rd Army` and `Tanks:` are. `Tanks: plenty`, `Tnaks: ?` and `Tanks twelve` are not."""
    if re.search(r"[0-9](?![0-9]*(?:st|nd|rd|th)\b)", line):
        return False
    pieces = [piece for piece in re.split(r"[\t,;:|=(]| [-–—] ", line) if piece.strip()]
    if any(map(names.get, (*pieces, *line.split()[-1:]))) or (len(pieces) > 1 and names.resembles(pieces[0])):
        return False
    return not (_IN_WORDS.search(line) and names.resembles(_IN_WORDS.sub("", line)))


def _pair(text: str, names: Names[str]) -> re.Match[str] | None:
    found = [match for shape in (_COUNT_FIRST, _KIND_FIRST) if (match := shape.fullmatch(text))]
    return max(found, key=lambda match: names.get(match["kind"]) is not None, default=None)


def _parts(line: str, names: Names[str]) -> list[str]:
    """`Navy: 4 frigates, 2 cruisers and 1 battleship` holds three entries."""
    if (whole := _pair(line, names)) and names.get(whole["kind"]):
        return [line]
    heading, colon, rest = line.partition(": ")
    if colon and _is_heading(heading, names) and (first := _COUNT_FIRST.match(rest)) and first["kind"].lower() != "k":
        line = rest
    parts = re.split(r",? and |[,;] ", line)
    return parts if all(re.search("[0-9]", part) for part in parts) else [line]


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

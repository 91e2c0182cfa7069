"""An army list as lines that are pasted from a factbook, a forum post or a chat."""

import re
from collections.abc import Callable, Iterator

from bot.content import values
from bot.content.names import Names
from bot.content.problems import Problems
from bot.engine.errors import Refusal
from bot.engine.prose import quoted

Line = tuple[str, str]
"""Where it stands, and its text."""
Entry = tuple[str, str, int]
"""Where it stands, the kind as it was typed, and the count."""

OWN_TABLE = re.compile(r"\W*unit table\s*:", re.IGNORECASE)

_WHOLE = values.whole(0, 100_000_000)
_NONE = "none|nil"
_FIGURE = rf"[-−+]?[0-9](?:[0-9.,'’]| (?=[0-9]{{3}}x?\b))*(?<![.,])(?: ?(?:k|{values.MAGNITUDES})\b)?"
_COUNT_FIRST = re.compile(rf"[x×]?(?P<count>{_FIGURE})(?: ?[x×] |[\s,;:|=–—-]+)(?P<kind>[^\W\d].*)", re.IGNORECASE)
_KIND_FIRST = re.compile(
    rf"(?P<kind>.+?)(?: [x×] ?| - |[\s,;:|=–—(]+)(?P<count>{_FIGURE}|{_NONE})"
    r"(?: (?:men|soldiers|troops|personnel|units|total))?\)?",
    re.IGNORECASE,
)
_STRUCK = re.compile(r"~~.*?~~|\[(s|strike|del)\](?:(?!\[\1\]).)*?\[/\1\]", re.IGNORECASE | re.DOTALL)
_MARKUP = r"(?:\[/?[a-z]+(?:=[^\]]*)?\]|[*_`\"])++"
_REWRITES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\[(?:\*|/tr|/li)\]", "; "),
        (r"\[/t[dh]\]", "\t"),
        (r'(?<=")[0-9]{1,3}(?:[, ][0-9]{3})+(?=")', lambda figure: re.sub("[, ]", "", figure[0])),
        (r"<a?:\w+:[0-9]+>|(?<!\S):[a-z_]+:(?!\S)|\[[0-9]{1,2}\]", " "),  # emoji and footnotes
        (rf"(?<![0-9]){_MARKUP}|{_MARKUP}(?![0-9])", ""),  # but 2*100 is not 2100
        (r"^[\s;]*(?:[-•>·]\s|-(?=[^\W\d])|•|[0-9]{1,2}[.)]\s)", ""),
        (r"(?:~|\b(?:about|around|roughly|approx(?:imately|\.)?) ) ?(?=[0-9])", " "),
        (r"(?<=[0-9]) {2,}(?=[0-9])", "\t"),  # columns that are lined up with spaces
        (r"[^\S\t]+", " "),
    )
]
_MODEL = (
    r"(?!X[0-9])(?:[A-Z][A-Za-z/]{0,3}-?[0-9]+|Type [0-9]+|[A-Z][a-z]{4,} [1-9])(?:[A-Z][A-Z0-9]*)?(?: [A-Z][a-z]+)?"
)
"""T-72, M1 Abrams or Leopard 2. Any other remark might change the count."""
_MODELS = re.compile(rf" \({_MODEL}(?:[,;/] ?{_MODEL})*\)|(?<=[0-9x] ){_MODEL}(?= [a-z])")
_BRANCH = r"(?:(?:army|navy|naval|air|force|forces|ground|land|sea|fleet|armed|military|overall|combined) ?)+"
_TOTAL = re.compile(
    rf"(?:grand |sub)?totals?\b.*|sum\b[^a-z]*|{_BRANCH}(?:(?:sub)?total\b[^a-z]*|\([^a-z]+ total\):?)", re.IGNORECASE
)
_TITLE = re.compile(r"[^\d:]*\b(?:army|forces|military) of [^\d:]+(?:19|20)[0-9]{2}\)?", re.IGNORECASE)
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
_SURELY_THOUSANDS = re.compile(r"[^\W\d]([, ])[0-9]{1,3}(?:\1[0-9]{3})*\1(?=0[0-9]{2}\b)")
"""In `Infantry,45,000` the last part is no figure of its own."""
_AND = r",? and |[,;] "
_LONGEST_LINE = 1000


def read_count(text: str) -> int:
    return 0 if re.fullmatch(f"{_NONE}|[-–—]", text, re.IGNORECASE) else _WHOLE(text)


def without_struck(text: str) -> str:
    """What is struck through is withdrawn. Its lines stay, so that the rest keep their numbers."""
    return _STRUCK.sub(lambda struck: " " + "\n" * struck[0].count("\n"), text)


def read_lines(
    lines: list[Line], names: Names[str], kind_of: Callable[[str], str], problems: Problems
) -> Iterator[Entry]:
    begun = False
    grouping = {mark for _, line in lines for mark in _SURELY_THOUSANDS.findall(line[:_LONGEST_LINE])}
    for where, typed in lines:
        if len(typed) > _LONGEST_LINE:
            problems.add(f"It is longer than the limit of {_LONGEST_LINE:,} characters.", where)
            continue
        line = _plain(typed, names)
        if line.startswith(("#", "//")) or OWN_TABLE.match(line) or is_heading(line, names) or is_total(line, names):
            continue
        if (_TITLE.fullmatch(line) or (not begun and _DATED_TITLE.fullmatch(line))) and not has_kind(line, names):
            continue
        begun = True
        for part in _parts(line, names):
            with problems.at(where):
                if not (found := _pair(part, names)):
                    raise Refusal(f"I need one kind and its count, such as “Tanks: 1,200”, not {quoted(part)}.")
                _check_one_figure(found, names, grouping)
                name, number = "", 0
                with problems.at(where):
                    name = kind_of(found["kind"])
                number = read_count(found["count"])
                if name:
                    yield where, name, number


def _check_one_figure(found: re.Match[str], names: Names[str], grouping: set[str]) -> None:
    """`Tanks,400,120` may be two columns, unless another line shows that the list uses that mark for thousands."""
    line, kind, count = found.string, found["kind"], found["count"]
    if found.start("kind") < found.start("count"):
        gap = line[found.end("kind") : found.start("count")]
        mark = gap if gap == " " else "," * gap.endswith(",")
    else:
        mark = "," * bool(re.match(r",\S", line[found.end("count") :]))
    if mark and re.search(f"[0-9]{mark}[0-9]", count):
        thousands = re.fullmatch(rf"[0-9]{{1,3}}(?:{mark}[0-9]{{3}})+", count)
        if not (thousands and (mark in grouping or f"{mark}0" in count)):
            whole = f" If it is one, write {count.replace(mark, '')}." if thousands else ""
            raise Refusal(f"{quoted(count)} may be several figures. Give each kind one count.{whole}")
    elif not names.get(kind) and (_is_entry(kind, names) or re.search(r"[\t,;|] ?[0-9]+$", kind)):
        raise Refusal(f"{quoted(line)} has several figures. Give each kind one count.")


def is_heading(line: str, names: Names[str]) -> bool:
    """`Navy`, `3rd Army` and `The Seven Legions` are. `Tanks: plenty`, `Tnaks: ?` and `Two hundred jets` are not."""
    if re.search(r"[0-9](?![0-9]*(?:st|nd|rd|th)\b)", line):
        return False
    pieces = [piece.strip() for piece in re.split(r"[\t,;:|=(]| [-–—] ", line) if piece.strip()]
    if any(map(names.get, (*pieces, *line.split()[-1:]))) or (len(pieces) > 1 and names.resembles(pieces[0])):
        return False
    if not _IN_WORDS.search(line):
        return True
    counted = _IN_WORDS.fullmatch(pieces[-1]) or _IN_WORDS.match(re.sub(r"(?i)^(?:half |an? )+", "", line))
    return not ((counted and not (line.istitle() and len(pieces) == 1)) or names.resembles(_IN_WORDS.sub("", line)))


def is_total(line: str, names: Names[str]) -> bool:
    """`Navy total: 40` is. `Total tanks: 40` may be the only word on the tanks."""
    return bool(_TOTAL.fullmatch(line)) and not has_kind(line, names)


def has_kind(line: str, names: Names[str]) -> bool:
    """In up to three words. Anything may be counted in soldiers."""
    words = [word for word in re.findall(r"\w+", line) if word.lower() != "soldiers"]
    runs = (" ".join(words[at : at + length]) for at in range(len(words)) for length in (1, 2, 3))
    return any(map(names.resembles, runs))


def _plain(line: str, names: Names[str]) -> str:
    for pattern, replacement in _REWRITES:
        line = pattern.sub(replacement, line)
    line = line.strip(" \t,;|.")
    heading = re.sub("^#{2,} ", "", line)  # Markdown's, where a comment has one #
    return heading if _is_entry(heading, names) else line


def _pair(text: str, names: Names[str]) -> re.Match[str] | None:
    """A model's name is left out only if a known kind remains, since a GM's own kinds may be called T-72."""
    forms = (text, _MODELS.sub("", text).replace("  ", " "), re.sub(r"(?i)^(?:an?|one) ", "1 ", text))
    found = [match for form in forms for shape in (_COUNT_FIRST, _KIND_FIRST) if (match := shape.fullmatch(form))]
    known = (match for match in found if names.get(match["kind"]))
    return next(known, next((match for match in found if match.string == text), None))


def _is_entry(text: str, names: Names[str]) -> bool:
    return bool((pair := _pair(text, names)) and names.get(pair["kind"]))


def _parts(line: str, names: Names[str]) -> list[str]:
    """`Navy: 4 frigates, 2 cruisers and 1 battleship` holds three entries."""
    if _is_entry(line, names):
        return [line]
    heading, colon, rest = line.partition(": ")
    first = _COUNT_FIRST.match(rest) if colon and is_heading(heading, names) else None
    if first and not re.fullmatch(f"k|{values.MAGNITUDES}", first["kind"], re.IGNORECASE):
        line = rest
    for between in (rf"{_AND}| [|/+&] |(?<=[a-z]),(?=[0-9])|(?<=[0-9])\t+(?=[^\W\d])", _AND):
        parts = [part.strip() for part in re.split(between, line)]
        if all(_pair(part, names) or (between == _AND and re.search("[0-9]", part)) for part in parts):
            return parts
    return [line]

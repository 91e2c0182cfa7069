"""Undoes the layout of a post: a table becomes sentences, and the title of this turn goes."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.language.vocabulary import Vocabulary
from bot.language.words import Role

_RULE = re.compile(r"[\s|+:=_-]*[-=_]{2}[\s|+:=_-]*")
_CELLS = re.compile(r" *\| *|\t+| {2,}")
_EMPTY = re.compile(r"[-–—.x]*|n/?a|none|no|nothing|stay|hold", re.IGNORECASE)
_HEADERS = {
    "origin": "from",
    "source": "from",
    "dest": "to",
    "destination": "to",
}
_TITLE = re.compile(
    r"(?:^[= ]*|(?<= - ))(?:(?:my |our )?orders? (?:for )?)?(?:turn|round|t(?=\d+:$)) ?(\d{1,4})(?: orders)?(?::| -|"
    r"[= ]*$)",
    re.IGNORECASE | re.MULTILINE,
)
_TITLES = re.compile(
    "from|to|origin|source|dest|destination|units?|ships?|army|what|where|who|orders?|action|count|qty|amount|type|"
    "kind|fleets?|piece|facing|direction|"
    "region|tiles?|cell|hex|move|target|faction|player|area|item|speed|dir|steps|distance|quantity|name|troops|"
    "location|position|square|contingent|attacker|recipient|resource|building|city|number"
)
_COMMA_HEADER = re.compile(rf"^(?:{_TITLES.pattern}), (?:{_TITLES.pattern})(?:, [a-z]+)*$", re.I | re.M)


def without_tables(text: str, vocabulary: Vocabulary) -> str:
    """Each row under a header is one line, in which a cell has its column's word if that is a word of orders."""
    lines: list[str] = []
    if header := _COMMA_HEADER.search(text):
        text = text[: header.start()] + text[header.start() :].replace(", ", " | ")
    for tabular, some in groupby(text.split("\n"), lambda line: bool(_RULE.fullmatch(line) or _cells(line)[1:])):
        block = list(some)
        rows = [_cells(line) for line in block if not _RULE.fullmatch(line)]
        if tabular and len(rows) > 1 and _is_a_header(rows[0], rows[1]):
            block = [" ".join(_labelled(rows[0], row, vocabulary)) for row in rows[1:]]
        lines += block
    return "\n".join(lines)


def _cells(line: str) -> list[str]:
    cells = _CELLS.split(line.strip().strip("|").strip())
    return cells if cells[1:] else re.split(r",(?! |\d{3}\b)", cells[0])


def _is_a_header(first: Sequence[str], second: Sequence[str]) -> bool:
    titles = [cell.lower().strip("* ") for cell in first]
    plain = all(re.fullmatch(r"\D{0,24}", title) and len(title.split()) < 3 for title in titles)
    return plain and len(second) <= len(first) and any(map(_TITLES.fullmatch, titles))


def _labelled(header: Sequence[str], row: Sequence[str], vocabulary: Vocabulary) -> Iterator[str]:
    ordered = any(word.is_a_verb for cell in row for word in vocabulary.scan(cell))
    for title, cell in zip(header, row, strict=False):
        if title == "#" and header[0] == title and {*header} & {"Order", "order", "Action", "action"}:
            continue
        title = title.lower().strip("*?# ")
        title = _HEADERS.get(title, title)
        if _EMPTY.fullmatch(cell) and not (title in ("order", "orders", "action") and cell.lower() in ("stay", "hold")):
            continue
        words, own = vocabulary.scan(title), vocabulary.scan(cell)
        if cell.lower() in ("yes", "y", "✓", "✅"):
            yield title
        elif any(word.is_a_verb for word in own[:1]) or (
            ordered and title == "target" and "move" not in map(str.lower, header)
        ):
            yield cell
        elif any(word.role is Role.MARKER or any(word.verbs.values()) for word in words) or title == "target":
            yield f"{title} {cell}"
        elif len(own) == 1 and own[0].role is Role.NUMBER:
            joined = vocabulary.scan(f"{title} {cell}")  # "unit 3" is a name, and "3 fleets" a count
            yield f"{title} {cell}" if len(joined) == 1 else f"{cell} {title}" if words and words[-1].senses else cell
        else:
            yield cell


def without_titles(text: str, turn: int | None) -> tuple[str, list[str]]:
    """The text, and any title that names another turn. With several turns named, the others' orders are for later."""
    if not (titles := list(_TITLE.finditer(text))):
        return text, []
    several = len({int(title[1]) for title in titles}) > 1
    wrong = [title[0].strip(":-= ") for title in titles if int(title[1]) != turn]
    return _TITLE.sub(lambda title: "later:" if several and int(title[1]) != turn else "", text), wrong

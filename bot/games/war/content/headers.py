"""Which columns of an army list hold the kinds and the counts. Where that is in doubt, its maker is asked."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.content.columns import Column, row_name
from bot.content.formats import XLSX, format_of
from bot.content.names import Names
from bot.content.problems import Problems
from bot.content.tables import has_header, read_sheets
from bot.content.text import read_text
from bot.engine.materials import Upload
from bot.engine.prose import listed, quoted
from bot.games.war.content.factbook import Line, has_kind, read_count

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

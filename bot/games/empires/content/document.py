"""A star map in TOML. docs/content.md has the format."""

from typing import Any

from bot.boards.painting import MOST_AREAS
from bot.content.documents import fields, read_toml
from bot.content.names import Names, folded
from bot.content.problems import Problems
from bot.engine.errors import Refusal
from bot.engine.materials import Upload
from bot.engine.prose import quoted, shortened
from bot.games.empires.content import factions
from bot.games.empires.content.names import read_name
from bot.games.empires.content.sketch import Sketch
from bot.games.empires.content.starmap import Layout, Pair


def _keys(*groups: str) -> Names[str]:
    return Names("key", {key: group.partition("|")[0] for group in groups for key in group.split("|")})


_MAP = _keys("regions", "factions", "borders", "jumps|jump nodes|nodes", "core", "name|title", "author", "notes")
_REGION = _keys("borders|neighbours|neighbors", "at|position|pos", "x", "y", "name", "notes")
_FACTION = _keys("name", "colour|color", "home", "regions", "fleets", "notes")
FARTHEST = 1_000_000


def read_document(upload: Upload) -> Layout:
    problems = Problems()
    document = fields(read_toml(upload), _MAP, problems)
    regions = _tables(document.get("regions"), _REGION, "borders", "region", problems)
    if not regions:
        problems.add('I found no regions. Under [regions], write lines such as Sol = ["Vega", "Rigel"].')
        raise problems
    reader = _Reader(list(regions), problems)
    sketch = Sketch(dict.fromkeys(regions), [])
    for region, table in regions.items():
        with problems.at(region):
            sketch.points[region] = _point(table)
        sketch.borders += [(region, other) for other in reader.regions(table.get("borders", []), region)]
    sketch.borders += reader.pairs(document.get("borders", []), "borders")
    sketch.nodes = reader.pairs(document.get("jumps", []), "jumps")
    sketch.core = reader.region(document["core"], "core") if "core" in document else ""
    sides = _tables(document.get("factions"), _FACTION, "home", "faction", problems)
    given: dict[str, str | None] = dict.fromkeys(sides)
    for faction, table in sides.items():
        with problems.at(faction):
            given[faction] = factions.COLOURS(str(table["colour"])) if "colour" in table else None
    for faction, colour in zip(sides, factions.colours_of(list(sides), list(given.values())), strict=True):
        table = sides[faction]
        if "home" not in table:
            problems.add('It has no home. Add home = "…".', faction)
        home = reader.region(table["home"], faction) if "home" in table else ""
        fleets = reader.regions(table["fleets"], faction) if "fleets" in table else None
        owned = reader.regions(table.get("regions", []), faction)
        sketch.starts.append(factions.start(faction, colour, home or f"{faction}'s home", owned, fleets))
    return sketch.finished(problems)


class _Reader:
    """Finds the regions that values name. One that is not found is a problem, and is left out."""

    def __init__(self, regions: list[str], problems: Problems) -> None:
        self._names = Names.of("region", regions)
        self._problems = problems

    def region(self, value: object, where: str) -> str:
        with self._problems.at(where):
            if not isinstance(value, str):
                raise Refusal(f"Write a region's name in quotation marks, not {shortened(str(value), 40)}.")
            return self._names.exactly(value)
        return ""

    def regions(self, value: object, where: str) -> list[str]:
        listed = value if isinstance(value, list) else value.split(",") if isinstance(value, str) else [value]
        return [region for each in listed if (region := self.region(each, where))]

    def pairs(self, value: object, where: str) -> list[Pair]:
        found = []
        for pair in value if isinstance(value, list) else [value]:
            if not isinstance(pair, list) or len(pair) != 2:
                self._problems.add('Write a list of pairs, as in [["Sol", "Vega"], ["Vega", "Rigel"]].', where)
            elif len(ends := self.regions(pair, where)) == 2:
                found.append((ends[0], ends[1]))
        return found


def _tables(value: Any, keys: Names[str], bare: str, noun: str, problems: Problems) -> dict[str, dict[str, Any]]:
    """By name, from `[[regions]]` with a name in each, from a list of names, or from `[regions]` with keys for names.

    A value that is no table stands for the key `bare`.
    """
    if isinstance(value, dict):
        value = [{"name": name} | (each if isinstance(each, dict) else {bare: each}) for name, each in value.items()]
    entries = value if isinstance(value, list) else [] if value is None else [value]
    if len(entries) > MOST_AREAS:
        raise Problems(f"The map has {len(entries):,} {noun}s, and the limit is {MOST_AREAS} regions and 6 factions.")
    found: dict[str, dict[str, Any]] = {}
    seen: set[str] = set()
    for number, entry in enumerate(entries, 1):
        where = f"{noun.capitalize()} {number}"
        table = fields({"name": entry} if isinstance(entry, str) else entry, keys, problems, where)
        with problems.at(where):
            name = read_name(str(table["name"])) if "name" in table else None
            if name is None:
                raise Refusal("It has no name.")
            if folded(name) in seen:
                raise Refusal(f"{quoted(name)} is given twice.")
            seen.add(folded(name))
            found[name] = table
    return found


def _point(table: dict[str, Any]) -> tuple[float, float] | None:
    match table.get("at", [table.get("x"), table.get("y")]):
        case [None, None]:
            return None
        case [int() | float() as x, int() | float() as y] if abs(x) <= FARTHEST and abs(y) <= FARTHEST:
            return round(x, 6), round(y, 6)
    raise Refusal("Write its position as two numbers, across and down, each up to a million: at = [120, 80].")

"""The sheet that corrects a star map: names, owners, homes, the core, jump nodes and borders."""

from typing import Any

from bot.boards.painting import MOST_AREAS, Joins, Painting, renumbered
from bot.content import values
from bot.content.columns import Column
from bot.content.names import folded
from bot.content.painted.corrections import read_sheet, write_sheet
from bot.content.problems import Problems
from bot.engine.materials import Upload
from bot.engine.prose import listed
from bot.games.empires.content import factions
from bot.games.empires.content.names import read_name
from bot.games.empires.content.sketch import Sketch
from bot.games.empires.content.starmap import Layout, Start

NAME = Column("name", read_name, ("region",), default="", unique=True)
OWNER = Column("owner", read_name, ("faction",), default="")
HOME = Column("home", values.yes_no, ("capital",), default=False)
CORE = Column("core", values.yes_no, default=False)
JUMP = Column("jump", values.whole(1, MOST_AREAS), ("jump node", "jump to"), default=0)


def numbers_of(layout: Layout, joins: Joins) -> list[int]:
    """Each region's number in the sheet, which stays the same when others are joined."""
    joined = dict(joins)
    return [number for number in range(1, len(layout.names) + len(joined) + 1) if number not in joined]


def sheet_of(layout: Layout, joins: Joins) -> Upload:
    numbers = numbers_of(layout, joins)
    columns = {
        column.name: {number: "yes" if value is True else value for number, value in cells.items() if value}
        for column, cells in _cells(layout, numbers).items()
    }
    return write_sheet("regions.csv", _neighbours(layout, numbers), columns, joins if layout.painting else None)


def amended(
    layout: Layout, painting: Painting | None, joins: Joins, upload: Upload
) -> tuple[Layout, Painting | None, Joins]:
    problems, numbers = Problems(), numbers_of(layout, joins)
    cells, before = _cells(layout, numbers), _neighbours(layout, numbers)
    rows, neighbours, joins = read_sheet(upload, before, list(cells), problems, joins if painting else None)
    cells = {column: {at: own[at] for at in own if at in neighbours} for column, own in cells.items()}
    for number, row in rows.items():
        for column in cells:
            if column in row.headed and (row[column] or column is not NAME):
                cells[column][number] = row[column]
    for number, other in cells[JUMP].items():
        if other and other not in neighbours:
            problems.add(
                f"The map has no area {other}.", rows[number].where(JUMP) if number in rows else f"Area {number}"
            )
    names = {number: str(name) for number, name in cells[NAME].items()}
    if len({folded(name) for name in names.values()}) < len(names):
        twice = [
            name for name in dict.fromkeys(names.values()) if list(map(folded, names.values())).count(folded(name)) > 1
        ]
        problems.add(f"Two areas have the same name: {listed(twice, most=8)}.")
    cores = [names[number] for number, marked in cells[CORE].items() if marked]
    if len(cores) > 1:
        problems.add(f"Only one region can hold the core, not {listed(cores, most=8)}.")
    problems.check()
    places = [place for place, number in enumerate(numbers) if number in names]
    if painting:  # it numbers the regions by their places
        label, wholes = {number: at for at, number in enumerate(names, 1)}, dict(joins)
        painting = renumbered(painting, {at: label.get(wholes.get(it, it), 0) for at, it in enumerate(numbers, 1)})
    sketch = Sketch(
        {names[numbers[place]]: layout.points[place] for place in places},
        [(names[one], names[other]) for one in neighbours for other in neighbours[one]],
        [(names[one], names[int(other)]) for one, other in cells[JUMP].items() if other],
        _starts(layout, numbers, cells, problems),
        cores[0] if cores else "",
    )
    rooms = tuple(layout.rooms[place] for place in places if painting)
    return sketch.finished(problems, painting.digest if painting else "", rooms), painting, joins


Cells = dict[Column[Any], dict[int, str | int]]


def _cells(layout: Layout, numbers: list[int]) -> Cells:
    number = dict(zip(layout.names, numbers, strict=True))
    return {
        NAME: dict(zip(numbers, layout.names, strict=True)),
        OWNER: {number[region]: start.faction for start in layout.starts for region in start.regions},
        HOME: {number[start.home]: True for start in layout.starts},
        CORE: {number[layout.core]: True} if layout.core else {},
        JUMP: {numbers[one]: numbers[other] for one, other in layout.nodes},
    }


def _neighbours(layout: Layout, numbers: list[int]) -> dict[int, list[int]]:
    neighbours: dict[int, list[int]] = {number: [] for number in numbers}
    for one, other in layout.borders:
        neighbours[numbers[one]].append(numbers[other])
        neighbours[numbers[other]].append(numbers[one])
    return {number: sorted(others) for number, others in neighbours.items()}


def _starts(layout: Layout, numbers: list[int], cells: Cells, problems: Problems) -> list[Start]:
    """An owner is one of the map's factions, by its name or its colour, or else a new one."""
    known = dict(factions.FACTIONS)
    known |= {start.colour: start.faction for start in layout.starts}
    by_name = {_short(faction): faction for faction in known.values()}
    lands: dict[str, list[int]] = {start.faction: [] for start in layout.starts}
    for number, owner in sorted(cells[OWNER].items()):
        if owner:
            colour = factions.COLOURS.get(str(owner))
            faction = known[colour] if colour else by_name.setdefault(_short(str(owner)), str(owner))
            lands.setdefault(faction, []).append(number)
    lands = {faction: land for faction, land in lands.items() if land}
    before = {start.faction: start for start in layout.starts}
    colours = factions.colours_of(list(lands), [before[name].colour if name in before else None for name in lands])
    renamed = {old: str(cells[NAME].get(number, "")) for number, old in zip(numbers, layout.names, strict=True)}
    starts = []
    for (faction, land), colour in zip(lands.items(), colours, strict=True):
        regions = [str(cells[NAME][number]) for number in land]
        homes = [region for number, region in zip(land, regions, strict=True) if cells[HOME].get(number)] or regions[:1]
        if len(homes) > 1:
            problems.add(f"It can have one home, not {listed(homes, most=8)}.", faction)
        fleets = [renamed[region] for region in before[faction].fleets] if faction in before else None
        kept = faction in before and renamed[before[faction].home] == homes[0] and set(fleets or ()) <= set(regions)
        starts.append(factions.start(faction, colour, homes[0], regions, fleets if kept else None))
    return starts


def _short(faction: str) -> str:
    return folded(faction.casefold().removeprefix("the "))

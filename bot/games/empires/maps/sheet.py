"""The sheet that corrects a star map: names, owners, homes, the core, jump nodes and borders."""

from typing import Any

from bot.engine.content import values
from bot.engine.content.materials import Upload
from bot.engine.content.names import folded
from bot.engine.content.painted.corrections import read_sheet, write_sheet
from bot.engine.content.painted.painting import MOST_AREAS
from bot.engine.content.problems import Problems
from bot.engine.content.tables import Column
from bot.engine.prose import listed
from bot.games.empires.maps import factions
from bot.games.empires.maps.names import read_name
from bot.games.empires.maps.sketch import Sketch
from bot.games.empires.starmap import Layout, Start

NAME = Column("name", read_name, ("region",), default="", unique=True)
OWNER = Column("owner", read_name, ("faction",), default="")
HOME = Column("home", values.yes_no, ("capital",), default=False)
CORE = Column("core", values.yes_no, default=False)
JUMP = Column("jump", values.whole(1, MOST_AREAS), ("jump node", "jump to"), default=0)


def sheet_of(layout: Layout) -> Upload:
    columns = {
        column.name: {number: "yes" if value is True else value for number, value in cells.items() if value}
        for column, cells in _cells(layout).items()
    }
    return write_sheet("regions.csv", _neighbours(layout), columns)


def amended(layout: Layout, upload: Upload) -> Layout:
    problems, cells = Problems(), _cells(layout)
    rows, neighbours = read_sheet(upload, _neighbours(layout), list(cells), problems)
    for number, row in rows.items():
        for column in cells:
            if column in row.headed and (row[column] or column is not NAME):
                cells[column][number] = row[column]
        if row[JUMP] and row[JUMP] not in neighbours:
            problems.add(f"The map has no area {row[JUMP]}.", row.where(JUMP))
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
    sketch = Sketch(
        dict(zip(names.values(), layout.points, strict=True)),
        [(names[one], names[other]) for one in neighbours for other in neighbours[one]],
        [(names[one], names[int(other)]) for one, other in cells[JUMP].items() if other],
        _starts(layout, cells, problems),
        cores[0] if cores else "",
    )
    return sketch.finished(problems, layout.painting, layout.rooms)


Cells = dict[Column[Any], dict[int, str | int]]


def _cells(layout: Layout) -> Cells:
    number = {name: at for at, name in enumerate(layout.names, 1)}
    return {
        NAME: dict(enumerate(layout.names, 1)),
        OWNER: {number[region]: start.faction for start in layout.starts for region in start.regions},
        HOME: {number[start.home]: True for start in layout.starts},
        CORE: {number[layout.core]: True} if layout.core else {},
        JUMP: {one + 1: other + 1 for one, other in layout.nodes},
    }


def _neighbours(layout: Layout) -> dict[int, list[int]]:
    neighbours: dict[int, list[int]] = {number: [] for number in range(1, len(layout.names) + 1)}
    for one, other in layout.borders:
        neighbours[one + 1].append(other + 1)
        neighbours[other + 1].append(one + 1)
    return {number: sorted(others) for number, others in neighbours.items()}


def _starts(layout: Layout, cells: Cells, problems: Problems) -> list[Start]:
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
    renamed = {old: str(cells[NAME][number]) for number, old in enumerate(layout.names, 1)}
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

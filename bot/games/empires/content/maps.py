"""The star map as a kind of content."""

from typing import Any

import msgspec

from bot.boards.painting import Joins, Painting
from bot.content.formats import expect_readable, is_picture
from bot.content.problems import Problems
from bot.engine.materials import Material, Upload
from bot.engine.pictures import Picture
from bot.engine.prose import counted, listed
from bot.games.empires.content.document import FARTHEST, read_document
from bot.games.empires.content.sheet import amended, numbers_of, sheet_of
from bot.games.empires.content.sketch import Sketch
from bot.games.empires.content.starmap import Layout


class Galaxy(msgspec.Struct, frozen=True):
    layout: Layout
    painting: Painting | None = None
    joins: Joins = ()


def _read(upload: Upload) -> Galaxy:
    expect_readable(upload)
    if not is_picture(upload):
        return Galaxy(read_document(upload))
    from bot.content.painted.reading import read_painted  # here, because it loads scipy

    found = read_painted(upload)
    sketch = Sketch(
        {f"Sector {area.number}": area.point for area in found.areas},
        [(f"Sector {area.number}", f"Sector {other}") for area in found.areas for other in area.neighbours],
    )
    rooms = tuple(area.room for area in found.areas)
    return Galaxy(sketch.finished(Problems(), found.painting.digest, rooms), found.painting)


def _describe(galaxy: Galaxy) -> list[str]:
    layout = galaxy.layout
    counts = (len(layout.names), "region"), (len(layout.borders), "border"), (len(layout.nodes), "jump node")
    core = f"The Yulai Core is in {layout.core}." if layout.core else "No region holds the Yulai Core."
    return [
        f"{listed(counted(*each) for each in counts)}. {core}",
        *(
            f"{start.faction} ({start.colour}): home {start.home}, "
            f"{counted(len(start.regions), 'region')} and {counted(len(start.fleets), 'fleet')}."
            for start in layout.starts
        ),
    ]


def _preview(galaxy: Galaxy) -> Picture:
    from bot.games.empires.picture.preview import preview  # here, so that start-up does not load Pillow

    return preview(galaxy.layout, galaxy.painting, numbers_of(galaxy.layout, galaxy.joins))


def _as_json(galaxy: Galaxy) -> Any:
    layout = galaxy.layout
    regions = [
        {"number": number, "name": name, "x": x, "y": y, "neighbours": layout.map.neighbours(name)}
        for number, name, (x, y) in zip(numbers_of(layout, galaxy.joins), layout.names, layout.points, strict=True)
    ]
    found = {"regions": regions, "jumps": layout.map.nodes, "core": layout.core or None, "factions": layout.starts}
    return msgspec.to_builtins(found)


def _in_bounds(galaxy: Galaxy) -> bool:
    layout, painting = galaxy.layout, galaxy.painting
    if painting is None:
        return not layout.rooms and all(abs(axis) <= FARTHEST for point in layout.points for axis in point)
    spots = zip(layout.points, layout.rooms, strict=True)
    width, height = painting.width, painting.height
    return all(0 <= x <= width and 0 <= y <= height and 0 <= room <= max(width, height) for (x, y), room in spots)


STARMAP = Material(
    "starmap",
    "star map",
    Galaxy,
    {"standard": "empires/standard.toml"},
    _read,
    _describe,
    _preview,
    _as_json,
    sheet=lambda galaxy: sheet_of(galaxy.layout, galaxy.joins),
    amend=lambda galaxy, upload: Galaxy(*amended(galaxy.layout, galaxy.painting, galaxy.joins, upload)),
    paintings=lambda galaxy: (galaxy.painting,) if galaxy.painting else (),
    in_bounds=_in_bounds,
    held=lambda galaxy: galaxy.layout,
)

"""A silhouette for each kind, 100 wide and 60 high, facing east. A GM's own kind borrows the likeliest one."""

from functools import lru_cache

from PIL import Image, ImageOps

from bot.drawing import shapes
from bot.drawing.shapes import Shape, bar, disc, hole, polygon
from bot.drawing.sprites import Sprite, coloured
from bot.games.war.content.kinds import Ability, Class, Kind


def _box(left: float, top: float, right: float, bottom: float) -> Shape:
    return polygon(left, top, right, top, right, bottom, left, bottom)


def _winged(*numbers: float) -> Shape:
    """An aircraft from above: one side of it from nose to tail, by distance from its axis."""
    side = list(zip(numbers[::2], numbers[1::2], strict=True))
    return (shapes.Part((*((x, 30 - out) for x, out in side), *((x, 30 + out) for x, out in reversed(side)))),)


def _wheels(*xs: float) -> Shape:
    return tuple(part for x in xs for part in hole(disc(12, (x, 50))) + disc(9, (x, 50)))


def _rocket(x: float, y: float) -> Shape:
    return bar((x, y), (x + 36, y - 22), 9) + polygon(x + 33, y - 26, x + 50, y - 30, x + 39, y - 18)


def _gun(x: float, y: float, way: int) -> Shape:
    return _box(x - 5, y, x + 5, 42) + bar((x, y + 3), (x + 15 * way, y - 3), 4)


_HELMET = disc(31, (50, 35)) + hole(_box(0, 40, 100, 70)) + polygon(15, 36, 85, 36, 93, 47, 40, 47, 12, 52)
_TRACKS = disc(10, (16, 49)) + disc(10, (76, 49)) + _box(16, 39, 76, 59) + hole(bar((16, 49), (76, 49), 5))
_HULL = polygon(0, 41, 100, 38, 88, 57, 6, 57)
_SUB = disc(11, (88, 42)) + polygon(88, 31, 88, 53, 24, 53, 8, 45, 0, 55, 0, 29, 8, 39, 24, 31)
_BUNKER = polygon(2, 58, 14, 30, 30, 22, 62, 22, 78, 30, 90, 58)
_AIRLINER = _winged(96, 0, 88, 6, 62, 6, 44, 30, 33, 30, 42, 6, 22, 5, 12, 15, 5, 15, 8, 0)

SYMBOLS: dict[str, Shape] = {
    "Infantry": _HELMET + bar((36, 46), (50, 57), 4) + bar((48, 57), (70, 46), 4),
    "Commando": polygon(38, 21, 76, 21, 100, 30, 76, 39, 38, 39) + _box(29, 8, 37, 52) + _box(2, 24, 30, 36),
    "Partisan": polygon(0, 27, 24, 22, 30, 17, 74, 17, 74, 20, 100, 20, 100, 25, 74, 25, 72, 30, 26, 31, 0, 43)
    + polygon(46, 29, 57, 29, 66, 48, 56, 53)
    + bar((35, 29), (30, 46), 8),
    "APC": polygon(4, 18, 72, 18, 98, 36, 92, 48, 4, 48) + _box(36, 9, 56, 19) + _wheels(22, 48, 74),
    "Tank": _TRACKS + _box(6, 29, 86, 37) + polygon(22, 28, 28, 10, 56, 10, 64, 28) + _box(56, 15, 100, 22),
    "Artillery": bar((30, 40), (96, 5), 10)
    + bar((2, 56), (42, 40), 8)
    + hole(disc(20, (46, 42)))
    + disc(17, (46, 42))
    + hole(disc(5, (46, 42))),
    "AA Gun": _TRACKS + _box(24, 22, 66, 37) + bar((40, 26), (58, 0), 6) + bar((55, 26), (73, 0), 6),
    "SAM": _box(4, 38, 96, 49) + _box(74, 26, 96, 40) + _rocket(10, 31) + _box(22, 26, 30, 40) + _wheels(22, 76),
    "Transport": _box(2, 8, 62, 47) + polygon(66, 18, 86, 18, 98, 33, 98, 47, 66, 47) + _wheels(22, 78),
    "MG Bunker": _BUNKER + hole(_box(26, 34, 66, 43)),
    "Artillery Bunker": _BUNKER + hole(disc(12, (46, 40))) + disc(7, (46, 40)) + bar((46, 40), (98, 8), 9),
    "Fixed SAM Battery": polygon(6, 58, 18, 38, 78, 38, 90, 58) + _rocket(10, 33) + _rocket(44, 33),
    "Fighter": _winged(100, 0, 76, 6, 62, 7, 36, 29, 27, 29, 32, 7, 22, 7, 10, 17, 4, 17, 8, 0),
    "Stealth Fighter": _winged(100, 0, 66, 10, 38, 29, 28, 29, 22, 12, 8, 19, 2, 12, 14, 0)
    + hole(polygon(78, 30, 62, 26, 54, 30, 62, 34)),
    "Bomber": _winged(98, 0, 90, 5, 72, 5, 44, 30, 26, 30, 44, 5, 20, 4, 8, 14, 0, 14, 4, 0)
    + _box(50, 9, 72, 15)
    + _box(50, 45, 72, 51),
    "Stealth Bomber": _winged(88, 0, 28, 30, 16, 25, 32, 16, 20, 9, 30, 4, 20, 0),
    "Air Transport": _winged(96, 0, 88, 8, 66, 8, 62, 30, 48, 30, 44, 8, 20, 6, 16, 18, 6, 18, 4, 0),
    "Tanker": _AIRLINER + disc(8, (84, 51)) + polygon(77, 47, 84, 37, 91, 47),
    "AWACS": _AIRLINER + hole(disc(18, (44, 30))) + disc(14, (44, 30)) + hole(disc(4, (44, 30))),
    "Attack Helicopter": polygon(2, 14, 9, 14, 16, 28, 44, 26, 50, 20, 70, 20, 96, 38, 88, 45, 48, 45, 40, 35, 6, 35)
    + _box(22, 5, 98, 11)
    + _box(56, 8, 63, 22)
    + _box(48, 50, 86, 56),
    "Transport Helicopter": polygon(14, 12, 28, 12, 32, 26, 70, 26, 72, 18, 84, 18, 94, 40, 88, 51, 22, 51, 12, 40)
    + _box(0, 4, 46, 10)
    + _box(54, 10, 100, 16),
    "ICBM": _winged(100, 0, 88, 7, 72, 10, 28, 10, 14, 23, 2, 23, 10, 8, 4, 6, 4, 0) + hole(_box(66, 18, 71, 42)),
    "Frigate": _HULL + polygon(34, 42, 38, 27, 60, 27, 66, 42) + _box(46, 10, 52, 28),
    "Destroyer": _HULL + polygon(18, 42, 22, 20, 32, 20, 34, 30, 42, 30, 46, 10, 56, 10, 62, 42) + _gun(74, 30, 1),
    "Cruiser": _HULL + _box(30, 24, 68, 42) + _box(34, 8, 43, 26) + _box(54, 3, 63, 26) + _gun(78, 29, 1),
    "Battleship": _HULL
    + polygon(38, 42, 42, 14, 47, 14, 48, 0, 53, 0, 54, 14, 58, 14, 62, 42)
    + (_gun(68, 22, 1) + _gun(82, 31, 1) + _gun(32, 22, -1) + _gun(18, 31, -1)),
    "Aircraft Carrier": polygon(0, 31, 100, 31, 100, 38, 90, 40, 84, 57, 12, 57, 8, 40, 0, 38)
    + _box(26, 14, 44, 32)
    + _box(32, 3, 38, 16)
    + polygon(58, 14, 66, 21, 90, 24, 60, 27),
    "Cargo": _HULL + _box(6, 12, 22, 42) + _box(27, 22, 44, 37) + _box(47, 14, 64, 37) + _box(67, 22, 84, 36),
    "Attack Submarine": _SUB + polygon(52, 32, 55, 16, 72, 16, 74, 32) + _box(62, 5, 66, 18),
    "Ballistic Submarine": _SUB + _box(64, 16, 80, 32) + polygon(36, 28, 36, 10, 42, 0, 48, 10, 48, 28),
}


def likeness(kind: Kind) -> str:
    """The standard kind whose symbol it has."""
    if kind.name in SYMBOLS:
        return kind.name
    if kind.fixed:
        return "MG Bunker"
    if kind.class_ is Class.INFANTRY:
        return "Infantry"
    if kind.class_ is Class.VEHICLES:
        return "Transport" if not kind.armed else "Artillery" if kind.range > 1 else "Tank"
    if kind.class_ is Class.AIRCRAFT:
        return "ICBM" if Ability.MISSILE in kind.abilities else "Fighter" if kind.armed else "Air Transport"
    return "Attack Submarine" if Ability.STEALTH in kind.abilities else "Destroyer" if kind.armed else "Cargo"


def symbol(name: str, width: int, colour: int, westward: bool = False) -> Sprite:
    return coloured(_mask(name, width, westward), colour)


@lru_cache(maxsize=256)
def _mask(name: str, width: int, westward: bool) -> Image.Image:
    mask = shapes.paint(SYMBOLS[name], (width, round(width * 0.6)), width / 100)
    return ImageOps.mirror(mask) if westward else mask

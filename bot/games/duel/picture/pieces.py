"""The things that stand on the board, as sprites of any size."""

from functools import lru_cache

from bot.boards.hexes import Facing
from bot.drawing import shapes
from bot.drawing.geometry import step
from bot.drawing.palette import GREY, ORANGE, SIDE_COLOURS, SPACE, WHITE, mix
from bot.drawing.shapes import EMBLEMS, bar, disc, hole, polygon, ring, star
from bot.drawing.sprites import Sprite, icon, piled
from bot.games.duel.state import SIDES

# The sides differ in outline as well as in colour. Both point north.
_HULLS = {
    1: polygon(50, 2, 60, 30, 63, 48, 88, 72, 86, 84, 62, 76, 58, 86, 42, 86, 38, 76, 14, 84, 12, 72, 37, 48, 40, 30),
    2: polygon(50, 2, 66, 50, 76, 58, 82, 48, 86, 68, 74, 88, 50, 80, 26, 88, 14, 68, 18, 48, 24, 58, 34, 50),
}
_COCKPIT = polygon(50, 22, 56, 44, 50, 54, 44, 44)
_FLAME = polygon(40, 78, 60, 78, 50, 100)
_ROCK = polygon(30, 12, 60, 8, 84, 26, 92, 56, 76, 84, 46, 92, 18, 78, 8, 44)
_CRATERS = disc(11, (38, 38)) + disc(8, (66, 60)) + disc(5, (38, 70))
_TICKS = tuple(part for at in range(4) for part in bar(step((50, 50), 90 * at, 33), step((50, 50), 90 * at, 50), 5))
_OUTLINE = shapes.turned(star(3, 50, 50) + hole(star(3, 45, 45)), 30)
_BROKEN = _OUTLINE + hole(tuple(part for at in range(6) for part in disc(11, step((50, 50), 30 + 60 * at, 42))))
DOT = disc(50)
RETICLE = ring(44, 40) + _TICKS
BLAST = star(9, 50, 24)
CENTRE = star(2, 46, 46) + hole(star(2, 30, 30)) + disc(8)


def colour_of(seat: int) -> int:
    return SIDE_COLOURS[SIDES[seat]]


def emblem(seat: int, size: int, colour: int) -> Sprite:
    return icon(EMBLEMS[SIDES[seat]], size, colour)


@lru_cache(maxsize=256)
def ship(seat: int, facing: Facing, size: int, faded: bool = False) -> Sprite:
    hull, cockpit, flame = (shapes.turned(shape, 60 * facing) for shape in (_HULLS[seat], _COCKPIT, _FLAME))
    if faded:
        return icon(hull, size, mix(SPACE, colour_of(seat), 0.5))
    corners = hull[0].points
    outline = tuple(part for at, end in enumerate(corners) for part in bar(corners[at - 1], end, 4.5))
    layers = ((flame, ORANGE), (outline, WHITE), (hull, colour_of(seat)), (cockpit, WHITE))
    return piled(*(icon(shape, size, colour) for shape, colour in layers))


@lru_cache(maxsize=64)
def asteroid(size: int, variety: int) -> Sprite:
    rock, craters = (shapes.turned(shape, 77 * variety) for shape in (_ROCK, _CRATERS))
    return piled(icon(rock, size, mix(SPACE, GREY, 0.72)), icon(craters, size, mix(SPACE, GREY, 0.43)))


def wreck(size: int) -> Sprite:
    return piled(icon(BLAST, size, ORANGE), icon(BLAST, size // 2, WHITE))


def stop(size: int, exposed: bool) -> Sprite:
    """A hex that a ship can move to. Where it could be shot, the outline is broken as well as orange."""
    return icon(_BROKEN if exposed else _OUTLINE, size, ORANGE if exposed else WHITE)


def patch(size: int, colour: int) -> Sprite:
    return icon(_OUTLINE[:1], size, colour)

"""The island is pale and the sea dark, so that the sides' colours stand out from both."""

from functools import cache

from bot.drawing.palette import GREY, ORANGE, SIDE_COLOURS, SPACE, WHITE, mix
from bot.games.minewars.content.island import CITY, DESTROYED, FERTILE, FOREST, FOUNDATION, MOUNTAIN
from bot.games.minewars.state import COLOURS

INK = 0x1C1A24
SEA = (0x2F7FA3, 0x215F87, 0x19496F, 0x143A5C)
"""From the shallows out."""
SURF = 0x74BBD0
SHORE = 0x8F8460
BORDER = 0x5E3F2C
PLAINS = (0xE9DFB8, 0xD9C9A0, 0xEBD2B6, 0xD6D5B0, 0xF1EAD0)
"""Neighbouring regions get different ones."""
GRASS = 0x5F8F3A
PINE = 0x1F5A38
LEAF = 0x3C8249
ROCK = 0x5C5965
SCREE = 0x8A8692
GEM = 0xE9DFB8
ALARM = 0xD8202A
_GROUND = {
    FERTILE: 0xBBD586,
    FOREST: 0x86B26A,
    MOUNTAIN: 0xB9B2A8,
    FOUNDATION: 0xBEBDBA,
    DESTROYED: 0x9C8B7E,
    CITY: WHITE,
}


def side_colour(seat: int) -> int:
    return SIDE_COLOURS[COLOURS[seat]]


def fogged(colour: int) -> int:
    return mix(colour, 0x1E2E54, 0.54)


@cache
def ground(kind: str, plain: int, owner: int, fog: bool) -> int:
    """A tile's colour. An owner's is lightened until black can be read on it."""
    if owner:
        colour = side_colour(owner) if kind == CITY else mix(side_colour(owner), WHITE, 0.3)
        return mix(colour, INK, 0.18) if kind in (DESTROYED, FOUNDATION) else colour
    colour = _GROUND.get(kind, PLAINS[plain])
    return fogged(colour) if fog else colour


def rim(seat: int) -> int:
    return mix(side_colour(seat), INK, 0.3)


def band(colour: int) -> int:
    """Every other row of the sea is a little lighter, to lead the eye from a row's number to its cells."""
    return mix(colour, WHITE, 0.04)


@cache
def palette() -> tuple[int, ...]:
    """What we draw in, and then the blends that smooth edges make of it."""
    lands = [*PLAINS, *_GROUND.values()]
    details = [SHORE, BORDER, GRASS, PINE, LEAF, ROCK, SCREE, INK]
    owned = [ground(kind, 0, seat, False) for seat in COLOURS for kind in (CITY, FERTILE, DESTROYED)]
    colours = [*SEA, *map(band, SEA), SURF, ALARM, ORANGE, GREY, *lands, *details, *owned, *map(rim, COLOURS)]
    colours += map(fogged, lands + details)
    colours += [mix(SPACE, WHITE, part / 8) for part in range(8)]
    colours += [mix(SEA[1], other, part) for other in (SURF, WHITE, SPACE) for part in (0.3, 0.6)]
    colours += [mix(colour, INK, part) for colour in (*lands, *owned[1::3], ORANGE) for part in (0.2, 0.45, 0.7)]
    colours += [mix(colour, other, 0.5) for colour in (*owned[::3], ALARM, ORANGE) for other in (SPACE, WHITE, SHORE)]
    colours += [mix(colour, other, 0.5) for colour in lands for other in (SHORE, fogged(colour))]
    colours += [mix(fogged(colour), other, 0.4) for colour in lands for other in (INK, WHITE)]
    return tuple(colours)

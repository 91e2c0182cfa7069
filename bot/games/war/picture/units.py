"""A unit's counter on a Battle Map."""

from bot.drawing.palette import SIDE_COLOURS, SPACE, WHITE, ink_on, mix, on_space
from bot.drawing.shapes import Shape
from bot.drawing.sprites import Sprite, piled, row, words
from bot.games.war.battles import Battle, Unit
from bot.games.war.picture import signs
from bot.games.war.picture.symbols import likeness, symbol
from bot.games.war.state import State

LARGE_SIZE = (122, 84)
SMALL_SIZE = (58, 60)


def counter(board: State, battle: Battle, unit: Unit, large: bool) -> Sprite:
    """Its number and main kind, and below them its fighting strength and its next class.

    Prisoners are pale, and a unit that is only drafted, which has the number 0, is hollow.
    """
    nation = board.name(unit.seat)
    colour = SIDE_COLOURS[nation]
    fill, rim = (mix(colour, WHITE, 0.8), colour) if unit.surrendered else (colour, SPACE)
    fill, rim, ink = (fill, rim, ink_on(fill)) if unit.number else (SPACE, WHITE, on_space(colour))
    kinds = [likeness(kind) for kind in signs.leading(board.table, unit.force)]
    westward = unit.seat == battle.defender.seat
    name = str(unit.number or "+")
    if not large:
        lines = [words(name, 32 if len(name) < 3 else 28, ink), *(symbol(k, 38, ink, westward) for k in kinds[:1])]
        return piled(signs.plate(*SMALL_SIZE, fill, rim), signs.column(lines, -1))
    number = words(name, 42 if len(name) < 3 else 36, ink)
    upper = [number, *(symbol(kind, min(64, 104 - number.width), ink, westward) for kind in kinds[:1])]
    lower = [signs.emblem(nation, 20, ink), words(signs.short(board.table.worth(unit.force)), 32, ink)]
    room = LARGE_SIZE[0] - 16 - sum(part.width for part in lower)
    lower += [symbol(kind, min(40, room), ink, westward) for kind in kinds[1:2]]
    return piled(signs.plate(*LARGE_SIZE, fill, rim), signs.column([row(upper, 5), row(lower, 3)], -2))


def conditions(battle: Battle, unit: Unit) -> list[tuple[Shape, str]]:
    """Each with its words in the legend."""
    if unit.surrendered:
        return [(signs.FLAG, "surrendered")]
    found = (
        (unit.entrenched, signs.SHIELD, "entrenched"),
        (bool(unit.dug) and not unit.entrenched, signs.HALF_SHIELD, "digging in"),
        (unit.disorganised_until >= battle.round, signs.SHAKEN, "disorganised"),
        (bool(unit.captives), signs.BARS, "has prisoners"),
    )
    return [(shape, meaning) for holds, shape, meaning in found if holds]

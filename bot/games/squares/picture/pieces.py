"""A unit as it is drawn: a brick, or a ship whose bow shows its facing."""

from functools import lru_cache

from bot.boards.squares import Way, step
from bot.drawing import shapes
from bot.drawing.palette import ORANGE, WHITE
from bot.drawing.shapes import EMBLEMS, Part, Shape, polygon
from bot.drawing.sprites import Sprite, coloured, icon, row, words
from bot.games.squares.content.kinds import Kind
from bot.games.squares.picture.ground import CELL, GOLD, SIDES, darker, lighter, stud
from bot.games.squares.state import NAMES, Unit

_BOW = 21


def _facing(shape: Shape, facing: Way, wide: int, long: int) -> Shape:
    """A shape that was drawn facing north in a box `wide` by `long`, turned with its box."""

    def turn(x: float, y: float) -> tuple[float, float]:
        return ((x, y), (long - y, x), (wide - x, long - y), (y, wide - x))[facing]

    return tuple(Part(tuple(turn(*point) for point in part.points), part.solid) for part in shape)


@lru_cache(maxsize=256)
def hull(kind: Kind, seat: int, facing: Way, cell: int = CELL) -> Sprite:
    """With no lettering, for cells of this many pixels."""
    wide, long, colour = kind.width * CELL, kind.length * CELL, SIDES[seat]
    size = (kind.length * cell, kind.width * cell) if facing % 2 else (kind.width * cell, kind.length * cell)

    def layer(shape: Shape, ink: int) -> tuple[Sprite, int, int]:
        return coloured(shapes.paint(_facing(shape, facing, wide, long), size, cell / CELL), ink), 0, 0

    half = wide / 2
    if not kind.is_fleet:
        edge, lip = round(cell * 0.03), round(cell * 0.1)
        side = coloured(shapes.plate(size[0] - 2, size[1] - 2, cell // 9), darker(colour, 0.7))
        top = coloured(shapes.plate(size[0] - 2 - 2 * edge, size[1] - 2 - edge - lip, cell // 11), colour)
        nose = layer(polygon(half - 13, 10, half, -1, half + 13, 10), WHITE)
        return Sprite(*size, parts=((side, 1, 1), (top, 1 + edge, 1 + edge), nose))
    stern, flat = long - 7, half - CELL / 2  # a wide ship's bow is blunt, or it would cut into the label
    outline = [(3, _BOW), (half - flat, 0), (half + flat, 0), (wide - 3, _BOW)]
    ship = (Part((*outline, (wide - 3, stern - 8), (wide - 12, stern), (12, stern), (3, stern - 8))),)
    bow = (Part((*outline, *((x, y + 8) for x, y in reversed(outline)))),)
    flames = tuple(
        part
        for x in (wide * 0.28, wide * 0.72)
        for part in polygon(x - 11, stern, x + 11, stern, x + 5, long, x - 5, long)
    )
    return Sprite(*size, parts=(layer(flames, ORANGE), layer(ship, colour), layer(bow, WHITE)))


def piece(unit: Unit) -> Sprite:
    """Its label and health stand on its front left cell. The health is gold once it is hurt."""
    kind, block, colour = unit.kind, unit.block, SIDES[unit.seat]
    body = hull(kind, unit.seat, unit.facing)
    parts = [(body, 0, 0)]

    def put(sprite: Sprite, cell: tuple[int, int], right: int = 0, down: int = 0) -> None:
        x, y = (cell[0] - block.left) * CELL + CELL // 2 + right, (cell[1] - block.top) * CELL + CELL // 2 + down
        parts.append((sprite, x - sprite.width // 2, y - sprite.height // 2))

    emblem = EMBLEMS[NAMES[unit.seat]]
    for cell in block.cells:
        if cell != unit.cell:
            if not kind.is_fleet:
                put(stud(colour, 56), cell, 1, -3)
            put(
                icon(emblem, 40 if kind.is_fleet else 32, lighter(colour, 0.7)),
                cell,
                *((0, 0) if kind.is_fleet else (-1, -5)),
            )
    right, down = step((0, 0), unit.facing, -5 if kind.is_fleet else -2)
    down -= 0 if kind.is_fleet else 3
    health = words(str(unit.health), 32, WHITE if unit.health == kind.health else GOLD)
    label = words(unit.label, 40 if len(unit.label) < 3 else 34, WHITE)
    put(label, unit.cell, right, down - 13)
    put(row([icon(emblem, 19, lighter(colour, 0.7)), health], 4), unit.cell, right, down + 17)
    return Sprite(*body.size, parts=tuple(parts))

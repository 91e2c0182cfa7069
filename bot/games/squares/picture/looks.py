"""The two looks, bricks on a field and fleets in space, and where the cells fall in a picture."""

from functools import cache
from typing import NamedTuple

from bot.boards.squares import Block, Cell
from bot.drawing.geometry import Box
from bot.drawing.palette import GREY, ORANGE, SIDE_COLOURS, SPACE, WHITE, mix
from bot.games.squares.board import SIZE
from bot.games.squares.state import NAMES

CELL, MARGIN, HEADER, FOOTER = 92, 60, 104, 76
WIDTH = SIZE * CELL + 2 * MARGIN
HEIGHT = HEADER + WIDTH + FOOTER
GOLD, BLACK = 0xF3CF09, 0x000000
SIDES = {1: mix(SIDE_COLOURS[NAMES[1]], 0x0030C0, 0.5), 2: mix(SIDE_COLOURS[NAMES[2]], 0x900010, 0.3)}
"""A little darker than in the statblocks, so that white can be read on both."""
REACH_TINT, FIRE_TINT, ZONE_TINT = 0.42, 0.45, 0.3


class Look(NamedTuple):
    spaced: bool
    frame: int
    grounds: tuple[int, int]
    """Chequered, which helps the eye along a row."""
    point: int
    wall: int
    pit: int
    reach: int


FIELD = Look(False, 0x20261F, (0x5A9A4A, 0x539144), 0xE8C23A, 0x9AA0A6, 0x14202A, WHITE)
VOID = Look(True, SPACE, (0x10152A, 0x151C36), 0x5A4C14, 0x7C7468, 0x7E48A2, 0x2FA7B8)


def look_of(spaced: bool) -> Look:
    return VOID if spaced else FIELD


def box_of(block: Block) -> Box:
    left, top = MARGIN + block.left * CELL, HEADER + MARGIN + block.top * CELL
    return Box(left, top, left + (block.right - block.left + 1) * CELL, top + (block.bottom - block.top + 1) * CELL)


def cell_box(cell: Cell) -> Box:
    return box_of(Block.spanning(cell, cell))


def middle(cell: Cell) -> tuple[int, int]:
    box = cell_box(cell)
    return box.left + CELL // 2, box.top + CELL // 2


def lighter(colour: int, part: float = 0.25) -> int:
    return mix(colour, WHITE, part)


def darker(colour: int, part: float = 0.3) -> int:
    return mix(colour, BLACK, part)


@cache
def colours(look: Look) -> tuple[int, ...]:
    """What a picture is saved in: each colour that it uses, its shades, and the blends at smooth edges."""
    found = [mix(look.frame, WHITE, part / 14) for part in range(15)]
    for base in (*SIDES.values(), look.wall, look.point, look.pit, GOLD, ORANGE, GREY):
        found += [base, *(lighter(base, part) for part in (0.12, 0.25, 0.45, 0.7))]
        found += [darker(base, part) for part in (0.12, 0.3, 0.5, 0.7)]
    tints = [(look.reach, REACH_TINT), (ORANGE, FIRE_TINT), *((colour, ZONE_TINT) for colour in SIDES.values())]
    for ground in (*look.grounds, look.point):
        for shade in (ground, lighter(ground, 0.12), darker(ground, 0.12)):
            found += [shade, *(mix(shade, tint, part) for tint, part in tints)]
        found += [darker(ground, 0.3), darker(ground, 0.6), lighter(ground, 0.25), lighter(ground, 0.6)]
        found += [mix(ground, colour, 0.6) for colour in (*SIDES.values(), look.pit, GOLD, look.reach)]
    return tuple(found)

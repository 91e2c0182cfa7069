"""Square grids: compass directions, rectangular pieces, arcs, lines of fire and walks. North is up."""

from collections.abc import Callable, Container, Iterator
from enum import IntEnum
from typing import NamedTuple

from bot.boards.paths import routes

Cell = tuple[int, int]
"""The column and the row, counting from 0 at the top left."""

_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Way(IntEnum):
    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @property
    def word(self) -> str:
        return self.name.lower()

    def turned(self, quarters: int) -> "Way":
        """Clockwise."""
        return WAYS[(self + quarters) % 4]

    @property
    def opposite(self) -> "Way":
        return self.turned(2)


WAYS = tuple(Way)


def step(cell: Cell, way: Way, distance: int = 1) -> Cell:
    right, down = _STEPS[way]
    return cell[0] + right * distance, cell[1] + down * distance


def along(cell: Cell, way: Way) -> int:
    """How far a cell lies in a direction. Only the difference between two cells means anything."""
    right, down = _STEPS[way]
    return cell[0] * right + cell[1] * down


def steps_between(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def bearing(start: Cell, end: Cell) -> Way | None:
    """None unless the two share a row or a column."""
    right, down = end[0] - start[0], end[1] - start[1]
    if bool(right) == bool(down):
        return None
    return Way.EAST if right > 0 else Way.WEST if right else Way.SOUTH if down > 0 else Way.NORTH


def rotated(cell: Cell, pivot: Cell, quarters: int) -> Cell:
    """Clockwise."""
    right, down = cell[0] - pivot[0], cell[1] - pivot[1]
    for _ in range(quarters % 4):
        right, down = -down, right
    return pivot[0] + right, pivot[1] + down


class Block(NamedTuple):
    """A rectangle of cells, with both ends included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def spanning(cls, one: Cell, other: Cell) -> "Block":
        return cls(min(one[0], other[0]), min(one[1], other[1]), max(one[0], other[0]), max(one[1], other[1]))

    @classmethod
    def behind(cls, head: Cell, facing: Way, width: int, length: int) -> "Block":
        """The cells of a piece whose front left cell is `head`."""
        return cls.spanning(head, step(step(head, facing.turned(1), width - 1), facing, 1 - length))

    @property
    def cells(self) -> list[Cell]:
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1)]

    def holds(self, cell: Cell) -> bool:
        return self.left <= cell[0] <= self.right and self.top <= cell[1] <= self.bottom

    def breadth(self, way: Way) -> int:
        """The length of the side that faces this way."""
        return 1 + (self.bottom - self.top if way % 2 else self.right - self.left)

    def corner(self, way: Way) -> Cell:
        """The leftmost cell of the side that faces this way, to someone looking out of it."""
        return (self.left, self.right, self.right, self.left)[way], (self.top, self.top, self.bottom, self.bottom)[way]

    def side(self, way: Way) -> "Block":
        return Block.behind(self.corner(way), way, self.breadth(way), 1)

    def gap(self, other: "Block") -> int:
        """The fewest orthogonal steps from a cell of one to a cell of the other: 1 if they lie edge to edge."""
        across = max(0, other.left - self.right, self.left - other.right)
        return across + max(0, other.top - self.bottom, self.top - other.bottom)

    def arc(self, way: Way, deep: int, wide: int) -> "Block | None":
        """The rectangle that starts before a side and is centred on it. One that cannot be centred narrows by one."""
        overhang = (wide - self.breadth(way)) // 2
        width = self.breadth(way) + 2 * overhang
        if deep < 1 or width < 1:
            return None
        return Block.behind(step(step(self.corner(way), way, deep), way.turned(-1), overhang), way, width, deep)


def first_wall(start: Cell, end: Cell, walls: Container[Cell]) -> Cell | None:
    """What stops a straight line between two cells' centres. It may graze one corner, but not pass between two."""
    across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
    east, south = (1 if end[0] > start[0] else -1), (1 if end[1] > start[1] else -1)
    x, y = start
    while (x, y) != end:
        # Which border the line meets next, in whole numbers so that a corner is met exactly.
        lead = (2 * abs(x - start[0]) + 1) * down - (2 * abs(y - start[1]) + 1) * across
        if lead == 0 and (x + east, y) in walls and (x, y + south) in walls:
            return x + east, y
        x, y = x + east * (lead <= 0), y + south * (lead >= 0)
        if (x, y) != end and (x, y) in walls:
            return x, y
    return None


def walks(start: Cell, most: int, is_free: Callable[[Cell], bool]) -> dict[Cell, tuple[Cell, ...]]:
    """Each cell within so many orthogonal steps, nearest first, with a shortest path to it from `start` on."""
    return routes([start], neighbours, is_free, most)


def neighbours(cell: Cell) -> Iterator[Cell]:
    return ((cell[0] + right, cell[1] + down) for right, down in _STEPS)

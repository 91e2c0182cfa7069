"""The board: its walls, pits and point, and sets of its cells as the bits of a number."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from msgspec import Struct

from bot.boards.names import cell_name, read_cell
from bot.boards.paths import distances
from bot.boards.squares import WAYS, Block, Cell, Way, along, neighbours

SIZE = 16
WHOLE = Block(0, 0, SIZE - 1, SIZE - 1)
ZONE_DEPTH = 2
LEAST_ROOM = 16
"""The open cells that an edge needs, of its 32, for a squad to deploy on it."""
OPEN, WALL, PIT, POINT = ".", "#", "O", "*"
FAR = SIZE * SIZE

Area = int
"""A set of cells, one bit each. Unlike a set, it always lists them in the same order."""


def name_of(cell: Cell) -> str:
    return cell_name(*cell)


def cell_called(name: str) -> Cell | None:
    cell = read_cell(name)
    return cell if cell and WHOLE.holds(cell) else None


def area(cells: Iterable[Cell]) -> Area:
    """Cells that are off the board are left out."""
    return sum(1 << SIZE * y + x for x, y in dict.fromkeys(cells) if 0 <= x < SIZE and 0 <= y < SIZE)


def cells_in(cells: Area) -> list[Cell]:
    found = []
    while cells:
        row, column = divmod((cells & -cells).bit_length() - 1, SIZE)
        found.append((column, row))
        cells &= cells - 1
    return found


def span(block: Block) -> str:
    """ "C2", or "C2–C4"."""
    corners = (max(block.left, 0), max(block.top, 0)), (min(block.right, SIZE - 1), min(block.bottom, SIZE - 1))
    return "–".join(dict.fromkeys(map(name_of, corners)))


def zone(edge: Way) -> Block:
    """1.2: the cells within two of an edge."""
    return Block.behind(WHOLE.corner(edge), edge, SIZE, ZONE_DEPTH)


def depth(cell: Cell, edge: Way) -> int:
    """0 for a cell on that edge."""
    return along(WHOLE.corner(edge), edge) - along(cell, edge)


class Board(Struct, frozen=True):
    name: str
    rows: tuple[str, ...]
    """From the north, a character a cell."""

    @property
    def ground(self) -> "Ground":
        return _ground(self.rows)


class Ground:
    """What follows from a board's rows, worked out once."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        def marked(mark: str) -> Area:
            return area((x, y) for x, y in WHOLE.cells if rows[y][x] == mark)

        self.walls, self.pits, self.point = marked(WALL), marked(PIT), marked(POINT)
        self.closed = self.walls | self.pits
        self.wall_cells = frozenset(cells_in(self.walls))

    @cached_property
    def steps_to_point(self) -> dict[Cell, int]:
        """For each cell from which the point can be reached."""
        return self.reached_from(cells_in(self.point))

    def reached_from(self, starts: list[Cell]) -> dict[Cell, int]:
        """The steps from the nearest of these cells to each that a unit of one cell could walk to."""
        return distances(starts, neighbours, lambda cell: area([cell]) & ~self.closed)

    @cached_property
    def edges(self) -> tuple[Way, ...]:
        """Those that have room for a squad, as has the edge opposite."""
        roomy = [sum(cell in self.steps_to_point for cell in zone(edge).cells) >= LEAST_ROOM for edge in WAYS]
        return tuple(edge for edge in WAYS if roomy[edge] and roomy[edge.opposite])


_ground = lru_cache(maxsize=32)(Ground)

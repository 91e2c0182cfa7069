"""The board: its walls, pits and point, and sets of its cells as the bits of a number."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from msgspec import Struct

from bot.boards.names import column_name, read_cell
from bot.boards.paths import distances
from bot.boards.squares import WAYS, Block, Cell, Way, along, neighbours

SMALLEST, LARGEST = 8, 24
ZONE_DEPTH = 2
"""An edge can be played from if half of the cells this near to it are open."""
OPEN, WALL, PIT, POINT = ".", "#", "O", "*"
FAR = LARGEST * LARGEST
_LETTERED, _SKIPPED = 16, 10
"""After column P comes AA, since Q to Z start the units' labels."""

Area = int
"""A set of cells, one bit each. Unlike a set, it always lists them in the same order."""


def column_of(column: int) -> str:
    return column_name(column + _SKIPPED * (column >= _LETTERED))


def name_of(cell: Cell) -> str:
    return f"{column_of(cell[0])}{cell[1] + 1}"


@lru_cache(maxsize=1024)
def cell_called(name: str) -> Cell | None:
    """On the largest board."""
    x, y = read_cell(name) or (-1, -1)
    cell = x - _SKIPPED * (x >= _LETTERED), y
    return cell if 0 <= min(cell) <= max(cell) < LARGEST and name_of(cell)[0] == name[0].upper() else None


def area(cells: Iterable[Cell]) -> Area:
    """Cells that are off the largest board are left out."""
    return sum(1 << LARGEST * y + x for x, y in dict.fromkeys(cells) if 0 <= x < LARGEST and 0 <= y < LARGEST)


def cells_in(cells: Area) -> list[Cell]:
    found = []
    while cells:
        row, column = divmod((cells & -cells).bit_length() - 1, LARGEST)
        found.append((column, row))
        cells &= cells - 1
    return found


def span(block: Block, size: int = LARGEST) -> str:
    """ "C2", or "C2–C4", of the part that is on a board of this size."""
    corners = (max(block.left, 0), max(block.top, 0)), (min(block.right, size - 1), min(block.bottom, size - 1))
    return "–".join(dict.fromkeys(map(name_of, corners)))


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
        self.size = len(rows)
        self.whole = Block(0, 0, self.size - 1, self.size - 1)
        self.inside = area(self.whole.cells)

        def marked(mark: str) -> Area:
            return area((x, y) for x, y in self.whole.cells if rows[y][x] == mark)

        self.walls, self.pits, self.point = marked(WALL), marked(PIT), marked(POINT)
        self.closed = self.walls | self.pits | ((1 << FAR) - 1 - self.inside)
        self.wall_cells = frozenset(cells_in(self.walls))

    def zone(self, edge: Way, deep: int) -> Block:
        """1.2: the cells within so many of an edge."""
        return Block.behind(self.whole.corner(edge), edge, self.size, deep)

    def depth(self, cell: Cell, edge: Way) -> int:
        """0 for a cell on that edge."""
        return along(self.whole.corner(edge), edge) - along(cell, edge)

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
        zones = (self.zone(edge, ZONE_DEPTH).cells for edge in WAYS)
        roomy = [sum(cell in self.steps_to_point for cell in zone) >= self.size for zone in zones]
        return tuple(edge for edge in WAYS if roomy[edge] and roomy[edge.opposite])


_ground = lru_cache(maxsize=32)(Ground)

"""A whole map as one integer, with a byte for each cell.

A view is made for every order. This way sight and digits cost a few shifts, and no loop over 10,000 cells.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from bot.boards.hexes import Field


@cache
def _table(marks: str) -> bytes:
    return bytes(chr(code) in marks for code in range(256))


def where(cells: str, marks: str) -> int:
    """1 in each cell that has one of the marks."""
    return int.from_bytes(cells.encode().translate(_table(marks)), "little")


def of_cells(cells: Iterable[int]) -> int:
    return sum(1 << 8 * cell for cell in cells)


def as_bytes(field: Field, layer: int) -> bytes:
    return layer.to_bytes(field.columns * field.rows, "little")


def as_cells(field: Field, layer: int) -> list[int]:
    """The cells that hold 1."""
    marks, found = as_bytes(field, layer), [-1]
    while (cell := marks.find(1, found[-1] + 1)) >= 0:
        found.append(cell)
    return found[1:]


def shown(cells: str, layer: int, blank: str) -> str:
    """The characters where the layer has 1, and the blank elsewhere."""
    known, blanks = (int.from_bytes(text.encode(), "little") for text in (cells, blank * len(cells)))
    mask = layer * 0xFF
    return (known & mask | blanks & ~mask).to_bytes(len(cells), "little").decode()


@lru_cache(maxsize=16)
def _steps(field: Field) -> list[tuple[int, int]]:
    """Each way to a neighbour: how many bits it shifts, and the cells that can go that way."""
    columns, rows = field
    ways: list[tuple[int, int, tuple[int, ...]]] = [(0, -1, (0, 1)), (0, 1, (0, 1))]
    for across in (-1, 1):
        ways += [(across, 0, (0, 1)), (across, -1, (0,)), (across, 1, (1,))]
    steps = []
    for across, down, parities in ways:
        row = bytes(0xFF * (column % 2 in parities and 0 <= column + across < columns) for column in range(columns))
        able = b"".join(row if 0 <= at + down < rows else bytes(columns) for at in range(rows))
        steps.append((8 * (down * columns + across), int.from_bytes(able, "little")))
    return steps


def _moved(field: Field, layer: int) -> Iterable[int]:
    return ((layer & able) << bits if bits > 0 else (layer & able) >> -bits for bits, able in _steps(field))


def counted(field: Field, layer: int) -> int:
    """In each cell, the sum of its neighbours."""
    return sum(_moved(field, layer))


def widened(field: Field, layer: int, reach: int = 1) -> int:
    """Everything within so many steps."""
    for _ in range(reach):
        for moved in list(_moved(field, layer)):
            layer |= moved
    return layer

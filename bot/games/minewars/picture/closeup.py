"""A part of the map, close enough to read every digit and every cell's name on a phone."""

from collections.abc import Sequence
from itertools import product, starmap
from typing import NamedTuple

from bot.boards.hexes import Field
from bot.drawing.canvas import Canvas
from bot.drawing.hexgrid import HexGrid
from bot.drawing.palette import ORANGE, SPACE, WHITE, ink_on, mix, rgb
from bot.drawing.saving import encode
from bot.drawing.sprites import words
from bot.engine.errors import Refusal
from bot.engine.pictures import Picture
from bot.engine.prose import quoted
from bot.games.minewars.content.island import CITY, WATER, geography
from bot.games.minewars.picture import art, colours, legend
from bot.games.minewars.picture.ground import Ground, put_symbols
from bot.games.minewars.picture.scene import Mark, describe_crop, scene_of
from bot.games.minewars.state import cell_of, name_of
from bot.games.minewars.state.frontier import frontier
from bot.games.minewars.state.view import View

WIDTH = 1000
_MARGIN = 18
_HEADING = 66
_ZOOMS = ((9, 7), (11, 9))
"""Columns and rows. Further out, names could not be read at 400 px."""
_EVERY_SIDE = (True,) * 6


class Window(NamedTuple):
    """The cells that are shown whole. On a very small island it reaches past the field."""

    columns: range
    rows: range

    def cells(self, field: Field, beyond: int = 0) -> list[int]:
        columns = range(max(0, self.columns.start - beyond), min(field.columns, self.columns.stop + beyond))
        rows = range(max(0, self.rows.start - beyond), min(field.rows, self.rows.stop + beyond))
        return [row * field.columns + column for row in rows for column in columns]


def window_on(field: Field, focus: Sequence[int]) -> Window:
    """The closest that holds every cell with its neighbours. If none does, the earliest cells are left out."""
    for first in range(len(focus)):
        rows, columns = zip(*(divmod(cell, field.columns) for cell in focus[first:]), strict=True)
        for wide, high in _ZOOMS:
            if max(columns) - min(columns) + 3 <= wide and max(rows) - min(rows) + 3 <= high:
                return Window(_span(columns, wide, field.columns), _span(rows, high, field.rows))
    raise ValueError("A crop needs a cell")


def _span(wanted: Sequence[int], length: int, limit: int) -> range:
    start = max(0, min((min(wanted) + max(wanted) + 1 - length) // 2, limit - length))
    return range(start, start + length)


def _towards_the_frontier(view: View, window: Window, focus: Sequence[int]) -> Window:
    """A zero that has spread lies among zeros. The window slides to the new digits, and keeps the zero in sight."""
    field, last = view.island.field, focus[-1]
    edge = set(frontier(view)) if view.digit(last) == "0" else set()
    if not edge or not edge.isdisjoint(geography(view.island).around[last]):
        return window
    rows, columns = zip(*(divmod(cell, field.columns) for cell in focus if cell in window.cells(field)), strict=True)
    slid = product(_slid(window.columns, columns, field.columns), _slid(window.rows, rows, field.rows))
    return max(starmap(Window, slid), key=lambda other: len(edge.intersection(other.cells(field))))


def _slid(span: range, kept: Sequence[int], limit: int) -> list[range]:
    """The span, and then each shift of it that still holds these and their neighbours, the smallest first."""
    starts = range(max(0, max(kept) + 2 - len(span)), min(min(kept) - 1, limit - len(span)) + 1)
    return [span, *(range(start, start + len(span)) for start in sorted(starts, key=lambda at: abs(at - span.start)))]


def draw_crop(view: View, names: str) -> Picture:
    field, focus = view.island.field, [_cell(view, name) for name in names.split()]
    window = _towards_the_frontier(view, window_on(field, focus), focus)
    inside, around = window.cells(field), window.cells(field, beyond=1)
    focus = [cell for cell in dict.fromkeys(focus) if cell in inside]
    scene = scene_of(view, window.cells(field, beyond=2))

    across = int(WIDTH / (len(window.columns) + 0.5))
    half = HexGrid(across).half
    left = (WIDTH - (len(window.columns) - 1) * across) // 2 - window.columns.start * across
    grid = HexGrid(across, left, _HEADING + 6 + (1 - 2 * window.rows.start) * half)
    bottom = _HEADING + 12 + (2 * len(window.rows) + 1) * half
    tiles = [scene.tile(cell) for cell in inside if view.kinds[cell] != WATER]
    entries = legend.owners(scene, tiles, 28) + legend.cities(scene, 28, among=inside) + legend.symbols(tiles, 28)
    key = legend.flowed([entries], WIDTH - 2 * _MARGIN, 28)

    image = Canvas.new((WIDTH, bottom + key.height + 12), colours.SEA[-1], colours.palette())
    ground = Ground(image, grid, scene)
    ground.sea(around)
    ground.tiles(around, named=True)
    ground.borders(around)
    for cell in focus:
        ground.outline(cell, _EVERY_SIDE, colours.INK, half / 6)
        ground.outline(cell, _EVERY_SIDE, ORANGE, half / 8)
    for cell in around:
        _fill(ground, cell)
        if cell % field.columns in window.columns:
            _name(ground, cell, whole=cell in inside)
    image.paste(rgb(SPACE), (0, 0, WIDTH, _HEADING))
    image.paste(rgb(SPACE), (0, bottom, *image.size))
    legend.heading(scene, 36, WIDTH - 2 * _MARGIN).stamp(image, _MARGIN, 16)
    key.stamp(image, _MARGIN, bottom + 6)
    return Picture(encode(image), describe_crop(scene, inside, focus))


def _cell(view: View, name: str) -> int:
    cell = cell_of(view.island, name)
    if cell is None:
        last = name_of(view.island, len(view.kinds) - 1)
        raise Refusal(f"There is no cell {quoted(name)}. The map runs from A1 to {last}.")
    return cell


def _fill(ground: Ground, cell: int) -> None:
    scene, half = ground.scene, ground.grid.half
    tile = scene.tile(cell)
    put_symbols(ground, [cell], round(half * 1.05), down=0.22)
    if tile.kind == CITY:
        ground.put(art.city(geography(scene.island).regions[cell], tile.owner, round(half * 1.06)), cell, down=0.3)
        if tile.owner:
            ground.put(art.emblem(tile.owner, half * 2 // 5, colours.INK), cell, right=0.8)
        if Mark.BANNED in tile.marks:
            ground.put(art.mark(Mark.BANNED, round(half * 1.3)), cell, down=0.3)


def _name(ground: Ground, cell: int, whole: bool) -> None:
    scene, half = ground.scene, ground.grid.half
    tile, name, next_door = scene.tile(cell), name_of(scene.island, cell), scene.touches_own(cell)
    if tile.kind == WATER:
        ink = mix(colours.SEA[1], WHITE, 0.6)
    elif tile.owner and tile.kind == CITY:
        ink = ink_on(colours.side_colour(tile.owner))
    else:
        ink = mix(SPACE, WHITE, 7 / 8) if tile.fog else colours.INK
    # What can be captured next is named in the middle, if nothing stands there.
    if whole and next_door and not tile.owner and not tile.marks:
        ground.put(words(name, half * 7 // 10, ink), cell)
    else:
        ground.put(words(name, half // 2, ink, bold=next_door), cell, down=-0.53)

"""Islands outside any game: one with its items, or many side by side."""

from collections.abc import Mapping
from math import ceil, sqrt

from PIL import Image

from bot.drawing import type
from bot.drawing.canvas import encode
from bot.drawing.hexgrid import HexGrid
from bot.drawing.palette import WHITE, rgb
from bot.drawing.sprites import coloured
from bot.engine.pictures import Picture
from bot.games.minewars.content.geography import geography
from bot.games.minewars.content.terrain import Chart, Island
from bot.games.minewars.picture import art, colours
from bot.games.minewars.picture.ground import Ground
from bot.games.minewars.picture.scene import Scene, scene_of_chart
from bot.games.minewars.picture.whole import draw_whole

_CAPTION = 44


def draw_chart(chart: Chart, title: str) -> Picture:
    return draw_whole(scene_of_chart(chart, title))


def draw_sheet(islands: Mapping[str, Island]) -> Picture:
    """By their captions, all to one scale."""
    columns = max(island.field.columns for island in islands.values()) + 1
    rows = max(island.field.rows for island in islands.values()) + 1
    abreast = ceil(sqrt(len(islands)))
    across = max(5, 2400 // (abreast * columns))
    half = HexGrid(across).half
    width, height = columns * across, 2 * rows * half + _CAPTION
    image = Image.new("RGB", (abreast * width, ceil(len(islands) / abreast) * height), rgb(colours.SEA[-1]))
    for count, (caption, island) in enumerate(islands.items()):
        left, top = count % abreast * width, count // abreast * height
        x = left + (columns - island.field.columns + 1) * across // 2
        grid = HexGrid(across, x, top + _CAPTION + (rows - island.field.rows) * half)
        ground, cells = Ground(image, grid, Scene(island, caption, {})), range(len(island.kinds))
        ground.sea(cells)
        ground.tiles(cells)
        ground.borders(cells)
        for number, cell in geography(island).cities.items():
            ground.put(art.city(number, 0, max(20, 2 * half)), cell)
        coloured(type.fitted(caption, type.SMALLEST, width - 24), WHITE).stamp(image, left + 12, top + 8)
    return Picture(encode(image, colours.palette()), f"A sheet of {len(islands)} islands, with cities and regions.")

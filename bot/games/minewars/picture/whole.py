"""The whole island, with rulers, the cities' names and a legend; or many islands side by side."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import ceil, sqrt

from bot.boards.hexes import Field
from bot.boards.names import column_name
from bot.drawing import type
from bot.drawing.canvas import Canvas, Deflated
from bot.drawing.geometry import Box
from bot.drawing.hexgrid import HexGrid
from bot.drawing.palette import GREY, SPACE, WHITE, on_space, rgb
from bot.drawing.saving import encode
from bot.drawing.sprites import centre, chip, coloured, row, words
from bot.engine.pictures import Picture
from bot.games.minewars.content.island import FERTILE, LAND, Chart, Island, geography
from bot.games.minewars.picture import art, colours, legend
from bot.games.minewars.picture.ground import SMALLEST_DIGIT, Ground, put_symbols
from bot.games.minewars.picture.scene import Mark, Scene, Tile, describe_whole, scene_of_chart

WIDTH = 1600
_MARGIN = 28
_HEADING = 96
_RULER = 56
_TALLEST = 1560
_LABEL = 40
_SMALLEST_CITY = 50


def draw_whole(scene: Scene) -> Picture:
    grid, height = _layout(scene.island.field)
    tiles = {*scene.tiles.values(), *(Tile(kind, fog=scene.fog) for kind in set(scene.island.kinds))}
    size = round(grid.half * 1.4)
    if size < SMALLEST_DIGIT:
        tiles = {tile._replace(digit="") for tile in tiles}
    meanings = legend.terrain(scene, tiles, 34) + legend.regions(scene, 34) + legend.symbols(tiles, 34)
    meanings += legend.changed(scene, 34)
    if scene.seat and size < SMALLEST_DIGIT:
        meanings.append(words("For digits, use /map around: with a cell", 34, GREY))
    groups = [legend.sides(scene, 38), legend.cities(scene, 34), meanings]
    key = legend.flowed(groups, WIDTH - 2 * _MARGIN, 36)

    image = Canvas.new((WIDTH, height + key.height + _MARGIN), SPACE, colours.palette())
    image.lay(Canvas(_backdrop(scene.island, scene.fog).unpacked(), image.palette))
    legend.heading(scene, 52, WIDTH - 2 * _MARGIN).stamp(image, _MARGIN, _MARGIN)
    key.stamp(image, _MARGIN, height + 8)
    ground = Ground(image, grid, scene)
    repainted = [cell for cell, tile in scene.tiles.items() if tile[:3] != (scene.island.kinds[cell], 0, scene.fog)]
    ground.tiles(repainted)
    ground.borders(repainted)
    ground.changes()
    alike = defaultdict(list)
    for cell, tile in scene.tiles.items():
        alike[tile].append(cell)
    for cells in alike.values():
        put_symbols(ground, cells, size)
    _name_cities(ground, Box(_RULER, _HEADING + _RULER, WIDTH - _RULER, height - _RULER))
    return Picture(encode(image), describe_whole(scene))


def _layout(field: Field) -> tuple[HexGrid, int]:
    """The grid, and how far down the map reaches with its rulers."""
    across = int(min(110, (WIDTH - 2 * _RULER) / (field.columns + 1 / 3), _TALLEST * 0.866 / (field.rows + 0.5)))
    half = HexGrid(across).half
    top = _HEADING + _RULER
    grid = HexGrid(across, (WIDTH - (field.columns - 1) * across) // 2, top + half)
    return grid, top + (2 * field.rows + 1) * half + _RULER


@lru_cache(maxsize=16)  # 0.3 MB each
def _backdrop(island: Island, fog: bool) -> Deflated:
    """The island as it began."""
    grid, height = _layout(island.field)
    image = Canvas.new((WIDTH, height), SPACE, colours.palette())
    image.paste(rgb(colours.SEA[-1]), (0, _HEADING, WIDTH, height))
    ground, cells = Ground(image, grid, Scene(island, "", {}, fog=fog)), range(len(island.kinds))
    ground.sea(cells)
    ground.tiles(cells)
    ground.borders(cells)

    columns, rows = island.field
    for column in range(0, columns, 1 if grid.across >= (44 if columns > 26 else 30) else ceil(60 / grid.across)):
        for y in (_HEADING + _RULER // 2, height - _RULER // 2):
            centre(image, words(column_name(column), type.SMALLEST, WHITE), (grid.left + column * grid.across, y))
    aside = grid.left - grid.across * 2 // 3 - _RULER // 2
    for number in range(0, rows, ceil(38 / (2 * grid.half))):
        for x, column in ((aside, 0), (WIDTH - aside, columns - 1)):
            y = grid.top + (2 * number + column % 2) * grid.half
            centre(image, words(str(number + 1), type.SMALLEST, WHITE), (x, y))
    return Deflated(image.pixels)


def _name_cities(ground: Ground, frame: Box) -> None:
    """A name goes where it hides nothing of the game, and the least scenery. Failing that, the legend has it."""
    scene, grid, land = ground.scene, ground.grid, geography(ground.scene.island)
    size = max(_SMALLEST_CITY, round(grid.half * 1.6))
    keeps = {city: Box.centred(grid.centre(city.place), (size, size)) for city in scene.island.cities}
    busy = [grid.centre(land.places[cell]) for cell, tile in scene.tiles.items() if tile.owner or tile.marks]
    taken = [*keeps.values()]
    for city, keep in keeps.items():
        cell = land.cities[city.number]
        tile = scene.tile(cell)
        banned = Mark.BANNED in tile.marks
        ground.put(art.city(city.number, tile.owner, size), cell)
        if banned:
            ground.put(art.mark(Mark.BANNED, size * 3 // 2), cell)
        parts = [coloured(type.fitted(city.name, _LABEL, 300), GREY if banned else WHITE)]
        if not scene.sides:
            parts.append(legend.resources(scene, city.number, type.SMALLEST))
        if tile.owner:
            parts.append(art.emblem(tile.owner, type.SMALLEST, on_space(colours.side_colour(tile.owner))))
        label = chip(row(parts, 10), _LABEL + 8, SPACE)
        spots = [spot.moved_into(frame) for spot in _spots(keep, label.size)]
        left, top, right, bottom = Box.around([corner for spot in spots for corner in spot.corners], grid.half)
        near = ((x, y) for x, y in busy if top < y < bottom and left < x < right)
        nearby = [*taken, *(Box.centred(middle, (grid.half,) * 2) for middle in near)]
        if free := [spot for spot in spots if not any(map(spot.overlaps, nearby))]:
            scenery = _scenery(scene.island)[city.number]
            taken.append(min(free, key=lambda spot: sum(map(spot.overlaps, scenery))))
            label.stamp(ground.image, *taken[-1][:2])


@lru_cache(maxsize=8)
def _scenery(island: Island) -> dict[int, list[Box]]:
    """Near each city, what its name had better not hide."""
    grid, _ = _layout(island.field)
    return {
        city.number: [
            Box.centred(grid.centre(place), (grid.half,) * 2)
            for place in city.place.within(5)
            if island.kind(place) not in LAND + FERTILE
        ]
        for city in island.cities
    }


def _spots(keep: Box, size: tuple[int, int]) -> list[Box]:
    x, y = (keep.left + keep.right) / 2, (keep.top + keep.bottom) / 2
    right, down = (keep.size[0] + size[0]) / 2 + 4, (keep.size[1] + size[1]) / 2 + 4
    stacked = [(slide * size[0], side * down) for slide in (0, -0.3, 0.3) for side in (1, -1)]
    return [Box.centred((x + east, y + south), size) for east, south in (*stacked, (right, 0), (-right, 0))]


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
    image = Canvas.new((abreast * width, ceil(len(islands) / abreast) * height), colours.SEA[-1], colours.palette())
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
    return Picture(encode(image), f"A sheet of {len(islands)} islands, with cities and regions.")

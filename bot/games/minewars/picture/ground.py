"""Painting the sea, the tiles, the borders and what stands on a tile, at any scale."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from bot.drawing import shapes
from bot.drawing.canvas import Canvas, levels_of
from bot.drawing.hexgrid import HexGrid
from bot.drawing.palette import WHITE, mix, rgb
from bot.drawing.sprites import Sprite, centre, row
from bot.games.minewars.content.island import CITY, CLUSTERED, WALKABLE, WATER, Island, flood, geography
from bot.games.minewars.picture import art, colours
from bot.games.minewars.picture.scene import Mark, Scene, Tile


class _Shades(NamedTuple):
    depths: bytes
    """How far each cell is from land."""
    plains: dict[int, int]
    """Each region's shade of land."""


@lru_cache(maxsize=64)
def _shades(island: Island) -> _Shades:
    land = geography(island)
    steps = flood(land.around, (cell for cell, kind in enumerate(island.kinds) if kind != WATER), lambda _: True)
    plains: dict[int, int] = {}
    for number, neighbours in land.borders.items():
        used = [plains.get(other) for other in neighbours]
        plains[number] = next(shade for shade in count() if shade not in used)
    depths = bytes(min(steps[cell], len(colours.SEA)) for cell in range(len(island.kinds)))
    return _Shades(depths, {number: shade % len(colours.PLAINS) for number, shade in plains.items()})


class Ground:
    def __init__(self, image: Canvas, grid: HexGrid, scene: Scene) -> None:
        self.image, self.grid, self.scene = image, grid, scene
        self._land = geography(scene.island)
        self._shades = _shades(scene.island)
        self._shore = colours.fogged(colours.SHORE) if scene.fog else colours.SHORE

    def put(self, sprite: Sprite, cell: int, right: float = 0, down: float = 0) -> None:
        """Centred on a cell, or off its centre by so many half-heights of a hex."""
        sprite.stamp(self.image, *self._corner(sprite, cell, right, down))

    def put_each(self, sprite: Sprite, cells: Iterable[int], right: float = 0, down: float = 0) -> None:
        sprite.stamp_each(self.image, [self._corner(sprite, cell, right, down) for cell in cells])

    def _corner(self, sprite: Sprite, cell: int, right: float, down: float) -> tuple[int, int]:
        (x, y), half = self.grid.centre(self._land.places[cell]), self.grid.half
        return round(x + right * half - sprite.width / 2), round(y + down * half - sprite.height / 2)

    def paint(self, cell: int, colour: int, mask: Image.Image) -> None:
        self.grid.paint(self.image, self._land.places[cell], rgb(colour), mask)

    def sea(self, cells: Iterable[int]) -> None:
        """With the surf and the shore."""
        depths, grid, dry = self._shades.depths, self.grid, []
        for cell in cells:
            if depth := depths[cell]:
                colour = colours.SEA[depth - 1]
                self.paint(cell, colours.band(colour) if self._land.places[cell].row % 2 else colour, grid.mask(1.02))
            else:
                dry.append(cell)
        coast = [cell for cell in dry if any(depths[near] for near in self._land.around[cell])]
        for cell in coast:
            self.paint(cell, colours.SURF, grid.mask(1.2))
        for cell in coast:
            self.paint(cell, self._shore, grid.mask(1.06))

    def tiles(self, cells: Iterable[int], named: bool = False) -> None:
        """If they are to be `named`, the top of each is left free."""
        for cell in cells:
            tile = self.scene.tile(cell)
            if tile.kind == WATER:
                continue
            colour = colours.ground(tile.kind, self._shades.plains[self._land.regions[cell]], tile.owner, tile.fog)
            face, cutout = _tile(self.grid.across, colour, self._shore, tile.kind, tile.fog, named)
            x, y = self.grid.centre(self._land.places[cell])
            self.image.lay(face, (x - face.width // 2, y - face.height // 2), cutout)

    def borders(self, cells: Iterable[int]) -> None:
        """Around each side's land, and between regions."""
        regions, half = self._land.regions, self.grid.half
        owners = {cell: tile.owner for cell, tile in self.scene.tiles.items()}
        for cell in cells:
            if not (region := regions[cell]):
                continue
            around, owner = self._land.around[cell], owners.get(cell)
            if owner and any(sides := tuple([owners.get(near) != owner for near in around])):
                self.outline(cell, sides, colours.rim(owner), max(2, half / 8))
            if any(sides := tuple([0 != regions[near] != region for near in around])):
                self.outline(cell, sides, colours.INK if self.scene.fog else colours.BORDER, max(1.8, half / 15))

    def changes(self) -> None:
        """A white rim around each patch, with a dark line inside to set it off."""
        changed, half = self.scene.changed, self.grid.half
        rims = {cell: tuple(near not in changed for near in self._land.around[cell]) for cell in changed}
        for colour, width in ((colours.INK, max(7, half / 3.2)), (WHITE, max(5, half / 4.5))):
            for cell, sides in rims.items():
                if any(sides):
                    self.outline(cell, sides, colour, width)

    def outline(self, cell: int, sides: tuple[bool, ...], colour: int, width: float) -> None:
        self.paint(cell, colour, _edges(self.grid.across, sides, width))


@lru_cache(maxsize=192)  # up to 40 kB each
def _tile(across: int, colour: int, shore: int, kind: str, fog: bool, named: bool) -> tuple[Canvas, NDArray[np.bool_]]:
    """With its share of the shore that shows between tiles, and which of its pixels belong to it."""
    grid = HexGrid(across)
    image = Canvas.new(grid.mask().size, shore, colours.palette())
    grid = HexGrid(across, image.width // 2, image.height // 2)
    grid.paint(image, (0, 0), rgb(colour), grid.mask(1 - 0.9 / grid.half))
    size, lowered = round(grid.half * 1.85), named and kind in CLUSTERED
    if drawing := art.terrain(kind, size * 7 // 10 if lowered else size, fog):
        centre(image, drawing, (grid.left, grid.top + 0.3 * lowered * grid.half))
    return image, levels_of(grid.mask()) > 64


@lru_cache(maxsize=512)
def _edges(across: int, sides: tuple[bool, ...], width: float) -> Image.Image:
    """A mask of a strip along the inside of some of a hex's sides."""
    grid = HexGrid(across)
    corners, inside = grid.corners((0, 0)), grid.mask(1.02)
    strips: shapes.Shape = ()
    for side, start in enumerate(corners):
        end = corners[(side + 1) % 6]
        if sides[side]:
            strips += shapes.bar(start, end, 2 * width) + shapes.disc(width, start) + shapes.disc(width, end)
    return ImageChops.multiply(inside, shapes.paint(strips, inside.size, 1, (-inside.width / 2, -inside.height / 2)))


_STANDING = (Mark.MINE, Mark.DECOY, Mark.CLEAR, Mark.FLAG, Mark.TOWER, Mark.DAMAGED)
_BADGES = {Mark.PROTECTED: 0.74, Mark.LOST: -0.74}
"""How far each is to the right of the tile's centre."""
SMALLEST_DIGIT = 22


def put_symbols(ground: Ground, cells: Sequence[int], size: int, down: float = 0) -> None:
    """On cells whose tiles are alike."""
    tile, half = ground.scene.tile(cells[0]), ground.grid.half
    if Mark.BLAST in tile.marks and tile.digit and size >= SMALLEST_DIGIT:  # aside, so that the digit can be read
        ground.put_each(art.mark(Mark.BLAST, round(half * 0.66)), cells, _BADGES[Mark.LOST], down=-0.05)
    elif Mark.BLAST in tile.marks:
        ground.put_each(art.mark(Mark.BLAST, round(half * (1.8 - 1.4 * down))), cells, down=down)
    if middle := _middle(tile, size):
        ground.put_each(middle, cells, down=down)
    elif tile.owner and tile.kind not in WALKABLE + CITY:
        ground.put_each(art.emblem(tile.owner, half // 2, colours.INK), cells, right=0.72, down=-0.05)
    for badge, right in _BADGES.items():
        if badge in tile.marks:
            ground.put_each(art.mark(badge, round(half * 0.56)), cells, right)


@lru_cache(maxsize=1024)
def _middle(tile: Tile, size: int) -> Sprite | None:
    standing = [mark for mark in _STANDING if mark in tile.marks]
    labelled = bool(tile.owner and tile.kind in WALKABLE)
    crowd = len(standing) + labelled
    if not crowd:
        return None
    parts = [art.mark(mark, round(size * (0.95, 0.68, 0.5, 0.4)[min(crowd, 4) - 1])) for mark in standing]
    if tile.digit and size >= SMALLEST_DIGIT:
        # A zero says least, so it steps back.
        ink = mix(colours.ground(tile.kind, 0, tile.owner, False), colours.INK, 0.45 if tile.digit == "0" else 1)
        parts.insert(0, art.digit(tile.digit, size if crowd == 1 else size * 4 // 5, ink))
    elif labelled:
        ink = mix(colours.side_colour(tile.owner), colours.INK, 0.5)
        parts.insert(0, art.emblem(tile.owner, round(size * (0.66 if crowd == 1 else 0.45)), ink))
    return row(parts, 1)

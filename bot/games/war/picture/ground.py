"""A Battle Map's terrain and hex numbers, which last for the whole battle."""

from functools import lru_cache

from PIL import Image

from bot.boards.hexes import Hex
from bot.boards.terrain import Terrain
from bot.drawing.canvas import Canvas, Deflated, Surface, palette_of
from bot.drawing.hexgrid import HexGrid
from bot.drawing.inks import Colours, colours_over
from bot.drawing.palette import QUIET, SPACE, WHITE, mix, rgb
from bot.drawing.regions.scenery import DRAWN, GROUND, SHALLOWS, drawing
from bot.drawing.sprites import Sprite, haloed, words
from bot.games.war.content.battlemap import BattleMap
from bot.games.war.picture import signs

LARGE = HexGrid(128, 96, 80)
SMALL = HexGrid(61, 84, 76)
"""Four of these fit a page. Their hexes are numbered along the margins."""

_SPOTS = {
    # Where a terrain's drawings stand, from the hex's centre, and their size, all in hundredths of a column.
    Terrain.MOUNTAIN: (((-20, 4), (18, 14)), 58),
    Terrain.FOREST: (((-32, -4), (0, -6), (32, -4), (-17, 26), (17, 26)), 38),
    Terrain.CITY: (((-24, -2), (24, -2), (0, 32)), 38),
    Terrain.HILL: (((-22, -2), (24, 4), (-4, 30)), 44),
}
_SPARSE = (((-20, 6), (18, 28)), 36)
ZONE, DIMMED = 0.2, 0.5
"""How strong the veil is where a side may deploy, and where a unit cannot reach."""
_FLAT = (*GROUND.values(), SHALLOWS[0])
_SHARES = {
    **{mix(SPACE, QUIET, part / 4): 0.001 for part in range(5)},
    **{mix(colour, SPACE, part): 0.003 for colour in _FLAT for part in (0.22, 0.45)},
    **{
        mix(GROUND[terrain], ink, part): 0.006 * part
        for terrain in DRAWN
        for ink in DRAWN[terrain]
        for part in (0.5, 1)
    },
    **dict.fromkeys(_FLAT, 0.08),
}
"""The ground's colours, each with about its share of a picture."""


def ground_of(field: BattleMap, grid: HexGrid, sides: Colours) -> Canvas:
    """A fresh one, in a palette for sides of these colours."""
    return Canvas(_ground(field, grid).unpacked().copy(), palette_of(_colours(sides)))


@lru_cache(maxsize=32)
def _colours(sides: Colours) -> Colours:
    pale = [mix(colour, WHITE, part) for colour in sides for part in (0.6, 0.8)]
    return colours_over(_SHARES, sides, [[(side, ZONE) for side in sides], [(SPACE, DIMMED)]], pale)


@lru_cache(maxsize=16)  # 0.2 MB each
def _ground(field: BattleMap, grid: HexGrid) -> Deflated:
    columns, rows = field.field
    size = (2 * 800 if grid is LARGE else 800, grid.top + 2 * grid.half * rows + 8)
    image = Image.new("RGB", size, rgb(SPACE))
    colours = {place: _colour(field, place) for place in field.ground}
    for place, colour in colours.items():
        grid.paint(image, place, rgb(mix(colour, SPACE, 0.45)), grid.mask(1.03))
    for place, terrain in field.ground.items():
        grid.paint(image, place, rgb(colours[place]), grid.mask(0.975))
        spots, side = _SPOTS.get(terrain, _SPARSE)
        flip = 1 if (place.q * 7 + place.r * 3) % 5 < 3 else -1
        for right, down in spots:
            centred(image, grid, place, drawing(terrain, side * grid.across // 100), flip * right, down - 4)
    if grid is SMALL:
        for column in range(columns):
            label = words(f"{column + 1:02}", 32, QUIET)
            label.stamp(image, grid.centre((column, 0))[0] - label.width // 2, 2)
        for row in range(rows):
            words(f"{row + 1:02}", 32, QUIET).stamp(image, 4, grid.centre((0, row))[1] - 16)
    return Deflated(Canvas.of(image, tuple(_SHARES)).pixels)


def draw_numbers(image: Canvas, field: BattleMap) -> None:
    """After the tints and the arrows, so that every number stays sharp."""
    for place, number in _numbers(field):
        centred(image, LARGE, place, number, 0, -41)


@lru_cache(maxsize=8)
def _numbers(field: BattleMap) -> list[tuple[Hex, Sprite]]:
    inks = {place: WHITE if terrain is Terrain.SEA else SPACE for place, terrain in field.ground.items()}
    return [(place, haloed(place.number, 33, ink, _colour(field, place))) for place, ink in inks.items()]


def draw_point(image: Canvas, grid: HexGrid, place: Hex) -> None:
    """An outline too, which still shows when a unit stands there."""
    grid.paint(image, place, rgb(SPACE), outline(grid, 0.8))
    grid.paint(image, place, rgb(WHITE), outline(grid, 0.85))
    centred(image, grid, place, signs.badge(signs.POINT, grid.across // 2, WHITE), 0, 8)


@lru_cache(maxsize=8)
def outline(grid: HexGrid, inner: float) -> Image.Image:
    outer = grid.mask(0.98)
    ring = outer.copy()
    hole = grid.mask(inner)
    ring.paste(0, ((outer.width - hole.width) // 2, (outer.height - hole.height) // 2), hole)
    return ring


@lru_cache(maxsize=8)
def veil(grid: HexGrid, strength: float) -> Image.Image:
    return grid.mask(1.0).point([round(level * strength) for level in range(256)])


def centred(image: Surface, grid: HexGrid, place: Hex, sprite: Sprite, right: int = 0, down: int = 0) -> None:
    """`right` and `down` are in hundredths of a column."""
    x, y = grid.centre(place)
    left, top = x + right * grid.across // 100, y + down * grid.across // 100
    sprite.stamp(image, left - sprite.width // 2, top - sprite.height // 2)


def _colour(field: BattleMap, place: Hex) -> int:
    terrain = field.ground[place]
    shore = any(field.ground.get(near, terrain) is not terrain for near in place.neighbours())
    return SHALLOWS[0] if terrain is Terrain.SEA and shore else GROUND[terrain]

"""What lies under the labels of a map that is not shipped: the maker's painting, or cards and lanes among stars."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.boards.painting import Painting
from bot.content.painted import drawing
from bot.drawing import shapes
from bot.drawing.canvas import Canvas, starfield
from bot.drawing.geometry import Box, Point, bearing, step
from bot.drawing.palette import GREY, ORANGE, SIDE_COLOURS, SPACE, WHITE, mix, rgb
from bot.drawing.sprites import Sprite, coloured, piled
from bot.games.empires.content.starmap import StarMap
from bot.games.empires.picture.network import CARD, Network, Window
from bot.games.empires.state import State

UNOWNED = mix(SPACE, GREY, 0.6)
_LANE = mix(SPACE, WHITE, 0.5)
_LARGEST_CARD = 230


def blank(size: tuple[int, int], sky: Box) -> Canvas:
    return Canvas(_stars(size, sky))


def draw_painting(canvas: Canvas, board: State, painting: Painting, window: Window, focus: str | None) -> None:
    number = {name: at for at, name in enumerate(board.map.layout.names, 1)}
    fills = {number[region]: _colour(board, region) for region in board.holdings}
    image = drawing.tinted(painting, fills, 0.45)
    for regions, colour in (
        ([region for region, holding in board.holdings.items() if holding.breached], ORANGE),
        ([focus] if focus else [], WHITE),
    ):
        if regions:
            image.paste(rgb(colour), mask=drawing.outline(drawing.mask_of(painting, map(number.__getitem__, regions))))
    part = image.resize(window.target.size, Image.Resampling.BILINEAR, window.source)
    canvas.image.paste(part, window.target[:2])


def draw_lanes(canvas: Canvas, star_map: StarMap, network: Network, window: Window, borders: bool) -> None:
    lanes = _lanes(star_map, network, window, borders)
    canvas.image.paste(rgb(_LANE if borders else WHITE), window.target[:2], lanes)


def card(board: State, region: str, height: float, focused: bool) -> Sprite:
    holding = board.holdings.get(region)
    colour = _colour(board, region)
    edge = WHITE if focused else ORANGE if holding and holding.breached else colour
    home = any(faction.home == region for faction in board.factions.values())
    width, height = card_size(height)
    rim = max(2, min(4, height // 20))
    layers = [(0, edge), (rim, mix(SPACE, colour, 0.25))]
    if home and height > 40:
        layers += [(rim + 2, edge), (rim + 4, layers[1][1])]
    plates = ((shapes.plate(width - 2 * by, height - 2 * by, max(1, height // 5 - by)), ink) for by, ink in layers)
    return piled(*(coloured(*plate) for plate in plates))


def card_size(height: float) -> tuple[int, int]:
    """In steps, so that a few masks serve a whole map."""
    height = max(8, int(min(height, _LARGEST_CARD)) // 8 * 8)
    return round(height * CARD / 2) * 2, height


def _colour(board: State, region: str) -> int:
    owner = board.owner(region)
    return UNOWNED if owner is None else SIDE_COLOURS[board.factions[owner].colour]


@lru_cache(maxsize=2)
def _stars(size: tuple[int, int], sky: Box) -> Image.Image:
    return starfield(size, sky)


@lru_cache(maxsize=2)
def _lanes(star_map: StarMap, network: Network, window: Window, borders: bool) -> Image.Image:
    """A mask, drawn at twice the size because Pillow's lines are jagged. A jump node's lane is dotted."""
    width, height = window.target.size
    mask = Image.new("L", (2 * width, 2 * height))
    pen, twice = ImageDraw.Draw(mask), Window(window.source, Box(0, 0, *mask.size))
    thick = round(max(4, min(12, window.zoom * max(network.heights.values()) / 10)))
    for border in star_map.borders if borders else ():
        pen.line([twice.at(point) for point in network.ways[border]], 255, thick, "curve")
    for node in star_map.nodes:
        for dot in _dots([twice.at(point) for point in network.ways[node]], 3 * thick):
            pen.circle(dot, 0.7 * thick, 255)
    return mask.reduce(2)


def _dots(path: list[Point], apart: int) -> list[Point]:
    dots = [path[0]]
    for goal in path[1:]:
        while abs(complex(*goal) - complex(*dots[-1])) >= apart:
            dots.append(step(dots[-1], bearing(dots[-1], goal), apart))
    return dots

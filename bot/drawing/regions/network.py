"""A ground for any map at all: each region is a card among stars, and lanes join them."""

import math
from collections.abc import Mapping
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.boards.regions import Border, RegionMap
from bot.drawing import shapes
from bot.drawing.canvas import Canvas, levels_of, palette_of
from bot.drawing.geometry import Box, Point, Size, bearing, between, step
from bot.drawing.inks import Colours
from bot.drawing.palette import ORANGE, SPACE, WHITE, mix, rgb
from bot.drawing.regions.picture import UNOWNED, Ground, Look, Move, Window, draw_road
from bot.drawing.sprites import Sprite, centre, coloured, piled
from bot.drawing.stars import lit, starfield

_FRAME = (1560, 1670)
_CARD = 1.35
"""A region's card is so many times as wide as it is high."""
_LARGEST_CARD = 190
_LARGEST_CLOSE_UP = 230
_CARD_SHARE = 0.8
_MOST_STRETCH = 1.6
_BENDS = (0, 0.12, -0.12, 0.25, -0.25, 0.4, -0.4)
_PIECES = 12
_LANE = mix(SPACE, WHITE, 0.5)


class Network(Ground):
    def __init__(self, map: RegionMap) -> None:
        self.map = map
        self._spread(stretch=not any(region.area for region in map.regions))  # a painting keeps its shape
        self.ways: dict[Border, list[Point]] = {}
        for one, other in map.ways:
            way = self._way(one, other)
            self.ways[one, other], self.ways[other, one] = way, way[::-1]

    def _spread(self, stretch: bool) -> None:
        """Over as much of the frame as the map's shape allows, with room for the outermost cards."""
        given = dict(zip(self.map.by_number, self.map.points(), strict=True))
        bounds = Box.around(list(given.values()))
        spans = [max(span, 1) for span in bounds.size]
        tallest = float(_LARGEST_CARD)
        for _ in range(2):  # the margin depends on the cards, and the cards on the margin
            room = _FRAME[0] - _CARD * tallest - 20, _FRAME[1] - tallest - 20
            zooms = [side / span for side, span in zip(room, spans, strict=True)]
            across, down = (min(zoom, min(zooms) * (_MOST_STRETCH if stretch else 1)) for zoom in zooms)
            self.size = _FRAME[0], round(bounds.size[1] * down + tallest + 20)
            left = (self.size[0] - bounds.size[0] * across) / 2
            self.middles = {
                number: (left + (x - bounds.left) * across, tallest / 2 + 10 + (y - bounds.top) * down)
                for number, (x, y) in given.items()
            }
            free = {number: max(4.0, _CARD_SHARE * self._clearance(number)) for number in given}
            tallest = min(tallest, 1.15 * sorted(free.values())[len(free) // 2])
        self.heights = {number: min(tallest, height) for number, height in free.items()}

    def _clearance(self, region: int) -> float:
        x, y = self.middles[region]
        return min(max(abs(x - a) / _CARD, abs(y - b)) for number, (a, b) in self.middles.items() if number != region)

    def _way(self, one: int, other: int) -> list[Point]:
        """Bent, if it would pass under a third region and so seem to end there."""
        start, end = self.middles[one], self.middles[other]
        length, side = math.dist(start, end), bearing(start, end) + 90
        reach, (x, y) = 0.6 * length + _LARGEST_CARD / 2, between(start, end)
        near = [
            (a, b, 0.6 * self.heights[number])
            for number, (a, b) in self.middles.items()
            if abs(a - x) < reach and abs(b - y) < reach and number != one and number != other
        ][:40]
        best: tuple[float, list[Point]] = (math.inf, [])
        for bend in _BENDS:
            parts = (piece / _PIECES for piece in range(_PIECES + 1))
            way = [step(between(start, end, part), side, 4 * bend * length * part * (1 - part)) for part in parts]
            hidden = sum(abs(a - u) < _CARD * half and abs(b - v) < half for a, b, half in near for u, v in way)
            if not hidden:
                return way if bend else [start, end]
            best = min(best, (hidden, way), key=lambda each: each[0])
        return best[1]

    def card(self, number: int, window: Window) -> Box:
        """In steps, so that a few masks serve a whole map."""
        height = max(8, int(min(self.heights[number] * window.zoom, _LARGEST_CLOSE_UP)) // 8 * 8)
        return Box.centred(window.at(self.middles[number]), (round(height * _CARD / 2) * 2, height))

    def room(self, number: int, window: Window) -> Size:
        width, height = self.card(number, window).size
        inset = min(16, height // 8)
        return width - inset, height - inset

    def ends(self, move: Move, labels: Mapping[int, list[Box]], window: Window) -> tuple[Box, Box]:
        """From card to card, or along the middle of a lane that bends."""
        way = self.ways.get((move.origin, move.destination), [])
        if len(way) > 2:
            return Box.around([window.at(way[_PIECES // 3])]), Box.around([window.at(way[2 * _PIECES // 3])])
        return self.card(move.origin, window), self.card(move.destination, window)

    def draw(self, looks: Mapping[int, Look], focus: int | None, window: Window, colours: Colours) -> Canvas:
        page, image = Box.at(0, 0, window.size), _sky(self, window, colours).copy()
        for number, middle in self.middles.items():
            if (card := self.card(number, window)).overlaps(page):
                centre(image, _card(card.size, looks.get(number, Look(UNOWNED)), number == focus), window.at(middle))
        return image


network_of = lru_cache(maxsize=16)(Network)


@lru_cache(maxsize=256)
def _card(size: Size, look: Look, focused: bool) -> Sprite:
    width, height = size
    edge, fill = (
        WHITE if focused or look.changed else ORANGE if look.alarm else look.colour,
        mix(SPACE, look.colour, 0.25),
    )
    rim = max(2, min(4, height // 20)) * (2 if look.changed else 1)
    layers = [(0, edge), (rim, fill)]
    if look.home and height > 40:
        layers += [(rim + 2, edge), (rim + 4, fill)]
    plates = ((shapes.plate(width - 2 * by, height - 2 * by, max(1, height // 5 - by)), ink) for by, ink in layers)
    return piled(*(coloured(*plate) for plate in plates))


@lru_cache(maxsize=3)
def _sky(network: Network, window: Window, colours: Colours) -> Canvas:
    """All that lies under the cards."""
    stars = starfield(window.size, Box.at(0, 0, window.size))
    image = lit(levels_of(stars), WHITE, palette_of(colours))
    image.paste(rgb(_LANE), mask=_lanes(network, window))
    for link in network.map.links:
        draw_road(image, [window.at(point) for point in network.ways[link]], network.usual * window.zoom)
    return image


def _lanes(network: Network, window: Window) -> Image.Image:
    """A mask, drawn at twice the size because Pillow's lines are jagged."""
    mask = Image.new("L", (2 * window.size[0], 2 * window.size[1]))
    pen, twice = ImageDraw.Draw(mask), Window(window.source, mask.size)
    thick = round(max(4, min(12, window.zoom * max(network.heights.values()) / 10)))
    for border in network.map.borders:
        pen.line([twice.at(point) for point in network.ways[border]], 255, thick, "curve")
    return mask.reduce(2)

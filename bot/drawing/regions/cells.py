"""A ground of rounded cells: each covers what is nearer to its own point than to any other.

It suits only a map whose points were placed for it, so that every two neighbours lie side by side.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.boards.regions import RegionMap
from bot.drawing import geometry, shapes
from bot.drawing.arrows import Style, arrow
from bot.drawing.canvas import Canvas, Deflated, Palette, Stencil, Surface, levels_of, palette_of
from bot.drawing.geometry import Box, Pixel, Point, Polygon, Size
from bot.drawing.inks import Colours
from bot.drawing.palette import ORANGE, SPACE, WHITE, mix, rgb
from bot.drawing.regions.picture import ROW_GAP, UNOWNED, Ground, Look, Move, RegionPicture, Window, link_sign
from bot.drawing.sprites import Sprite, centre, icon, words
from bot.drawing.stars import lit, starfield

_CORNER = 22
_OUTLINE = 4
_PADDING = 11
_GLOW = 14
_MARGIN = 17
_BORDER_GAP, _VOID_GAP = 20, 42
_TILE_GAP = 14
_STEP = 7
_SLIDES = (0, -9, 9)
_LANE = shapes.bar((17, 50), (83, 50), 32) + shapes.disc(16, (17, 50)) + shapes.disc(16, (83, 50))
_LANE_ROOM = [Box(-24, -15, 24, 15)]  # wider than a lane, or beside a name it would read as a hyphen
_PLANNED_LENGTHS = (132, 116, 100, 86, 72, 56, 40, 28)
_MADE_LENGTHS = _PLANNED_LENGTHS[3:]


class Cell:
    def __init__(self, core: Polygon) -> None:
        """`core` is the cell less its corner radius."""
        self._core = core
        self.outline = geometry.rounded(core, _CORNER)
        self.box = Box.around(self.outline, margin=1)
        self.centre = geometry.centroid(self.outline)
        room = geometry.rounded(core, _CORNER - _PADDING)
        self._chords = {y: ends for y in range(self.box.top, self.box.bottom) if (ends := geometry.chord(room, y))}

    def fit(self, rows: Sequence[Size], gap: int) -> list[Box] | None:
        """Rows stacked inside the cell, as near to its centre as they will go; None if they will not."""
        height = sum(row[1] + gap for row in rows) - gap
        first, last, down = self.box.top, self.box.bottom, 0
        for row in rows:  # each row narrows down where the stack can start
            if row[0] > len(self._spans) - 1:
                return None
            highest, lowest = self._spans[row[0]]
            first, last = max(first, highest - down), min(last, lowest - row[1] - down)
            down += row[1] + gap
        ideal = round(self.centre[1] - height / 2)
        for top in sorted(range(first, last + 1, 2), key=lambda top: abs(top - ideal)):
            if boxes := self._stack(rows, gap, top):
                return boxes
        return None

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        """For each width, the first and last y at which the cell is that wide."""
        spans: list[tuple[int, int]] = []
        ys = list(self._chords)
        while ys := [y for y in ys if self._chords[y][1] - self._chords[y][0] >= len(spans)]:
            spans.append((ys[0], ys[-1]))
        return spans

    def _stack(self, rows: Sequence[Size], gap: int, top: int) -> list[Box] | None:
        boxes = []
        for width, height in rows:
            above, below = self._chords[top], self._chords[top + height]
            least, most = math.ceil(max(above[0], below[0])), math.floor(min(above[1], below[1])) - width
            if most < least:
                return None
            boxes.append(Box.at(max(least, min(round(self.centre[0] - width / 2), most)), top, (width, height)))
            top += height + gap
        return boxes

    @cached_property
    def cutout(self) -> NDArray[np.bool_]:
        """Every pixel that the cell touches."""
        return levels_of(self._paint(self._shape(0))) > 0

    @cached_property
    def tint(self) -> Deflated:
        """A mask that is faint in the middle and glows towards the edge."""
        inside = self._paint(self._shape(0))
        depth = inside.filter(ImageFilter.GaussianBlur(_GLOW))
        glow = depth.point([round(160 - level * 109 / 255) for level in range(256)])
        return Deflated.of(ImageChops.multiply(inside, glow))

    @cached_property
    def edge(self) -> Deflated:
        return Deflated.of(self._paint(self._shape(0) + shapes.hole(self._shape(_OUTLINE))))

    @cached_property
    def broad_edge(self) -> Deflated:
        return Deflated.of(self._paint(self._shape(0) + shapes.hole(self._shape(2 * _OUTLINE + 2))))

    @cached_property
    def inner_edge(self) -> Deflated:
        return Deflated.of(self._paint(self._shape(_OUTLINE + 2) + shapes.hole(self._shape(_OUTLINE + 4))))

    @cached_property
    def broken_edge(self) -> Deflated:
        path = geometry.rounded(self._core, _CORNER - _OUTLINE)
        pieces = map(pairwise, geometry.dashes(path, 18))
        bars = tuple(part for dash in pieces for ends in dash for part in shapes.bar(*ends, 2 * _OUTLINE))
        return Deflated.of(self._paint(bars))

    @cached_property
    def stripes(self) -> Deflated:
        width, height = self.box.size
        lines = Image.new("L", self.box.size)
        for left in range(-height, width, 36):
            ImageDraw.Draw(lines).line([(left, height + 9), (left + height + 18, -9)], 24, 10)
        return Deflated.of(ImageChops.multiply(lines, self._paint(self._shape(_OUTLINE))))

    @cached_property
    def halo(self) -> Deflated:
        """Rings that brighten towards the centre."""
        discs = (self._paint(shapes.disc(min(self.box.size) * part, self.centre)) for part in (0.45, 0.35, 0.25))
        return Deflated.of(
            reduce(ImageChops.add, (disc.point([level // 12 for level in range(256)]) for disc in discs))
        )

    def _shape(self, inset: int) -> shapes.Shape:
        return (shapes.Part(tuple(geometry.rounded(self._core, _CORNER - inset))),)

    def _paint(self, shape: shapes.Shape) -> Image.Image:
        return shapes.paint(shape, self.box.size, origin=self.box[:2])


_fitted = lru_cache(maxsize=4096)(Cell.fit)
"""Most labels are the size that they were last turn."""


class Crossing(NamedTuple):
    """The stretch of gap by which one goes from a region to the next."""

    degrees: int
    spots: list[Pixel]
    """Along the gap, from its middle outwards."""
    link: bool


class Cells(Ground):
    def __init__(self, map: RegionMap, size: Size, page: Box | None = None) -> None:
        """The map's points are in pixels from the middle of the ground."""
        self.map, self.size, self.page = map, size, page
        frame = Box.at(0, 0, size).grown(-_MARGIN)
        points = zip(map.by_number, map.points(), strict=True)
        self._sites = {number: (size[0] / 2 + x, size[1] / 2 + y) for number, (x, y) in points}
        cores = {}
        for number, site in self._sites.items():
            core = frame.grown(-_CORNER).corners
            for other, rival in self._sites.items():
                if other != number:
                    core = geometry.nearer(core, site, rival, self._gap(number, other) / 2 + _CORNER)
            cores[number] = core
        self._lay(cores)

    def _lay(self, cores: Mapping[int, Polygon]) -> None:
        self.cells = {number: Cell(core) for number, core in cores.items()}
        self.middles = {number: cell.centre for number, cell in self.cells.items()}
        self.heights = {number: max(cell.box.size) for number, cell in self.cells.items()}
        self.crossings = {ends: self._crossing(*ends) for way in self.map.ways for ends in (way, way[::-1])}
        stars = starfield(self.size, Box.at(0, 0, self.size).grown(-_MARGIN))
        self.stars = Deflated.of(stars)
        self.stars_in = {number: Deflated.of(stars.crop(cell.box)) for number, cell in self.cells.items()}

    def _gap(self, one: int, other: int) -> int:
        return _BORDER_GAP if other in self.map.neighbours[one] else _VOID_GAP

    def shared(self, one: int, other: int) -> tuple[Point, Point]:
        """The ends of the line down the middle of the gap, for as long as two cells face each other."""
        middle = geometry.between(self._sites[one], self._sites[other])
        along = geometry.bearing(self._sites[one], self._sites[other]) + 90
        east, south = geometry.step((0, 0), along, 1)
        reach = self._gap(one, other) / 2 + 4
        offsets = [[(x - middle[0], y - middle[1]) for x, y in self.cells[end].outline] for end in (one, other)]
        facing = [[x * east + y * south for x, y in side if abs(x * south - y * east) <= reach] for side in offsets]
        if not all(facing) or (first := max(map(min, facing))) >= (last := min(map(max, facing))):
            raise ValueError(f"{one} and {other} are not side by side in this layout")
        return geometry.step(middle, along, first), geometry.step(middle, along, last)

    def _crossing(self, one: int, other: int) -> Crossing:
        ends = self.shared(one, other)
        steps = int(math.dist(*ends) / 2 - 10) // _STEP
        offsets = sorted(range(-steps, steps + 1), key=abs)
        spots = (geometry.step(geometry.between(*ends), geometry.bearing(*ends), by * _STEP) for by in offsets)
        degrees = self._bearing(one, other)
        return Crossing(degrees, [(round(x), round(y)) for x, y in spots], other not in self.map.neighbours[one])

    def _bearing(self, one: int, other: int) -> int:
        return round(geometry.bearing(self._sites[one], self._sites[other]))

    def zoom(self, focus: int) -> float:
        return 1

    def room(self, number: int, window: Window) -> Size:
        return self.cells[number].box.size

    def fit(self, number: int, rows: Sequence[Size], window: Window) -> list[Box] | None:
        boxes = _fitted(self.cells[number], tuple(rows), ROW_GAP)
        return boxes and [box.moved(-window.source.left, -window.source.top) for box in boxes]

    def draw(self, looks: Mapping[int, Look], focus: int | None, window: Window, colours: Colours) -> Canvas:
        image = _sky(self, colours).crop(window.source)
        for number, cell in self.cells.items():
            if not cell.box.overlaps(window.source):
                continue
            look, corner = looks.get(number, Look(UNOWNED)), cell.box.moved(-window.source.left, -window.source.top)[:2]
            if number in looks:
                image.lay(_lit(self, number, look._replace(changed=False), image.palette), corner, cell.cutout)
            if look.changed:
                image.paste(rgb(WHITE), corner, Stencil(cell.broad_edge.unpacked()))
            if look.alarm or number == focus:
                edge = cell.broken_edge if look.alarm else cell.edge
                image.paste(rgb(WHITE if number == focus else ORANGE), corner, Stencil(edge.unpacked()))
        return image

    def draw_moves(self, picture: RegionPicture, moves: Sequence[Move]) -> None:
        """With the lanes and the links' signs, which share the gaps with the arrows."""
        image, (left, top, _, _) = picture.image, picture.window.source
        taken = [box for boxes in picture.labels.values() for box in boxes]
        users = Counter(frozenset((move.origin, move.destination)) for move in moves)

        def across(one: int, other: int) -> Crossing:
            degrees, spots, link = self.crossings[one, other]
            return Crossing(degrees, [(x - left, y - top) for x, y in spots], link)

        for link in self.map.links:
            spots = across(*link).spots  # arrows start from the other end, and cover the sign only if they must
            centre(image, link_sign(56), max(spots) if users[frozenset(link)] else spots[0])
        for move in sorted(moves, key=lambda move: move.colour != WHITE):
            way = move.origin, move.destination
            _draw_arrow(image, taken, across(*way), move, users[frozenset(way)])
        for border in (it for it in self.map.borders if picture.may_show(*it)):
            degrees, spots, _ = across(*border)
            spot = find_room(taken, _LANE_ROOM, spots)
            if spot or not users[frozenset(border)]:  # where arrows fill the gap, they are its lane
                centre(image, lane(degrees % 180), spot or spots[0])


class Tiles(Cells):
    """Cells that are given as boxes. Two neighbours' boxes must share a stretch of edge."""

    def __init__(self, map: RegionMap, boxes: Mapping[int, Box]) -> None:
        whole = Box.around([corner for box in boxes.values() for corner in box.corners])
        self.map, self.size, self._boxes = map, (whole.right + whole.left, whole.bottom + whole.top), boxes
        self._lay({number: box.grown(-_CORNER - _TILE_GAP // 2).corners for number, box in boxes.items()})

    def shared(self, one: int, other: int) -> tuple[Point, Point]:
        boxes = self._boxes[one], self._boxes[other]
        start = max(box.left for box in boxes), max(box.top for box in boxes)
        end = min(box.right for box in boxes), min(box.bottom for box in boxes)
        if start[0] > end[0] or start[1] > end[1] or math.dist(start, end) < 2 * _CORNER:
            raise ValueError(f"{one} and {other} are not side by side in this layout")
        return start, end

    def _crossing(self, one: int, other: int) -> Crossing:
        """A link's sign goes to one end, since the middle of a low box is all label."""
        crossing = super()._crossing(one, other)
        return (
            crossing._replace(spots=sorted(crossing.spots[:-10] or crossing.spots, reverse=True))
            if crossing.link
            else crossing
        )

    def _bearing(self, one: int, other: int) -> int:
        first, second = self._boxes[one], self._boxes[other]
        if first.right == second.left or first.left == second.right:
            return 0 if first.right == second.left else 180
        return 90 if first.bottom == second.top else -90


@lru_cache(maxsize=2)
def _sky(ground: Cells, colours: Colours) -> Canvas:
    """The stars, and every cell as it is while nobody owns it."""
    image = lit(ground.stars.unpacked(), WHITE, palette_of(colours))
    for number, cell in ground.cells.items():
        image.lay(lit(_light(ground, number, Look(0)).unpacked(), UNOWNED, image.palette), cell.box[:2], cell.cutout)
    return image


@lru_cache(maxsize=128)  # about 80 kB each
def _lit(ground: Cells, number: int, look: Look, palette: Palette) -> Canvas:
    return lit(_light(ground, number, look._replace(colour=0)).unpacked(), look.colour, palette)


@lru_cache(maxsize=256)
def _light(ground: Cells, number: int, look: Look) -> Deflated:
    """How brightly each pixel of a cell is lit, in whatever colour."""
    cell = ground.cells[number]
    masks = [ground.stars_in[number], cell.tint]
    masks += [] if look.alarm else [cell.edge]
    masks += [cell.halo] if look.glowing else []
    masks += [cell.inner_edge] if look.home and not look.alarm else []
    masks += [cell.stripes] if look.striped else []
    return Deflated.of(reduce(ImageChops.add, (Image.fromarray(it.unpacked()) for it in masks)))


@lru_cache(maxsize=256)
def lane(degrees: int) -> Sprite:
    return icon(shapes.turned(_LANE, degrees), 38, mix(SPACE, WHITE, 5 / 6))


def _draw_arrow(image: Surface, taken: list[Box], crossing: Crossing, move: Move, sharing: int) -> None:
    """As long as there is room for. A move that was made is left out where there is none, but never a planned one."""
    planned = move.colour == WHITE
    style: Style = "tagged" if move.text else "dotted" if move.dotted else "solid"
    spots = sorted(crossing.spots) if sharing > 1 or crossing.link else crossing.spots
    for length in (_PLANNED_LENGTHS if planned else _MADE_LENGTHS)[min(sharing - 1, 3) :]:  # sharers start shorter
        sprite, footprint, tag = arrow(style, crossing.degrees, length, move.colour)
        if spot := find_room(taken, footprint, spots, slide=crossing.degrees):
            break
    if spot is None and not planned:
        return
    x, y = spot or crossing.spots[0]
    centre(image, sprite, (x, y))
    taken += [box.moved(x, y) for box in footprint]
    if move.text:
        centre(
            image, words(move.text, length * (30 if len(move.text) < 3 else 22) // 100, SPACE), (x + tag[0], y + tag[1])
        )


def find_room(
    taken: Sequence[Box], footprint: Sequence[Box], spots: Sequence[Pixel], slide: int | None = None
) -> Pixel | None:
    """The first spot where a footprint would cover nothing, if need be slid a little along a bearing."""
    reach = Box.around(spots, margin=max(abs(edge) for box in footprint for edge in box) + max(_SLIDES))
    west, north, east, south = reach
    # Each thing nearby, grown by each piece of the footprint: where the footprint's middle cannot go.
    barred = [
        (left - piece.right, top - piece.bottom, right - piece.left, bottom - piece.top)
        for left, top, right, bottom in taken
        if left < east and west < right and top < south and north < bottom
        for piece in footprint
    ]
    for distance in _SLIDES if slide is not None else (0,):
        across, down = map(round, geometry.step((0, 0), slide or 0, distance))
        for x, y in ((x + across, y + down) for x, y in spots):
            for left, top, right, bottom in barred:
                if left < x < right and top < y < bottom:
                    break
            else:
                return x, y
    return None

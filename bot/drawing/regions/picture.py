"""What every ground has in common, and the picture that is drawn on one: labels, arrows and close-ups."""

import math
import statistics
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar, cast

from PIL import Image

from bot.boards.regions import RegionMap
from bot.drawing import shapes
from bot.drawing.arrows import SHORTEST, draw_arrow, gap_between
from bot.drawing.canvas import Canvas, Surface
from bot.drawing.geometry import Box, Pixel, Point, Size, bearing, between, step
from bot.drawing.inks import Colours, colours_for
from bot.drawing.page import framed, write_margins
from bot.drawing.palette import GREY, SPACE, WHITE, mix, rgb
from bot.drawing.pen import pen_near
from bot.drawing.saving import encode
from bot.drawing.sprites import Sprite, centre, icon, piled, words

ROOMY = 150
"""A region this high has room for a label at its full size."""
ROW_GAP = 4
UNOWNED = mix(SPACE, GREY, 0.6)
FOG, SHADE = 0.55, 0.8
"""How much of SPACE lies over what is out of sight, and behind a label on a pale ground."""
_FOGGED, _SHADED = ([round(level * part) for level in range(256)] for part in (FOG, SHADE))
_Whole = TypeVar("_Whole", bound=Surface)
_LINK = shapes.ring(45, 34) + shapes.star(2, 25, 25)


class Look(NamedTuple):
    """How a region is drawn. Every ground shows the colour, and those that have a way to show the rest do."""

    colour: int
    """Its owner's."""
    home: bool = False
    alarm: bool = False
    striped: bool = False
    glowing: bool = False
    changed: bool = False
    """Whether it has just changed hands, which a broad white rim shows."""


class Move(NamedTuple):
    """An arrow from one region to the next. A white one is planned, and the others were made."""

    origin: int
    destination: int
    colour: int = WHITE
    dotted: bool = False
    text: str = ""
    """A few characters, in a disc at its tail."""


class Window(NamedTuple):
    """The part of a ground that is shown, and the size that it is shown at."""

    source: Box
    size: Size

    @property
    def zoom(self) -> float:
        return self.size[0] / self.source.size[0]

    def at(self, point: Point) -> Point:
        return (point[0] - self.source.left) * self.zoom, (point[1] - self.source.top) * self.zoom

    def cut(self, image: _Whole) -> _Whole | Image.Image:
        """From a fresh image of the whole ground. What is enlarged is in full colour."""
        if self.zoom == 1:
            return image if self.size == image.size else cast(_Whole, image.crop(self.source))
        whole = image.convert("RGB") if isinstance(image, Canvas) else cast(Image.Image, image)
        return whole.resize(self.size, Image.Resampling.BILINEAR, self.source)


class Ground(ABC):
    """What lies under the labels. One serves every game on its map, in any thread, so it is never changed."""

    map: RegionMap
    size: Size
    middles: Mapping[int, Point]
    """Where the labels go."""
    heights: Mapping[int, float]
    """Of the room that each label has."""
    pale = False
    """Whether it has colours of its own, and not those of space."""
    legend: Sequence[Sprite] = ()
    page: Box | None = None
    """A box around it with room for the margins, if it can draw one. That saves copying the picture onto a page."""

    def colours(self, sides: Colours, fog: bool) -> Colours:
        """The palette to draw it in."""
        return colours_for(sides)

    @abstractmethod
    def draw(self, looks: Mapping[int, Look], focus: int | None, window: Window, colours: Colours) -> Surface:
        """A fresh image, in which the focus is outlined in white."""

    def dim(self, image: Surface, numbers: Collection[int], window: Window) -> None:
        image.paste(rgb(SPACE), mask=self.covering(numbers, window).point(_FOGGED))

    def covering(self, numbers: Collection[int], window: Window) -> Image.Image:
        """A mask of these regions in the window. By default, of the room for their labels."""
        mask = Image.new("L", window.size)
        for number in numbers:
            mask.paste(255, Box.centred(window.at(self.middles[number]), self.room(number, window)))
        return mask

    @cached_property
    def usual(self) -> float:
        return statistics.median(self.heights.values())

    def zoom(self, focus: int) -> float:
        """How much a close-up is enlarged. A little would only blur it."""
        zoom = min(6, ROOMY / max(1, min(self.heights[focus], self.usual)))
        return zoom if zoom > 1.1 else 1

    def room(self, number: int, window: Window) -> Size:
        height = self.heights[number] * window.zoom
        return round(max(1.15 * height, 44)), round(max(height, 24))

    def fit(self, number: int, rows: Sequence[Size], window: Window) -> list[Box] | None:
        """Where rows would go that are no larger than its room; None if the region's shape still rules them out."""
        return self.stack(number, rows, window)

    def stack(self, number: int, rows: Sequence[Size], window: Window) -> list[Box]:
        """Around the region's middle, whether or not they fit it, but never off the map."""
        size, frame = _stacked(rows), _frame(window, self.size)
        left, top, _, _ = Box.centred(window.at(self.middles[number]), size).moved_into(frame)
        boxes = []
        for row in rows:
            boxes.append(Box.at(left + (size[0] - row[0]) // 2, top, row))
            top += row[1] + ROW_GAP
        return boxes

    def ends(self, move: Move, labels: Mapping[int, list[Box]], window: Window) -> tuple[Box, Box]:
        """What its arrow runs between: by default, the two labels."""
        one, other = (
            Box.around([window.at(self.middles[end]), *(xy for box in labels.get(end, ()) for xy in box.corners)])
            for end in (move.origin, move.destination)
        )
        return one, other

    def wrap(self, one: int, other: int) -> Pixel:
        """How far to move the other so that it lies beyond the edge by which the way to it leaves the map, if any."""
        return 0, 0

    def _stretches(self, move: Move, picture: "RegionPicture") -> list[tuple[Box, Box]]:
        """A move off one edge comes in again at the other."""
        one, other = self.ends(move, picture.labels, picture.window)
        right, down = (round(axis * picture.window.zoom) for axis in self.wrap(move.origin, move.destination))
        return [*dict.fromkeys([(one, other.moved(right, down)), (one.moved(-right, -down), other)])]

    def draw_moves(self, picture: "RegionPicture", moves: Sequence[Move]) -> None:
        ways = {(move.origin, move.destination) for move in moves}
        for move, ends in ((each, it) for each in moves for it in self._stretches(each, picture)):
            planned = move.colour == WHITE
            width = round((15 if planned else 12) * picture.scale)
            aside = 0 if planned and (move.destination, move.origin) not in ways else width
            start, end = gap_between(*ends, width, aside)
            disc = max(24, round(2.7 * width)) if move.text else 0
            spare = max(0, math.dist(start, end) - SHORTEST * width)
            start = step(start, bearing(start, end), min(disc / 2, spare))  # so that the disc keeps off the label
            draw_arrow(picture.image, start, end, move.colour, width, move.dotted)
            if move.text:
                figure = words(move.text, disc * (4 if len(move.text) < 3 else 3) // 5, SPACE)
                discs = icon(shapes.disc(50), disc + 6, SPACE), icon(shapes.disc(50), disc, move.colour)
                centre(picture.image, piled(*discs, figure), start)


class RegionPicture:
    """A map in its owners' colours, whole or close up around `focus`. A game then adds its labels and its moves."""

    def __init__(
        self,
        ground: Ground,
        looks: Mapping[int, Look],
        focus: int | None = None,
        close_up: Size = (840, 720),
        unseen: Collection[int] = (),
        sides: Collection[int] = (),
    ) -> None:
        """`sides` are the colours of all who may be on it."""
        self.ground = ground
        whole = ground.page or Box.at(0, 0, ground.size)
        self.window = _around(ground, focus, close_up) if focus else Window(whole, whole.size)
        self.image = ground.draw(looks, focus, self.window, ground.colours(tuple(sorted({*sides})), bool(unseen)))
        if unseen:
            ground.dim(self.image, unseen, self.window)
        self.scale = label_scale(ground.usual * self.window.zoom)
        self.labels: dict[int, list[Box]] = {}
        """Where each region's rows went."""
        reach = round(ROOMY / self.window.zoom)
        self.rooms = {
            number: ground.room(number, self.window)
            for number, middle in ground.middles.items()
            if not focus or Box.around([middle], round(ground.heights[number]) + reach).overlaps(self.window.source)
        }
        """For each region of which a label might be seen, how large that may be."""

    def place(self, number: int, label: Sprite) -> Box:
        """Sets aside the place for a label that has its own background, to be stamped when its turn comes."""
        (box,) = self.labels[number] = self.ground.stack(number, [label.size], self.window)
        return box

    def write(self, number: int, rows: Sequence[Sprite], force: bool = False) -> bool:
        """A label of light rows, if the region has room for it, or else only by `force`."""
        sizes = [row.size for row in rows]
        (width, height), (widest, highest) = _stacked(sizes), self.rooms[number]
        boxes = self.ground.fit(number, sizes, self.window) if width <= widest and height <= highest else None
        if not boxes and not force:
            return False
        boxes = boxes or self.ground.stack(number, sizes, self.window)
        self.labels[number] = boxes
        if self.ground.pale:
            _shade(self.image, Box.around([corner for box in boxes for corner in (box[:2], box[2:])], margin=6))
        for row, box in zip(rows, boxes, strict=True):
            row.stamp(self.image, box.left, box.top)
        return True

    def draw_moves(self, moves: Sequence[Move]) -> None:
        """After the labels are placed, so that the arrows can keep clear of them."""
        self.ground.draw_moves(self, [it for it in dict.fromkeys(moves) if self.may_show(it.origin, it.destination)])

    def may_show(self, one: int, other: int) -> bool:
        """Whether anything that is drawn between two regions could be in the window."""
        if one == other or one in self.rooms or other in self.rooms or any(self.ground.wrap(one, other)):
            return one != other
        ends = self.ground.middles[one], self.ground.middles[other]
        return Box.around(ends, round(math.dist(*ends) / 2)).overlaps(self.window.source)  # A lane may bend.

    def png(self, above: Sequence[Sprite], below: Sequence[Sprite], width: int = 0) -> bytes:
        if self.window.source != self.ground.page:
            return encode(framed(self.image, above, below, width))
        write_margins(self.image, above, below)
        return encode(self.image)


def _shade(image: Surface, box: Box) -> None:
    """With round corners. Labels are of too many sizes to keep a whole mask for each."""
    radius = min(12, min(box.size) // 2)
    for top, end in zip((box.top, box.bottom - radius), _shaded_ends(box.size[0], radius), strict=True):
        image.paste(rgb(SPACE), (box.left, top), end)
    middle = box._replace(top=box.top + radius, bottom=box.bottom - radius)
    if isinstance(image, Canvas):
        image.veil(rgb(SPACE), SHADE, middle)
    else:
        image.paste(rgb(SPACE), middle, Image.new("L", middle.size, _SHADED[255]))


@lru_cache(maxsize=256)
def _shaded_ends(width: int, radius: int) -> list[Image.Image]:
    mask = shapes.plate(width, 2 * radius + 6, radius).point(_SHADED)
    return [mask.crop(Box.at(0, top, (width, radius))) for top in (0, radius + 6)]


@lru_cache(maxsize=8)
def _frame(window: Window, ground: Size) -> Box:
    return Box.around([window.at((0, 0)), window.at(ground)])


def _stacked(rows: Sequence[Size]) -> Size:
    return max(row[0] for row in rows), sum(row[1] + ROW_GAP for row in rows) - ROW_GAP


def _around(ground: Ground, focus: int, size: Size) -> Window:
    zoom = ground.zoom(focus)
    part = min(int(size[0] / zoom), ground.size[0]), min(int(size[1] / zoom), ground.size[1])
    source = Box.centred(ground.middles[focus], part).moved_into(Box.at(0, 0, ground.size))
    return Window(source, (round(part[0] * zoom), round(part[1] * zoom)))


def label_scale(height: float) -> float:
    """In a few steps, so that few sizes of lettering serve every map."""
    return max(0.4, min(1.3, int(height / 14) / 10))


def link_sign(size: int) -> Sprite:
    return piled(icon(shapes.disc(50), size, SPACE), icon(_LINK, size, WHITE))


def draw_road(image: Surface, path: Sequence[Point], sign: float = 0) -> None:
    """A dashed way between regions that do not touch. On a link it has a sign, for regions so high."""
    pieces = 2 * round(math.dist(path[0], path[-1]) / 32) + 1
    stops = path if len(path) > 2 else [between(path[0], path[1], piece / pieces) for piece in range(pieces + 1)]
    with pen_near(image, path, 9) as pen:
        pen.line(path, SPACE, 9)
        for dash in list(pairwise(stops))[::2]:
            pen.line(dash, WHITE, 5)
    if sign:
        middle = between(path[(len(path) - 1) // 2], path[len(path) // 2])
        centre(image, link_sign(max(24, min(56, round(sign / 3)))), middle)

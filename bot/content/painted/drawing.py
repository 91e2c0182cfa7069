"""Drawing on a painted map. This loads Pillow, but not scipy."""

import io
import math
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from bot.boards.painting import Painting
from bot.drawing.geometry import Box, Pixel, Point, between, step
from bot.drawing.palette import SPACE, WHITE, ink_on, rgb
from bot.drawing.shrinking import as_wanted
from bot.drawing.sprites import Sprite, chip, words
from bot.engine.pictures import Picture
from bot.engine.prose import counted

_OUTLINE = 6


class Label(NamedTuple):
    point: Pixel
    room: int
    title: str
    detail: str = ""
    """Left out where there is no room for it."""
    colour: int = SPACE


def tinted(painting: Painting, fills: Mapping[int, int], strength: float = 0.35) -> Image.Image:
    """A fresh RGB picture, with some areas tinted and an outline around the territory of each colour."""
    return _tinted(painting, tuple(sorted(fills.items())), strength).copy()


def mask_of(painting: Painting, numbers: Iterable[int]) -> Image.Image:
    return _levels(painting, dict.fromkeys(numbers, 255))


def box_of(painting: Painting, number: int) -> Box:
    return Box(*(mask_of(painting, [number]).getbbox() or (0, 0, painting.width, painting.height)))


def outline(levels: Image.Image, width: int = _OUTLINE) -> Image.Image:
    """A mask of the pixels that lie within `width` of another level, but for those of level 0."""
    slant = round(width * 0.7)
    shifts = [(width, 0), (0, width), (slant, slant), (slant, -slant)]
    right, bottom = levels.size
    moved = (levels.crop((way * x, way * y, right + way * x, bottom + way * y)) for x, y in shifts for way in (1, -1))
    differences = reduce(ImageChops.lighter, (ImageChops.difference(levels, other) for other in moved))
    return ImageChops.darker(differences, levels).point([0] + [255] * 255)


def encode(image: Image.Image) -> bytes:
    """A PNG in 256 colours that suit this picture, since a painter may have used any."""
    file = io.BytesIO()
    as_wanted(image).quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=1)
    return file.getvalue()


def numbered(
    painting: Painting,
    labels: Sequence[Label],
    borders: Iterable[tuple[Pixel, Pixel]] = (),
    fills: Mapping[int, int] | None = None,
) -> Picture:
    """What was understood: each area outlined and labelled, with a line to each one that it touches."""
    image = tinted(painting, fills or {})
    draw_borders(image, painting, borders)
    page = Box(0, 0, *image.size)
    for label in sorted(labels, key=lambda label: -label.room):
        sprite = _plate(label)
        sprite.stamp(image, *Box.centred(label.point, sprite.size).moved_into(page)[:2])
    alt = f"Your map with its {counted(len(labels), 'area')} numbered, and a line between each two that touch."
    return Picture(encode(image), alt)


def draw_borders(image: Image.Image, painting: Painting, borders: Iterable[tuple[Pixel, Pixel]]) -> None:
    """Outlines each area, and joins each of these pairs of points with a line."""
    image.paste(rgb(SPACE), mask=outline(_levels(painting, {number: 1 + number % 255 for number in range(1, 512)}), 2))
    # Twice the size and then halved, because Pillow's lines are jagged.
    ways = [[(2 * x, 2 * y) for x, y in _link(painting, *ends)] for ends in borders]
    for colour, width, level in ((SPACE, 12, 130), (WHITE, 6, 235)):
        lines = Image.new("L", (2 * image.width, 2 * image.height))
        for way in ways:
            ImageDraw.Draw(lines).line(way, level, width)
        image.paste(rgb(colour), mask=lines.reduce(2))


def _link(painting: Painting, one: Pixel, other: Pixel) -> tuple[Point, Point]:
    """Straight from label to label. If that would run over other areas, as to a wide sea, only across the border."""
    labels = _layers(painting)[1]

    def area_at(point: Point) -> object:
        inside = 0 <= point[0] < painting.width and 0 <= point[1] < painting.height
        return labels.getpixel((int(point[0]), int(point[1]))) if inside else None

    ends = area_at(one), area_at(other)
    if sum(area_at(between(one, other, part / 20)) not in ends for part in range(20)) < 4:
        return one, other
    links = []
    for start, (own, goal) in ((one, ends), (other, ends[::-1])):
        for degrees in range(0, 360, 15):
            reach = next((far for far in range(0, painting.width, 6) if area_at(step(start, degrees, far)) != own), 0)
            if area_at(step(start, degrees, reach)) == goal:
                links.append((start, step(start, degrees, reach + 30)))
    return min(links, key=lambda link: math.dist(*link), default=(one, other))


def _plate(label: Label) -> Sprite:
    size, ink = max(26, min(64, label.room * 3 // 4)), ink_on(label.colour)
    title = chip(words(label.title, size, ink), size + 6, label.colour)
    small = max(22, size * 2 // 3)
    detail = chip(words(label.detail, small, SPACE, bold=False), small + 4, WHITE)
    if not label.detail or detail.width > 2.4 * label.room or label.room < 30:
        return title
    width = max(title.width, detail.width)
    parts = ((title, (width - title.width) // 2, 0), (detail, (width - detail.width) // 2, title.height))
    return Sprite(width, title.height + detail.height, parts=parts)


@lru_cache(maxsize=2)  # up to 13 MB each
def _layers(painting: Painting) -> tuple[Image.Image, Image.Image]:
    picture = Image.open(io.BytesIO(painting.picture))
    picture.load()
    labels = Image.frombytes("I;16", (painting.width, painting.height), zlib.decompress(painting.labels))
    return picture, labels.convert("I")


def _levels(painting: Painting, levels: Mapping[int, int]) -> Image.Image:
    table = [0] * 65536
    for number, level in levels.items():
        table[number] = level
    return _layers(painting)[1].point(table, "L")


@lru_cache(maxsize=2)  # up to 10 MB each
def _tinted(painting: Painting, fills: tuple[tuple[int, int], ...], strength: float) -> Image.Image:
    image = _layers(painting)[0].convert("RGB")
    if not fills:
        return image
    colours = list(dict.fromkeys(colour for _, colour in fills))
    levels = _levels(painting, {number: 1 + colours.index(colour) for number, colour in fills})
    paint = levels.copy()
    paint.putpalette([channel for colour in (0, *colours) for channel in rgb(colour)])
    # The dark seam keeps an outline apart from ground of its own colour.
    image.paste(rgb(SPACE), mask=outline(levels, _OUTLINE + 2))
    image.paste(
        paint.convert("RGB"),
        mask=ImageChops.lighter(levels.point([0] + [round(255 * strength)] * 255), outline(levels)),
    )
    return image

"""Flat shapes on a 100 by 100 square, and smooth masks of them at any size."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from bot.drawing.geometry import Box, Point, bearing, rounded, step
from bot.drawing.palette import USUAL_EMBLEMS

_SUPERSAMPLE = 4
_MIDDLE = (50.0, 50.0)
_HARDEN = [min(255, level * 12) for level in range(256)]


class Part(NamedTuple):
    points: tuple[Point, ...]
    solid: bool = True


Shape = tuple[Part, ...]
"""Parts are painted in order, so shapes are joined with +."""


def polygon(*numbers: float) -> Shape:
    return (Part(tuple(zip(numbers[::2], numbers[1::2], strict=True))),)


def star(points: int, outer: float, inner: float, centre: Point = _MIDDLE) -> Shape:
    corners = (step(centre, 180 * n / points - 90, inner if n % 2 else outer) for n in range(2 * points))
    return (Part(tuple(corners)),)


@lru_cache(maxsize=64)
def disc(radius: float, centre: Point = _MIDDLE) -> Shape:
    return star(24, radius, radius, centre)


def bar(start: Point, end: Point, width: float) -> Shape:
    across = bearing(start, end) + 90
    ends = ((start, 1), (end, 1), (end, -1), (start, -1))
    return (Part(tuple(step(point, across, side * width / 2) for point, side in ends)),)


def hole(shape: Shape) -> Shape:
    return tuple(Part(part.points, not part.solid) for part in shape)


def ring(outer: float, inner: float) -> Shape:
    return disc(outer) + hole(disc(inner))


def turned(shape: Shape, degrees: float) -> Shape:
    """Clockwise, about the middle."""

    def turn(point: Point) -> Point:
        return step(step(_MIDDLE, degrees, point[0] - 50), degrees + 90, point[1] - 50)

    return tuple(Part(tuple(map(turn, part.points)), part.solid) for part in shape)


def paint(shape: Shape, size: tuple[int, int], scale: float = 1, origin: Point = (0, 0)) -> Image.Image:
    """A mask of a shape. Pillow does not smooth edges, so it is drawn large and shrunk."""
    large = Image.new("L", (size[0] * _SUPERSAMPLE, size[1] * _SUPERSAMPLE))
    pen = ImageDraw.Draw(large)
    zoom = scale * _SUPERSAMPLE
    for part in shape:
        points = [((x - origin[0]) * zoom, (y - origin[1]) * zoom) for x, y in part.points]
        pen.polygon(points, fill=255 if part.solid else 0)
    return large.reduce(_SUPERSAMPLE)


def swollen(image: Image.Image, by: int) -> Image.Image:
    """A mask grown by about so many pixels all round."""
    return image.filter(ImageFilter.GaussianBlur(by / 2)).point(_HARDEN)


@lru_cache(maxsize=512)
def mask(shape: Shape, size: int) -> Image.Image:
    return paint(shape, (size, size), size / 100)


@lru_cache(maxsize=256)
def plate(width: int, height: int, radius: int) -> Image.Image:
    """A mask of a rectangle with round corners."""
    if min(width, height) <= (side := 2 * radius + 4):
        outline = rounded(Box(0, 0, width, height).grown(-radius).corners, radius)
        return paint((Part(tuple(outline)),), (width, height))
    # Only its corners need the slow drawing.
    image, small, half = Image.new("L", (width, height), 255), plate(side, side, radius), side // 2
    for right, down in product((0, 1), repeat=2):
        corner = small.crop(Box.at(right * half, down * half, (half, half)))
        image.paste(corner, (right * (width - half), down * (height - half)))
    return image


HOME = polygon(50, 2, 100, 50, 86, 50, 86, 96, 60, 96, 60, 64, 40, 64, 40, 96, 14, 96, 14, 50, 0, 50)

# Keyed like SIDE_COLOURS.
EMBLEMS: dict[str, Shape] = {
    "Blue": polygon(10, 88, 0, 22, 29, 48, 50, 8, 71, 48, 100, 22, 90, 88),  # a crown
    "Red": polygon(40, 0, 82, 0, 60, 36, 90, 36, 28, 100, 42, 58, 12, 58),  # a bolt
    "Green": disc(24, (50, 27)) + disc(24, (24, 72)) + disc(24, (76, 72)),  # a trefoil
    "Light Blue": star(3, 50, 50) + hole(star(3, 22, 22)),  # a honeycomb cell
    "Gold": star(5, 53, 24, (50, 55)),
    "Purple": disc(48, (54, 50)) + hole(disc(37, (78, 42))),  # a crescent
    "Orange": disc(34, (50, 66)) + polygon(50, 0, 80, 50, 20, 50),
    "Pink": disc(27, (27, 30)) + disc(27, (73, 30)) + polygon(5, 46, 50, 30, 95, 46, 50, 98),
    "Indigo": bar((50, 0), (50, 100), 26) + bar((0, 50), (100, 50), 26),
    "Lime": polygon(0, 37, 50, 37, 50, 4, 100, 50, 50, 96, 50, 63, 0, 63),
    "Brown": bar((6, 20), (94, 20), 36) + bar((50, 20), (50, 100), 22),
    "Silver": bar((4, 50), (96, 50), 92) + hole(bar((25, 50), (75, 50), 50)),
    "Magenta": polygon(10, 0, 90, 0, 56, 50, 90, 100, 10, 100, 44, 50),
    "Olive": disc(28, (40, 28)) + bar((40, 40), (40, 100), 20) + bar((40, 84), (80, 84), 24) + hole(disc(11, (40, 28))),
    "Aqua": disc(48)
    + hole(disc(31) + bar((0, 24), (100, 24), 52))
    + bar((50, 0), (50, 90), 17)
    + bar((26, 24), (74, 24), 14),
    "Maroon": bar((10, 10), (90, 90), 25) + bar((90, 10), (10, 90), 25),
    "Peach": bar((0, 26), (100, 26), 28) + bar((0, 74), (100, 74), 28),
    "Slate": bar((2, 26), (52, 26), 50) + bar((48, 74), (98, 74), 50),
    "Mint": polygon(2, 0, 50, 28, 98, 0, 98, 26, 50, 54, 2, 26)
    + polygon(2, 46, 50, 74, 98, 46, 98, 72, 50, 100, 2, 72),
    "Lilac": disc(46, (50, 46)) + bar((4, 73), (96, 73), 54) + hole(disc(21, (50, 46)) + bar((50, 46), (50, 100), 42)),
}
NAMED_EMBLEMS = {USUAL_EMBLEMS[colour]: shape for colour, shape in EMBLEMS.items()}

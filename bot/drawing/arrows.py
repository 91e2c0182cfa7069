"""Arrows that can be fitted between labels."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from PIL import Image

from bot.drawing import shapes
from bot.drawing.geometry import Box, Point, step
from bot.drawing.palette import SPACE
from bot.drawing.shapes import bar, disc, polygon
from bot.drawing.sprites import Sprite, coloured, piled

Style = Literal["solid", "dotted", "tagged"]
"""A tagged arrow starts in a disc, to write a number in."""

_HEAD = polygon(100, 50, 58, 76, 58, 24)
_SHAPES = {
    "solid": _HEAD + bar((4, 50), (60, 50), 20),
    "dotted": _HEAD + disc(10, (42, 50)) + disc(10, (14, 50)),
    "tagged": _HEAD + bar((20, 50), (60, 50), 20) + disc(22, (22, 50)),
}
_RIM = 4
_BANDS = 6
_TURN = 15  # bearings are rounded to this, so that few masks serve a whole map


class Arrow(NamedTuple):
    sprite: Sprite
    footprint: tuple[Box, ...]
    """What it covers, from its middle. One box round a slanting arrow would be mostly empty."""
    tag: Point
    """The centre of its disc, from its middle."""


def arrow(style: Style, degrees: int, length: int, colour: int) -> Arrow:
    """With a dark rim, which sets it off from the outlines that it crosses."""
    degrees = round(degrees / _TURN) * _TURN % 360
    body, rim, footprint = _masks(style, degrees, length)
    return Arrow(piled(coloured(rim, SPACE), coloured(body, colour)), footprint, step((0, 0), degrees, -0.28 * length))


@lru_cache(maxsize=512)
def _masks(style: Style, degrees: int, length: int) -> tuple[Image.Image, Image.Image, tuple[Box, ...]]:
    shape = shapes.turned(_SHAPES[style], degrees)
    body = shapes.paint(shape, (length + 4 * _RIM,) * 2, length / 100, (-200 * _RIM / length,) * 2)
    rim = shapes.swollen(body, _RIM)
    return body, rim, tuple(_bands(rim))


def _bands(mask: Image.Image) -> Iterator[Box]:
    """What a square mask covers in each of a few level strips, from its middle."""
    side = mask.width
    for top, bottom in pairwise(side * band // _BANDS for band in range(_BANDS + 1)):
        if covered := mask.crop((0, top, side, bottom)).getbbox():
            yield Box(*covered).moved(-side // 2, top - side // 2)

"""Arrows that can be fitted between labels."""

from functools import lru_cache
from typing import Literal, NamedTuple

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
_RIM = 5
_SLICES = ((-32, 20), (-8, 13), (18, 22), (40, 11))  # how far along the arrow, and how far across from there


class Arrow(NamedTuple):
    sprite: Sprite
    footprint: tuple[Box, ...]
    """What it covers, from its middle. One box round a slanting arrow would be mostly empty."""
    tag: Point
    """The centre of its disc, from its middle."""


@lru_cache(maxsize=512)
def arrow(style: Style, degrees: int, length: int, colour: int) -> Arrow:
    """With a dark rim, which sets it off from the outlines that it crosses."""
    shape = shapes.turned(_SHAPES[style], degrees)
    body = shapes.paint(shape, (length + 4 * _RIM,) * 2, length / 100, (-200 * _RIM / length,) * 2)
    sprite = piled(coloured(shapes.swollen(body, _RIM), SPACE), coloured(body, colour))
    scale = length / 100
    slices = (_SLICES[0] if style == "tagged" else (-34, 14), *_SLICES[1:])
    boxes = (Box.around([step((0, 0), degrees, along * scale)], round(half * scale) + _RIM) for along, half in slices)
    return Arrow(sprite, tuple(boxes), step((0, 0), degrees, -28 * scale))

"""Small pictures, put together from masks. Masks are cached and shared between threads, so none is ever changed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.drawing import shapes, type
from bot.drawing.canvas import Canvas, Surface
from bot.drawing.geometry import Pixel, Point
from bot.drawing.palette import SPACE, rgb

_MANY = 12


class Sprite(NamedTuple):
    width: int
    height: int
    ink: tuple[Image.Image, int] | None = None
    """A mask, and the colour to paint through it."""
    parts: tuple[tuple["Sprite", int, int], ...] = ()
    """Other sprites, each with its left and top."""

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def stamp(self, image: Surface, left: int, top: int) -> None:
        if self.ink:
            image.paste(rgb(self.ink[1]), (left, top), self.ink[0])
        for part, right, down in self.parts:
            part.stamp(image, left + right, top + down)

    def stamp_each(self, image: Canvas, corners: Sequence[Pixel]) -> None:
        """Far quicker than one by one, if there are many."""
        if len(corners) < _MANY:
            for corner in corners:
                self.stamp(image, *corner)
        else:
            self._stamp_all(image, np.array(corners))

    def _stamp_all(self, image: Canvas, corners: NDArray[np.intp]) -> None:
        if self.ink:
            image.paste_each(rgb(self.ink[1]), corners, self.ink[0])
        for part, right, down in self.parts:
            part._stamp_all(image, corners + np.array([right, down]))


def centre(image: Surface, sprite: Sprite, at: Point) -> None:
    sprite.stamp(image, round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2))


def coloured(mask: Image.Image, colour: int) -> Sprite:
    return Sprite(*mask.size, (mask, colour))


@lru_cache(maxsize=1024)
def icon(shape: shapes.Shape, size: int, colour: int) -> Sprite:
    return coloured(shapes.mask(shape, size), colour)


@lru_cache(maxsize=1024)
def words(text: str, size: int, colour: int, bold: bool = True) -> Sprite:
    return coloured(type.line(text, size, bold), colour)


def row(sprites: Iterable[Sprite], gap: int) -> Sprite:
    """Side by side, centred on one line."""
    members = list(sprites)
    height = max(part.height for part in members)
    parts = []
    left = 0
    for part in members:
        parts.append((part, left, (height - part.height) // 2))
        left += part.width + gap
    return Sprite(left - gap, height, parts=tuple(parts))


def column(sprites: Iterable[Sprite], gap: int) -> Sprite:
    """One below the other, centred."""
    members = list(sprites)
    width, top, parts = max(part.width for part in members), 0, []
    for part in members:
        parts.append((part, (width - part.width) // 2, top))
        top += part.height + gap
    return Sprite(width, top - gap, parts=tuple(parts))


def spread(sprites: Sequence[Sprite], width: int) -> Sprite:
    return row(sprites, (width - sum(sprite.width for sprite in sprites)) // max(1, len(sprites) - 1))


def piled(*sprites: Sprite) -> Sprite:
    """Each on top of the last, centred."""
    width, height = max(part.width for part in sprites), max(part.height for part in sprites)
    parts = tuple((part, (width - part.width) // 2, (height - part.height) // 2) for part in sprites)
    return Sprite(width, height, parts=parts)


def chip(content: Sprite, height: int, colour: int) -> Sprite:
    """Something written on a coloured plate."""
    return piled(coloured(shapes.plate(content.width + height // 3, height, height // 4), colour), content)


@lru_cache(maxsize=256)
def plate(width: int, height: int, colour: int, rim: int = SPACE) -> Sprite:
    edge = 3 if height > 30 else 2
    radius = min(12, height // 4)
    inner = shapes.plate(width - 2 * edge, height - 2 * edge, max(1, radius - 2))
    return piled(coloured(shapes.plate(width, height, radius), rim), coloured(inner, colour))


@lru_cache(maxsize=1024)
def haloed(text: str, size: int, colour: int, halo: int, bold: bool = True) -> Sprite:
    """Lettering that can be read on any ground."""
    letters = words(text, size, colour, bold)
    assert letters.ink
    room = letters.ink[0].crop((-8, -8, letters.width + 8, letters.height + 8))
    return Sprite(
        *letters.size, parts=((coloured(shapes.swollen(room, max(3, size // 8)), halo), -8, -8), (letters, 0, 0))
    )

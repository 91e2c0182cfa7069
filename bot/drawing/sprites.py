"""Small pictures, put together from masks. Masks are cached and shared between threads, so none is ever changed."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.drawing import shapes, type
from bot.drawing.palette import rgb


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

    def stamp(self, image: Image.Image, left: int, top: int) -> None:
        if self.ink:
            image.paste(rgb(self.ink[1]), (left, top), self.ink[0])
        for part, right, down in self.parts:
            part.stamp(image, left + right, top + down)


def coloured(mask: Image.Image, colour: int) -> Sprite:
    return Sprite(*mask.size, (mask, colour))


@lru_cache(maxsize=1024)
def icon(shape: shapes.Shape, size: int, colour: int) -> Sprite:
    return coloured(shapes.mask(shape, size), colour)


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


def piled(*sprites: Sprite) -> Sprite:
    """Each on top of the last, centred."""
    width, height = max(part.width for part in sprites), max(part.height for part in sprites)
    parts = tuple((part, (width - part.width) // 2, (height - part.height) // 2) for part in sprites)
    return Sprite(width, height, parts=parts)


def chip(content: Sprite, height: int, colour: int) -> Sprite:
    """Something written on a coloured plate."""
    return piled(coloured(shapes.plate(content.width + height // 3, height, height // 4), colour), content)

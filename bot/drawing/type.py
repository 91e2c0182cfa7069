"""Lettering, in a bundled font whose I, l and 1 differ."""

from functools import lru_cache
from io import BytesIO
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

import assets

SMALLEST = 32
"""A picture is first seen at a quarter of its size, where anything smaller cannot be read."""

_freetype = Lock()  # a FreeType face must not be used by two threads at once


@lru_cache(maxsize=32)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    data = assets.read_bytes(f"fonts/IBMPlexSansCondensed-{'Bold' if bold else 'Medium'}.ttf")
    # The basic layout needs no system library, so every machine sets the same line.
    return ImageFont.truetype(BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def line(text: str, size: int, bold: bool = True) -> Image.Image:
    """A mask of one line, `size` high, in which digits and capitals look centred."""
    with _freetype:
        font = _font(size, bold)
        left, _, right, _ = font.getbbox(text, anchor="ls")
        image = Image.new("L", (max(1, int(right - left)), size))
        baseline = round(size * (0.85 if text.isdigit() else 0.79))
        ImageDraw.Draw(image).text((-left, baseline), text, 255, font, anchor="ls")
    return image


def fitted(text: str, size: int, width: int, bold: bool = True) -> Image.Image:
    """A line made smaller, and then shorter, until it fits."""
    while size > SMALLEST and line(text, size, bold).width > width:
        size = max(SMALLEST, size - 4)
    while len(text) > 1 and line(text, size, bold).width > width:
        text = text[:-2].rstrip() + "…"
    return line(text, size, bold)


def wrapped(text: str, size: int, width: int, bold: bool = True) -> list[Image.Image]:
    lines: list[str] = []
    for word in text.split():
        if lines and line(f"{lines[-1]} {word}", size, bold).width <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [fitted(each, size, width, bold) for each in lines]

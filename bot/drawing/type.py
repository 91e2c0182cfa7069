"""Lettering, in a bundled font whose I, l and 1 differ."""

from functools import lru_cache
from io import BytesIO
from threading import Lock
from unicodedata import combining, normalize

from PIL import Image, ImageDraw, ImageFont

import assets

SMALLEST = 32
"""A picture is first seen at a quarter of its size, where anything smaller cannot be read."""

_freetype = Lock()  # a FreeType face must not be used by two threads at once


@lru_cache(maxsize=4)  # 0.4 MB each, and needed only for a letter that is not yet kept
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    data = assets.read_bytes(f"fonts/IBMPlexSansCondensed-{'Bold' if bold else 'Medium'}.ttf")
    # The basic layout needs no system library, so every machine sets the same line.
    return ImageFont.truetype(BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _has(letter: str) -> bool:
    """FreeType draws every letter that a font lacks as the same box."""
    if letter.isascii():
        return True
    with _freetype:
        font = _font(SMALLEST, True)
        return bytes(font.getmask(letter)) != bytes(font.getmask("\U0010ffff"))


def drawable(text: str) -> str:
    """A letter that the font lacks becomes its plain form, or else a question mark. A symbol is left out."""
    if all(map(_has, text)):
        return text
    forms = (it if _has(it) else normalize("NFKD", it) for it in normalize("NFC", text))
    kept = "".join(it if _has(it) else "?" * it.isalnum() for form in forms for it in form if not combining(it))
    return " ".join(kept.split()) or "?"


@lru_cache(maxsize=2048)
def line(text: str, size: int, bold: bool = True) -> Image.Image:
    """A mask of one line, `size` high, in which digits and capitals look centred."""
    text = drawable(text)
    letters, left, right = _set(text, size, bold)
    image = Image.new("L", (max(1, right - left), size))
    baseline = round(size * (0.85 if text.isdigit() else 0.79))
    for mask, across, down in letters:
        image.paste(255, (across - left, baseline + down), mask)
    return image


@lru_cache(maxsize=1024)
def _width(text: str, size: int, bold: bool) -> int:
    _, left, right = _set(drawable(text), size, bold)
    return right - left


def _set(text: str, size: int, bold: bool) -> tuple[list[tuple[Image.Image, int, int]], int, int]:
    """Each letter's mask and place, and the line's two ends. FreeType would draw every letter anew."""
    letters, start, end, pen = [], 0, 0, 0
    for letter in text:
        mask, left, top, advance = _letter(letter, size, bold)
        letters.append((mask, pen + left, top))
        start, end, pen = min(start, pen + left), max(end, pen + left + mask.width), pen + advance
    return letters, start, end


@lru_cache(maxsize=2048)
def _letter(letter: str, size: int, bold: bool) -> tuple[Image.Image, int, int, int]:
    """Its mask, that mask's corner from the pen on the baseline, and how far it moves the pen."""
    with _freetype:
        font = _font(size, bold)
        left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), letter, 255, font, anchor="ls")
        return mask, left, top, round(font.getlength(letter))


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
        if lines and _width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [fitted(each, size, width, bold) for each in lines]

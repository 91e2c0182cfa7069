"""A map with a heading above it and a legend below."""

from collections.abc import Iterable, Sequence

from PIL import Image

from bot.drawing import type
from bot.drawing.palette import QUIET, SPACE, WHITE, rgb
from bot.drawing.sprites import Sprite, coloured, row, spread, words

MARGIN = 20
_GAP = 12


def framed(body: Image.Image, above: Sequence[Sprite], below: Sequence[Sprite], width: int = 0) -> Image.Image:
    """A body that is narrower than `width` stands in the middle."""
    image = Image.new("RGB", (max(width, body.width), _height(above) + body.height + _height(below)), rgb(SPACE))
    image.paste(body, ((image.width - body.width) // 2, _height(above)))
    write_margins(image, above, below)
    return image


def write_margins(image: Image.Image, above: Sequence[Sprite], below: Sequence[Sprite]) -> None:
    for lines, down in ((above, _GAP + 2), (below, image.height - _height(below) + _GAP + 4)):
        for line in lines:
            line.stamp(image, MARGIN, down)
            down += line.height + _GAP


def _height(lines: Sequence[Sprite]) -> int:
    return sum(line.height + _GAP for line in lines) + _GAP + 4 if lines else 0


def heading(title: str, aside: str | Sprite, width: int, size: int = 68) -> Sprite:
    right = words(aside, 40, QUIET) if isinstance(aside, str) else aside
    left = coloured(type.fitted(title, size, width - 2 * MARGIN - right.width - 30), WHITE)
    return spread([left, right], width - 2 * MARGIN)


def flowed(entries: Iterable[Sprite], width: int, gap: int = 26) -> list[Sprite]:
    lines: list[list[Sprite]] = []
    for each in entries:
        if not lines or sum(other.width + gap for other in lines[-1]) + each.width > width - 2 * MARGIN:
            lines.append([])
        lines[-1].append(each)
    return [row(line, gap) for line in lines]


def paragraph(text: str, width: int, colour: int = QUIET, most: int = 6) -> list[Sprite]:
    lines = type.wrapped(text, 34, width - 2 * MARGIN, bold=False)
    return [coloured(line, colour) for line in lines[:most]] + [words("…", 34, colour)] * (len(lines) > most)


def entry(sign: Sprite, meaning: str, size: int = 34) -> Sprite:
    return row([sign, words(meaning, size, QUIET, bold=False)], size // 4)

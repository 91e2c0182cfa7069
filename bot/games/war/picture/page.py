"""A map with a heading above it and a legend below."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from PIL import Image

from bot.boards.terrain import Terrain
from bot.drawing import type
from bot.drawing.palette import SPACE, WHITE, rgb
from bot.drawing.sprites import Sprite, coloured, piled, row, words
from bot.games.war.picture.scenery import GROUND, drawing
from bot.games.war.picture.signs import QUIET, plate, spread

MARGIN = 20
_GAP = 12


def framed(body: Image.Image, above: Sequence[Sprite], below: Sequence[Sprite]) -> Image.Image:
    top, bottom = (sum(line.height + _GAP for line in lines) + _GAP + 4 for lines in (above, below))
    image = Image.new("RGB", (body.width, top + body.height + bottom), rgb(SPACE))
    image.paste(body, (0, top))
    for lines, down in ((above, _GAP + 2), (below, top + body.height + _GAP + 4)):
        for line in lines:
            line.stamp(image, MARGIN, down)
            down += line.height + _GAP
    return image


def heading(title: str, aside: str, width: int, size: int = 68) -> Sprite:
    right = words(aside, 40, QUIET)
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


def entry(sign: Sprite, meaning: str) -> Sprite:
    return row([sign, words(meaning, 34, QUIET, bold=False)], 9)


@lru_cache(maxsize=8)
def terrain_entry(terrain: Terrain) -> Sprite:
    return entry(piled(plate(64, 52, GROUND[terrain], QUIET), drawing(terrain, 42)), terrain.value)

"""Space, and things that are lit in it."""

from functools import lru_cache
from random import Random

from PIL import Image

from bot.drawing import shapes
from bot.drawing.canvas import Canvas, Palette, Pixels, translated
from bot.drawing.geometry import Box
from bot.drawing.palette import SPACE, mix, rgb


def starfield(size: tuple[int, int], sky: Box) -> Image.Image:
    """A mask of the same scattered stars every time."""
    image = Image.new("L", size)
    scatter = Random(0)
    for _ in range(sky.size[0] * sky.size[1] // 2000):
        at = (sky.left + int(scatter.random() * sky.size[0]), sky.top + int(scatter.random() * sky.size[1]))
        brightness = scatter.random() ** 3
        image.paste(int(56 + 90 * brightness), at, shapes.mask(shapes.disc(50), 2 + int(brightness * 3)))
    return image


def lit(levels: Pixels, colour: int, palette: Palette) -> Canvas:
    """Space, lit in one colour through a mask. It is quicker than painting."""
    return Canvas(translated(levels, _ramp(colour, palette)), palette)


@lru_cache(maxsize=64)
def _ramp(colour: int, palette: Palette) -> bytes:
    ramp = Image.new("RGB", (256, 1))
    ramp.putdata([rgb(mix(SPACE, colour, level / 255)) for level in range(256)])
    return palette.nearest(ramp).tobytes()

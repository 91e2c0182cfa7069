"""Space, and things that are lit in it."""

from functools import lru_cache
from random import Random

from PIL import Image

from bot.drawing import shapes
from bot.drawing.geometry import Box
from bot.drawing.palette import SPACE, mix, rgb


@lru_cache(maxsize=4)
def starfield(size: tuple[int, int], sky: Box) -> Image.Image:
    """A mask of the same scattered stars every time. It is shared: never change it."""
    image = Image.new("L", size)
    scatter = Random(0)
    for _ in range(sky.size[0] * sky.size[1] // 2000):
        at = (sky.left + int(scatter.random() * sky.size[0]), sky.top + int(scatter.random() * sky.size[1]))
        brightness = scatter.random() ** 3
        image.paste(int(56 + 90 * brightness), at, shapes.mask(shapes.disc(50), 2 + int(brightness * 3)))
    return image


def lit(mask: Image.Image, colour: int) -> Image.Image:
    """Space, lit in one colour through a mask. For a large area this is several times faster than painting."""
    levels = mask.copy()
    levels.putpalette(_ramp(colour))
    return levels.convert("RGB")


@lru_cache(maxsize=32)
def _ramp(colour: int) -> bytes:
    return bytes(channel for level in range(256) for channel in rgb(mix(SPACE, colour, level / 255)))

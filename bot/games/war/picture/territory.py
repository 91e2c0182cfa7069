"""Who owns what: a tint, and a band of the owner's colour inside each frontier."""

from collections.abc import Mapping
from functools import lru_cache

from PIL import Image, ImageChops, ImageFilter

from bot.drawing.palette import rgb
from bot.games.war.content.warmap import WarMap
from bot.games.war.picture.chart import drawn_chart

_TINT = 0.21
_BAND = 11


def tinted_land(map: WarMap, colours: Mapping[int, int]) -> Image.Image:
    chart = drawn_chart(map)
    image = chart.land.copy()
    for number, colour in colours.items():
        friends = tuple(other for other in chart.touching[number] if colours.get(other) == colour)
        image.paste(rgb(colour), chart.patches[number].box, _wash(map, number, friends))
    return image


@lru_cache(maxsize=512)
def _wash(map: WarMap, number: int, friends: tuple[int, ...]) -> Image.Image:
    chart = drawn_chart(map)
    own = chart.patches[number]
    around = own.box.grown(2 * _BAND)
    foreign = Image.new("L", around.size)
    for other in chart.touching[number]:
        if other not in friends:
            box, mask, _ = chart.patches[other]
            foreign.paste(255, (box.left - around.left, box.top - around.top), mask)
    reach = _BAND * min(1.0, chart.spacing / 130)
    depth = (
        ImageChops.invert(foreign)
        .filter(ImageFilter.GaussianBlur(reach))
        .crop(own.box.moved(-around.left, -around.top))
    )
    tint = 0 if map.is_sea(number) else round(255 * _TINT)  # a red sea would look purple
    levels = [max(tint, min(255, 255 - (level - 222) * 24)) for level in range(256)]
    # The ink of the borders stays clear, so that areas of one owner can still be told apart.
    return ImageChops.subtract(ImageChops.multiply(depth.point(levels), own.mask), chart.ink.crop(own.box))

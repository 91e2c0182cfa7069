"""A picture that remembers where things were put, and is saved quickly and small."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from io import BytesIO
from random import Random

from PIL import Image, ImageChops

from bot.drawing import shapes
from bot.drawing.geometry import Box, Pixel, Point, step
from bot.drawing.palette import GREY, ORANGE, SIDE_COLOURS, SPACE, WHITE, mix, on_space, rgb
from bot.drawing.shrinking import as_wanted
from bot.drawing.sprites import Sprite

_SLIDES = (0, -9, 9)


class Canvas:
    def __init__(self, stars: Image.Image) -> None:
        self.image = _lit(stars, WHITE)
        self.taken: list[Box] = []
        self._stars = stars

    def light(self, masks: Sequence[Image.Image], cutout: Image.Image, box: Box, colour: int) -> None:
        """Fills a cutout with space and its stars, lit in one colour through some masks.

        For a large area this is several times faster than painting through each mask in turn.
        """
        self.image.paste(_lit(reduce(ImageChops.add, masks, self._stars.crop(box)), colour), box[:2], cutout)

    def put(self, sprite: Sprite, box: Box) -> None:
        sprite.stamp(self.image, box.left, box.top)
        self.taken.append(box)

    def centre(self, sprite: Sprite, at: Point) -> None:
        """Something that takes up no room."""
        sprite.stamp(self.image, *Box.centred(at, sprite.size)[:2])

    def find_room(self, footprint: Sequence[Box], spots: Sequence[Pixel], slide: int | None = None) -> Pixel | None:
        """The first spot where a footprint would cover nothing, if need be slid a little along a bearing."""
        reach = Box.around(spots, margin=max(abs(edge) for box in footprint for edge in box) + max(_SLIDES))
        west, north, east, south = reach
        # Each thing nearby, grown by each piece of the footprint: where the footprint's middle cannot go.
        barred = [
            (left - piece.right, top - piece.bottom, right - piece.left, bottom - piece.top)
            for left, top, right, bottom in self.taken
            if left < east and west < right and top < south and north < bottom
            for piece in footprint
        ]
        for distance in _SLIDES if slide is not None else (0,):
            across, down = map(round, step((0, 0), slide or 0, distance))
            for x, y in ((x + across, y + down) for x, y in spots):
                for left, top, right, bottom in barred:
                    if left < x < right and top < y < bottom:
                        break
                else:
                    return x, y
        return None


def starfield(size: tuple[int, int], sky: Box) -> Image.Image:
    """A mask of the same scattered stars every time."""
    image = Image.new("L", size)
    scatter = Random(0)
    for _ in range(sky.size[0] * sky.size[1] // 2000):
        at = (sky.left + int(scatter.random() * sky.size[0]), sky.top + int(scatter.random() * sky.size[1]))
        brightness = scatter.random() ** 3
        image.paste(int(56 + 90 * brightness), at, shapes.mask(shapes.disc(50), 2 + int(brightness * 3)))
    return image


def _lit(mask: Image.Image, colour: int) -> Image.Image:
    levels = mask.copy()
    levels.putpalette(_ramp(colour))
    return levels.convert("RGB")


@lru_cache(maxsize=32)
def _ramp(colour: int) -> bytes:
    return bytes(channel for level in range(256) for channel in rgb(mix(SPACE, colour, level / 255)))


def encode(image: Image.Image, colours: tuple[int, ...] = ()) -> bytes:
    """A PNG in up to 256 colours, by default those of space.

    With a fixed palette there is a third as much to compress, and no time goes on choosing colours.
    """
    file = BytesIO()
    indexed(as_wanted(image), colours).save(file, "PNG", compress_level=1)
    return file.getvalue()


def indexed(image: Image.Image, colours: tuple[int, ...] = ()) -> Image.Image:
    return image.quantize(palette=_palette(colours or _space_colours()), dither=Image.Dither.NONE)


@lru_cache(maxsize=16)
def _palette(colours: tuple[int, ...]) -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in dict.fromkeys(colours) for channel in rgb(colour)])
    return image


@cache
def _space_colours() -> tuple[int, ...]:
    """The colours that we draw in, and the blends that tints and smooth edges make of them."""
    tints = (0.07, 0.14, 0.2, 0.225, 0.25, 0.275, 0.3, 0.33, 0.36, 0.39, 0.43, 0.5, 0.6, 0.72, 0.86, 1)
    colours = [mix(SPACE, WHITE, part / 12) for part in range(13)]
    colours += [mix(SPACE, ORANGE, part / 8) for part in range(1, 9)]
    colours += [mix(SPACE, GREY, part / 60) for part in range(1, 12)]
    for colour in (*SIDE_COLOURS.values(), GREY):
        colours += [mix(SPACE, colour, part) for part in tints]
        colours += [mix(colour, WHITE, part) for part in (0.15, 0.3, 0.5, 0.75)]
        colours += [mix(mix(SPACE, colour, 0.2), WHITE, part / 7) for part in range(1, 7)]
        colours += [mix(SPACE, on_space(colour), part) for part in (0.5, 0.72, 0.86)]
    return tuple(colours)

import subprocess
import sys
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.drawing import shapes, type
from bot.drawing.arrows import arrow
from bot.drawing.canvas import Canvas
from bot.drawing.inks import colours_for
from bot.drawing.palette import ORANGE, SIDE_COLOURS, SPACE, WHITE, rgb
from bot.drawing.saving import encode
from bot.drawing.shapes import EMBLEMS
from bot.drawing.sprites import centre


def test_the_palette_does_not_load_pillow():
    check = "import sys, bot.drawing.palette; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"


def test_every_side_has_an_emblem_that_looks_like_no_other_at_ten_pixels():
    assert list(EMBLEMS) == list(SIDE_COLOURS)
    for one, other in combinations(EMBLEMS.values(), 2):
        assert ImageStat.Stat(ImageChops.difference(shapes.mask(one, 10), shapes.mask(other, 10))).mean[0] > 40


def test_the_font_tells_capital_i_from_l_and_1():
    assert len({type.line(letter, 40).tobytes() for letter in "Il1"}) == 3


def test_long_text_shrinks_no_further_than_can_be_read_and_is_then_cut():
    assert type.fitted("Turn 1", 72, 400).height == 72
    cut = type.fitted("The Federation and The Coalition win", 72, 300)
    assert cut.height == type.SMALLEST
    assert 250 < cut.width <= 300


@pytest.mark.parametrize("colour", [SPACE, WHITE, ORANGE, *SIDE_COLOURS.values()])
def test_encoding_keeps_the_main_colours_exactly(colour):
    saved = Image.open(BytesIO(encode(Canvas.new((4, 4), colour, colours_for(SIDE_COLOURS.values())))))
    assert saved.convert("RGB").getpixel((0, 0)) == rgb(colour)


@pytest.mark.parametrize("style", ["solid", "dotted", "tagged"])
@pytest.mark.parametrize("length", [28, 86, 132])
def test_an_arrow_stays_within_its_footprint(style, length):
    for degrees in range(0, 360, 17):
        image = Image.new("RGB", (200, 200), (255, 0, 255))
        drawn = arrow(style, degrees, length, WHITE)
        centre(image, drawn.sprite, (100, 100))
        assert image.getchannel("G").getextrema()[1] > 240
        for box in drawn.footprint:
            image.paste((255, 0, 255), box.moved(100, 100))
        assert image.getcolors(4000) == [(200 * 200, (255, 0, 255))], degrees

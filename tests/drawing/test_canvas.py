from io import BytesIO
from itertools import product
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.drawing import canvas, shapes, type
from bot.drawing.arrows import draw_arrow
from bot.drawing.canvas import Canvas
from bot.drawing.geometry import Box
from bot.drawing.inks import colours_over
from bot.drawing.palette import ORANGE, SIDE_COLOURS, SPACE, WHITE, mix, rgb
from bot.drawing.saving import decode, encode
from bot.drawing.sprites import plate

GREYS = tuple(level * 0x010101 for level in range(0, 256, 5))


def furthest(one, other):
    return np.abs(np.asarray(one.convert("RGB"), int) - np.asarray(other.convert("RGB"))).max()


def test_a_canvas_paints_as_pillow_does_even_across_and_beyond_its_edges():
    mask = shapes.mask(shapes.ring(45, 20), 30)
    for left, top in product((-50, -12, 5, 28, 60), repeat=2):
        both = Canvas.new((40, 44), 0x323232, GREYS), Image.new("RGB", (40, 44), rgb(0x323232))
        for image in both:
            image.paste((100, 100, 100), Box.at(top, left, (20, 9)))
            image.paste((255, 255, 255), (left, top), mask)
        assert furthest(*both) <= 6
        assert furthest(*(image.crop(Box.at(left, top, (30, 25))) for image in both)) <= 6


def test_a_veil_is_as_a_mask_of_one_level_even_across_and_beyond_the_edges():
    where = np.asarray(shapes.mask(shapes.star(5, 50, 20), 30)) > 99
    for corner in product((-50, -12, 5, 28, 60), repeat=2):
        veiled, masked = (Canvas.new((40, 44), 0xC8C8C8, GREYS) for _ in range(2))
        veiled.veil((0, 0, 0), 0.8, Box.at(*corner, (30, 30)), where)
        masked.paste((0, 0, 0), corner, Image.fromarray(where * np.uint8(204)))
        assert (veiled.pixels == masked.pixels).all()


def test_a_sprite_stamped_at_many_places_at_once_is_as_if_stamped_at_each():
    sprite, corners = plate(20, 14, WHITE, 0x646464), [*product(range(-9, 99, 21), range(-5, 70, 15))]
    together, singly = (Canvas.new((90, 60), 0x323232, GREYS) for _ in range(2))
    sprite.stamp_each(together, corners)
    for corner in corners:
        sprite.stamp(singly, *corner)
    assert (together.pixels == singly.pixels).all() and len(np.unique(singly.pixels)) > 3


@pytest.mark.parametrize("dotted", [False, True])
def test_an_arrow_on_a_canvas_is_whole_and_may_leave_it(dotted):
    chance = Random(1)
    for width in (4, 9, 20) * 10:
        ends = [(chance.randrange(-80, 280), chance.randrange(-80, 280)) for _ in range(2)]
        both = Canvas.new((200, 200), WHITE, (WHITE, SPACE, ORANGE)), Image.new("RGB", (200, 200), rgb(WHITE))
        for image in both:
            draw_arrow(image, *ends, ORANGE, width, dotted)
        assert (np.asarray(both[0].convert("RGB")) != np.asarray(both[1])).any(axis=2).sum() < 30


@pytest.mark.parametrize("scale", [0.2, 0.35, 0.5, 0.7, 4 / 3])
def test_a_scaled_canvas_is_near_to_what_pillow_makes(scale):
    image = Image.frombytes("L", (12, 9), Random(1).randbytes(108)).resize((301, 221)).convert("RGB")
    ours = Canvas.of(image, GREYS).scaled(scale)
    assert ours.size == (int(301 * scale + 0.5), int(221 * scale + 0.5))
    inner = Box(0, 0, round(300 * scale), round(210 * scale))
    assert furthest(ours.crop(inner), image.resize(inner.size, box=[edge / scale for edge in inner])) <= 20


@pytest.mark.parametrize("scale", [0.35, 0.5])
def test_shrinking_loses_no_thin_line_and_a_longer_legend_moves_nothing(scale):
    for top in range(20, 40):
        short, long = (Canvas.new((20, height), 0, GREYS) for height in (60, 67))
        for image in (short, long):
            image.paste((255, 255, 255), (0, top, 20, top + 2))
        assert short.scaled(scale).convert("L").getextrema()[1] > 60
        assert (short.scaled(scale).pixels == long.scaled(scale).pixels[: int(60 * scale)]).all()


def test_a_png_holds_its_canvas_exactly_and_another_writers_is_left_to_pillow():
    image = Canvas.of(Image.frombytes("L", (41, 31), Random(1).randbytes(41 * 31)).convert("RGB"), GREYS)
    Image.open(BytesIO(png := encode(image))).verify()
    pixels, palette = decode(png)
    assert furthest(Image.open(BytesIO(png)), image) == 0
    assert (pixels == image.pixels).all() and palette == image.palette.channels
    image.convert("RGB").save(file := BytesIO(), "PNG")
    assert decode(file.getvalue()) is None


def test_a_mask_is_forgotten_with_its_image_so_that_none_stands_in_for_another():
    image, kept = Canvas.new((4, 4), 0, GREYS), len(canvas._stencils)
    for level in (255, 0) * 5:
        image.paste((0, 0, 0), (0, 0, 4, 4))
        image.paste((255, 255, 255), mask=Image.new("L", (4, 4), level))
        assert image.convert("L").getextrema() == (level, level)
    assert len(canvas._stencils) <= kept


def test_a_palette_for_twenty_sides_starts_with_its_ground_and_comes_near_every_tint():
    ground, sides = {0xC9D39A: 0.6, 0x24507A: 0.3, 0x96918F: 0.1}, tuple(SIDE_COLOURS.values())
    colours = colours_over(ground, sides, [[(side, 0.2) for side in sides]])
    assert colours[:3] == tuple(ground) and len(colours) <= 256 and set(sides) <= set(colours)
    for under, side in product(ground, sides):
        image = Canvas.new((1, 1), under, colours)
        image.paste(rgb(side), mask=Image.new("L", (1, 1), 51))
        assert furthest(image, Image.new("RGB", (1, 1), rgb(mix(under, side, 0.2)))) <= 8


def test_a_palette_for_a_ground_of_many_colours_comes_near_each_and_keeps_the_sides_exactly():
    chance = Random(1)
    ground = {mix(mix(0x204080, 0xE0D0A0, chance.random()), 0x20A040, chance.random()): 1 / 400 for _ in range(400)}
    colours = colours_over(ground, sides := tuple(SIDE_COLOURS.values())[:6], [[(SPACE, 0.55)]])
    assert len(colours) <= 256 and {*sides, SPACE, WHITE, ORANGE} <= {*colours}
    image = Image.new("RGB", (len(ground), 2))
    image.putdata([rgb(mix(colour, SPACE, part)) for part in (0, 0.55) for colour in ground])
    assert furthest(Canvas.of(image, colours), image) <= 14


@pytest.mark.parametrize("text", ["AVAST, fjord (To: Żyła)", "j", "f/", " "])
def test_a_line_set_from_kept_letters_is_the_one_that_freetype_sets(text):
    font = type._font(40, True)
    left, _, right, _ = font.getbbox(text, anchor="ls")
    whole = Image.new("L", (right - left, 40))
    ImageDraw.Draw(whole).text((-left, 32), text, 255, font, anchor="ls")
    assert type.line(text, 40).tobytes() == whole.tobytes()

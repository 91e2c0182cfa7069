from io import BytesIO
from itertools import pairwise
from random import Random

import pytest
from PIL import Image, ImageSequence

from bot.drawing.animation import HEADER, encoded
from bot.drawing.canvas import Canvas
from bot.drawing.chart import SIZE, Line, chart
from bot.drawing.film import HOLD_MS, NARROW, WIDTH, Frame, animate, frame_size, plan, samples, spread
from bot.drawing.palette import GREY, ORANGE, SIDE_COLOURS, SPACE, WHITE, on_space, rgb
from bot.drawing.saving import encode, saving_within


@pytest.fixture
def frame(tmp_path):
    def saved(image, number, width=WIDTH):
        with saving_within(frame_size(width)):
            (file := tmp_path / f"{number}-{width}.png").write_bytes(png := encode(image))
        return Frame(file, f"Turn {number}", number, width, Image.open(BytesIO(png)).height)

    return saved


async def here(screen, steps):
    return encoded(screen, steps)


def canvas(spare=0):
    """Its palette has room for so many more colours."""
    return Canvas.new((WIDTH, 20), SPACE, (SPACE, WHITE, GREY, ORANGE, *range(252 - spare)))


def noise(number):
    image = canvas()
    image.pixels.flat = list(Random(number).randbytes(image.pixels.size))
    return image


def near(pixel, colour):
    return all(abs(one - other) <= 8 for one, other in zip(pixel, rgb(colour), strict=True))


async def test_frames_of_any_size_are_fitted_and_leave_nothing_behind(frame):
    boards = [((400, 400), 0xFF0000), ((400, 100), 0x00FF00), ((50, 600), 0x0000FF), ((400, 400), 0xFFFFFF)]
    frames = [frame(Image.new("RGB", size, rgb(colour)), n) for n, (size, colour) in enumerate(boards, 1)]
    gif, count = await animate(frames, 10**6, here)
    film, bars, durations = Image.open(BytesIO(gif)), [], []
    assert (count, film.n_frames, film.info["loop"]) == (4, 4, 0)
    for shown, (size, colour) in zip(ImageSequence.Iterator(film), boards, strict=True):
        image = shown.convert("RGB")
        assert near(image.getpixel((WIDTH // 2, HEADER + 100)), colour)
        assert near(image.getpixel((100, HEADER + 400)), colour if size[0] == size[1] else SPACE)
        bars.append(sum(near(image.getpixel((x, 64)), ORANGE) for x in range(WIDTH)))
        durations.append(shown.info["duration"])
    assert bars == sorted(set(bars)) and durations[-1] == HOLD_MS > max(durations[:-1])


async def test_what_is_too_large_is_narrowed_and_then_thinned(frame):
    frames = [frame(noise(number), number) for number in range(1, 11)]
    whole = len((await animate(frames, 10**8, here))[0])
    for most, thinned in ((whole - 1, False), (whole // 3, True)):
        gif, count = await animate(frames, most, here)
        film = Image.open(BytesIO(gif))
        assert len(gif) <= most and (film.width, film.n_frames, count < 10) == (NARROW, count, thinned)


@pytest.mark.parametrize(("most", "width"), [(300_000, NARROW), (900_000, NARROW), (2_000_000, WIDTH)])
async def test_a_few_frames_foretell_a_film_that_fits_and_wastes_little(frame, most, width):
    tried = [frame(noise(place), place + 1) for place in samples(60)]
    foreseen = await plan(tried, 60, most, here)
    gif, count = await animate([frame(noise(place), place + 1, width) for place in spread(60, foreseen[1])], most, here)
    assert foreseen == (width, count) and (count == 60 or len(gif) > 0.85 * most)


@pytest.mark.parametrize("spare", [0, 30])
async def test_every_frame_shows_its_map_exactly_though_only_changes_are_sent(frame, spare):
    images = [canvas(spare) for _ in range(4)] + [Canvas.new((WIDTH, 20), 0xFF0000, (0xFF0000, 0x00FF00))]
    for image in images[1:4]:
        image.pixels.flat = [Random(place).randrange(256 - spare) for place in range(999)]
    images[3].pixels[5:9, 100:200] = 0
    frames = [frame(image, number) for number, image in enumerate(images, 1)]
    film = Image.open(BytesIO((await animate(frames, 10**6, here))[0]))
    for shown, image in zip(ImageSequence.Iterator(film), images, strict=True):
        assert shown.convert("RGB").crop((0, HEADER, *shown.size)).tobytes() == image.convert("RGB").tobytes()
    first, second, repeated = [len((await animate(frames[:end], 10**6, here))[0]) for end in (1, 2, 3)]
    assert repeated - second < (second - first) / 2


def test_frames_are_dropped_evenly():
    places = spread(500, 80)
    assert (len(places), places[0], places[-1]) == (80, 0, 499)
    assert {later - earlier for earlier, later in pairwise(places)} == {6, 7}


@pytest.mark.parametrize("values", [{1: 0}, {1: 5, 2: 5}, {1: -3, 2: 9_000_000}])
def test_six_sides_that_are_level_all_show(values):
    lines = [Line("A side with a very long name", colour, name, values) for name, colour in [*SIDE_COLOURS.items()][:6]]
    image = Image.open(BytesIO(chart("Strength", "Cash", lines, {number: f"Turn {number}" for number in values})))
    labels = image.convert("RGB").crop((SIZE[0] - 300, 0, *SIZE))
    heights = []
    for colour in [*SIDE_COLOURS.values()][:6]:
        wanted = bytes(rgb(on_space(colour)))
        heights.append(labels.tobytes().index(wanted) // 900)
    assert all(lower - upper > 48 for upper, lower in pairwise(sorted(heights)))

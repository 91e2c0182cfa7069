"""Each side's strength over a game, with every line named at its end."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.drawing import shapes, type
from bot.drawing.canvas import Canvas
from bot.drawing.geometry import Point
from bot.drawing.inks import colours_for
from bot.drawing.palette import GREY, SPACE, WHITE, mix, on_space, rgb
from bot.drawing.saving import encode
from bot.drawing.shapes import NAMED_EMBLEMS
from bot.drawing.sprites import Sprite, coloured, icon, row, words

SIZE = 1600, 1000
_MARGIN, _TOP, _BOTTOM = 40, 225, 880
_TEXT, _LABEL, _LABEL_PITCH, _STROKE = 44, 48, 64, 9
_SMOOTH = 2
_MOST_STEPS = 5


class Line(NamedTuple):
    name: str
    colour: int
    emblem: str
    values: Mapping[int, int]
    """By phase number. A phase in which the reader could not tell is left out."""


def chart(heading: str, measure: str, lines: Sequence[Line], titles: Mapping[int, str]) -> bytes:
    """`titles` names the phases, by number. Each line needs a value."""
    bottom = max(_BOTTOM, _TOP + _LABEL_PITCH * (len(lines) - 1))
    image = Canvas.new((SIZE[0], SIZE[1] + bottom - _BOTTOM), SPACE, colours_for(line.colour for line in lines))
    coloured(type.fitted(heading, 68, SIZE[0] - 2 * _MARGIN), WHITE).stamp(image, _MARGIN, 36)
    coloured(type.fitted(measure, _TEXT, SIZE[0] - 2 * _MARGIN, bold=False), GREY).stamp(image, _MARGIN, 116)
    levels = _levels([value for line in lines for value in line.values.values()])
    marks, labels = [words(f"{level:,}", _TEXT, GREY) for level in levels], [_label(line) for line in lines]
    left = _MARGIN + max(mark.width for mark in marks) + 24
    right = SIZE[0] - _MARGIN - max(label.width for label in labels) - 56
    first, last = min(titles), max(titles)

    def at(number: int, value: int) -> Point:
        across = (number - first) / (last - first) if last > first else 1
        up = (value - levels[0]) / (levels[-1] - levels[0])
        return left + (right - left) * across, bottom - (bottom - _TOP) * up

    for level, mark in zip(levels, marks, strict=True):
        rule = round(at(first, level)[1])
        image.paste(rgb(mix(SPACE, GREY, 0.3)), (left, rule - 1, right, rule + 2))
        mark.stamp(image, left - 24 - mark.width, rule - mark.height // 2)
    _name_phases(image, {round(at(number, 0)[0]): title for number, title in titles.items()}, left, right, bottom)

    paths = []
    for place, line in enumerate(lines):
        points = [at(*point) for point in sorted(line.values.items())]
        # Sides that are level would hide one another, as all do at the start of a fair game.
        nudges = [_nudge(lines, place, number) for number in sorted(line.values)]
        paths.append([(x, y + nudge) for (x, y), nudge in zip(points, nudges, strict=True)])
    for line, label, path, y in zip(lines, labels, paths, _apart([path[-1][1] for path in paths], bottom), strict=True):
        _stroke(image, [path[-1], (right + 46, y)], 3, on_space(line.colour))
        _stroke(image, path, _STROKE, on_space(line.colour))
        icon(shapes.disc(50), 22, on_space(line.colour)).stamp(image, round(path[-1][0]) - 11, round(path[-1][1]) - 11)
        label.stamp(image, right + 56, round(y) - label.height // 2)
    return encode(image)


def _label(line: Line) -> Sprite:
    colour = on_space(line.colour)
    emblem = icon(NAMED_EMBLEMS.get(line.emblem, shapes.disc(40)), _LABEL, colour)
    latest = words(f"{line.values[max(line.values)]:,}", _LABEL, WHITE)
    return row([emblem, coloured(type.fitted(line.name, _LABEL, 330), colour), latest], 14)


def _levels(values: Sequence[int]) -> range:
    """Round numbers that span the values, and 0."""
    low, high = min(0, *values), max(1, *values)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= _MOST_STEPS)
    return range(low // step * step, high + step, step)


def _nudge(lines: Sequence[Line], place: int, number: int) -> float:
    level = [other for other, line in enumerate(lines) if line.values.get(number) == lines[place].values[number]]
    return (level.index(place) - (len(level) - 1) / 2) * min(_STROKE - 1, 48 / len(level))


def _apart(wanted: Sequence[float], bottom: int) -> list[float]:
    """Heights near those wanted, in the same order, at which no two labels touch."""
    order, placed = sorted(range(len(wanted)), key=wanted.__getitem__), list(wanted)
    floor = float(_TOP - _LABEL_PITCH)
    for place in order:
        floor = placed[place] = max(placed[place], floor + _LABEL_PITCH)
    ceiling = float(bottom + _LABEL_PITCH)
    for place in reversed(order):
        ceiling = placed[place] = min(placed[place], ceiling - _LABEL_PITCH)
    return placed


def _name_phases(image: Canvas, titles: Mapping[int, str], left: int, right: int, bottom: int) -> None:
    """The first and the last, and those between for which there is room."""
    taken: list[tuple[int, int]] = []
    for part in (1, 0, 0.5, 0.25, 0.75):
        x = min(titles, key=lambda x: abs(x - left - part * (right - left)))
        name = coloured(type.fitted(titles[x], _TEXT, 440, bold=False), GREY)
        start = min(max(x - name.width // 2, _MARGIN), SIZE[0] - _MARGIN - name.width)
        if all(start > end + 36 or start + name.width < begin - 36 for begin, end in taken):
            taken.append((start, start + name.width))
            image.paste(rgb(GREY), (x - 1, bottom, x + 2, bottom + 22))
            name.stamp(image, start, bottom + 40)


def _stroke(image: Canvas, points: Sequence[Point], width: int, colour: int) -> None:
    left, top = (int(min(point[axis] for point in points)) - width for axis in (0, 1))
    right, bottom = (int(max(point[axis] for point in points)) + width for axis in (0, 1))
    mask = Image.new("L", ((right - left) * _SMOOTH, (bottom - top) * _SMOOTH))
    path = [((x - left) * _SMOOTH, (y - top) * _SMOOTH) for x, y in points]
    ImageDraw.Draw(mask).line(path, 255, width * _SMOOTH, joint="curve")
    image.paste(rgb(colour), (left, top), mask.reduce(_SMOOTH))

"""What never changes on a War Map's picture: the land, and where each area lies. One chart serves every game."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise
from random import Random
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.boards.terrain import Terrain
from bot.drawing import geometry
from bot.drawing.geometry import Box, Pixel, Point
from bot.drawing.palette import SPACE, WHITE, mix, rgb
from bot.games.war.content.warmap import WarMap
from bot.games.war.picture.outlines import Line, Outlines, outlines
from bot.games.war.picture.scenery import GROUND, SHALLOWS, SHORE, drawing

WIDTH = 1600
ROOMY = 150
"""Areas that are this far apart have room for a counter at its full size."""
_LABEL = (132, 122)
_LARGEST = 2400
_SMOOTHING = 2
BARRIER = 0x3A1410


class Patch(NamedTuple):
    box: Box
    mask: Image.Image
    middle: Pixel
    """Where it has most room."""


@dataclass(frozen=True, eq=False)
class Chart:
    land: Image.Image
    ink: Image.Image
    """A mask of the borders."""
    patches: dict[int, Patch]
    touching: dict[int, list[int]]
    middles: dict[int, Pixel]
    """Where the labels go."""
    spacing: float
    """From an area to the next."""
    links: tuple[tuple[int, int], ...] = ()
    """Neighbours whose shapes do not touch."""
    barriers: tuple[tuple[int, int], ...] = ()
    """Shapes that touch although they are no neighbours."""


@lru_cache(maxsize=3)
def drawn_chart(map: WarMap) -> Chart:
    sites, frame, spacing = _fitted(map)
    shapes = outlines(map, sites, frame, spacing)
    patches = {number: _patch(outline, frame) for number, outline in shapes.areas.items()}
    seen = [pair for pair, line in shapes.borders.items() if math.dist(line[0], line[-1]) > spacing / 10]
    links = tuple(pair for pair in borders_of(map) if pair not in seen)
    barriers = tuple((one, other) for one, other in seen if other not in map.area(one).neighbours)
    land = _ground(map, patches, frame)
    _scatter(land, map, patches, spacing)
    ink = _draw_borders(land, map, shapes, barriers)
    touching: dict[int, list[int]] = {number: [] for number in patches}
    for one, other in shapes.borders:
        touching[one].append(other)
        touching[other].append(one)
    middles = parted({number: patch.middle for number, patch in patches.items()}, frame, spacing)
    return Chart(land, ink, patches, touching, middles, spacing, links, barriers)


def borders_of(map: WarMap) -> list[tuple[int, int]]:
    return [(area.number, other) for area in map.areas for other in area.neighbours if area.number < other]


def _fitted(map: WarMap) -> tuple[dict[int, Point], Box, float]:
    """The points in pixels, the frame around them, and their spacing. A crowded map gets a larger frame."""
    points = {area.number: (area.x, area.y) for area in map.areas}
    apart = median(min(math.dist(one, other) for other in points.values() if other != one) for one in points.values())
    bounds = Box.around(list(points.values()))
    wide, high = (side + apart * 0.7 for side in bounds.size)
    scale = min(WIDTH / wide, WIDTH / high, 2.2 * ROOMY / apart)
    scale = max(scale, min(0.85 * ROOMY / apart, _LARGEST / max(wide, high)))
    frame = Box(0, 0, max(WIDTH, round(wide * scale)), max(WIDTH // 2, round(high * scale)))
    left, top = ((room - side * scale) / 2 for room, side in zip(frame.size, bounds.size, strict=True))
    sites = {at: (left + (x - bounds.left) * scale, top + (y - bounds.top) * scale) for at, (x, y) in points.items()}
    return sites, frame, max(24.0, apart * scale)


def _patch(outline: Line, frame: Box) -> Patch:
    around = Box.around(outline, margin=2)
    box = Box(max(0, around.left), max(0, around.top), min(frame.right, around.right), min(frame.bottom, around.bottom))
    large = Image.new("L", (box.size[0] * _SMOOTHING, box.size[1] * _SMOOTHING))
    ImageDraw.Draw(large).polygon([((x - box.left) * _SMOOTHING, (y - box.top) * _SMOOTHING) for x, y in outline], 255)
    x, y = geometry.centroid(outline)
    return Patch(box, large.reduce(_SMOOTHING), (round(x), round(y)))


def _ground(map: WarMap, patches: dict[int, Patch], frame: Box) -> Image.Image:
    image = Image.new("RGB", frame.size, rgb(GROUND[Terrain.SEA]))
    dry = Image.new("L", frame.size)
    land = [area for area in map.areas if area.terrain is not Terrain.SEA]
    for area in land:
        dry.paste(255, patches[area.number].box, patches[area.number].mask)
    for colour, reach in zip(SHALLOWS, (15, 6), strict=True):
        near = dry.filter(ImageFilter.GaussianBlur(reach))
        image.paste(rgb(colour), mask=near.point([min(255, max(0, level - 22) * 40) for level in range(256)]))
    for area in land:
        image.paste(rgb(GROUND[area.terrain]), patches[area.number].box, patches[area.number].mask)
    return image


def _scatter(image: Image.Image, map: WarMap, patches: dict[int, Patch], spacing: float) -> None:
    """Each terrain's drawing, wherever it fits inside its area."""
    for area in map.areas:
        box, mask, _ = patches[area.number]
        rng = Random(area.number)
        size = max(16, round(min(spacing, ROOMY) * (0.33 if area.terrain is Terrain.MOUNTAIN else 0.25)))
        sparse = {Terrain.SEA: 2.1, Terrain.PLAIN: 1.25, Terrain.DESERT: 1.2, Terrain.TUNDRA: 1.2, Terrain.CITY: 1.15}
        step = round(size * sparse.get(area.terrain, 0.9))
        sprite, outside = drawing(area.terrain, size), ImageChops.invert(mask)
        for row, top in enumerate(range(0, mask.height - size, round(step * 0.85))):
            for left in range(row % 2 * step // 2, mask.width - size, step):
                spot = Box.at(left + int(rng.random() * step / 4), top + int(rng.random() * step / 4), sprite.size)
                if not outside.crop(spot.grown(-size // 12)).getbbox():
                    sprite.stamp(image, box.left + spot.left, box.top + spot.top)


def _draw_borders(
    image: Image.Image, map: WarMap, shapes: Outlines, barriers: tuple[tuple[int, int], ...]
) -> Image.Image:
    """A mask of all their ink."""
    by_sea: dict[int, list[Line]] = {0: [], 1: [], 2: []}
    for (one, other), line in shapes.borders.items():
        by_sea[map.is_sea(one) + map.is_sea(other)].append(line)
    ink = Image.new("L", image.size)
    for lines, colour, width in (
        (by_sea[2], mix(GROUND[Terrain.SEA], WHITE, 0.4), 3),
        (by_sea[0], mix(SPACE, GROUND[Terrain.HILL], 0.3), 3),
        (by_sea[1], SHORE, 4),
        ([shapes.borders[pair] for pair in barriers], BARRIER, 16),
    ):
        large = Image.new("L", (image.width * _SMOOTHING, image.height * _SMOOTHING))
        for line in lines:
            points = [(x * _SMOOTHING, y * _SMOOTHING) for x, y in line]
            ImageDraw.Draw(large).line(points, 255, width * _SMOOTHING, "curve")
        mask = large.reduce(_SMOOTHING)
        image.paste(rgb(colour), mask=mask)
        ink.paste(255, mask=mask)
    return ink


def draw_links(image: Image.Image, middles: Mapping[int, Pixel], links: Sequence[tuple[int, int]]) -> None:
    """A dashed road from middle to middle."""
    pen = ImageDraw.Draw(image)
    for one, other in links:
        start, end = middles[one], middles[other]
        pen.line([start, end], rgb(SPACE), 9)
        pieces = 2 * round(math.dist(start, end) / 32) + 1
        stops = [geometry.between(start, end, piece / pieces) for piece in range(pieces + 1)]
        for dash in list(pairwise(stops))[::2]:
            pen.line(dash, rgb(WHITE), 5)


def label_scale(spacing: float) -> float:
    """In a few steps, so that few sizes of lettering serve every map."""
    return max(0.4, min(1.3, int(spacing / 14) / 10))


def parted(middles: Mapping[int, Pixel], frame: Box, spacing: float) -> dict[int, Pixel]:
    """Nudged apart, though not far, until the largest labels would not overlap."""
    size = round(_LABEL[0] * label_scale(spacing)), round(_LABEL[1] * label_scale(spacing))
    boxes = {number: Box.centred(middle, size).moved_into(frame) for number, middle in middles.items()}
    near = [(a, b) for a, b in combinations(boxes, 2) if math.dist(middles[a], middles[b]) < 2 * size[0]]
    for _ in range(12):
        for a, b in near:
            if boxes[a].overlaps(boxes[b]):
                east, south = boxes[b].left - boxes[a].left, boxes[b].top - boxes[a].top
                level = size[0] - abs(east) < size[1] - abs(south)
                right, down = (1 if east > 0 else -1, 0) if level else (0, 1 if south > 0 else -1)
                boxes[a] = boxes[a].moved(-right, -down).moved_into(frame)
                boxes[b] = boxes[b].moved(right, down).moved_into(frame)
    return {number: (box.left + size[0] // 2, box.top + size[1] // 2) for number, box in boxes.items()}

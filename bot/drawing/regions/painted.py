"""The ground that a map's maker painted."""

import io
import math
import statistics
import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.boards.painting import MOST_AREAS, Painting
from bot.boards.regions import Border, RegionMap
from bot.boards.terrain import Terrain
from bot.drawing.canvas import Canvas, Deflated, Pixels, Surface, levels_of, looked_up, palette_of, strips
from bot.drawing.geometry import Box, Pixel, Point, between, step
from bot.drawing.inks import Colours, colours_over
from bot.drawing.palette import GREY, ORANGE, SPACE, WHITE, rgb
from bot.drawing.regions.picture import FOG, SHADE, Look, Window
from bot.drawing.regions.shaped import Shaped, outline

_TINT = 0.4
_FULL_TINT = 0.55
_UNPAINTED = (None, Terrain.PLAIN, Terrain.CITY, Terrain.SEA)
_SELDOM = 0.02
"""How much of a picture is likely to be an outline, or to have just been lost to nobody."""
_OUTLINE = 6
_HATCH = 32
_SHRINK = 4
_ROUND_THE_BACK = 0.62
_LINE = 6
"""Areas touch across a painted line of up to so many shrunken pixels."""


class Painted(Shaped):
    def __init__(self, map: RegionMap) -> None:
        assert map.painting
        self.map, self.painting, self.size = map, map.painting, (map.painting.width, map.painting.height)
        self._shows_terrain = any(region.terrain not in _UNPAINTED for region in map.regions)
        self._shapes = lru_cache(maxsize=MOST_AREAS)(partial(_shape, map.painting))
        middles, spacing, touching = _survey(map, map.painting)
        if spots := {region.number: region.spot for region in map.regions if region.spot}:
            self.middles, self.heights = spots, {region.number: 1.75 * region.room for region in map.regions}
            self.lay_roads(touching)
        else:
            self.space_evenly(middles, spacing, touching)

    def wrap(self, one: int, other: int) -> Pixel:
        """Neighbours that lie so far apart are joined round the back of the world, unless the picture joins them."""
        right, down = (
            int(math.copysign(side, start - end)) if abs(start - end) > _ROUND_THE_BACK * side else 0
            for start, end, side in zip(self.middles[one], self.middles[other], self.size, strict=True)
        )
        apart = (one, other) in self.roads or (other, one) in self.roads
        return (right, down) if (right or down) and (apart or self._is_cut(one) or self._is_cut(other)) else (0, 0)

    def _is_cut(self, number: int) -> bool:
        """Whether the picture's edge runs through it, so that it lies on both sides and not between."""
        box, mask = self.shape(number)
        return box.size[0] > 0.9 * self.size[0] and not mask.getprojection()[0][mask.width // 2]

    def colours(self, sides: Colours, fog: bool) -> Colours:
        return _colours(self.painting, self._shows_terrain, sides, fog)

    def tinted(self, looks: Mapping[int, Look], window: Window, colours: Colours) -> Canvas:
        """With an outline around the territory of each colour."""
        palette, owners = palette_of(colours), list(dict.fromkeys(look.colour for look in looks.values()))
        table = levels_of(palette.nearest(_tints(self.painting, self._shows_terrain, owners)))
        rows = _levels(self.painting, {self.map[at].area: 1 + 3 * owners.index(it.colour) for at, it in looks.items()})
        line = self.thinned(_OUTLINE)
        rows += np.maximum(outline(rows, line + 2), outline(rows, line) * np.uint8(2))
        return Canvas(looked_up(table, rows, _layers(self.painting).pixels), palette)

    def shape(self, number: int) -> tuple[Box, Image.Image]:
        box, mask = self._shapes(self.map[number].area)
        return box, Image.fromarray(mask.unpacked())

    def covering(self, numbers: Collection[int], window: Window) -> Image.Image:
        return window.cut(Image.fromarray(_levels(self.painting, {self.map[number].area: 255 for number in numbers})))

    def draw_borders(self, image: Surface) -> None:
        """What was understood, on the whole ground: each area outlined, with a line to each one that it touches."""
        areas = _levels(self.painting, {area: 1 + area % 255 for area in range(1, MOST_AREAS + 1)})
        image.paste(rgb(SPACE), mask=Image.fromarray(outline(areas, 2).astype(np.uint8) * 255))
        self._hatch_doubts(image)
        roads = {end for road in self.roads for end in (road, road[::-1])}  # those are drawn already
        pairs = (pair for pair in self.map.borders if pair not in roads)
        lines = (_line(self.painting, self.middles[one], self.middles[other]) for one, other in pairs)
        ways = [[(2 * x, 2 * y) for x, y in line] for line in lines]
        for colour, width, level in ((SPACE, 12, 130), (WHITE, 6, 235)):
            mask = Image.new("L", (2 * image.width, 2 * image.height))  # and then halved: Pillow's lines are jagged
            for way in ways:
                ImageDraw.Draw(mask).line(way, level, width)
            image.paste(rgb(colour), mask=mask.reduce(2))

    def _hatch_doubts(self, image: Surface) -> None:
        doubtful = {region.area: 255 for region in self.map.regions if region.number in dict(self.map.doubts)}
        for colour, width in ((SPACE, 11), (ORANGE, 7)) if doubtful else ():  # the dark edge shows on orange land
            stripes = Image.new("L", image.size)
            for x in range(-image.height, image.width, _HATCH):
                ImageDraw.Draw(stripes).line((x, image.height, x + image.height, 0), 220, width)
            image.paste(rgb(colour), mask=ImageChops.darker(stripes, Image.fromarray(_levels(self.painting, doubtful))))


painted_of = lru_cache(maxsize=4)(Painted)


def _survey(map: RegionMap, painting: Painting) -> tuple[dict[int, Pixel], float, set[Border]]:
    """Where each area has most room, how far apart areas are, and the borders that the picture shows."""
    whole = _layers(painting).areas
    labels = whole[::_SHRINK, ::_SHRINK]
    middles, sizes, touching = {}, [], {}
    for region in map.regions:
        inside = labels == region.area
        sizes.append(int(inside.sum()))
        if not sizes[-1]:
            y, x = np.unravel_index((whole == region.area).argmax(), whole.shape)
            middles[region.number], touching[region.number] = (int(x), int(y)), {other.area for other in map.regions}
            continue
        mask = Image.fromarray(inside.astype("uint8") * 255)
        box = Box(*(mask.getbbox() or (0, 0, 1, 1))).grown(_LINE)
        mask = mask.crop(box)
        room = np.asarray(mask.filter(ImageFilter.GaussianBlur(sizes[-1] ** 0.5 / 3))) * (np.asarray(mask) > 0)
        y, x = np.unravel_index(room.argmax(), room.shape)
        middles[region.number] = ((box.left + int(x)) * _SHRINK, (box.top + int(y)) * _SHRINK)
        near = np.asarray(mask.filter(ImageFilter.BoxBlur(_LINE))) > 0
        beside = np.asarray(Image.fromarray(labels.astype("int32")).crop(box))
        touching[region.number] = set(np.unique(beside[near]).tolist())
    borders = (sorted(border) for border in map.borders)
    shown = {(one, other) for one, other in borders if map[other].area in touching[one]}
    places = np.array([*middles.values()])
    nearest = np.sort(np.linalg.norm(places[:, None] - places, axis=2))[:, 1]  # for small shapes that lie far apart
    return middles, max(24.0, statistics.median(sizes) ** 0.5 * _SHRINK * 0.9, float(np.median(nearest))), shown


def _line(painting: Painting, one: Point, other: Point) -> tuple[Point, Point]:
    """Straight from label to label. If that would run over other areas, as to a wide sea, only across the border."""
    labels = _layers(painting).areas

    def area_at(point: Point) -> object:
        inside = 0 <= point[0] < painting.width and 0 <= point[1] < painting.height
        return int(labels[int(point[1]), int(point[0])]) if inside else None

    ends = area_at(one), area_at(other)
    if sum(area_at(between(one, other, part / 20)) not in ends for part in range(20)) < 4:
        return one, other
    links = []
    for start, (own, goal) in ((one, ends), (other, ends[::-1])):
        for degrees in range(0, 360, 15):
            reach = next((far for far in range(0, painting.width, 6) if area_at(step(start, degrees, far)) != own), 0)
            if area_at(step(start, degrees, reach)) == goal:
                links.append((start, step(start, degrees, reach + 30)))
    return min(links, key=lambda link: math.dist(*link), default=(one, other))


class _Layers(NamedTuple):
    pixels: Pixels
    palette: Image.Image
    """One row, of the colours that the pixels name."""
    areas: NDArray[np.uint16]


@lru_cache(maxsize=2)  # up to 8 MB each
def _layers(painting: Painting) -> _Layers:
    picture = Image.open(io.BytesIO(painting.picture)).convert("P", palette=Image.Palette.ADAPTIVE)
    palette = Image.frombytes("RGB", (256, 1), bytes(picture.getpalette() or ()).ljust(768, b"\0"))
    areas = np.frombuffer(zlib.decompress(painting.labels), "<u2").reshape(painting.height, painting.width)
    return _Layers(levels_of(picture), palette, areas)


def _shape(painting: Painting, area: int) -> tuple[Box, Deflated]:
    mask = Image.fromarray((_layers(painting).areas == area).view(np.uint8) * 255)
    box = Box(*(mask.getbbox() or (0, 0, 1, 1)))
    return box, Deflated.of(mask.crop(box))


def _levels(painting: Painting, levels: Mapping[int, int]) -> Pixels:
    table, areas = np.zeros(65536, np.uint8), _layers(painting).areas
    table[list(levels)] = list(levels.values())
    return np.concatenate([table.take(areas[strip], mode="clip") for strip in strips(*areas.shape)])


def _tints(painting: Painting, terrain: bool, owners: Sequence[int]) -> Image.Image:
    """What the painting's palette becomes: a row for nobody's land, and three for each owner.

    Unless the paint shows terrain, an owner's colour replaces it.
    """
    plain = _layers(painting).palette
    under = plain if terrain else plain.convert("L").point(lambda level: 40 + level * 0.85).convert("RGB")
    seam, rows = Image.new("RGB", plain.size, rgb(SPACE)), [plain]
    for colour in owners:
        paint, part = Image.new("RGB", plain.size, rgb(colour)), _TINT if terrain else _FULL_TINT
        # The dark seam keeps an outline apart from ground of its own colour.
        rows += [Image.blend(under, paint, part), Image.blend(seam, paint, part), paint]
    return Image.frombytes("RGB", (256, len(rows)), b"".join(row.tobytes() for row in rows))


@lru_cache(maxsize=16)
def _colours(painting: Painting, terrain: bool, sides: Colours, fog: bool) -> Colours:
    """For the painting as it is, and as each side might own a part of it."""
    counts = np.bincount(_layers(painting).pixels[::_SHRINK, ::_SHRINK].ravel(), minlength=256)
    tints = np.asarray(_tints(painting, terrain, (*sides, GREY)), int) @ (1 << 16, 1 << 8, 1)
    owned = [*[1 / max(1, len(sides))] * len(sides), _SELDOM]
    weights = [1, *(share * part for share in owned for part in (1, _SELDOM, _SELDOM))]
    shares: defaultdict[int, float] = defaultdict(float)
    for row, weight in zip(tints[:, counts > 0].tolist(), weights, strict=True):
        for colour, count in zip(row, counts[counts > 0] / counts.sum(), strict=True):
            shares[colour] += weight * count
    return colours_over(shares, sides, [[(SPACE, SHADE), *[(SPACE, FOG)] * 3 * fog]])

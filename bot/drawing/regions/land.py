"""A ground of land and sea, drawn from the regions' points and terrains."""

import math
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from random import Random
from statistics import median
from typing import NamedTuple, cast

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from bot.boards.regions import Region, RegionMap
from bot.boards.terrain import Terrain
from bot.drawing import geometry
from bot.drawing.canvas import (
    Canvas,
    Deflated,
    Palette,
    Pixels,
    Stencil,
    Surface,
    levels_of,
    meeting,
    palette_of,
    translated,
)
from bot.drawing.geometry import Box, Pixel, Point
from bot.drawing.inks import Colours, colours_over, filled
from bot.drawing.page import entry
from bot.drawing.palette import GREY, QUIET, SPACE, WHITE, mix, rgb
from bot.drawing.regions.outlines import Line, Outlines, outlines
from bot.drawing.regions.picture import FOG, ROOMY, SHADE, Look, Window
from bot.drawing.regions.scenery import DRAWN, GROUND, SHALLOWS, SHORE, drawing, terrain_entry
from bot.drawing.regions.shaped import Shaped
from bot.drawing.sprites import plate

WIDTH = 1600
_LARGEST, _TALLEST = 2400, 3600
_SMOOTHING = 2
_BARRIER = 0x3A1410
_TINT = 0.21
_BAND = 11
_NEAR = 33
"""How strong the auras of foreign regions must be, together, for the band to be solid."""
_FLAT_COLOURS, _GROUND_COLOURS = 30, 52
"""Without and with the blends at smooth edges. The rest of a palette is for the owners' tints and the labels."""
_SPARSE = {Terrain.SEA: 2.1, Terrain.PLAIN: 1.25, Terrain.DESERT: 1.2, Terrain.TUNDRA: 1.2, Terrain.CITY: 1.15}


class Patch(NamedTuple):
    box: Box
    mask: Image.Image
    middle: Pixel
    """Where it has most room."""


class Land(Shaped):
    def __init__(self, map: RegionMap) -> None:
        sites, frame, spacing = _fitted(map)
        shapes = outlines(sites, {number for number in sites if _is_sea(map, number)}, frame, spacing)
        self.map, self.size = map, frame.size
        self.patches = {number: _patch(outline, frame) for number, outline in shapes.areas.items()}
        self.touching = RegionMap(map.regions, tuple(shapes.borders)).neighbours
        seen = [pair for pair, line in shapes.borders.items() if math.dist(line[0], line[-1]) > spacing / 10]
        self.space_evenly({number: patch.middle for number, patch in self.patches.items()}, spacing, seen)
        self.barriers = tuple((one, other) for one, other in seen if other not in map.neighbours[one])
        """Shapes that touch although they are no neighbours."""
        image = _with_scenery(_ground(map, self.patches, frame), map, self.patches, spacing)
        ink = _draw_borders(image, map, shapes, self.barriers)
        self.clear = {number: _clear(patch, ink) for number, patch in self.patches.items()}
        terrains = {_terrain(region) for region in map.regions}
        self.shares = _commonest(image)
        self.pixels = Canvas.of(image, tuple(self.shares)).pixels
        self.auras = {number: _aura(it.mask, _BAND * min(1.0, self.usual / 130)) for number, it in self.patches.items()}
        self._insides = {number: levels_of(patch.mask) >= 128 for number, patch in self.patches.items()}
        if self.barriers:
            self.ways_key.append((plate(60, 22, _BARRIER, QUIET), "no way across"))
        self.legend = [terrain_entry(it) for it in Terrain if it in terrains] + [entry(*it) for it in self.ways_key]

    def colours(self, sides: Colours, fog: bool) -> Colours:
        return _colours(self.map, sides, fog)

    def tinted(self, looks: Mapping[int, Look], window: Window, colours: Colours) -> Canvas:
        image = Canvas(self.pixels.copy(), palette_of(colours))
        owners = {number: look.colour for number, look in looks.items()}
        for number, colour in owners.items():
            if (box := self.patches[number].box).overlaps(window.source):
                friends = tuple(other for other in self.touching[number] if owners.get(other) == colour)
                image.lay(_washed(self.map, number, friends, colour, image.palette), box[:2], self._insides[number])
        return image

    def dim(self, image: Surface, numbers: Collection[int], window: Window) -> None:
        if not isinstance(image, Canvas):  # It has been enlarged.
            return super().dim(image, numbers, window)
        for number in numbers:
            box = self.patches[number].box.moved(-window.source.left, -window.source.top)
            image.veil(rgb(SPACE), FOG, box, self._insides[number])
        return None

    def shape(self, number: int) -> tuple[Box, Image.Image]:
        box, mask, _ = self.patches[number]
        return box, mask.point([0] * 128 + [255] * 128)


land_of = lru_cache(maxsize=3)(Land)


def _commonest(image: Image.Image) -> dict[int, float]:
    """The colours that serve best for a ground, each with its share of it."""
    sample = image.resize((image.width // 4, image.height // 4), Image.Resampling.NEAREST)
    counts = cast(list[tuple[int, tuple[int, int, int]]], sample.getcolors(sample.width * sample.height))
    shares = {r << 16 | g << 8 | b: count / sample.width / sample.height for count, (r, g, b) in counts}
    # Flat colours first, and then the blends at their edges. Pillow could not tell nearer ones apart.
    flat = filled([max(shares, key=shares.__getitem__)], {it: shares[it] ** 2 for it in shares}, _FLAT_COLOURS, 9)
    return {colour: shares[colour] for colour in filled(flat, shares, _GROUND_COLOURS, 12)}


@lru_cache(maxsize=32)
def _colours(map: RegionMap, sides: Colours, fog: bool) -> Colours:
    tints = [(side, _TINT) for side in sides]
    shades = [(SPACE, SHADE), *[(SPACE, FOG)] * fog]
    swatches = [colour for region in map.regions for colour in DRAWN[_terrain(region)]]
    bands = [mix(side, SPACE, part) for side in sides for _, part in shades]
    return colours_over(
        land_of(map).shares,
        sides,
        [tints, shades],
        [*swatches, *bands, mix(GROUND[Terrain.PLAIN], WHITE, 0.7), mix(SPACE, GREY, 0.7)],
    )


def _terrain(region: Region) -> Terrain:
    return region.terrain or Terrain.PLAIN


def _is_sea(map: RegionMap, number: int) -> bool:
    return map[number].terrain is Terrain.SEA


def _fitted(map: RegionMap) -> tuple[dict[int, Point], Box, float]:
    """The points in pixels, the frame around them, and their spacing. A crowded map gets a larger frame."""
    points = dict(zip(map.by_number, map.points(), strict=True))
    apart = median(min(math.dist(one, other) for other in points.values() if other != one) for one in points.values())
    bounds = Box.around(list(points.values()))
    wide, high = (side + apart * 0.7 for side in bounds.size)
    scale = min(WIDTH / wide, WIDTH / high, 2.2 * ROOMY / apart)
    scale = max(scale, min(0.85 * ROOMY / apart, _LARGEST / max(wide, high)))
    scale = max(scale, min(WIDTH / wide, _TALLEST / high, ROOMY / apart))  # A phone has more room down than across.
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


def _ground(map: RegionMap, patches: dict[int, Patch], frame: Box) -> Image.Image:
    image = Image.new("RGB", frame.size, rgb(GROUND[Terrain.SEA]))
    dry = Image.new("L", frame.size)
    land = [region for region in map.regions if _terrain(region) is not Terrain.SEA]
    for region in land:
        dry.paste(255, patches[region.number].box, patches[region.number].mask)
    for colour, reach in zip(SHALLOWS, (15, 6), strict=True):
        near = dry.filter(ImageFilter.GaussianBlur(reach))
        image.paste(rgb(colour), mask=near.point([min(255, max(0, level - 22) * 40) for level in range(256)]))
    for region in land:
        image.paste(rgb(GROUND[_terrain(region)]), patches[region.number].box, patches[region.number].mask)
    return image


def _with_scenery(bare: Image.Image, map: RegionMap, patches: dict[int, Patch], spacing: float) -> Image.Image:
    """Each terrain's drawing, wherever it fits inside its area."""
    image = bare.copy()
    for region in map.regions:
        box, mask, _ = patches[region.number]
        rng = Random(region.number)
        size = max(16, round(min(spacing, ROOMY) * (0.33 if _terrain(region) is Terrain.MOUNTAIN else 0.25)))
        step = round(size * _SPARSE.get(_terrain(region), 0.9))
        sprite, outside = drawing(_terrain(region), size), ImageChops.invert(mask)
        for row, top in enumerate(range(0, mask.height - size, round(step * 0.85))):
            for left in range(row % 2 * step // 2, mask.width - size, step):
                spot = Box.at(left + int(rng.random() * step / 4), top + int(rng.random() * step / 4), sprite.size)
                if not outside.crop(spot.grown(-size // 12)).getbbox():
                    sprite.stamp(image, box.left + spot.left, box.top + spot.top)
    return Image.blend(bare, image, 0.45)  # Any stronger, and on a phone it competes with the numbers.


def _draw_borders(
    image: Image.Image, map: RegionMap, shapes: Outlines, barriers: tuple[tuple[int, int], ...]
) -> Image.Image:
    """A mask of all their ink."""
    by_sea: dict[int, list[Line]] = {0: [], 1: [], 2: []}
    for (one, other), line in shapes.borders.items():
        by_sea[_is_sea(map, one) + _is_sea(map, other)].append(line)
    ink, large = Image.new("L", image.size), Image.new("L", (image.width * _SMOOTHING, image.height * _SMOOTHING))
    for lines, colour, width in (
        (by_sea[2], mix(GROUND[Terrain.SEA], WHITE, 0.4), 3),
        (by_sea[0], mix(SPACE, GROUND[Terrain.HILL], 0.3), 3),
        (by_sea[1], SHORE, 4),
        ([shapes.borders[pair] for pair in barriers], _BARRIER, 16),
    ):
        large.paste(0, (0, 0, *large.size))
        for line in lines:
            points = [(x * _SMOOTHING, y * _SMOOTHING) for x, y in line]
            ImageDraw.Draw(large).line(points, 255, width * _SMOOTHING, "curve")
        mask = large.reduce(_SMOOTHING)
        image.paste(rgb(colour), mask=mask)
        ink.paste(255, mask=mask)
    return ink


def _clear(patch: Patch, ink: Image.Image) -> Deflated:
    """What no owner's colour covers. That includes the borders, so that areas of one owner can be told apart."""
    return Deflated.of(ImageChops.lighter(ink.crop(patch.box), ImageChops.invert(patch.mask)))


def _aura(mask: Image.Image, reach: float) -> Pixels:
    """How near each pixel is to a region, up to two bands beyond its box. Those of several regions add up."""
    return np.minimum(levels_of(ImageOps.expand(mask, 2 * _BAND).filter(ImageFilter.GaussianBlur(reach))), _NEAR)


@lru_cache(maxsize=256)
def _washed(map: RegionMap, number: int, friends: tuple[int, ...], colour: int, palette: Palette) -> Canvas:
    """A region's box, with a tint, and a band of the owner's colour inside each frontier."""
    land = land_of(map)
    box = land.patches[number].box
    nearness = np.zeros(box.size[::-1], np.uint8)
    for other in land.touching[number]:
        if other not in friends:
            left, top, _, _ = land.patches[other].box.grown(2 * _BAND).moved(-box.left, -box.top)
            under, aura = meeting(nearness, land.auras[other], left, top)
            under += aura
    tint = 0 if _is_sea(map, number) else round(255 * _TINT)  # a red sea would look purple
    clear = land.clear[number].unpacked()
    image = Canvas(land.pixels, palette).crop(box)
    image.paste(rgb(colour), mask=Stencil(np.maximum(translated(nearness, _band(tint)), clear) - clear))
    return image


@cache
def _band(tint: int) -> bytes:
    return bytes(max(tint, min(255, 255 - (_NEAR - level) * 24)) for level in range(256))

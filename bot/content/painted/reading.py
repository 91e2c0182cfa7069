"""Reads a painted map. This loads scipy, so import it only where it is called."""

import colorsys
import io
import math
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from bot.boards.painting import DRAWING_SIDE, MOST_AREAS, Painting
from bot.boards.regions import Region, RegionMap
from bot.boards.terrain import Terrain
from bot.content.painted import clutter, rasters
from bot.content.painted.clutter import Furniture
from bot.content.painted.files import open_picture
from bot.content.painted.patches import bands, find_patches, reunited
from bot.content.painted.rasters import Raster, Touching, find_borders
from bot.content.problems import Problems
from bot.drawing.palette import rgb
from bot.engine.materials import Upload

_WORKING_PIXELS = 4_500_000
_LEAST_SIDE = 200
_NOISY_RIM = 8
"""In pixels: one block of a JPEG."""


class _Spot(NamedTuple):
    """The middle of the largest circle inside an area."""

    x: int
    y: int
    radius: float


def read_painted(upload: Upload) -> RegionMap:
    image = open_picture(upload)
    width, height = image.size
    image = _for_working(image)
    pixels = bands(image)
    patches, areas, touching, off_map = _areas(*find_patches(image, pixels), pixels)
    colours, spots = rasters.colours(pixels, patches), _spots(areas, patches)
    spots = {area: spot for area, spot in spots.items() if area not in off_map}
    canvas = clutter.canvas(areas, colours, touching)
    chosen = [area for area in spots if area not in canvas]
    if canvas and not clutter.holds_together(touching, chosen):  # then it is the sea between islands
        chosen = list(spots)
    _check_count(len(chosen))
    chosen = _in_reading_order(chosen, spots)
    numbers = np.zeros(len(colours), np.uint16)
    numbers[chosen] = range(1, len(chosen) + 1)
    painting = _painting(image, numbers[areas])
    scale = painting.width / image.width
    shades = [int.from_bytes(bytes(round(level) for level in colours[area][:3]), "big") for area in chosen]
    regions = []
    for number, (area, terrain) in enumerate(zip(chosen, guess_terrains(shades), strict=True), 1):
        across, down = (spots[area].x + 0.5) / image.width, (spots[area].y + 0.5) / image.height
        regions.append(
            Region(
                number,
                terrain=Terrain.SEA if area in canvas else Terrain(terrain),
                point=(int(across * width), int(down * height)),
                area=number,
                spot=(int(across * painting.width), int(down * painting.height)),
                room=int(spots[area].radius * scale),
            )
        )
    pairs = ((int(numbers[area]), int(numbers[other])) for area in chosen for other in touching[area])
    return RegionMap(tuple(regions), tuple(sorted(pair for pair in pairs if pair[0] < pair[1])), painting=painting)


def _for_working(image: Image.Image) -> Image.Image:
    """On white, as viewers show it, and of a size that bounds the time and the memory."""
    if image.width * image.height > _WORKING_PIXELS:
        image = image.reduce(2)
    elif min(image.size) < _LEAST_SIDE:
        times = math.ceil(_LEAST_SIDE / min(image.size))
        image = image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)
    if image.mode == "RGBA":
        alpha = image.getchannel("A")
        image = Image.composite(image.convert("RGB"), Image.new("RGB", image.size, "white"), alpha)
        if alpha.getextrema() != (255, 255):
            image.putalpha(alpha)
    return image


def _areas(patches: Raster, stray: int, pixels: Raster) -> tuple[Raster, Raster, Touching, list[int]]:
    """The patches that stay, the same grown to fill the picture, their borders, and which of them are off the map."""
    _check_count(int(patches.max()), leeway=10)
    filled, areas, touching = _filled(patches, stray, pixels)
    numbers = reunited(filled, areas, pixels, rasters.colours(pixels, patches), stray)
    if numbers.max() < len(numbers) - 1:
        del areas
        patches, filled = numbers[patches], numbers[filled]
        areas, touching = _grown(filled)
    sizes, colours = rasters.sizes(areas), rasters.colours(pixels, patches)
    radii = np.array([0, *(spot.radius for spot in _spots(areas, patches).values())])
    on_edge = set(np.concatenate([areas[0], areas[-1], areas[:, 0], areas[:, -1]]).tolist())
    false = clutter.lettering(sizes, colours, radii, touching, on_edge)
    false += clutter.scraps(filled, pixels, colours, radii, touching)
    furniture = Furniture(patches, areas, colours, radii, touching)
    swatches, panels = furniture.keys()
    false += swatches + furniture.numbers()
    off_map = panels + furniture.frames()
    if false:
        del filled, areas, furniture
        keep = ~np.isin(np.arange(len(sizes)), [0, *false])
        patches = rasters.kept(patches, keep)
        off_map = [int(keep[: area + 1].sum()) for area in off_map if keep[area]]
        _, areas, touching = _filled(patches, stray, pixels)
    return patches, areas, touching, off_map


def _filled(patches: Raster, stray: int, pixels: Raster) -> tuple[Raster, Raster, Touching]:
    """Noise keeps a patch well back from its edges, and so wide a gap would hide a short border."""
    filled = rasters.flooded(patches, pixels, stray, _NOISY_RIM)
    return filled, *_grown(filled)


def _grown(filled: Raster) -> tuple[Raster, Touching]:
    areas, nearest = rasters.grown(filled)
    return areas, find_borders(areas, nearest)


def _check_count(count: int, leeway: int = 1) -> None:
    if count > MOST_AREAS * leeway:
        raise Problems(f"The picture has {count:,} areas, and the limit is {MOST_AREAS}.")
    if count < 2:
        advice = "Give neighbours different colours, or draw an unbroken line between them."
        raise Problems(f"I found {'only one area' if count else 'no areas'} in the picture. {advice}")


def _spots(areas: Raster, patches: Raster) -> dict[int, _Spot]:
    """Each lies on the area's own colour, and so never on a number that is written there."""
    step = max(1, round(math.sqrt(areas.size) / 700))
    coarse, plain = areas[::step, ::step], patches[::step, ::step]
    depth: Raster = ndimage.distance_transform_edt(np.pad(rasters.spread(coarse) == 0, 1))[1:-1, 1:-1]
    spots = {}
    for area, box in enumerate(ndimage.find_objects(plain, int(patches.max())), 1):
        if box is None:  # it slipped between the samples
            y, x = np.argwhere(patches == area)[0]
            spots[area] = _Spot(int(x), int(y), step)
            continue
        inside = (depth[box] + 1) * (plain[box] == area)
        deepest = np.argwhere(inside >= 0.95 * inside.max())
        y, x = deepest[np.argmin(((deepest - deepest.mean(axis=0)) ** 2).sum(axis=1))]
        spots[area] = _Spot(int(x + box[1].start) * step, int(y + box[0].start) * step, float(inside[y, x]) * step)
    return spots


def _in_reading_order(areas: list[int], spots: dict[int, _Spot]) -> list[int]:
    line_height = 1.3 * float(np.median([spots[area].radius for area in areas]))
    lines: list[list[int]] = []
    for area in sorted(areas, key=lambda area: spots[area].y):
        if not lines or spots[area].y - spots[lines[-1][0]].y > line_height:
            lines.append([])
        lines[-1].append(area)
    return [area for line in lines for area in sorted(line, key=lambda area: spots[area].x)]


def _painting(image: Image.Image, numbers: Raster) -> Painting:
    width, height = (round(side * DRAWING_SIDE / max(image.size)) for side in image.size)
    scaled = image.convert("RGB").resize((width, height), Image.Resampling.BILINEAR)
    file = io.BytesIO()
    scaled.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=4)
    labels = Image.fromarray(numbers.astype("<u2")).resize((width, height), Image.Resampling.NEAREST)
    return Painting(width, height, file.getvalue(), zlib.compress(labels.tobytes(), 4))


def guess_terrains(colours: Sequence[int]) -> list[str]:
    shades = [colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb(colour))) for colour in colours]
    terrains = [_terrain(360 * hue, saturation, value) for hue, saturation, value in shades]
    if set(terrains) == {"tundra"}:  # an outline map that was never coloured in
        return ["plain"] * len(terrains)
    if "forest" not in terrains:  # of two clearly different greens, the darker is the forest
        lightest = max((shade[2] for shade, kind in zip(shades, terrains, strict=True) if kind == "plain"), default=0)
        for area, (_, _, value) in enumerate(shades):
            if terrains[area] == "plain" and value < min(0.72, lightest - 0.15):
                terrains[area] = "forest"
    return terrains


def _terrain(hue: float, saturation: float, value: float) -> str:
    if value < 0.16:
        return "city"
    if saturation < 0.13 or (saturation < 0.2 and 170 <= hue < 260 and value > 0.9):
        return "tundra" if value > 0.82 else "mountain"
    if 170 <= hue < 260:
        return "sea" if saturation > 0.23 or value > 0.7 else "mountain"
    if 68 <= hue < 170:
        return "forest" if value < 0.6 else "plain"
    if 14 <= hue < 68:
        if value > 0.76:
            return "desert"
        return "mountain" if value < 0.45 and hue < 45 else "hill"
    return "city"

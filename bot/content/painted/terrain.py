"""Terrain, guessed from the colours that people give it."""

import colorsys
from collections.abc import Sequence

from bot.drawing.palette import rgb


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

"""A GM's own picture as a chart."""

import zlib
from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from bot.boards.painting import Painting
from bot.drawing.geometry import Box, Pixel
from bot.games.war.content.warmap import WarMap
from bot.games.war.picture.chart import borders_of, parted

_SHRINK = 4
_LINE = 6
"""Areas touch across a painted line of up to so many shrunken pixels."""


@lru_cache(maxsize=4)
def survey(map: WarMap, painting: Painting) -> tuple[dict[int, Pixel], float, tuple[tuple[int, int], ...]]:
    """Where each area has most room, how far apart areas are, and the borders that the picture does not show."""
    whole = np.frombuffer(zlib.decompress(painting.labels), "<u2").reshape(painting.height, painting.width)
    labels = whole[::_SHRINK, ::_SHRINK]
    middles, sizes, touching = {}, [], {}
    for area in map.areas:
        inside = labels == area.number
        sizes.append(int(inside.sum()))
        if not sizes[-1]:
            y, x = np.unravel_index((whole == area.number).argmax(), whole.shape)
            middles[area.number], touching[area.number] = (int(x), int(y)), set(area.neighbours)
            continue
        mask = Image.fromarray(inside.astype("uint8") * 255)
        box = Box(*(mask.getbbox() or (0, 0, 1, 1))).grown(_LINE)
        mask = mask.crop(box)
        room = np.asarray(mask.filter(ImageFilter.GaussianBlur(sizes[-1] ** 0.5 / 3))) * (np.asarray(mask) > 0)
        y, x = np.unravel_index(room.argmax(), room.shape)
        middles[area.number] = ((box.left + int(x)) * _SHRINK, (box.top + int(y)) * _SHRINK)
        near = np.asarray(mask.filter(ImageFilter.BoxBlur(_LINE))) > 0
        beside = np.asarray(Image.fromarray(labels.astype("int32")).crop(box))
        touching[area.number] = set(np.unique(beside[near]).tolist())
    spacing = max(24.0, float(np.median(sizes)) ** 0.5 * _SHRINK * 0.9)
    links = tuple((one, other) for one, other in borders_of(map) if other not in touching[one])
    return parted(middles, Box(0, 0, painting.width, painting.height), spacing), spacing, links

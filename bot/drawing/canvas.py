"""A picture that is drawn in the palette that it is saved in.

Pillow blends only in full colour, which has four times the bytes and must be indexed afterwards. Here each blend is
looked up in a table, and a finished picture goes to the encoder as it is.
"""

import math
import weakref
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image

from bot.drawing.geometry import Box, Pixel, Size, scaled
from bot.drawing.palette import rgb

Pixels = NDArray[np.uint8]
Ink = tuple[int, ...]

_STEPS = 64
"""Of opacity. No palette has so many blends of two colours."""
_WAYPOINTS = 4
_STRIP, _SMALL = 32_768, 8192
_ROW = np.array([256], np.uint16)
_STEP_OF = bytes(round(level * _STEPS / 255) for level in range(256))


class Palette:
    """Up to 256 colours, and what each becomes under another."""

    def __init__(self, colours: tuple[int, ...]) -> None:
        self.inks: list[Ink] = [rgb(colour) for colour in dict.fromkeys(colours)]
        self.channels = bytes(channel for ink in self.inks for channel in ink)
        self.table = np.frombuffer(self.channels.ljust(768, b"\0"), np.uint8).reshape(256, 3)
        self._image = Image.new("P", (1, 1))
        self._image.putpalette(self.channels)
        self.under = lru_cache(maxsize=96)(self._under)  # 17 kB each

    def nearest(self, image: Image.Image) -> Image.Image:
        return image.quantize(palette=self._image, dither=Image.Dither.NONE)

    def _under(self, ink: Ink) -> Pixels:
        """A row for each step of the ink's opacity, and a column for each colour that it may be laid on."""
        parts = np.linspace(0, 1, _STEPS + 1)[:, None, None]
        blends = Image.fromarray((self.table * (1 - parts) + np.array(ink) * parts).round().astype(np.uint8))
        table = np.array(self.nearest(blends))
        table[0] = np.arange(256)  # Pillow's search is rough, and may take a colour for its neighbour.
        if ink in self.inks:
            table[-1] = self.inks.index(ink)
        return table

    @cached_property
    def between(self) -> Pixels:
        """For each of a few points on the way from one colour to another, a table of every two."""
        parts = np.linspace(0, 1, _WAYPOINTS, endpoint=False, dtype=np.float32)
        blends = ((self.table[:, None] * (1 - part) + self.table * part + 0.5).astype(np.uint8) for part in parts)
        tables, own = np.array([self.nearest(Image.fromarray(blend)) for blend in blends]), np.arange(256)
        tables[:, own, own] = own
        return tables

    def index(self, ink: Ink) -> int:
        return int(self.under(ink)[-1, 0])


palette_of = lru_cache(maxsize=16)(Palette)


class Stencil:
    """A mask, made ready for a canvas."""

    def __init__(self, levels: Pixels, corner: Pixel = (0, 0)) -> None:
        self.left, self.top = corner
        steps = translated(levels, _STEP_OF)
        self.steps: NDArray[Any] = steps * _ROW if steps.size <= _SMALL else steps
        """Of opacity. A small one has each as the start of its row in a table, which takes twice the room."""

    @classmethod
    def of(cls, mask: Image.Image) -> "Stencil":
        """Cut down to what it covers."""
        box = mask.getbbox() or (0, 0, 0, 0)
        return cls(levels_of(mask)[box[1] : box[3], box[0] : box[2]], box[:2])


class Deflated:
    """Pixels that are kept for long, in about a tenth of their room. Unpacking takes a millisecond for two million."""

    def __init__(self, pixels: Pixels) -> None:
        self._shape, self._data = pixels.shape, isal_zlib.compress(pixels.tobytes(), 1)

    @classmethod
    def of(cls, mask: Image.Image) -> "Deflated":
        return cls(levels_of(mask))

    def unpacked(self) -> Pixels:
        """They cannot be written to."""
        data = isal_zlib.decompress(self._data, bufsize=math.prod(self._shape) + 1)
        return np.frombuffer(data, np.uint8).reshape(self._shape)


def levels_of(mask: Image.Image) -> Pixels:
    return np.frombuffer(mask.tobytes(), np.uint8).reshape(mask.size[::-1])


def translated(levels: Pixels, table: bytes) -> Pixels:
    """Twice as quick as numpy's own look-up."""
    return np.frombuffer(bytearray(levels.tobytes()).translate(table), np.uint8).reshape(levels.shape)


def meeting(under: Pixels, over: NDArray[Any], left: int, top: int) -> tuple[Pixels, NDArray[Any]]:
    """The part of each that lies on the other, when one is put there."""
    height, width = over.shape
    if left < 0 or top < 0:
        return meeting(under, over[max(0, -top) :, max(0, -left) :], max(0, left), max(0, top))
    under = under[top : top + height, left : left + width]
    return under, over if under.shape == over.shape else over[: under.shape[0], : under.shape[1]]


_stencils: dict[int, Stencil] = {}


def _stencil_of(mask: Image.Image) -> Stencil:
    """Kept for as long as the mask is. An image has no hash, so it is known by its identity."""
    stencil = _stencils[id(mask)] = Stencil.of(mask)
    weakref.finalize(mask, _stencils.pop, id(mask), None)
    return stencil


class Canvas:
    """It has the methods of a Pillow image that we draw with. A mask must not change once it has been used here."""

    def __init__(self, pixels: Pixels, palette: Palette) -> None:
        self.pixels, self.palette = pixels, palette
        self.height, self.width = pixels.shape
        self.size: Size = self.width, self.height

    @classmethod
    def new(cls, size: Size, colour: int, colours: tuple[int, ...]) -> "Canvas":
        palette = palette_of(colours)
        return cls(np.full(size[::-1], palette.index(rgb(colour)), np.uint8), palette)

    @classmethod
    def of(cls, image: Image.Image, colours: tuple[int, ...]) -> "Canvas":
        palette = palette_of(colours)
        return cls(np.array(palette.nearest(image)), palette)

    def blank(self, size: Size, colour: int) -> "Canvas":
        """Another in the same palette."""
        return Canvas(np.full(size[::-1], self.palette.index(rgb(colour)), np.uint8), self.palette)

    def copy(self) -> "Canvas":
        return Canvas(self.pixels.copy(), self.palette)

    def crop(self, box: Box) -> "Canvas":
        """What lies beyond the edge has the palette's first colour."""
        part = Canvas(np.zeros(box.size[::-1], np.uint8), self.palette)
        part.lay(self, (-box.left, -box.top))
        return part

    def paste(self, ink: Ink, box: Sequence[int] = (0, 0), mask: Image.Image | Stencil | None = None) -> None:
        """Fills a box, or paints through a mask whose corner is at the box's."""
        if mask is None:
            left, top, right, bottom = (max(0, edge) for edge in box)
            self.pixels[top:bottom, left:right] = self.palette.index(ink)
            return
        stencil = mask if isinstance(mask, Stencil) else _stencils.get(id(mask)) or _stencil_of(mask)
        under, steps = meeting(self.pixels, stencil.steps, box[0] + stencil.left, box[1] + stencil.top)
        if stencil.steps.size > _SMALL:
            under[...] = looked_up(self.palette.under(ink), steps, under)
        else:
            places = under.astype(np.uint16)
            places += steps
            under[...] = self.palette.under(ink).take(places, mode="clip")

    def paste_each(self, ink: Ink, corners: NDArray[np.intp], mask: Image.Image) -> None:
        """Through one mask at many corners, at once. Where two of them overlap, only the later is painted."""
        (width, height), (lefts, tops) = mask.size, corners.T
        inside = (lefts >= 0) & (tops >= 0) & (lefts + width <= self.width) & (tops + height <= self.height)
        for corner in corners[~inside].tolist():
            self.paste(ink, corner, mask)
        steps = translated(levels_of(mask), _STEP_OF)
        ys, xs = np.nonzero(steps)
        places = (tops * self.width + lefts)[inside, None] + (ys * self.width + xs)
        self.pixels.put(places, self.palette.under(ink).take(steps[ys, xs] * _ROW + self.pixels.take(places)))

    def veil(self, ink: Ink, opacity: float, box: Box, where: NDArray[np.bool_] | None = None) -> None:
        """Lays so much of an ink evenly over a box, in half the time that a mask would take."""
        table, (left, top, right, bottom) = self.palette.under(ink)[round(opacity * _STEPS)], (max(0, it) for it in box)
        veiled = Canvas(translated(self.pixels[top:bottom, left:right], table.tobytes()), self.palette)
        if where is not None:
            where = where[top - box.top :, left - box.left :][: veiled.height, : veiled.width]
        self.lay(veiled, (left, top), where)

    def lay(self, other: "Canvas", at: Sequence[int] = (0, 0), where: NDArray[np.bool_] | None = None) -> None:
        """Copies another canvas of the same colours onto this one."""
        under, pixels = meeting(self.pixels, other.pixels, *at)
        if where is None:
            under[...] = pixels
        else:  # Twice as quick as numpy's own masked copy.
            under ^= (under ^ pixels) * meeting(self.pixels, where, *at)[1].view(np.uint8)

    def scaled(self, scale: float) -> "Canvas":
        """Halved as often as it can be, and then interpolated. Its size has no say in where a pixel lands."""
        pixels, size = self.pixels, scaled(self.size, scale)
        while scale <= 0.5:
            pixels, scale = _halved(pixels, self.palette.between[_WAYPOINTS // 2]), 2 * scale
        for length in size[::-1] if scale != 1 else ():
            pixels = _stretched(pixels, length, scale, self.palette.between)
        return Canvas(pixels, self.palette)

    def indexed(self) -> Image.Image:
        """It shares the canvas's memory."""
        image = Image.frombuffer("P", self.size, self.pixels, "raw", "P", 0, 1)
        image.putpalette(self.palette.channels)
        return image

    def convert(self, mode: str) -> Image.Image:
        return self.indexed().convert(mode)


def strips(height: int, width: int) -> Iterator[slice]:
    """Of rows. numpy widens every index to eight bytes, which for a whole picture would not fit a processor's cache."""
    rows = max(1, _STRIP // max(1, width))
    return (slice(top, top + rows) for top in range(0, height, rows))


def looked_up(table: Pixels, rows: Pixels, columns: Pixels) -> Pixels:
    """For each pixel of two pictures, its entry in a table that is 256 wide."""
    found = np.empty(rows.shape, np.uint8)
    for strip in strips(*rows.shape):
        table.take(rows[strip] * _ROW + columns[strip], mode="clip", out=found[strip])
    return found


def _halved(pixels: Pixels, halfway: Pixels) -> Pixels:
    height, width = pixels.shape
    pairs = (np.pad(pixels, ((0, 0), (0, 1)), "edge") if width % 2 else np.ascontiguousarray(pixels)).view(np.uint16)
    narrow = np.empty((height + height % 2, pairs.shape[1]), np.uint8)
    for strip in strips(*pairs.shape):
        halfway.take(pairs[strip], mode="clip", out=narrow[:height][strip])
    narrow[-1] = narrow[height - 1]
    return looked_up(halfway, narrow[::2], narrow[1::2])


def _stretched(pixels: Pixels, length: int, scale: float, between: Pixels) -> Pixels:
    """To so many rows, and turned on its side. Each lies part of the way from an old one to the next."""
    places = np.clip((np.arange(length) + 0.5) / scale - 0.5, 0, len(pixels) - 1)
    above, waypoints = places.astype(np.intp), (places % 1 * _WAYPOINTS).round()
    found = pixels[above + (waypoints == _WAYPOINTS)]
    for waypoint in range(1, _WAYPOINTS):
        rows = np.flatnonzero(waypoints == waypoint)
        found[rows] = looked_up(between[waypoint], found[rows], pixels[above[rows] + 1])
    return np.ascontiguousarray(found.T)


Surface = Canvas | Image.Image
"""What can be drawn on. An image is in full colour, for when its colours cannot be foreseen."""

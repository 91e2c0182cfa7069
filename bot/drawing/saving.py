"""Saving a picture quickly and small, and smaller still where it is wanted so, as a replay's frames are."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np
from isal import isal_zlib
from PIL import Image

from bot.drawing.canvas import Canvas, Pixels, Surface, levels_of
from bot.drawing.geometry import Size, scaled

_NEARLY = 0.94
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CHUNKS = b"IHDR", b"PLTE", b"IDAT", b"IEND"
_INDEXED = bytes([8, 3, 0, 0, 0])
"""Eight bits a pixel, which name a colour of the palette, and no interlacing."""
_wanted: ContextVar[Size | None] = ContextVar("wanted", default=None)


@contextmanager
def saving_within(size: Size) -> Iterator[None]:
    """Meanwhile, every picture that this thread encodes is fitted to the size first, which saves time."""
    token = _wanted.set(size)
    try:
        yield
    finally:
        _wanted.reset(token)


def _scale(size: Size, room: Size) -> float:
    """Halving is quicker and sharper than any other scale, and so is preferred to a slightly closer fit."""
    scale = min(room[0] / size[0], room[1] / size[1])
    return 0.5 if _NEARLY <= 0.5 / scale <= 1 else scale


def encode(image: Surface) -> bytes:
    """A PNG in up to 256 colours: a canvas's own, or else those that suit the picture."""
    scale = _scale(image.size, room) if (room := _wanted.get()) else 1
    if isinstance(image, Canvas):
        return png_of(image.scaled(scale).pixels, image.palette.channels)
    image = image if scale == 1 else image.resize(scaled(image.size, scale), Image.Resampling.HAMMING)
    indexed = image.quantize(256, Image.Quantize.FASTOCTREE)
    return png_of(levels_of(indexed), bytes(indexed.getpalette() or ()))


def png_of(pixels: Pixels, palette: bytes) -> bytes:
    """ISA-L deflates a map in a quarter of the time of Pillow's quickest setting, and a little smaller."""
    height, width = pixels.shape
    rows = np.empty((height, 1 + width), np.uint8)
    rows[:, 0], rows[:, 1:] = 0, pixels  # Each starts with its filter, which is none.
    header, data = struct.pack(">II", width, height) + _INDEXED, isal_zlib.compress(rows.data, 2)
    return b"".join((_SIGNATURE, *map(_chunk, _CHUNKS, (header, palette, data, b""))))


def decode(png: bytes) -> tuple[Pixels, bytes] | None:
    """The pixels and palette of a PNG that was written here, in a third of Pillow's time. Any other kind gives None."""
    chunks, at = [], len(_SIGNATURE)
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        chunks.append((kind, png[at + 8 : at + 8 + length]))
        at += length + 12
    if tuple(kind for kind, _ in chunks) != _CHUNKS or not (header := chunks[0][1]).endswith(_INDEXED):
        return None
    rows = np.frombuffer(isal_zlib.decompress(chunks[2][1]), np.uint8).reshape(int.from_bytes(header[4:8]), -1)
    return None if rows[:, 0].any() else (rows[:, 1:], chunks[1][1])


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", isal_zlib.crc32(body, isal_zlib.crc32(kind)))

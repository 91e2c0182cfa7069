"""Checking a painting that did not come from our own reader, such as one in an export. This loads Pillow."""

import io
import sys
import zlib
from array import array

from PIL import Image

from bot.boards.painting import DRAWING_SIDE, MOST_AREAS, Painting
from bot.content.problems import Problems


def check_painting(painting: Painting) -> None:
    """Its digest does not cover its size, so the size must be the picture's own."""
    size = painting.width, painting.height
    if min(size) < 1 or max(size) != DRAWING_SIDE:
        raise Problems(f"The painting is {size[0]} by {size[1]} pixels, and its long side must be {DRAWING_SIDE}.")
    try:
        with Image.open(io.BytesIO(painting.picture), formats=["PNG"]) as image:
            sound = (image.size, image.mode) == (size, "P") and image.load() is not None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        sound = False
    if not sound:
        raise Problems("The painting's picture is damaged, or is not of the size that it claims.")
    unpacker, length = zlib.decompressobj(), 2 * painting.width * painting.height
    try:
        labels = unpacker.decompress(painting.labels, length + 1)
    except zlib.error:
        labels = b""
    if len(labels) != length or not unpacker.eof or unpacker.unused_data:
        raise Problems("The painting's areas are damaged, or do not cover its picture.")
    numbers = array("H", labels)
    if sys.byteorder == "big":
        numbers.byteswap()
    if not 0 < max(numbers) <= MOST_AREAS:
        raise Problems(f"A painting has from 1 to {MOST_AREAS} areas.")

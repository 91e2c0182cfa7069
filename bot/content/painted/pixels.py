"""From an upload to pixels, as a viewer would show them. Its size is checked before it is unpacked."""

import io
import warnings

from PIL import Image, ImageOps

from bot.content.formats import PICTURES, SAVE_A_PAINTING, expect
from bot.content.problems import Problems
from bot.engine.materials import Upload

MOST_PIXELS = 4096 * 4096
_SHORTEST_SIDE = 8
_LONGEST_SHAPE = 10
_MOST_SCANS = 500

_TOO_LARGE = "The picture is larger than the limit of 16 megapixels. Scale it down: 2000 pixels across is plenty."


def open_picture(upload: Upload) -> Image.Image:
    """In RGB, or in RGBA if some of it is transparent."""
    expect(upload, PICTURES, SAVE_A_PAINTING)
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(upload.data), formats=("PNG", "JPEG", "GIF", "BMP", "WEBP"))
            _check_size(*image.size)
            if image.format in ("JPEG", "MPO") and upload.data.count(b"\xff\xda") > _MOST_SCANS:
                raise ValueError("Each scan is a pass over the whole picture.")
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I"):  # 16-bit greys, which `convert` would clip
                image = image.point(lambda level: level / 256).convert("L")
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Problems:
        raise
    except Image.DecompressionBombError:
        raise Problems(_TOO_LARGE) from None
    except Exception:  # Pillow's decoders raise errors of many types
        raise Problems("The picture is damaged. Save it again as PNG.") from None
    return image


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise Problems(_TOO_LARGE)
    if min(width, height) < _SHORTEST_SIDE:
        raise Problems(f"The picture is only {width} by {height} pixels, which is too small for a map.")
    if max(width, height) > _LONGEST_SHAPE * min(width, height):
        raise Problems(f"The picture's long side is more than the limit of {_LONGEST_SHAPE} times its short side.")

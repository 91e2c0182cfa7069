"""Maps of any sizes, as one GIF: the only animation that every Discord client plays by itself."""

from collections.abc import Sequence
from functools import lru_cache, partial
from io import BytesIO
from typing import Any

import numpy as np
from PIL import GifImagePlugin, Image

from bot.drawing import shapes, type
from bot.drawing.canvas import Canvas, palette_of
from bot.drawing.film import WIDTH, Frame, Screen, Step
from bot.drawing.inks import Colours
from bot.drawing.palette import GREY, ORANGE, SPACE, WHITE, mix, rgb
from bot.drawing.saving import decode
from bot.drawing.sprites import coloured, words

HEADER = 76
_MARGIN = 20
_TRACK = mix(SPACE, GREY, 0.35)
_OWN_COLOURS = (*(mix(SPACE, WHITE, part / 8) for part in range(9)), GREY, ORANGE, _TRACK)


def encoded(screen: Screen, steps: Sequence[Step]) -> list[bytes]:
    """Each frame with its own palette and only its changes. Pillow's writer would hold every frame whole."""
    composed = lru_cache(maxsize=2)(partial(_composed, screen))
    return [_part(before and composed(before), composed(frame), milliseconds) for before, frame, milliseconds in steps]


def _part(shown: Canvas | None, image: Canvas, milliseconds: int) -> bytes:
    header = [] if shown else GifImagePlugin.getheader(Image.new("P", image.size), info={"loop": 0})[0]
    indexed, clear = _changes(shown, image)
    options: dict[str, Any] = {} if clear is None else {"transparency": clear}
    pieces = GifImagePlugin.getdata(indexed, duration=milliseconds, disposal=1, include_color_table=True, **options)
    part = b"".join((*header, *pieces))
    pieces.clear()  # Some versions of Pillow keep the list alive until a collection.
    return part


def _composed(screen: Screen, frame: Frame) -> Canvas:
    board = _opened(frame.file.read_bytes())
    board = board.scaled(min(screen.width / frame.width, (screen.height + 0.5) / board.height))
    header = _header(board, frame, screen.last).scaled(screen.width / WIDTH)
    image = board.blank((screen.width, header.height + screen.height), SPACE)
    image.lay(header)
    image.lay(board, ((screen.width - board.width) // 2, header.height))  # Or it would jump as its legend grows.
    return image


def _opened(png: bytes) -> Canvas:
    """In its own palette, if that has the colours of a header or room for them, as those of our maps do."""
    if (ours := decode(png)) and (colours := _extended(ours[1])):
        return Canvas(ours[0], palette_of(colours))
    whole = Image.open(BytesIO(png)).convert("RGB")
    chosen = whole.quantize(255 - len(_OWN_COLOURS), Image.Quantize.FASTOCTREE).getpalette()
    return Canvas.of(whole, _OWN_COLOURS + _colours(bytes(chosen or ())))


def _colours(channels: bytes) -> Colours:
    return tuple(int.from_bytes(channels[at : at + 3]) for at in range(0, len(channels), 3))


@lru_cache(maxsize=4)
def _extended(channels: bytes) -> Colours | None:
    colours = _colours(channels)
    longer = tuple(dict.fromkeys(colours + _OWN_COLOURS))[:256]
    return longer if longer[: len(colours)] == colours and {SPACE, WHITE, GREY, ORANGE} <= {*longer} else None


def _header(board: Canvas, frame: Frame, last: int) -> Canvas:
    image, count = board.blank((WIDTH, HEADER), SPACE), words(f"{frame.number} / {last}", type.SMALLEST, GREY)
    count.stamp(image, WIDTH - _MARGIN - count.width, 17)
    coloured(type.fitted(frame.title, 40, WIDTH - 3 * _MARGIN - count.width), WHITE).stamp(image, _MARGIN, 12)
    track = WIDTH - 2 * _MARGIN
    done = max(10, track * (frame.number - 1) // (last - 1) if last > 1 else track)
    coloured(shapes.plate(track, 10, 4), _TRACK).stamp(image, _MARGIN, 59)
    image.paste(rgb(ORANGE), (_MARGIN + 5, 59, _MARGIN + done - 5, 69))
    for left in (_MARGIN, _MARGIN + done - 10):  # A mask of each length would fill the cache of plates.
        coloured(shapes.plate(10, 10, 4), ORANGE).stamp(image, left, 59)
    return image


def _changes(shown: Canvas | None, image: Canvas) -> tuple[Image.Image, int | None]:
    """The frame before shows through wherever it is the same, by means of a palette entry that no change needs."""
    if shown is None or shown.palette.channels != image.palette.channels:
        return image.indexed(), None
    changed = (image.pixels != shown.pixels).view(np.uint8)
    clear = len(image.palette.inks)
    if clear == 256:
        counts = image.indexed().histogram(Image.fromarray(changed))
        if counts[clear := counts.index(min(counts))]:
            return image.indexed(), None
    indexed = Canvas((image.pixels ^ clear) * changed ^ clear, image.palette).indexed()
    indexed.putpalette(image.palette.table.tobytes())
    return indexed, clear

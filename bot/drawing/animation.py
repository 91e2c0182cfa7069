"""Maps of any sizes, as one GIF: the only animation that every Discord client plays by itself."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image

from bot.drawing import shapes, type
from bot.drawing.canvas import Canvas, palette_of
from bot.drawing.inks import Colours
from bot.drawing.palette import GREY, ORANGE, SPACE, WHITE, mix, rgb
from bot.drawing.sampling import NARROW, WIDTH, spread
from bot.drawing.saving import decode
from bot.drawing.sprites import coloured, words

HEADER = 76
HOLD_MS = 4000
_MARGIN = 20
_WHOLE_MS, _QUICKEST_MS, _SLOWEST_MS = 24_000, 450, 1200
_TRACK = mix(SPACE, GREY, 0.35)
_OWN_COLOURS = (*(mix(SPACE, WHITE, part / 8) for part in range(9)), GREY, ORANGE, _TRACK)
_NEARLY_FULL = 0.97
_TALLER = 1.1
"""A map whose legend has grown by a line or two keeps its scale."""


class Frame(NamedTuple):
    png: Callable[[], bytes]
    """Fetches it, so that only one is in memory."""
    title: str
    number: int
    """Its place in the whole game, from 1."""
    width: int = WIDTH
    """Of the film that it was drawn for."""


def plan(pairs: Sequence[tuple[Frame, Frame]], count: int, most_bytes: int) -> tuple[int, int]:
    """From a few pairs of neighbours among so many frames: how wide a film could be, and how many it could keep."""

    def room(width: int) -> float:
        film = _Film([frame for pair in pairs for frame in pair], width)
        return most_bytes * len(pairs) / sum(len(film.piece(*pair, _QUICKEST_MS)) for pair in pairs) - 1

    if (narrow := room(NARROW)) < count:
        return NARROW, max(2, int(narrow))
    return WIDTH if narrow * NARROW / WIDTH >= count and room(WIDTH) >= count else NARROW, count


def animate(frames: Sequence[Frame], most_bytes: int) -> tuple[bytes, int]:
    """The GIF, and how many frames it has. To fit, it is made smaller, and then loses frames, but never its ends."""
    count, film = len(frames), _Film(frames, min(frame.width for frame in frames))
    while True:
        gif = film.gif([frames[place] for place in spread(len(frames), count)])
        if len(gif) <= most_bytes or (count <= 2 and film.width == NARROW):
            return gif, count
        if film.width == NARROW:
            count = max(2, int(count * _NEARLY_FULL * most_bytes / len(gif)))
        else:
            film = _Film(frames, NARROW)


class _Film:
    """Each frame has its own palette and only its changes. Pillow's writer would hold every frame whole."""

    def __init__(self, frames: Sequence[Frame], width: int) -> None:
        self.width, self._last = width, frames[-1].number
        heights = sorted(round(Image.open(BytesIO(it.png())).height * width / it.width) for it in frames)
        usual = heights[len(heights) * 3 // 4]  # A few tall frames shrink, rather than leave all the others in a void.
        self._height = max(height for height in heights if height <= _TALLER * usual)
        self._top = HEADER * width // WIDTH
        self._pieces: dict[tuple[Frame | None, Frame, int], bytes] = {}
        """Of the last cut. One that drops a few frames has most of them again."""
        self._latest: tuple[Frame, Canvas] | None = None

    def gif(self, frames: Sequence[Frame]) -> bytes:
        pace = min(max(_WHOLE_MS // len(frames), _QUICKEST_MS), _SLOWEST_MS)
        steps = zip((None, *frames), frames, [pace] * (len(frames) - 1) + [HOLD_MS], strict=False)
        self._pieces = {step: self._pieces.get(step) or self.piece(*step) for step in steps}
        header, _ = GifImagePlugin.getheader(Image.new("P", (self.width, self._top + self._height)), info={"loop": 0})
        return b"".join((*header, *self._pieces.values(), b";"))

    def piece(self, before: Frame | None, frame: Frame, milliseconds: int) -> bytes:
        shown, image = before and self._composed(before), self._composed(frame)
        indexed, options = _changes(shown, image)
        parts = GifImagePlugin.getdata(indexed, duration=milliseconds, disposal=1, include_color_table=True, **options)
        piece = b"".join(parts)
        parts.clear()  # Some versions of Pillow keep the list alive until a collection.
        return piece

    def _composed(self, frame: Frame) -> Canvas:
        if not self._latest or self._latest[0] != frame:
            board = _opened(frame.png())
            board = board.scaled(min(self.width / frame.width, (self._height + 0.5) / board.height))
            image = board.blank((self.width, self._top + self._height), SPACE)
            image.lay(_header(board, frame, self._last).scaled(self.width / WIDTH))
            image.lay(board, ((self.width - board.width) // 2, self._top))  # Or it would jump as its legend grows.
            self._latest = frame, image
        return self._latest[1]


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


def _changes(shown: Canvas | None, image: Canvas) -> tuple[Image.Image, dict[str, int]]:
    """The frame before shows through wherever it is the same, by means of a palette entry that no change needs."""
    if shown is None or shown.palette.channels != image.palette.channels:
        return image.indexed(), {}
    changed = (image.pixels != shown.pixels).view(np.uint8)
    clear = len(image.palette.inks)
    if clear == 256:
        counts = image.indexed().histogram(Image.fromarray(changed))
        if counts[clear := counts.index(min(counts))]:
            return image.indexed(), {}
    indexed = Canvas((image.pixels ^ clear) * changed ^ clear, image.palette).indexed()
    indexed.putpalette(image.palette.table.tobytes())
    return indexed, {"transparency": clear}

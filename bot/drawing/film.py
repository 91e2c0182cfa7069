"""Choosing a replay's frames and their size. The bot does this itself, so it must not import Pillow."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import NamedTuple

WIDTH, NARROW = 800, 560
HOLD_MS = 4000
_WHOLE_MS, _QUICKEST_MS, _SLOWEST_MS = 24_000, 450, 1200
_SAMPLES = 4
_FEW = 24
_NEARLY_FULL = 0.97
_TALLER = 1.1
"""A map whose legend has grown by a line or two keeps its scale."""


class Frame(NamedTuple):
    file: Path
    """Its PNG. In memory, a replay's frames would be held twice by the bot and twice by the worker."""
    title: str
    number: int
    """Its place in the whole game, from 1."""
    width: int
    """Of the film that it was drawn for."""
    height: int


class Screen(NamedTuple):
    """The room for a map, and the number at which the film ends."""

    width: int
    height: int
    last: int


class Step(NamedTuple):
    before: Frame | None
    frame: Frame
    milliseconds: int


Encoder = Callable[[Screen, Sequence[Step]], Awaitable[list[bytes]]]
"""Gives the part of a GIF for each step."""


def frame_size(width: int, tall: bool = False) -> tuple[int, int]:
    """What a map is fitted to. A game of more than six needs a tall frame."""
    return width, (2100 if tall else 1120) * width // WIDTH


def spread(count: int, most: int) -> list[int]:
    """At most so many places of `range(count)`, evenly apart, with both ends."""
    if count <= most:
        return list(range(count))
    return [round(step * (count - 1) / (most - 1)) for step in range(most)]


def samples(count: int) -> list[int]:
    """The places of a few pairs of neighbours, by which to foresee a film's size. A short film needs none."""
    firsts = spread(count - 1, 2 * _SAMPLES + 1)[1::2] if count > _FEW else []
    return [place for first in firsts for place in (first, first + 1)]


async def plan(tried: Sequence[Frame], count: int, most_bytes: int, encode: Encoder) -> tuple[int, int]:
    """From the samples of so many frames: how wide a film could be, and how many it could keep."""
    steps = [Step(*pair, _QUICKEST_MS) for pair in zip(tried[::2], tried[1::2], strict=True)]

    async def room(width: int) -> int:
        return most_bytes * len(steps) // sum(map(len, await encode(_screen(tried, width), steps))) - 1

    if not steps:
        return WIDTH, count
    if (narrow := await room(NARROW)) < count:
        return NARROW, max(2, narrow)
    return WIDTH if await room(WIDTH) >= count else NARROW, count


async def animate(frames: Sequence[Frame], most_bytes: int, encode: Encoder) -> tuple[bytes, int]:
    """The GIF, and how many frames it has. To fit, it is made smaller, and then loses frames, but never its ends."""
    count, screen = len(frames), _screen(frames, min(frame.width for frame in frames))
    parts: dict[Step, bytes] = {}  # A cut that drops a few frames has most of them again.
    while True:
        steps = _steps([frames[place] for place in spread(len(frames), count)])
        parts = {step: parts[step] for step in steps if step in parts}
        new = [step for step in steps if step not in parts]
        parts.update(zip(new, await encode(screen, new), strict=True))
        if (size := sum(map(len, parts.values())) + 1) <= most_bytes or (count <= 2 and screen.width == NARROW):
            return b"".join((*(parts[step] for step in steps), b";")), count
        if screen.width == NARROW:
            count = max(2, int(count * _NEARLY_FULL * most_bytes / size))
        else:
            screen, parts = _screen(frames, NARROW), {}


def _screen(frames: Sequence[Frame], width: int) -> Screen:
    heights = sorted(round(frame.height * width / frame.width) for frame in frames)
    usual = heights[len(heights) * 3 // 4]  # A few tall frames shrink, rather than leave all the others in a void.
    return Screen(width, max(height for height in heights if height <= _TALLER * usual), frames[-1].number)


def _steps(frames: Sequence[Frame]) -> list[Step]:
    pace = min(max(_WHOLE_MS // len(frames), _QUICKEST_MS), _SLOWEST_MS)
    return [*map(Step, (None, *frames), frames, [pace] * (len(frames) - 1) + [HOLD_MS])]

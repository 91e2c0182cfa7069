"""Pictures that are wanted small, as a replay's frames are. Saving one at full size costs as much as drawing it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from PIL import Image

_NEARLY = 0.94
_wanted: ContextVar[tuple[int, int] | None] = ContextVar("wanted", default=None)


@contextmanager
def saving_within(size: tuple[int, int]) -> Iterator[None]:
    """Meanwhile, every picture that this thread encodes is fitted to the size first."""
    token = _wanted.set(size)
    try:
        yield
    finally:
        _wanted.reset(token)


def as_wanted(image: Image.Image) -> Image.Image:
    return fitted(image, size) if (size := _wanted.get()) else image


def fitted(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Halving is six times as quick as any other scale, and so is preferred to a slightly closer fit."""
    scale = min(size[0] / image.width, size[1] / image.height)
    if _NEARLY <= 0.5 / scale <= 1:
        return image.reduce(2)
    width, height = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize((width, height), Image.Resampling.HAMMING)

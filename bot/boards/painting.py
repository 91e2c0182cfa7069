"""What a painted map becomes."""

import hashlib

import msgspec

MOST_AREAS = 500
DRAWING_SIDE = 1600
"""The long side of every Painting."""
TERRAINS = ("plain", "mountain", "city", "sea", "forest", "hill", "desert", "tundra")


class Painting(msgspec.Struct, frozen=True):
    """The maker's picture at drawing size."""

    width: int
    height: int
    picture: bytes
    """A PNG."""
    labels: bytes
    """Each pixel's area number, or 0 for none, row by row, as little-endian 16-bit numbers compressed by zlib."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.picture + self.labels).hexdigest()


class Area(msgspec.Struct, frozen=True):
    number: int
    """From 1, in reading order."""
    x: int
    y: int
    """A pixel well inside it, in the upload as a viewer shows it."""
    terrain: str
    """One of TERRAINS, guessed from its colour."""
    neighbours: tuple[int, ...]
    colour: int
    point: tuple[int, int]
    """The same pixel in the Painting."""
    room: int
    """The radius of the circle around `point` that lies inside it."""
    pixels: int
    """How much of the Painting it covers."""


class PaintedMap(msgspec.Struct, frozen=True):
    painting: Painting
    areas: tuple[Area, ...]

"""Arcs and lines of sight between the centres of hexes, in whole numbers, so that no boundary is left to rounding."""

from collections.abc import Iterable
from functools import cache
from math import cos, radians

from bot.boards.hexes import Hex

_AHEAD = Hex(0, 0).neighbours()
_SCALE = 10**12


def in_arc(origin: Hex, facing: int, degrees: int, target: Hex) -> bool:
    """Whether the target's centre is inside an arc that is centred on the facing, boundary included."""
    q, r = target.q - origin.q, target.r - origin.r
    across, down = _AHEAD[facing]
    twice_dot = across * (2 * q + r) + down * (q + 2 * r)
    return twice_dot * abs(twice_dot) * _SCALE >= 4 * (q * q + q * r + r * r) * _signed_squared_cosine(degrees)


@cache
def _signed_squared_cosine(degrees: int) -> int:
    """Of half the arc. A centre can lie on the boundary only if this is a number of quarters, which comes out exact."""
    return round((1 + cos(radians(degrees))) / 2 * _SCALE) * (1 if degrees <= 180 else -1)


def crosses(one: Hex, other: Hex, place: Hex) -> bool:
    """Whether the line between two centres passes through a hex's interior. Touching an edge or a corner does not."""
    q, r = one.q - place.q, one.r - place.r
    across, down = other.q - one.q, other.r - one.r
    # Measured three ways from its centre, a hex's opposite sides lie at -1 and 1.
    spans = ((q - r, across - down), (q + 2 * r, across + 2 * down), (2 * q + r, 2 * across + down))
    if one != other and 3 * abs(q * down - r * across) >= max(abs(length) for _, length in spans):
        return False  # all six corners are on the line, or on one side of it
    return all(min(start, start + length) < 1 and max(start, start + length) > -1 for start, length in spans)


def first_in_the_way(origin: Hex, target: Hex, obstacles: Iterable[Hex]) -> Hex | None:
    """The nearest obstacle that blocks the line of sight. Its two ends never do."""
    between = (place for place in obstacles if place not in (origin, target) and crosses(origin, target, place))
    return min(between, key=lambda place: (origin.distance(place), place), default=None)

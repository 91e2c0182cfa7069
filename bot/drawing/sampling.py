"""Choosing among too many frames. This module must not import Pillow."""


def spread(count: int, most: int) -> list[int]:
    """At most so many places of `range(count)`, evenly apart, with both ends."""
    if count <= most:
        return list(range(count))
    return [round(step * (count - 1) / (most - 1)) for step in range(most)]

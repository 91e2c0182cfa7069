"""Shortest ways on any board where every step costs the same.

Ties go to the earlier start, and then to the earlier neighbour, so a board that lists both in a fixed order always
gets the same answer.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Place = TypeVar("Place", bound=Hashable)
Neighbours = Callable[[Place], Iterable[Place]]
Passable = Callable[[Place], object] | None
"""Whether a place may be entered. It is not asked of the starts."""


def search(
    starts: Iterable[Place], neighbours: Neighbours[Place], passable: Passable[Place] = None, most: int | None = None
) -> Iterator[tuple[Place, Place, int]]:
    """Each place within `most` steps but the starts, nearest first, with the place before it and its distance."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for here in queue:
        if steps[here] == most:
            return
        further = steps[here] + 1
        for there in neighbours(here):
            if there not in steps and (passable is None or passable(there)):
                steps[there] = further
                queue.append(there)
                yield there, here, further


def distances(
    starts: Iterable[Place], neighbours: Neighbours[Place], passable: Passable[Place] = None, most: int | None = None
) -> dict[Place, int]:
    """The steps from the nearest start to each place that can be reached, nearest first."""
    found = dict.fromkeys(starts, 0)
    for place, _, steps in search(found, neighbours, passable, most):
        found[place] = steps
    return found


def routes(
    starts: Iterable[Place], neighbours: Neighbours[Place], passable: Passable[Place] = None, most: int | None = None
) -> dict[Place, tuple[Place, ...]]:
    """A shortest way to each place that can be reached, nearest first. Each begins with its start."""
    found: dict[Place, tuple[Place, ...]] = {start: (start,) for start in starts}
    for place, before, _ in search(found, neighbours, passable, most):
        found[place] = (*found[before], place)
    return found


def parts(places: Iterable[Place], neighbours: Neighbours[Place]) -> list[list[Place]]:
    """These places, in groups that can reach each other without leaving them."""
    left = dict.fromkeys(places, True)
    found = []
    for start in left:
        if left[start]:
            found.append(list(distances([start], neighbours, left.get)))
            left.update(dict.fromkeys(found[-1], False))
    return found

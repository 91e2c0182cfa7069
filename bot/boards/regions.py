"""A map of named regions and the borders between them."""

from collections.abc import Iterable

from bot.boards import paths


class RegionGraph:
    def __init__(self, names: Iterable[str], borders: Iterable[tuple[str, str]]) -> None:
        self.names = tuple(names)
        found: dict[str, list[str]] = {name: [] for name in self.names}
        for one, other in borders:
            found[one].append(other)
            found[other].append(one)
        self._neighbours = {name: tuple(sorted(others)) for name, others in found.items()}

    def neighbours(self, region: str) -> tuple[str, ...]:
        """In alphabetical order, so that a die can pick among them."""
        return self._neighbours[region]

    def adjacent(self, one: str, other: str) -> bool:
        return other in self._neighbours[one]

    def route(self, origin: str, destination: str) -> list[str]:
        """A shortest way, without its origin; empty if there is none."""
        return list(paths.routes([origin], self.neighbours).get(destination, ())[1:])

    def distances(self, origin: str) -> dict[str, int]:
        """In moves, to each region that can be reached, nearest first."""
        return paths.distances([origin], self.neighbours)

    def parts(self) -> list[list[str]]:
        """The groups of regions that can reach each other, largest first. A map that hangs together has one."""
        return sorted(paths.parts(self.names, self.neighbours), key=len, reverse=True)

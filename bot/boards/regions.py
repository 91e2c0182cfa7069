"""A map of named regions and the borders between them."""

from collections.abc import Iterable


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
        routes: dict[str, list[str]] = {origin: []}
        frontier = [origin]
        for region in frontier:
            for neighbour in self._neighbours[region]:
                if neighbour not in routes:
                    routes[neighbour] = [*routes[region], neighbour]
                    frontier.append(neighbour)
        return routes.get(destination, [])

    def distances(self, origin: str) -> dict[str, int]:
        """In moves, to each region that can be reached, nearest first."""
        moves = {origin: 0}
        frontier = [origin]
        for region in frontier:
            for neighbour in self._neighbours[region]:
                if neighbour not in moves:
                    moves[neighbour] = moves[region] + 1
                    frontier.append(neighbour)
        return moves

    def parts(self) -> list[list[str]]:
        """The groups of regions that can reach each other, largest first. A map that hangs together has one."""
        parts: list[list[str]] = []
        seen: set[str] = set()
        for name in self.names:
            if name not in seen:
                parts.append(list(self.distances(name)))
                seen.update(parts[-1])
        return sorted(parts, key=len, reverse=True)

"""Sections 2 and 3, checked on what `warroom mapgen --json` prints. It shares no code with the generator."""

from collections import Counter
from itertools import combinations

WORTH = {"land": 1, "fertile": 2, "forest": 5, "mountain": 7, "city": 25}
LAND = ("land", "fertile")
CLUSTERED = ("forest", "mountain")


def ring(at):
    q, r = at
    return [(q + 1, r), (q, r + 1), (q - 1, r + 1), (q - 1, r), (q, r - 1), (q + 1, r - 1)]


def distance(one, other):
    q, r = one[0] - other[0], one[1] - other[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def pieces(cells):
    left, found = set(cells), []
    while left:
        piece = [left.pop()]
        for at in piece:
            joined = left.intersection(ring(at))
            left -= joined
            piece += joined
        found.append(piece)
    return found


class Inspection:
    def __init__(self, printed):
        tiles = {(tile["q"], tile["r"]): tile for tile in printed["tiles"]}
        self.kind, self.region, self.item = (
            {at: tile[key] for at, tile in tiles.items()} for key in ("kind", "region", "item")
        )
        self.dry = self.of(*WORTH)
        self.cities = self.of("city")
        self.resources = Counter()
        for at in self.dry:
            self.resources[self.region[at]] += WORTH[self.kind[at]]
        self.ratio = max(self.resources.values()) / min(self.resources.values())

    def of(self, *kinds):
        return [at for at, kind in self.kind.items() if kind in kinds]

    def faults(self, radius, cities):
        checks = self.terrain(radius) | self.placing(cities) | self.items() | self.regions(cities)
        return [rule for rule, holds in checks.items() if not holds]

    def terrain(self, radius):
        kind, clusters = self.kind, pieces(self.of(*CLUSTERED))
        _sea, *lakes = sorted(pieces(self.of("water")), key=len, reverse=True)
        axes = zip(*((q, r, q + r) for q, r in self.dry), strict=True)
        return {
            "1 every kind": set(kind.values()) == {"water", *WORTH},
            "1 fertile by water": all("water" in map(kind.get, ring(at)) for at in self.of("fertile")),
            "2.2 one landmass": len(pieces(self.dry)) == 1,
            "2.2 on foot": len(pieces(self.of(*LAND, "city"))) == 1,
            "2.2 water all around": all(near in kind for at in self.dry for near in ring(at)),
            "2.3 small lakes": lakes and max(map(len, lakes)) <= 7,
            "2.3 small clusters": all(2 <= len(cluster) <= 14 for cluster in clusters),
            "2.3 clusters of one kind": all(len({kind[at] for at in cluster}) == 1 for cluster in clusters),
            "2.6 radius": all(max(axis) - min(axis) <= 2 * radius for axis in axes),
            "2.6 fills its radius": len(self.dry) >= 0.4 * (3 * radius * (radius + 1) + 1),
        }

    def placing(self, cities):
        closest = min(distance(*pair) for pair in combinations(self.cities, 2))
        return {
            "2.4 far apart": closest >= max(4, 0.7 * (len(self.dry) / cities) ** 0.5),
            "2.4 on land": all(self.kind.get(near) in LAND for city in self.cities for near in ring(city)),
            "2.6 cities": len(self.cities) == cities,
        }

    def items(self):
        free = set(self.of(*LAND)) - {near for city in self.cities for near in ring(city)}
        laid = {at: item for at, item in self.item.items() if item}
        return {
            "2.5 where": laid.keys() <= free,
            "2.5 what": set(laid.values()) == {"mine", "decoy"},
            "2.5 share": abs(len(laid) - 0.28 * len(free)) <= 0.51,
            "2.5 decoys": abs(list(laid.values()).count("decoy") - 0.22 * len(laid)) <= 0.51,
        }

    def regions(self, cities):
        region, numbers, clusters = self.region, list(range(1, cities + 1)), pieces(self.of(*CLUSTERED))
        on_foot = self.of(*LAND, "city")
        home, areas = {region[city]: city for city in self.cities}, Counter(region[at] for at in self.dry)
        return {
            "3.1 every tile": {at for at in region if region[at] in numbers} == set(self.dry),
            "3.1 a city each": sorted(region[city] for city in self.cities) == numbers,
            "3.2 whole clusters": all(len({region[at] for at in cluster}) == 1 for cluster in clusters),
            "3.3 six neighbours": all(region.get(near) == region[city] for city in self.cities for near in ring(city)),
            "3.3 not through a cluster": all(
                len(pieces(at for at in on_foot if region[at] == n)) == 1 for n in numbers
            ),
            "3.4 connected": all(len(pieces(at for at in self.dry if region[at] == n)) == 1 for n in numbers),
            "3.4 no tendrils": not any(map(self.is_tendril, on_foot)),
            # A disc would reach 0.58 of the root of its area.
            "3.4 compact": all(
                distance(at, home.get(region[at], at)) <= 1.75 * areas[region[at]] ** 0.5 for at in self.dry
            ),
            "3.4 fair": 10 * max(self.resources.values()) <= 11 * min(self.resources.values()),
        }

    def is_tendril(self, at):
        own = [near for near in ring(at) if self.region.get(near) == self.region[at]]
        foreign = [near for near in ring(at) if near not in own and self.kind.get(near) in LAND]
        return (len(own) <= 1 and len(foreign) >= 2) or (len(foreign) >= 3 and len(pieces(own)) > 1)

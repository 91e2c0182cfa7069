"""Section 1: the map."""

from functools import cache

import msgspec

import assets
from bot.boards.regions import RegionGraph

Pair = tuple[str, str]


class Arm(msgspec.Struct, frozen=True):
    faction: str
    colour: str
    home: str
    gates: Pair
    flanks: Pair
    front: str
    beside: str

    @property
    def regions(self) -> tuple[str, ...]:
        return (self.home, *self.gates, *self.flanks, self.front)


class _MapFile(msgspec.Struct):
    core: str
    arms: tuple[Arm, ...]


class StarMap(RegionGraph):
    def __init__(self, name: str, core: str, arms: tuple[Arm, ...]) -> None:
        self.name = name
        self.core = core
        self.arms = arms
        self.borders: list[Pair] = []
        self.nodes: list[Pair] = []
        for arm, following in zip(arms, (*arms[1:], arms[0]), strict=True):
            for gate, flank in zip(arm.gates, arm.flanks, strict=True):  # 1.1
                self.borders += [(arm.home, gate), (arm.home, flank), (gate, flank), (flank, arm.front)]
            self.borders.append((arm.flanks[1], following.flanks[0]))  # 1.2
            self.nodes.append((arm.gates[1], following.gates[0]))
            self.borders += [(arm.beside, arm.front), (arm.beside, following.front), (arm.beside, core)]  # 1.3
        names = [core, *(region for arm in arms for region in (*arm.regions, arm.beside))]
        super().__init__(sorted(names), self.borders + self.nodes)
        self._node_at = {end: node for node in self.nodes for end in node}

    def node_at(self, region: str) -> Pair | None:
        """The jump node that has an end in this region."""
        return self._node_at.get(region)

    def node_between(self, one: str, other: str) -> Pair | None:
        node = self._node_at.get(one)
        return node if node and other in node else None


@cache
def load(name: str) -> StarMap:
    read = msgspec.toml.decode(assets.read_bytes(f"empires/{name}.toml"), type=_MapFile)
    return StarMap(name, read.core, read.arms)

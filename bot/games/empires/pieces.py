"""Sections 2, 3 and 6: what can be built and owned, and what it costs."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

TECHNETIUM_PRICE = 5  # 6.3


class Fleet(StrEnum):
    REGULAR = "regular"
    DEFENSE = "defense"
    CAPITAL = "capital"


class Construction(StrEnum):
    TDA = "tda"
    TOWER = "tower"
    CSAA = "csaa"


class Goods(StrEnum):
    CASH = "cash"
    TECHNETIUM = "technetium"


class FleetFacts(NamedTuple):
    name: str
    cost: int
    technetium: int
    combat_value: int
    yard: Construction


class ConstructionFacts(NamedTuple):
    name: str
    cost: int
    turns: int


FLEETS = {
    Fleet.REGULAR: FleetFacts("regular fleet", 5, 0, 10, Construction.TOWER),
    Fleet.DEFENSE: FleetFacts("defense fleet", 10, 0, 25, Construction.TOWER),
    Fleet.CAPITAL: FleetFacts("capital ship fleet", 50, 1, 120, Construction.CSAA),
}
MOBILE = (Fleet.REGULAR, Fleet.CAPITAL)
_REGULAR_CV, _DEFENSE_CV, _CAPITAL_CV = (FLEETS[kind].combat_value for kind in Fleet)

CONSTRUCTIONS = {
    Construction.TDA: ConstructionFacts("TDA", 20, 1),
    Construction.TOWER: ConstructionFacts("Mining Tower", 25, 2),
    Construction.CSAA: ConstructionFacts("CSAA", 50, 3),
}


def fleets_text(count: int, kind: Fleet) -> str:
    return f"{count} {FLEETS[kind].name}{'' if count == 1 else 's'}"


class Force(Struct, frozen=True, omit_defaults=True):
    """So many fleets of each type."""

    regular: int = 0
    defense: int = 0
    capital: int = 0

    @classmethod
    def of(cls, count: int, kind: Fleet) -> "Force":
        return cls(**{kind.value: count})

    def __getitem__(self, kind: Fleet) -> int:
        count: int = getattr(self, kind)
        return count

    def __add__(self, other: "Force") -> "Force":
        return Force(self.regular + other.regular, self.defense + other.defense, self.capital + other.capital)

    def __sub__(self, other: "Force") -> "Force":
        return Force(self.regular - other.regular, self.defense - other.defense, self.capital - other.capital)

    def __bool__(self) -> bool:
        return bool(self.regular or self.defense or self.capital)

    def __str__(self) -> str:
        return ", ".join(fleets_text(count, kind) for kind, count in self.counts()) or "nothing"

    def counts(self) -> Iterator[tuple[Fleet, int]]:
        """The types that it has, and how many of each."""
        return ((kind, self[kind]) for kind in Fleet if self[kind])

    @property
    def combat_value(self) -> int:
        return self.regular * _REGULAR_CV + self.defense * _DEFENSE_CV + self.capital * _CAPITAL_CV

"""Kinds of unit, and their stats (2.3, 3.1)."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum

from msgspec import Struct

from bot.engine.prose import listed

LETTERS = "QRSTUVWXYZ"
"""What a label can start with: no column of the board does."""


class Flank(IntEnum):
    """A side of a unit, as quarter turns clockwise from its facing."""

    FRONT = 0
    RIGHT = 1
    BACK = 2
    LEFT = 3

    @property
    def word(self) -> str:
        return self.name.lower()


FLANKS = tuple(Flank)
FRONT_FIRST = (Flank.FRONT, Flank.LEFT, Flank.RIGHT, Flank.BACK)
HEADINGS = ("forward", "right", "back", "left")
"""A move out of each flank."""


class Stats(Struct, frozen=True):
    armor: int
    attack: int
    deep: int
    wide: int
    """0 in Turn Based, where a unit fires along its own rows and columns."""
    move: int


class Kind(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    name: str
    letter: str
    cost: int
    health: int
    width: int
    length: int
    sides: tuple[Stats, ...]
    """One for each flank of a fleet. A unit of Turn Based has one for all four."""
    turns_about: bool = False
    role: str = ""

    @property
    def is_fleet(self) -> bool:
        return len(self.sides) > 1

    @property
    def is_large(self) -> bool:
        return self.width * self.length > 1

    def side(self, flank: int) -> Stats:
        return self.sides[flank % len(self.sides)]


class Roster(Struct, frozen=True):
    kinds: tuple[Kind, ...]

    def called(self, name: str) -> Kind | None:
        return next((kind for kind in self.kinds if kind.name.casefold() == name.casefold()), None)

    @property
    def cheapest(self) -> int:
        return min(kind.cost for kind in self.kinds)


def plural(name: str) -> str:
    if name[-1:] >= "\u0370":  # the alphabets after the Latin one take no English ending
        return name
    if name.endswith("man"):
        return name[:-2] + "en"
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return name[:-1] + "ies"
    return name + ("es" if name.endswith(("s", "x", "z", "ch", "sh")) else "s")


def so_many(count: int, name: str) -> str:
    return f"{count} {name if count == 1 else plural(name)}"


def tally(kinds: Iterable[Kind]) -> str:
    return listed(so_many(count, name) for name, count in Counter(kind.name for kind in kinds).items())


def summary(kind: Kind) -> str:
    """Its stats, on one line of a menu."""
    size = f", {kind.width}×{kind.length}" if kind.is_large else ""
    if kind.is_fleet:
        guns = "/".join(str(kind.side(flank).attack) for flank in FRONT_FIRST)
        armor = "/".join(str(kind.side(flank).armor) for flank in FRONT_FIRST)
        return f"health {kind.health}, attack {guns}, armor {armor}, forward {kind.sides[0].move}{size}"
    stats = kind.sides[0]
    armor = f", armor {stats.armor}" if stats.armor else ""
    return f"health {kind.health}, attack {stats.attack}, range {stats.deep}, move {stats.move}{armor}{size}"

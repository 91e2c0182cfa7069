"""The orders. Each one's `str` is its canonical sentence. Where a side has one ship, they do not name it."""

from typing import Literal

from msgspec import Struct

from bot.boards.hexes import Facing, Hex


class _Order(Struct, frozen=True, tag=True):
    ship: str

    def _verb(self, verb: str) -> str:
        return f"{verb} {self.ship}".rstrip()


class Deploy(_Order, frozen=True):
    at: Hex
    facing: Facing

    def __str__(self) -> str:
        return f"{self._verb('Deploy')} at {self.at.name} facing {self.facing.word}"


class Turn(_Order, frozen=True):
    """By one side, to the ship's own left or right."""

    way: Literal["left", "right"]

    def __str__(self) -> str:
        return f"{self._verb('Turn')} {self.way}"


class Move(_Order, frozen=True):
    hexes: int

    def __str__(self) -> str:
        return f"{self._verb('Move')} {self.hexes}"


class Fire(_Order, frozen=True):
    at: Hex

    def __str__(self) -> str:
        return f"Fire at {self.at.name}{f' with {self.ship}' if self.ship else ''}"


Order = Deploy | Turn | Move | Fire


def turns(ship: str, clockwise: int) -> tuple[Turn, ...]:
    return (Turn(ship, "right" if clockwise > 0 else "left"),) * abs(clockwise)


def shortest_turn(start: Facing, end: Facing) -> int:
    """In sides, clockwise: from -2 to 3."""
    return (end - start + 2) % 6 - 2

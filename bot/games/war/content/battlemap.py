"""A Battle Map (5.1). The attacker deploys in the west and the defender in the east."""

from functools import cached_property

import msgspec

from bot.boards.hexes import Field, Hex
from bot.games.war.content.terrain import BY_LETTER, Terrain


class BattleMap(msgspec.Struct, frozen=True, dict=True, cache_hash=True):
    field: Field
    terrains: str
    """The first letter of each hex's terrain, row by row."""
    points: tuple[Hex, ...]
    """The strategic points of 5.2."""
    depth: int
    """How many columns deep a side may deploy."""

    @cached_property
    def ground(self) -> dict[Hex, Terrain]:
        """Every hex, row by row."""
        return {place: BY_LETTER[letter] for place, letter in zip(self.field.hexes(), self.terrains, strict=True)}

    @cached_property
    def edges(self) -> tuple[tuple[Hex, ...], tuple[Hex, ...]]:
        """Where the attacker and the defender deploy: the front column first, and each from its middle outwards."""
        columns, rows = self.field
        middle_first = sorted(range(rows), key=lambda row: abs(2 * row - rows + 1))
        west, east = range(self.depth - 1, -1, -1), range(columns - self.depth, columns)
        return (
            tuple(Hex.at(column, row) for column in west for row in middle_first),
            tuple(Hex.at(column, row) for column in east for row in middle_first),
        )

    def on_rim(self, place: Hex) -> bool:
        """An edge hex, from which a unit may leave (5.3)."""
        return place.column in (0, self.field.columns - 1) or place.row in (0, self.field.rows - 1)

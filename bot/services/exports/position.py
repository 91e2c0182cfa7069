"""What an imported lobby keeps until it starts."""

from msgspec import Raw, Struct


class Position(Struct):
    source: str
    """The running hash of the export."""
    state: Raw
    state_version: int
    sides: dict[int, str]
    """The names of those still in the game, by seat."""

"""An island as it is stored: one character a cell, row by row, in the order of `Field.hexes`."""

import msgspec

from bot.boards.hexes import Field, Hex

WATER, LAND, FERTILE, FOUNDATION, DESTROYED, FOREST, MOUNTAIN, CITY = "~.+_xFMC"
WALKABLE = LAND + FERTILE + FOUNDATION + DESTROYED
"""The kinds that play as land."""
CLUSTERED = FOREST + MOUNTAIN
RESOURCES = {WATER: 0, LAND: 1, FERTILE: 2, FOUNDATION: 0, DESTROYED: 0, FOREST: 5, MOUNTAIN: 7, CITY: 25}
KIND_NAMES = {
    WATER: "water",
    LAND: "land",
    FERTILE: "fertile",
    FOUNDATION: "foundation",
    DESTROYED: "destroyed",
    FOREST: "forest",
    MOUNTAIN: "mountain",
    CITY: "city",
}

NO_ITEM, MINE, DECOY = ".md"
ITEM_NAMES = {MINE: "mine", DECOY: "decoy"}

REGION_MARKS = ".abcdefghijklmnop"
"""By city number. Water has no region, which is 0."""


class City(msgspec.Struct, frozen=True, array_like=True):
    number: int
    """From 1. Its region has the same number."""
    name: str
    place: Hex


class Island(msgspec.Struct, frozen=True, cache_hash=True):
    """What everyone knows of the map as the game begins (7.1). The field's outermost cells are all water."""

    field: Field
    kinds: str
    regions: str
    cities: tuple[City, ...]

    def kind(self, place: Hex) -> str:
        """Water, off the field too."""
        return self.kinds[self.field.place_of(place)] if self.field.has(place) else WATER

    def region(self, place: Hex) -> int:
        """Its city's number, or 0 for water."""
        return REGION_MARKS.index(self.regions[self.field.place_of(place)]) if self.field.has(place) else 0


class Chart(msgspec.Struct, frozen=True):
    """An island with its secret: where the first mines and decoys lie."""

    island: Island
    items: str
    """One character a cell. Empty for a hand-made island that leaves them to chance."""

"""The eight terrains of 2.1, which both kinds of map share."""

from enum import StrEnum


class Terrain(StrEnum):
    PLAIN = "plain"
    MOUNTAIN = "mountain"
    CITY = "city"
    SEA = "sea"
    FOREST = "forest"
    HILL = "hill"
    DESERT = "desert"
    TUNDRA = "tundra"

    @property
    def letter(self) -> str:
        return self[0]


BY_LETTER = {terrain.letter: terrain for terrain in Terrain}

"""The eight terrains that a painting can show and a picture can draw."""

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

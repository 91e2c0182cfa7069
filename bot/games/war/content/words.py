"""What the files may call a terrain or a kind."""

from collections.abc import Iterable

from bot.content.names import Names
from bot.games.war.content.terrain import Terrain

_OTHER_WORDS = {
    Terrain.PLAIN: ("grassland", "field", "steppe"),
    Terrain.CITY: ("town", "urban"),
    Terrain.SEA: ("ocean", "water"),
    Terrain.FOREST: ("jungle", "woods"),
    Terrain.TUNDRA: ("snow", "arctic"),
}
_USUAL_NAMES = {
    "Infantry": ("Infantryman", "Soldier"),
    "APC": ("Armoured Personnel Carrier", "Armored Personnel Carrier"),
    "Tank": ("Main Battle Tank", "MBT"),
    "Artillery": ("Artillery Piece",),
    "SAM": ("SAM Launcher",),
    "Fighter": ("Fighter Jet", "Jet Fighter"),
    "AA Gun": ("Anti-aircraft Gun", "Anti-air Gun"),
    "Cargo": ("Cargo Ship", "Transport Ship"),
    "Air Transport": ("Cargo Plane", "Transport Plane"),
    "Attack Submarine": ("Attack Sub",),
    "Ballistic Submarine": ("Ballistic Sub", "Ballistic Missile Submarine"),
}

TERRAIN = Names(
    "terrain",
    {terrain.value: terrain for terrain in Terrain}
    | {word: terrain for terrain, words in _OTHER_WORDS.items() for word in words},
)


def spellings_of(name: str) -> tuple[str, ...]:
    return name, *_USUAL_NAMES.get(name, ())


def kind_names(spellings: Iterable[tuple[str, str]]) -> Names[str]:
    """From each kind's name and plural."""
    pairs = list(spellings)
    names = {name: name for name, _ in pairs}
    names = names | {plural: name for name, plural in pairs if plural not in names}
    usual = {word: name for name, _ in pairs for word in _USUAL_NAMES.get(name, ()) if word not in names}
    return Names("kind of unit", names | usual)

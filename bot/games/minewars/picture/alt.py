"""A picture in words, for those who cannot see it. Discord takes 1,024 characters."""

from collections.abc import Iterable, Sequence

from bot.engine.prose import counted, listed, shortened
from bot.games.minewars.content.geography import geography
from bot.games.minewars.content.terrain import WALKABLE
from bot.games.minewars.picture.legend import cities_held
from bot.games.minewars.picture.scene import Mark, Scene
from bot.games.minewars.state import COLOURS, name_of

_LIMIT = 1024


def of_whole(scene: Scene) -> str:
    land = geography(scene.island)
    sentences = [_opening(scene, "map of the island")]
    if scene.sides:
        sentences.append(", ".join(f"{COLOURS[seat]}: {cities_held(count)}" for seat, count in scene.sides))
    if scene.seat:
        sentences.append(f"You own {counted(sum(tile.owner == scene.seat for tile in scene.tiles.values()), 'tile')}")
    cities = []
    for city in scene.island.cities:
        owner = scene.tile(land.cities[city.number]).owner
        note = COLOURS.get(owner) if scene.sides else f"{land.resources[city.number]} resources"
        cities.append(f"{city.number} {city.name} at {city.place.name}{f' ({note})' if note else ''}")
    return _joined([*sentences, f"Cities: {', '.join(cities)}", *_marks(scene, sorted(scene.tiles))])


def of_crop(scene: Scene, cells: Sequence[int], focus: Sequence[int]) -> str:
    """What is nearest to the focus comes first."""
    island, places = scene.island, geography(scene.island).places
    cells = sorted(cells, key=lambda cell: places[cell].distance(places[focus[-1]]))
    tiles = {name_of(island, cell): scene.tile(cell) for cell in cells}
    lists = {
        "Digits": [f"{name} shows {tile.digit}" for name, tile in tiles.items() if tile.digit not in ("", "0")],
        "Next to your land": [name_of(island, cell) for cell in cells if scene.touches_own(cell)],
        "Cities": [f"{city.name} at {city.place.name}" for city in island.cities if city.place.name in tiles],
    }
    for seat, colour in COLOURS.items():
        if seat != scene.seat:
            lists[colour] = [name for name, tile in tiles.items() if tile.owner == seat and tile.kind in WALKABLE]
    sentences = [_opening(scene, f"map around {listed([name_of(island, cell) for cell in focus], most=6)}")]
    sentences += [f"{what}: {listed(names, most=16)}" for what, names in lists.items() if names]
    return _joined([*sentences, *_marks(scene, cells)])


def _opening(scene: Scene, what: str) -> str:
    return f"{scene.title}: {f'{COLOURS[scene.seat]}’s' if scene.seat else 'the'} {what}"


def _marks(scene: Scene, cells: Iterable[int]) -> list[str]:
    found: dict[Mark, list[str]] = {mark: [] for mark in Mark}
    for cell in cells:
        for mark in scene.tile(cell).marks:
            found[mark].append(name_of(scene.island, cell))
    return [f"{mark.value.capitalize()} at {listed(names, most=6)}" for mark, names in found.items() if names]


def _joined(sentences: list[str]) -> str:
    return shortened(". ".join(sentences) + ".", _LIMIT)

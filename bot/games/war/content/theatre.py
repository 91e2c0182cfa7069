"""A War Map as a library keeps it, with whatever its maker left out filled in."""

import msgspec
from msgspec.structs import replace

from bot.boards.painting import Joins, Painting
from bot.boards.paths import parts
from bot.boards.terrain import Terrain
from bot.content.painted import gallery
from bot.engine.errors import Refusal
from bot.engine.prose import listed
from bot.games.war.content.starts import deal
from bot.games.war.content.warmap import NATIONS, Area, Start, WarMap


class Theatre(msgspec.Struct, frozen=True):
    given: WarMap
    """What the maker gave."""
    map: WarMap
    """With dealt starts, and with cities if it is a painting that shows none."""
    painting: Painting | None = None
    joins: Joins = ()

    def unrolled(self) -> WarMap:
        """The map for a new war, with its painting at hand for the pictures."""
        if faults := faults_of(self.map):
            raise Refusal(" ".join(faults))
        if self.painting:
            gallery.hang(self.painting)
        return self.map


def theatre(areas: list[Area], starts: list[Start], painting: Painting | None = None, joins: Joins = ()) -> Theatre:
    map = given = WarMap(tuple(areas), tuple(starts), painting.digest if painting else "")
    if painting and len(map.cities) < 2 and len(_parts(map)) == 1:
        map = _with_cities(map)
    if not faults_of(map):
        known = {len(start): start for start in starts}
        counts = [nations for nations in NATIONS if nations <= len(map.cities)]
        map = replace(map, starts=tuple(known.get(nations) or deal(map, nations) for nations in counts))
    return Theatre(given, map, painting, joins)


def faults_of(map: WarMap) -> list[str]:
    """Why no war could be fought on it."""
    faults = [
        f"The map is not connected: no way leads to area{'s' * (len(part) > 1)} {listed(part, most=8)}."
        for part in ([str(number) for number in part] for part in _parts(map)[1:])
    ]
    if len(map.cities) < 2:
        faults.append(f"A war needs a city for each nation, so at least 2. The map has {len(map.cities)}.")
    return faults


def _parts(war_map: WarMap) -> list[list[int]]:
    """The largest first."""
    return sorted(map(sorted, parts(war_map.by_number, war_map.neighbours)), key=len, reverse=True)


def _with_cities(map: WarMap) -> WarMap:
    """A quarter of the land, up to 18 areas, each as far from the others as can be. Two nations need two each (2.9)."""
    land = [area.number for area in map.areas if area.terrain is not Terrain.SEA]
    cities = [*map.cities] or land[:1]
    while len(cities) < min(len(land), max(4 if len(land) >= 6 else 2, min(18, len(land) // 4))):
        cities.append(max(land, key=map.distances(cities).__getitem__))
    areas = (replace(area, terrain=Terrain.CITY) if area.number in cities else area for area in map.areas)
    return replace(map, areas=tuple(areas))

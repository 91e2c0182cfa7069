"""Battle Maps (5.1). The attacker deploys in the west and the defender in the east.

Each looks like its area, and leaves every kind room to deploy and a way to the enemy (2.4): plains lead from edge to
edge if troops can be there, and so does the sea if ships can.
"""

from functools import cached_property
from random import Random

import msgspec

from bot.boards.hexes import Field, Hex
from bot.boards.terrain import BY_LETTER, Terrain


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


FIELD = Field(12, 10)
"""As many hexes as can carry their numbers on a phone."""
ROOM = 10
"""5.2: a side deploys up to 10 units."""

OPEN = (Terrain.PLAIN, Terrain.DESERT, Terrain.TUNDRA)
"""Ground that stops no land unit."""

_P, _M, _C, _S, _F, _H, _D, _T = Terrain
_LOOKS: dict[Terrain, tuple[Terrain, tuple[tuple[Terrain, int, int], ...]]] = {
    # The open ground, and the patches that grow on it: of what, how many, and how large.
    _P: (_P, ((_F, 4, 4), (_H, 2, 3), (_C, 1, 1))),
    _M: (_P, ((_M, 7, 10), (_H, 5, 3), (_F, 2, 3))),
    _C: (_P, ((_C, 4, 2), (_F, 3, 3), (_H, 2, 2))),
    _S: (_P, ((_F, 3, 2), (_H, 2, 2))),
    _F: (_P, ((_F, 8, 10), (_H, 2, 3))),
    _H: (_P, ((_H, 9, 8), (_F, 3, 2), (_M, 1, 2))),
    _D: (_D, ((_H, 4, 3), (_M, 2, 2), (_C, 1, 1))),
    _T: (_T, ((_F, 4, 3), (_H, 2, 3), (_M, 1, 3))),
}

Ground = dict[Hex, Terrain]


def battle_map(terrain: Terrain, seed: int, coast: bool = False, troops: bool = True) -> BattleMap:
    """`coast` gives a land area a strip of sea, and `troops` gives a sea area a shore for the land units it carries."""
    rng = Random(f"{terrain} {seed}")
    clear, patches = _LOOKS[terrain]
    depth = 3 if terrain is Terrain.SEA and troops else 2
    ground = dict.fromkeys(FIELD.hexes(), clear)
    _flood(ground, rng, terrain, coast, troops)
    land = [place for place, kind in ground.items() if kind is not Terrain.SEA]
    if land:
        kept = _roads(land, rng, 2 if terrain in (_M, _F) else 1)
        free = [place for place in land if place not in kept]
        if terrain is Terrain.CITY:  # the town is the defender's, so it lies towards the east
            heart = min(free, key=Hex.at(7, 4).distance)
            _grow(ground, rng, free, heart, Terrain.CITY, 30)
        for kind, count, size in patches:
            for _ in range(count):
                _grow(ground, rng, free, _pick(rng, free or land), kind, size)
        _clear_camps(ground, rng, kept, clear, depth)
    terrains = "".join(kind.letter for kind in ground.values())
    return BattleMap(FIELD, terrains, _points(ground, rng, depth), depth)


def _pick(rng: Random, places: list[Hex]) -> Hex:
    # Of Random's methods only random() is promised to give the same in every version of Python.
    return places[int(rng.random() * len(places))]


def _flood(ground: Ground, rng: Random, terrain: Terrain, coast: bool, troops: bool) -> None:
    """The sea lies along the north or the south side, with a wandering shore."""
    at_sea = terrain is Terrain.SEA
    if not (at_sea or coast):
        return
    north = rng.random() < 0.5
    ends, least, most = ((6, 7, 8) if troops else (10, 10, 10)) if at_sea else (3, 2, 3)
    rows = ends
    for column in range(FIELD.columns):
        if not 3 <= column < FIELD.columns - 3:
            rows = ends
        elif column in (3, FIELD.columns - 4):
            rows = least if at_sea else most
        else:
            rows = least if rng.random() < 0.4 else most
        for row in range(rows):
            ground[Hex.at(column, row if north else FIELD.rows - 1 - row)] = Terrain.SEA


def _roads(land: list[Hex], rng: Random, count: int) -> list[Hex]:
    """Winding ways from the west edge to the east, which stay open ground. Two keep to their own halves."""
    road: list[Hex] = []
    rows = sorted({place.row for place in land if place.column == FIELD.columns // 2})
    through: set[Hex] = set()  # A headland leads nowhere.
    for place in sorted(land, key=lambda place: -place.column):
        if place.column == FIELD.columns - 1 or _eastward(place, through):
            through.add(place)
    for way in range(count):
        aim = rows[0] + (rows[-1] - rows[0]) * (way + 0.5) / count
        ahead = [place for place in land if place.column == 0 and place in through]
        while ahead:
            here = min(ahead, key=lambda place: abs(place.row - aim) + 2.5 * rng.random())
            road.append(here)
            ahead = _eastward(here, through)
    return road


def _eastward(here: Hex, among: set[Hex]) -> list[Hex]:
    return [place for place in here.neighbours() if place.column > here.column and place in among]


def _grow(ground: Ground, rng: Random, free: list[Hex], start: Hex, kind: Terrain, size: int) -> None:
    """A patch. A hex is listed once for each neighbour in the patch, which keeps it compact."""
    fringe = [start]
    for _ in range(size):
        if not (fringe := [place for place in fringe if place in free]):
            return
        place = _pick(rng, fringe)
        ground[place] = kind
        free.remove(place)
        fringe += place.neighbours()
        fringe += [far for far in place.within(2) if kind is Terrain.CITY and far.distance(start) <= 2]


def _clear_camps(ground: Ground, rng: Random, roads: list[Hex], clear: Terrain, depth: int) -> None:
    """Opens ground in each side's edge, outwards from the roads, until a whole army of tanks could stand there."""
    for columns in (range(depth), range(FIELD.columns - 1, FIELD.columns - 1 - depth, -1)):
        ends = [place.row for place in roads if place.column == columns[0]]
        crossroad = [Hex.at(columns[0], row) for row in range(min(ends), max(ends))]
        camp = list(dict.fromkeys(place for place in roads + crossroad if place.column in columns))
        ground |= dict.fromkeys(camp, clear)
        while len(camp) < ROOM:
            beside = [near for place in camp for near in place.neighbours() if near not in camp]
            beside = [near for near in beside if near.column in columns and ground.get(near, _S) is not _S]
            camp.append(_pick(rng, [near for near in beside if ground[near] is clear] or beside))
            ground[camp[-1]] = clear


def _points(ground: Ground, rng: Random, depth: int) -> tuple[Hex, ...]:
    """Up to three, well apart, on the defender's side of the middle: towns first, then heights."""
    worth = {_C: 3, _H: 2, _F: 1}
    sites = [
        (worth.get(kind, 0) + rng.random(), place)
        for place, kind in ground.items()
        if kind not in (_S, _M) and 6 <= place.column < FIELD.columns - depth and 0 < place.row < FIELD.rows - 1
    ]
    points: list[Hex] = []
    for _, place in sorted(sites, reverse=True):
        if len(points) < 3 and all(place.distance(point) >= 3 for point in points):
            points.append(place)
    return tuple(sorted(points))

"""Boards as busy as the rules allow, for the pictures' tests and their benchmark."""

from random import Random

from bot.boards.terrain import Terrain
from bot.drawing.palette import SIDE_COLOURS
from bot.games.war.content.battlemap import battle_map
from bot.games.war.content.maps import WARMAP
from bot.games.war.content.units import UNITS
from bot.games.war.state import Battle, Contingent, Defenses, Nation, Party, Settings, Stage, State, Trace, Trail, Unit

ARMY = {"Infantry": 8000, "Tank": 60, "Fighter": 20}
BUNKERS = {"MG Bunker": 2, "Artillery Bunker": 2, "Fixed SAM Battery": 1}
ON_LAND = (
    {"Infantry": 1000},
    {"Infantry": 400, "Tank": 20},
    {"Artillery": 12},
    {"Fighter": 4},
    {"Commando": 300, "APC": 8},
    {"Attack Helicopter": 3, "Partisan": 120},
)


def opening(nations=2, map=None):
    map = map or WARMAP.standard("standard").map
    seats = {seat: Nation(colour, seat, {}, {}) for seat, colour in enumerate(list(SIDE_COLOURS)[:nations], 1)}
    owners = {area: seat for seat, areas in enumerate(map.start(nations), 1) for area in areas}
    return State(UNITS.standard("standard"), map, Settings(), seats, owners, turn=7, stage=Stage.TURN)


def enlist(board, seat, area, force=ARMY):
    board.contingents.append(Contingent(seat, len(board.armies(seat)) + 1, area, force, force))
    return board.contingents[-1]


def crowded(each=15, map=None):
    """Six nations spread out from their starts. Those that find no free area attack."""
    board, rng = opening(6, map), Random(1)
    reach = {seat: list(board.map.distances(board.areas_of(seat))) for seat in board.nations}
    for _ in range(each):
        for seat, areas in reach.items():
            free = [area for area in areas if not board.standing_in(area)]
            alone = [area for area in areas if len(board.standing_in(area)) == 1 and board.owners[area] != seat]
            area = (free or alone)[0]
            force = {"Destroyer": 9, "Cargo": 4} if board.map.is_sea(area) else {"Infantry": rng.randint(50, 9999)}
            army = enlist(board, seat, area, force | {"Tank": rng.randint(1, 80)})
            if board.owners.setdefault(area, seat) != seat and not free:
                defender = board.standing_in(area)[0]
                board.battles.append(Battle(area, Party(seat, army.number), Party(defender.seat, defender.number)))
            board.owners[area] = seat if free else board.owners[area]
            army.building = 2 if rng.random() < 0.08 else None
            army.disorganised_until = 8 if rng.random() < 0.08 else -1
            if rng.random() < 0.4:
                board.trails += (Trail(seat, rng.choice(board.neighbours(area)), area, army.disorganised_until > 0),)
    board.defenses = {
        city: Defenses(board.owners[city], BUNKERS) for city in board.map.cities[::4] if city in board.owners
    }
    board.fought = tuple(board.map.by_number)[4::30]
    return board


def join_battle(board, area, seats=(1, 2), round=3):
    """Ten units a side, which have advanced and fired."""
    rng = Random(area)
    field = battle_map(board.terrain(area), area, board.map.is_coast(area))
    battle = Battle(area, *(Party(seat, enlist(board, seat, area).number) for seat in seats), field, round)
    for seat, columns, way in zip(seats, (range(2, 6), range(6, 10)), (-1, 1), strict=True):
        room = [place for place in field.ground if place.column in columns]
        for count, place in enumerate(rng.sample(room, 10) if round else ()):
            force = {"Frigate": 2} if field.ground[place] is Terrain.SEA else ON_LAND[count % len(ON_LAND)]
            force = BUNKERS if way > 0 and count == 9 else force
            battle.units.append(Unit(board.next_unit, seat, place, force, dug={1: 2, 2: 1}.get(count, 0)))
            board.next_unit += 1
            if count in (3, 4, 5):
                battle.moves += (Trace(seat, place._replace(q=place.q + 2 * way, r=place.r - way), place),)
    if round:
        battle.units[6].surrendered, battle.units[16].captives = True, {"Infantry": 80}
        for unit in battle.units[::3]:
            enemies = [enemy.place for enemy in battle.fighting(battle.foe(unit.seat).seat)]
            battle.shots += (Trace(unit.seat, unit.place, min(enemies, key=unit.place.distance)),)
    board.battles.append(battle)
    board.stage = Stage.ROUND if round else Stage.FIELDING
    return battle

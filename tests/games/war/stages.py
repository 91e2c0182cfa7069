"""One position for each stage, in which Blue's sentences are read."""

from functools import cache

from msgspec.structs import replace

from bot.boards.hexes import Hex
from bot.boards.terrain import Terrain
from bot.engine.options import SHIPPED
from bot.games.war.content.battlemap import battle_map
from bot.games.war.content.kinds import minus
from bot.games.war.rules import setup
from bot.games.war.state import Battle, Contingent, Party, Stage, Unit

FORCE = {"Infantry": 3000, "Tank": 40, "Artillery": 10, "Fighter": 4}
UNITS = {
    1: (1, "0304", {"Infantry": 500}),
    2: (1, "0406", {"Infantry": 600, "Tank": 10}),
    3: (1, "0407", {"Infantry": 300}),
    4: (1, "0101", {"Artillery": 10}),
    5: (1, "0308", {"Infantry": 50}),
    14: (2, "0607", {"Infantry": 500, "Tank": 10}),
    15: (2, "0703", {"Infantry": 400}),
    16: (2, "0305", {"Infantry": 20}),
}


@cache
def scene(stage):
    state = setup.first_state({}, 2, SHIPPED)
    if stage == "deployment":
        return state
    state.turn, state.stage = 3, Stage(stage)
    for seat, number, area in ((1, 1, 13), (1, 3, 14 if stage == "turn" else 15), (2, 1, state.areas_of(2)[0])):
        area = 15 if seat == 2 and stage != "turn" else area
        state.contingents.append(Contingent(seat, number, area, FORCE, FORCE | {"Tank": 50}))
        state.nations[seat].reserve = minus(state.nations[seat].reserve, FORCE)
    if stage != "turn":
        state.battles = [Battle(15, Party(1, 3, 14), Party(2, 1))]
    if stage in ("fielding", "round"):
        ground = battle_map(Terrain.PLAIN, 1)
        state.battles[0].map = replace(ground, terrains="p" * len(ground.terrains))
    if stage == "round":
        state.battles[0].round = 2
        state.battles[0].units = [
            Unit(number, seat, Hex.named(place), force, surrendered=number in (5, 16))
            for number, (seat, place, force) in UNITS.items()
        ]
    return state

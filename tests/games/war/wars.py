"""A small war that tests drive with order objects. Every step checks the invariants.

     13 city (next to 6 only)
1 city   2 plain   3 forest   4 city
5 city   6 plain   7 hill     8 city
9 plain  10 sea    11 sea     12 plain
"""

import pytest

from bot.boards.hexes import Field, Hex
from bot.boards.terrain import BY_LETTER
from bot.engine.dice import Dice
from bot.engine.errors import Illegal
from bot.games.war.content.battlemap import BattleMap
from bot.games.war.content.kinds import plus
from bot.games.war.content.units import UNITS
from bot.games.war.content.warmap import Area, WarMap
from bot.games.war.orders import Plan
from bot.games.war.rules import invariants, phases, resolve
from bot.games.war.state import Battle, Contingent, Defenses, Nation, Party, Settings, Stage, State, Unit, View

TABLE = UNITS.standard("standard")
BLUE, RED, GREEN = 1, 2, 3
BUNKERS = {"MG Bunker": 2, "Artillery Bunker": 2, "Fixed SAM Battery": 1}
RESERVE = {"Infantry": 20_000, "Tank": 200, "Fighter": 10, "Cargo": 4}
at = Hex.named


def _area(index, letter):
    row, column = divmod(index, 4)
    around = [other + 1 for other in range(12) if abs(other // 4 - row) + abs(other % 4 - column) == 1]
    return Area(index + 1, BY_LETTER[letter], column, row, (*around, *[13] * (index == 5)))


MAP = WarMap((*map(_area, range(12), "cpfccphcpssp"), Area(13, BY_LETTER["c"], 1, -1, (6,))), ())


def troops(**counts):
    return TABLE.troops({name.replace("_", " "): count for name, count in counts.items()})


class War:
    def __init__(self, battles="quick", green=None, turns=None):
        """`green` is the alliance of a third nation."""
        sides = {BLUE: ("Blue", 1), RED: ("Red", 2)} | ({GREEN: ("Green", green)} if green else {})
        nations = {seat: Nation(*side, RESERVE, RESERVE) for seat, side in sides.items()}
        owners = dict.fromkeys((1, 2, 5, 9), BLUE) | dict.fromkeys((3, 4, 8, 12), RED) | ({13: GREEN} if green else {})
        self.state = State(TABLE, MAP, Settings(battles, turns), nations, owners, 1, Stage.TURN)
        self.events = []

    def _list(self, seat, force):
        self.state.nations[seat].army_list = plus(self.state.nations[seat].army_list, force)

    def army(self, seat, area, force=None, **fields):
        force = force or {"Infantry": 1000}
        contingent = Contingent(
            seat, len(self.state.armies(seat)) + 1, area, force, fields.pop("full", force), **fields
        )
        self.state.contingents.append(contingent)
        self.state.owners[area] = seat
        self._list(seat, force)
        return self

    def fortify(self, seat, area):
        self.state.defenses[area] = Defenses(seat, BUNKERS)
        self._list(seat, BUNKERS)
        return self

    def battle(self, blue, red, ground=None, area=7, origin=6):
        """Blue attacks on a field of hills, which neither cover nor expose Infantry. Units are numbered as given."""
        totals = [{}, {}]
        units = []
        for seat, side in ((BLUE, blue), (RED, red)):
            for place, force in side.items():
                units.append(Unit(len(units) + 1, seat, at(place), force))
                totals[seat - 1] = plus(totals[seat - 1], force)
        self.army(BLUE, area, totals[0]).army(RED, area, totals[1]).state.owners[origin] = BLUE
        field = Field(12, 10)
        terrains = "".join((ground or {}).get(place.number, "h") for place in field.hexes())
        battle = Battle(area, Party(BLUE, 1, origin), Party(RED, 1), BattleMap(field, terrains, (), 2), 1, units)
        self.state.battles, self.state.stage, self.state.next_unit = [battle], Stage.ROUND, len(units) + 1
        return self

    def view(self, seat=BLUE):
        return View(self.state, seat)

    def play(self, blue=(), red=(), green=(), dice=(), key=b"key"):
        orders = {
            seat: list(given) for seat, given in zip((BLUE, RED, GREEN), (blue, red, green), strict=True) if given
        }
        for seat, given in orders.items():
            for count, order in enumerate(given):
                Plan(self.view(seat), given[:count]).check(order)
        self.state, self.events = resolve.resolve(self.state, orders, Dice(key, dice))
        assert invariants.faults(self.state) == []
        return self

    def refusal(self, *draft, seat=BLUE):
        """Of the last order."""
        plan = Plan(self.view(seat))
        for order in draft[:-1]:
            plan.check(order)
            plan.take(order)
        with pytest.raises(Illegal) as refused:
            plan.check(draft[-1])
        return refused.value.reason

    @property
    def told(self):
        return "\n".join(line for event in self.events for line in (event.text, *event.arithmetic))

    @property
    def awaited(self):
        return phases.awaited(self.state)

    def areas(self, seat):
        return [contingent.area for contingent in self.state.armies(seat)]

    def force(self, seat, number=1):
        return self.state.army(seat, number).force

    def unit(self, number):
        found = self.state.find_unit(number)
        return found and found[1]

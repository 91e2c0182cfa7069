"""5.2: deployment on a Battle Map."""

from bot.boards.hexes import Hex
from bot.boards.terrain import Terrain
from bot.engine.errors import Illegal
from bot.engine.prose import listed
from bot.games.war.content.kinds import UNIT_LIMITS, Force, minus
from bot.games.war.orders import Deploy, DeployRest, Order
from bot.games.war.plans.base import Plan
from bot.games.war.rules import forces
from bot.games.war.state import MOST_UNITS, Battle, State

MOST_FORWARD = MOST_UNITS // 2


def edge(battle: Battle, seat: int) -> tuple[Hex, ...]:
    return battle.field.edges[seat != battle.attacker.seat]


def middle(battle: Battle) -> list[Hex]:
    """What lies between the edges, but for the column next to the attacker's."""
    field = battle.field
    return [place for place in field.ground if field.depth < place.column < field.field.columns - field.depth]


def strongpoints(state: State, battle: Battle, seat: int) -> list[Hex]:
    """Where a defender that has not just moved in, and was not caught building, may start entrenched."""
    party = battle.party(seat)
    contingent = state.army(seat, party.army)
    if party is battle.attacker or party.origin or contingent is None or contingent.building is not None:
        return []
    field = battle.field
    towns = [place for place in middle(battle) if field.ground[place] is Terrain.CITY and place not in field.points]
    return [*field.points, *towns]


def forward(state: State, battle: Battle, seat: int) -> list[Hex]:
    """Where up to half of its units may start, away from its edge."""
    return middle(battle) if state.works_of(battle, battle.party(seat)) else strongpoints(state, battle, seat)


class FieldingPlan(Plan):
    def placed(self, battle: Battle) -> list[tuple[Hex, Force]]:
        return [(one.place, self.table.force(one.troops)) for one in self.given(Deploy) if one.area == battle.area]

    def units(self, battle: Battle) -> list[Hex]:
        """The hexes of the placed units that count towards the ten, which defenses do not."""
        return [place for place, force in self.placed(battle) if not forces.is_fixed(self.table, force)]

    def unplaced(self, battle: Battle) -> Force:
        force = self.board.forces_of(battle, battle.party(self.seat))
        for _, part in self.placed(battle):
            force = minus(force, part)
        return force

    def budget(self) -> str:
        return "; ".join(map(self._account, self.battles))

    def _account(self, battle: Battle) -> str:
        if DeployRest(battle.area) in self.orders:
            return f"nothing to place in {battle.area}"
        placed = f"{len(self.units(battle))} of {MOST_UNITS} units placed"
        return f"{self.table.text(self.unplaced(battle), most=5)} to place in {battle.area} ({placed})"

    def _check(self, order: Order) -> None:
        if isinstance(order, DeployRest):
            self.battle(order.area)
            self._once(order)
        elif isinstance(order, Deploy):
            self._check_deploy(order, self.battle(order.area), self._force(order.troops))
        else:
            raise self._untimely()

    def _check_deploy(self, order: Deploy, battle: Battle, force: Force) -> None:
        table, place = self.table, order.place
        self._check_on_field(battle, place)
        holder = "What you have left to deploy" if self.placed(battle) else f"Your side in {battle.area}"
        forces.check_has(table, holder, self.unplaced(battle), force, "5.2")
        if why := forces.excess(table, force, UNIT_LIMITS):
            raise Illegal(f"A unit holds {why}.", "1.5")
        if any(place == taken for taken, _ in self.placed(battle)):
            raise Illegal(f"A hex holds one unit, and you have placed one on {place.number}.", "5.2")
        if not forces.is_fixed(table, force):
            self._check_ground(battle, place)
        elif forces.mobile(table, force):
            raise Illegal("Defenses stand apart from the troops, on hexes of their own.", "5.2")
        elif place in edge(battle, battle.attacker.seat):
            raise Illegal(f"{place.number} is on the attacker's edge. Defenses may stand anywhere else.", "5.2")
        forces.check_enters(table, force, battle.field.ground[place], place.number)

    def _check_ground(self, battle: Battle, place: Hex) -> None:
        home, ahead, units = edge(battle, self.seat), forward(self.board, battle, self.seat), self.units(battle)
        if len(units) >= MOST_UNITS:
            raise Illegal(f"A side deploys up to {MOST_UNITS} units, and you have placed that many.", "5.2")
        if place in home:
            return
        if place not in ahead:
            columns = listed(sorted({one.number[:2] for one in home}))
            also = f", and up to half of them on {listed((one.number for one in ahead), 'or', 6)}" if ahead else ""
            raise Illegal(f"Your units deploy in columns {columns}{also}.", "5.2")
        if sum(one not in home for one in units) >= MOST_FORWARD:
            raise Illegal(f"At most half of your units, and so {MOST_FORWARD}, may start away from your edge.", "5.2")

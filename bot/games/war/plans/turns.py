"""Section 2: the orders of deployment and of a War Map turn."""

from itertools import count

from bot.engine.errors import Illegal
from bot.engine.prose import counted, listed
from bot.games.war.content.kinds import CONTINGENT_LIMITS, Force, common, minus, plus
from bot.games.war.orders import ArmyAction, Build, Hold, Leave, LineUp, Move, Order, Raise, Retreat, Supply
from bot.games.war.plans.base import Plan, few
from bot.games.war.rules import forces, logistics
from bot.games.war.state import MOST_CONTINGENTS, Contingent, Stage, army_name

HIGHEST_NUMBER = 99


class TurnPlan(Plan):
    def _begin(self) -> None:
        self.deploying = self.board.stage is Stage.DEPLOYMENT
        self.armies = {contingent.number: contingent for contingent in self.board.armies(self.seat)}
        self.reserve: Force = self.nation.reserve
        """What is left of it. What is left in a city joins it only next turn (2.7)."""
        self.actions: dict[int, ArmyAction] = {}
        self.raised: dict[int, Contingent] = {}
        self.drawn: dict[int, Force] = {}
        self.left: dict[int, Force] = {}

    def take(self, order: Order) -> None:
        super().take(order)
        if isinstance(order, Raise) and order.area in self.board.map.by_number:
            force = self.recruits(order)
            self.raised = self.raised | {order.army: Contingent(self.seat, order.army, order.area, force, force)}
            self.reserve = minus(self.reserve, force)
        elif isinstance(order, Leave):
            self.left = self.left | {order.army: plus(self.left.get(order.army, {}), self.table.force(order.troops))}
        elif isinstance(order, ArmyAction) and order.army in self.armies:
            if isinstance(order, Supply):
                self.drawn = self.drawn | {order.army: self.supplies(order)}
                self.reserve = minus(self.reserve, self.drawn[order.army])
            if not (isinstance(order, Hold) and order.army in self.actions):
                self.actions = self.actions | {order.army: order}

    def recruits(self, order: Raise) -> Force:
        if order.troops:
            return self.table.force(order.troops)
        return logistics.standard_force(self.board, self.reserve, order.area)

    def supplies(self, order: Supply) -> Force:
        if order.troops:
            return self.table.force(order.troops)
        return logistics.refill(self.board, self.armies[order.army], self.reserve)

    def force(self, army: int) -> Force:
        """What a contingent has, less what it leaves in the city."""
        return minus(self.armies[army].force, self.left.get(army, {}))

    def next_number(self) -> int:
        return next(number for number in count(1) if number not in self.armies and number not in self.raised)

    def idle(self) -> list[Contingent]:
        return [one for number, one in self.armies.items() if number not in self.actions and self.force(number)]

    def sites(self) -> list[int]:
        """2.8: where a contingent can be raised."""
        board = self.board
        taken = [contingent.area for contingent in (*board.contingents, *self.raised.values())]
        own = board.areas_of(self.seat) if self.deploying else board.allied_cities(self.seat)
        return [area for area in own if area not in taken]

    def budget(self) -> str:
        reserve = forces.summary(self.table, self.reserve)
        if self.given(LineUp):
            return f"{reserve} for the line-up to draw on"
        idle = "" if self.deploying else f"{counted(len(self.idle()), 'contingent')} without an order; "
        room = counted(MOST_CONTINGENTS - len(self.armies) - len(self.raised), "more contingent")
        return f"{idle}{reserve} in reserve; room for {room}"

    def _check(self, order: Order) -> None:
        if isinstance(order, Raise):
            self._check_raise(order)
        elif isinstance(order, LineUp) and self.deploying:
            self._once(order)
        elif self.deploying or not isinstance(order, ArmyAction | Leave):
            raise self._untimely()
        elif isinstance(order, Leave):
            self._check_leave(order, self.army(order.army))
        else:
            contingent = self.army(order.army)
            if (earlier := self.actions.get(order.army)) and not self._adds_to(earlier, order):
                raise Illegal(f"A contingent does one thing a turn, and you have ordered “{earlier}”.", "2.3")
            if not self.force(order.army):
                raise Illegal(f"{contingent.name} leaves all its troops in the city, and is disbanded.", "2.7")
            self._check_action(order, contingent)

    def _adds_to(self, earlier: ArmyAction, order: ArmyAction) -> bool:
        """Staying is part of supplying and of building: "3rd Army stays in Aldren and resupplies"."""
        if isinstance(earlier, Hold):
            return isinstance(order, Supply | Build)
        return isinstance(earlier, Supply) and isinstance(order, Hold) and order not in self.orders

    def army(self, number: int) -> Contingent:
        if number in self.raised:
            raise Illegal(f"{army_name(number)} is only being raised, and acts from the next turn.", "2.8")
        if number not in self.armies:
            yours = listed(contingent.name for contingent in self.armies.values()) or "no contingent"
            raise Illegal(f"You have no {army_name(number)}. You have {yours}.")
        return self.armies[number]

    def _check_action(self, order: ArmyAction, contingent: Contingent) -> None:
        match order:
            case Move() | Retreat():
                self._check_way(order, contingent, self.force(order.army))
                for other in self.actions.values():
                    if isinstance(other, Move | Retreat) and other.to == order.to:
                        raise Illegal(f"An area holds one of your contingents, and you have ordered “{other}”.", "2.2")
                if any(raised.area == order.to for raised in self.raised.values()):
                    raise Illegal(f"An area holds one of your contingents, and you raise one in {order.to}.", "2.2")
            case Build():
                if self.board.map.is_sea(contingent.area):
                    raise Illegal(f"{contingent.name} is at sea, where nothing can be built.", "2.6")
                if contingent.area in self.board.fortified:
                    raise Illegal(f"Defenses are built once an area, and {contingent.area} has had its own.", "2.6")
                if not any(kind.built for kind in self.table.kinds):
                    raise Illegal("This war's unit table has no defenses to build.", "2.6")
            case Supply():
                self._check_supply(order, contingent)
            case Hold():
                pass

    def _check_way(self, order: Move | Retreat, contingent: Contingent, force: Force) -> None:
        board, name, rule = self.board, contingent.name, "2.4" if isinstance(order, Move) else "2.5"
        logistics.check_area(self.board, order.to)
        if order.to == contingent.area:
            raise Illegal(f"{name} is in {order.to} already.", rule)
        if isinstance(order, Move):
            ways = logistics.moves(board, contingent.area, force)
            why = "a move is one area"
            near = order.to in board.neighbours(contingent.area)
        else:
            ways = logistics.retreats(board, contingent, force)
            why = "a retreat is up to two areas, never through or into an enemy contingent or an enemy's area"
            near = True
        if order.to in ways:
            return
        instead = f"From {contingent.area} it can go to {few(ways)}." if ways else "It has nowhere to go."
        if near and (obstacle := logistics.obstacle(board, force, order.to)):
            raise Illegal(f"{name} {obstacle}. {instead}", "2.4")
        raise Illegal(f"{name} cannot reach {order.to}: {why}. {instead}", rule)

    def _check_fits(self, name: str, force: Force, area: int) -> None:
        if why := forces.excess(self.table, force, CONTINGENT_LIMITS):
            raise Illegal(f"A contingent holds {why}.", "1.5")
        if why := logistics.obstacle(self.board, force, area):
            raise Illegal(f"{name} {why}.", "2.4")

    def _check_drawn(self, force: Force) -> None:
        if forces.is_fixed(self.table, force):
            raise Illegal("Defenses are built in place, and are never part of a contingent.", "2.6")
        holder = "Your reserve" if self.reserve == self.nation.reserve else "After your other orders, your reserve"
        forces.check_has(self.table, holder, self.reserve, force, "1.1")

    def _check_raise(self, order: Raise) -> None:
        name = army_name(order.army)
        if len(self.armies) + len(self.raised) >= MOST_CONTINGENTS:
            raise Illegal(f"A nation fields at most {MOST_CONTINGENTS} contingents, and you have that many.", "2.2")
        if order.army in self.armies or order.army in self.raised or not 1 <= order.army <= HIGHEST_NUMBER:
            taken = f"You have a {name} already" if 1 <= order.army <= HIGHEST_NUMBER else "Armies run from 1st to 99th"
            raise Illegal(f"{taken}. The next is {army_name(self.next_number())}.")
        logistics.check_area(self.board, order.area)
        if order.area not in (sites := self.sites()):
            where = "an empty area of your own" if self.deploying else "an empty allied city"
            instead = f"You can use {few(sites)}." if sites else "You have none."
            raise Illegal(f"A contingent is raised in {where}, which {order.area} is not. {instead}", "2.8")
        for other in self.actions.values():
            if isinstance(other, Move | Retreat) and other.to == order.area:
                raise Illegal(f"An area holds one of your contingents, and you have ordered “{other}”.", "2.2")
        force = self._force(order.troops) if order.troops else self.recruits(order)
        if not force:
            raise Illegal(f"Your reserve has nothing left that could stand in {order.area}.", "1.1")
        self._check_drawn(force)
        self._check_fits(name, force, order.area)

    def _check_in_city(self, contingent: Contingent, deed: str) -> None:
        if not logistics.in_allied_city(self.board, self.seat, contingent.area):
            cities = few(self.board.allied_cities(self.seat))
            raise Illegal(f"{contingent.name} is in {contingent.area}, and {deed} only in a city: {cities}.", "2.7")

    def _check_supply(self, order: Supply, contingent: Contingent) -> None:
        self._check_in_city(contingent, "can be supplied")
        if enemy := logistics.enemy_near(self.board, self.seat, contingent.area):
            raise Illegal(f"{self.board.title(enemy)} is in {enemy.area}, next to the city, which stops supply.", "2.7")
        drawn = self._force(order.troops) if order.troops else self.supplies(order)
        if not drawn and not contingent.starved:
            lost = minus(contingent.full, contingent.force)
            why = "Your reserve has none of what it has lost" if lost else f"{contingent.name} has no losses to replace"
            raise Illegal(f"{why}. To add other troops, name them: “{order} with …”.", "2.7")
        self._check_drawn(drawn)
        self._check_fits(contingent.name, plus(self.force(order.army), drawn), contingent.area)

    def _check_leave(self, order: Leave, contingent: Contingent) -> None:
        self._check_in_city(contingent, "can leave troops")
        has, force = self.force(order.army), self._force(order.troops)
        forces.check_has(self.table, contingent.name, has, force, "2.7")
        action = self.actions.get(order.army)
        if common(has, force) == has:
            if action:
                raise Illegal(f"That would disband {contingent.name}, and you have ordered “{action}”.", "2.7")
        elif isinstance(action, Move | Retreat):
            self._check_way(action, contingent, minus(has, force))

"""5.3: the orders of a round on the Battle Maps."""

from bot.boards.hexes import Hex
from bot.engine.errors import Illegal
from bot.engine.prose import counted, listed
from bot.games.war.content.kinds import Ability, Class, Force, Kind, plus
from bot.games.war.orders import (
    Advance,
    Attack,
    Capture,
    Entrench,
    FallBack,
    ForAny,
    Free,
    HoldAndFire,
    HoldFire,
    LeaveField,
    Merge,
    MoveUnit,
    Order,
    RetreatUnit,
    Split,
    Standing,
    Surrender,
    Transfer,
    UnitAction,
    UnitOrder,
)
from bot.games.war.plans.base import Plan, few
from bot.games.war.rules import forces
from bot.games.war.rules.battle_map import paths, regrouping
from bot.games.war.state import Battle, Unit

Firing = MoveUnit | Standing
"""The actions that leave a unit free to fire."""
_ANY_DISTANCE = 999


class RoundPlan(Plan):
    def _begin(self) -> None:
        self.actions: dict[int, UnitAction] = {}
        self.general: dict[int | None, ForAny] = {}
        """The order for all units, by the battle's area."""

    def take(self, order: Order) -> None:
        super().take(order)
        if isinstance(order, UnitAction):
            if order.unit is not None:
                self.actions = self.actions | {order.unit: order}
            elif isinstance(order, ForAny):
                self.general = self.general | {order.area: order}

    def units(self) -> list[tuple[Battle, Unit]]:
        """Those that it commands."""
        return [(battle, unit) for battle in self.battles for unit in battle.fighting(self.seat)]

    def fire_orders(self, unit: int) -> list[Attack | HoldFire]:
        return [order for order in self.orders if isinstance(order, Attack | HoldFire) and order.unit == unit]

    def firing_place(self, unit: Unit) -> Hex:
        action = self.actions.get(unit.number)
        return action.to if isinstance(action, MoveUnit) else unit.place

    def incoming(self, battle: Battle, number: int) -> Force:
        """What the draft sends into a unit."""
        force: Force = {}
        for giver in battle.units:
            action = self.actions.get(giver.number)
            if isinstance(action, Merge) and action.into == number:
                force = plus(force, plus(giver.force, giver.captives))
            elif isinstance(action, Transfer) and action.into == number:
                force = plus(force, self.table.force(action.troops))
        return force

    def budget(self) -> str:
        idle = [
            unit
            for battle, unit in self.units()
            if not (battle.area in self.general or unit.number in self.actions or self.fire_orders(unit.number))
        ]
        return f"{counted(len(idle), 'unit')} of {len(self.units())} left to their standing orders"

    def unit(self, number: int) -> tuple[Battle, Unit]:
        found = self.board.find_unit(number)
        if found is None or found[1].seat != self.seat:
            whose = f"Unit {number} is {self.board.name(found[1].seat)}'s" if found else f"There is no unit {number}"
            raise Illegal(f"{whose}. Yours are {listed(str(unit.number) for _, unit in self.units())}.")
        self.battle(found[0].area)
        if found[1].surrendered:
            raise Illegal(f"Unit {number} has surrendered, and takes no orders until it is freed.", "5.3")
        return found

    def _other(self, battle: Battle, number: int) -> Unit:
        for unit in battle.units:
            if unit.number == number:
                return unit
        theirs = [unit.number for unit in battle.fighting(battle.foe(self.seat).seat)]
        raise Illegal(f"There is no unit {number} in the battle in {battle.area}. The enemy has {few(theirs)}.")

    def _check(self, order: Order) -> None:
        if not isinstance(order, UnitOrder):
            raise self._untimely()
        if order.unit is None:
            assert isinstance(order, ForAny)
            battle = self.battle(order.area)
            if earlier := self.general.get(order.area):
                raise Illegal(f"A unit does one thing a round, and you have ordered “{earlier}”.", "5.3")
            if isinstance(order, Advance) and order.to:
                self._check_on_field(battle, order.to)
            return
        battle, unit = self.unit(order.unit)
        action, fire = self.actions.get(unit.number), self.fire_orders(unit.number)
        clash: Order | None
        if isinstance(order, Attack | HoldFire):
            opposed = [one for one in fire if isinstance(one, HoldFire) or isinstance(order, HoldFire)]
            clash = action if action and not isinstance(action, Firing) else next(iter(opposed), None)
        else:
            clash = action or (fire[0] if fire and not isinstance(order, Firing) else None)
        if clash:
            raise Illegal(f"A unit does one thing a round, and you have ordered “{clash}”.", "5.3")
        if isinstance(order, Attack):
            self._check_attack(order, battle, unit, self._other(battle, order.target))
        elif not isinstance(order, HoldFire | HoldAndFire):
            self._check_action(order, battle, unit)

    def _check_action(self, order: UnitAction, battle: Battle, unit: Unit) -> None:
        table = self.table
        if forces.is_fixed(table, unit.force):
            raise Illegal(f"Unit {unit.number} is a defense: it stands where it is, and only fires.", "2.6")
        if isinstance(order, Merge | LeaveField | Surrender | FallBack) and self.incoming(battle, unit.number):
            raise Illegal(f"Your draft sends troops into unit {unit.number}, so it must stay in the fight.", "5.3")
        match order:
            case MoveUnit() | RetreatUnit():
                self._check_way(order, battle, unit)
            case Advance(to=Hex() as goal):
                self._check_on_field(battle, goal)
                forces.check_enters(table, unit.force, battle.field.ground[goal], goal.number)
            case Entrench() if unit.entrenched:
                raise Illegal(f"Unit {unit.number} is entrenched already.", "5.3")
            case Entrench() if not forces.can_dig(table, unit.force, battle.field.ground[unit.place]):
                raise Illegal(f"Only land units on land entrench, and unit {unit.number} has none there.", "3.3")
            case Split():
                self._check_on_field(battle, order.to)
                regrouping.check_split(table, battle, unit, self._force(order.troops), order.to)
                self._check_unclaimed(battle, order.to)
            case Merge() | Transfer():
                self._check_joining(order, battle, unit)
            case Capture() | Free():
                self._check_prisoners(order, unit, self._other(battle, order.prisoners))
            case LeaveField() if not battle.field.on_rim(unit.place):
                text = f"Unit {unit.number} is not on an edge hex. “{FallBack(unit.number)}” takes it to one, and off."
                raise Illegal(text, "5.3")

    def _check_unclaimed(self, battle: Battle, place: Hex) -> None:
        for other in battle.units:
            action = self.actions.get(other.number)
            if isinstance(action, MoveUnit | RetreatUnit | Split) and action.to == place:
                raise Illegal(f"A hex holds one unit, and you have ordered “{action}”.", "5.3")

    def _check_way(self, order: MoveUnit | RetreatUnit, battle: Battle, unit: Unit) -> None:
        table, place, retreating = self.table, order.to, isinstance(order, RetreatUnit)
        self._check_on_field(battle, place)
        if retreating and unit.disorganised_until >= battle.round:
            again = unit.disorganised_until + 1
            raise Illegal(f"Unit {unit.number} has just retreated, and cannot again until round {again}.", "5.3")
        if place == unit.place:
            raise Illegal(f"Unit {unit.number} is on {place.number} already.", "5.3")
        forces.check_enters(table, unit.force, battle.field.ground[place], place.number)
        if (other := battle.unit_at(place)) and (other.seat != self.seat or other.surrendered):
            raise Illegal(f"{place.number} holds {self.board.name(other.seat)}'s {other.name}.", "5.3")
        self._check_unclaimed(battle, place)
        steps = paths.allowance(table, battle, unit, retreating)
        if place not in paths.routes(table, battle, unit, steps):
            way = paths.routes(table, battle, unit, _ANY_DISTANCE).get(place)
            if way is None:
                raise Illegal(f"Unit {unit.number} has no way to {place.number} that terrain and enemies allow.", "5.3")
            text = f"Unit {unit.number} {'retreats' if retreating else 'moves'} {steps} at most, and the way to "
            text += f"{place.number} is {len(way) - 1} hexes. “{Advance(unit.number, to=place)}” goes on each round."
            raise Illegal(text, "5.3")

    def _check_joining(self, order: Merge | Transfer, battle: Battle, unit: Unit) -> None:
        _, other = self.unit(order.into)
        if other is unit or other not in battle.units:
            raise Illegal(f"Troops pass to another unit, next to unit {unit.number}.", "5.3")
        if isinstance(action := self.actions.get(other.number), Merge | LeaveField | Surrender | FallBack):
            raise Illegal(f"Unit {other.number} will not be there to take them: you have ordered “{action}”.", "5.3")
        force, others = unit.force, self.incoming(battle, other.number)
        if isinstance(order, Merge):
            others = plus(others, unit.captives)
        else:
            force = self._force(order.troops)
            regrouping.check_parting(self.table, battle, unit, force)
        regrouping.check_joining(self.table, battle, unit, other, force, others)

    def _check_prisoners(self, order: Capture | Free, unit: Unit, other: Unit) -> None:
        if not other.surrendered:
            raise Illegal(f"Unit {other.number} has not surrendered.", "5.3")
        if (other.seat == self.seat) != isinstance(order, Free):
            meant = (Free if other.seat == self.seat else Capture)(unit.number, other.number)
            raise Illegal(f"Unit {other.number} is {self.board.name(other.seat)}'s. Say “{meant}”.", "5.3")
        regrouping.check_adjacent(unit, other.place, other.name)
        for earlier in self.actions.values():
            if isinstance(earlier, Capture | Free) and earlier.prisoners == other.number:
                raise Illegal(f"Your draft has “{earlier}” already.", "5.3")
        if isinstance(order, Capture):
            regrouping.check_room(self.table, unit, other.force)

    def _check_attack(self, order: Attack, battle: Battle, unit: Unit, target: Unit) -> None:
        table = self.table
        if target.seat == self.seat or target.surrendered:
            raise Illegal(f"Unit {target.number} {'has surrendered' if target.surrendered else 'is your own'}.", "5.3")
        kinds, victims = self._named(unit, order.kind), self._named(target, order.at)
        if order.kind and order.at:
            self._check_can_attack(kinds[0], victims[0], target.force)
        able = [kind for kind in kinds if any(map(kind.ratio, victims))]
        if not able:
            firers, them = listed(kind.plural for kind in kinds), few([kind.plural for kind in victims])
            raise Illegal(f"The {firers} of unit {unit.number} cannot attack {them}.", "1.3")
        if all(Ability.MISSILE in kind.abilities and unit.resting.get(kind.name, 0) > battle.round for kind in able):
            ready = min(unit.resting[kind.name] for kind in able)
            raise Illegal(f"The missiles of unit {unit.number} are ready again in round {ready}.", "7.7")
        reach = max(forces.reach(kind, paths.is_refuelled(table, battle, self.seat)) for kind in able)
        # Both may still move, and moves go first.
        own = 0 if isinstance(self.actions.get(unit.number), MoveUnit) else paths.allowance(table, battle, unit)
        distance = self.firing_place(unit).distance(target.place)
        if distance > reach + own + paths.allowance(table, battle, target):
            text = f"Unit {target.number} is {distance} hexes away, and unit {unit.number} has a range of {reach}"
            raise Illegal(f"{text} against it. No move this round can close that gap.", "5.3")
        self._check_shares(order, unit, kinds[0])

    def _named(self, unit: Unit, name: str | None) -> list[Kind]:
        if name and self.table[name].name not in unit.force:
            has = self.table.text(unit.force)
            raise Illegal(f"Unit {unit.number} has no {self.table[name].plural}. It has {has}.", "3.1")
        return [self.table[name]] if name else [kind for kind, _ in self.table.groups(unit.force)]

    def _check_shares(self, order: Attack, unit: Unit, kind: Kind) -> None:
        table = self.table
        orders = [*(one for one in self.given(Attack) if one.unit == unit.number), order]
        if order.kind is None:
            if order.count is not None:
                raise Illegal(f"Say which kind of unit {unit.number} those {order.count:,} are.", "3.1")
            if earlier := [one for one in orders[:-1] if one.kind is None]:
                raise Illegal(f"You have ordered “{earlier[0]}”. To split its fire, name the kinds that fire.", "3.2")
            return
        foot = [one for one in orders if one.kind and table[one.kind].class_ is Class.INFANTRY]
        crossing = sum(one.count or 0 for one in foot if one.at and table[one.at].class_ is not Class.INFANTRY)
        counts = [one.count for one in orders if one.kind and table[one.kind] is kind]
        self._check_firers(kind, unit.force[kind.name], counts, crossing)

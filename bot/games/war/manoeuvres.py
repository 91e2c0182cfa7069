"""5.3: what the units of one side set out to do in a round, by their orders or else their standing orders."""

from msgspec import structs

from bot.games.war import forces, logistics, paths, phases, tactics
from bot.games.war.battles import Battle, Party, Stance, Unit
from bot.games.war.fire import Aim, Body
from bot.games.war.orders import (
    Advance,
    Attack,
    Entrench,
    FallBack,
    HoldAndFire,
    HoldFire,
    LeaveField,
    Merge,
    MoveUnit,
    RetreatUnit,
    Split,
    Surrender,
    Transfer,
    UnitAction,
)
from bot.games.war.paths import Path
from bot.games.war.plans.rounds import Firing, RoundPlan
from bot.games.war.state import State


class Intent:
    """Making one changes the standing orders of the side's units."""

    def __init__(self, state: State, battle: Battle, party: Party, plan: RoundPlan | None) -> None:
        self.state, self.table, self.battle, self.party = state, state.table, battle, party
        units = battle.fighting(party.seat)
        self.fire = {unit.number: plan.fire_orders(unit.number) if plan else [] for unit in units}
        self.actions: dict[int, UnitAction] = {}
        for unit in units:
            if action := self._action(unit, plan):
                self.actions[unit.number] = action
                _note_stance(unit, action)
        for unit in units:
            if unit.stance is Stance.FALL_BACK and self._follows_stance(unit) and battle.field.on_rim(unit.place):
                self.actions[unit.number] = LeaveField(unit.number)

    def _action(self, unit: Unit, plan: RoundPlan | None) -> UnitAction | None:
        if plan and unit.number in plan.actions:
            return plan.actions[unit.number]
        general = plan.general.get(self.battle.area) if plan else None
        if isinstance(general, Surrender) and not self.fire[unit.number]:
            return Surrender(unit.number)
        if forces.is_fixed(self.table, unit.force) or any(isinstance(one, Attack) for one in self.fire[unit.number]):
            return None
        can_dig = not unit.entrenched and forces.can_dig(self.table, unit.force, self.battle.field.ground[unit.place])
        if general:
            action = structs.replace(general, unit=unit.number, area=None)
            return HoldAndFire(unit.number) if isinstance(action, Entrench) and not can_dig else action
        if self.party.auto:
            return tactics.automatic(self.table, self.battle, unit)
        return Entrench(unit.number) if unit.dug and can_dig else None

    def _follows_stance(self, unit: Unit) -> bool:
        """One that is only told to attack stays where it is for the round, and so does one that is sent troops."""
        if action := self.actions.get(unit.number):
            return isinstance(action, Advance | FallBack)
        awaits = any(isinstance(one, Merge | Transfer) and one.into == unit.number for one in self.actions.values())
        attacks = any(isinstance(one, Attack) for one in self.fire[unit.number])
        return unit.stance is not Stance.HOLD and not awaits and not attacks

    def ways(self) -> dict[int, Path]:
        table, battle, ordered = self.table, self.battle, {}
        units = [unit for unit in battle.fighting(self.party.seat) if not self.quits(unit)]
        for unit in units:
            if isinstance(action := self.actions.get(unit.number), MoveUnit | RetreatUnit):
                steps = paths.allowance(table, battle, unit, isinstance(action, RetreatUnit))
                ordered[unit.number] = paths.routes(table, battle, unit, steps)[action.to]
        led = [unit for unit in units if self._follows_stance(unit) and not forces.is_fixed(table, unit.force)]
        guide = tactics.Guide(table, battle, self.party.seat, ordered)
        guide.taken |= {action.to for action in self.actions.values() if isinstance(action, Split)}
        return ordered | guide.lead(led)

    def quits(self, unit: Unit) -> bool:
        return isinstance(self.actions.get(unit.number), Surrender | LeaveField)

    def bodies(self, moved: dict[int, Path]) -> list[Body]:
        """Its units as they stand after the moves. 2.6: those caught building do not fire in the first round."""
        state, table, battle, party = self.state, self.table, self.battle, self.party
        contingent = state.army(party.seat, party.army)
        unready = battle.round == 1 and phases.is_building(state, party)
        shaken = contingent is not None and contingent.disorganised_until >= state.turn
        encircled = logistics.unsupplied(state, contingent, party.cut_off) if contingent else ()
        refuelled = paths.is_refuelled(table, battle, party.seat)
        bodies = []
        for unit in battle.fighting(party.seat):
            action, orders = self.actions.get(unit.number), self.fire[unit.number]
            troops = not forces.is_fixed(table, unit.force)
            busy = (action is not None and not isinstance(action, Firing)) or HoldFire(unit.number) in orders
            body = Body(
                party.seat,
                f"{state.name(party.seat)}'s {unit.name}",
                unit.force,
                battle.field.ground[unit.place],
                unit.place,
                unit.number,
                fires=not busy and not (unready and troops),
                aims=[self._aim(order) for order in orders if isinstance(order, Attack)],
                still=unit.number not in moved,
                entrenched=unit.entrenched,
                retreating=isinstance(action, RetreatUnit),
                disorganised=(shaken and troops) or unit.disorganised_until >= battle.round,
                encircled=encircled if troops else (),
                refuelled=refuelled,
                resting=[name for name, ready in unit.resting.items() if ready > battle.round],
            )
            bodies.append(body)
        return bodies

    def _aim(self, order: Attack) -> Aim:
        kind, at = (self.table[name].name if name else None for name in (order.kind, order.at))
        return Aim(kind, at, order.count, order.target)


def _note_stance(unit: Unit, action: UnitAction) -> None:
    if isinstance(action, Advance):
        unit.stance, unit.goal = Stance.ADVANCE, action.to
    elif isinstance(action, FallBack):
        unit.stance, unit.goal = Stance.FALL_BACK, None
    elif isinstance(action, HoldAndFire | MoveUnit | RetreatUnit | Entrench):
        unit.stance, unit.goal = Stance.HOLD, None
    if not unit.entrenched and not isinstance(action, Entrench):
        unit.dug = 0

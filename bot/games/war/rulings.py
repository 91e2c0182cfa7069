"""6.2: a GM's edits. Each changes the state that it is given, which is a copy, or is refused before it does."""

from bot.engine.errors import Illegal
from bot.engine.prose import listed
from bot.games.war.content.kinds import CONTINGENT_LIMITS, Force, common, minus, plus
from bot.games.war.rules import battles, ending, forces, ledger, logistics
from bot.games.war.rules.battle_map import rounds
from bot.games.war.rules.step import Step
from bot.games.war.state import Battle, Contingent, State, army_name

MOST_IN_RESERVE = 10_000_000


def move(state: State, seat: int, army: int, area: int) -> None:
    contingent = _contingent(state, seat, army)
    name = state.title(contingent)
    _check_quiet(state, contingent.area)
    _check_quiet(state, area)
    if others := state.standing_in(area):
        raise Illegal(f"{state.title(others[0])} is in {area}, and an area holds one contingent.", "2.2")
    if any(party.origin == area for battle in state.battles for party in battle.parties):
        raise Illegal(f"{area} is kept free for a contingent that is in battle.", "4.4")
    if why := logistics.obstacle(state, contingent.force, area):
        raise Illegal(f"{name} {why}.", "2.4")
    contingent.area, contingent.building = area, None
    battles.claim(Step(state), contingent)
    _clear_defenses(state, area)


def set_strength(state: State, seat: int, army: int, counts: Force) -> None:
    """The kinds that are not named stay as they are. The army list changes by as much as the contingent."""
    contingent, table = _contingent(state, seat, army), state.table
    battle = state.battle_in(contingent.area)
    force = _recount(state, contingent.force, counts)
    away = battle.captured(seat) if battle else {}
    if why := forces.excess(table, plus(force, away), CONTINGENT_LIMITS):
        raise Illegal(f"A contingent holds {why}.", "1.5")
    if minus(force, contingent.force) and (why := logistics.obstacle(state, force, contingent.area)):
        raise Illegal(f"{state.title(contingent)} then {why}.", "2.4")
    if battle and not force:
        raise Illegal(f"That would leave nothing of {state.title(contingent)}. End its battle first.", "5.4")
    nation = state.nations[seat]
    nation.army_list = plus(minus(nation.army_list, contingent.force), force)
    full = _recount(state, contingent.full, counts)
    contingent.force, contingent.full = force, force if forces.excess(table, full, CONTINGENT_LIMITS) else full
    if not force:
        ledger.disband(state, contingent)
    elif battle and battle.round:
        _thin_units(state, battle, contingent)


def _thin_units(state: State, battle: Battle, contingent: Contingent) -> None:
    """Troops that are added wait in the rear. Those taken away come from the rear, and then from the last units."""
    left = contingent.force
    for unit in battle.fighting(contingent.seat):
        if not forces.is_fixed(state.table, unit.force):
            unit.force = common(unit.force, left)
            left = minus(left, unit.force)
            if not unit.force:
                ledger.imprison(state, unit.seat, contingent, battle.foe(unit.seat).seat, unit.captives)
                battle.units.remove(unit)
    if not battle.fighting(contingent.seat):
        step = Step(state)
        rounds.judge(step, battle)
        ending.carry_on(step)


def set_reserve(state: State, seat: int, counts: Force) -> None:
    _check_playing(state, seat)
    nation = state.nations[seat]
    if any(count > MOST_IN_RESERVE for count in counts.values()):
        raise Illegal(f"A reserve holds at most {MOST_IN_RESERVE:,} of a kind.")
    reserve = _recount(state, nation.reserve, counts)
    nation.army_list, nation.reserve = plus(minus(nation.army_list, nation.reserve), reserve), reserve


def set_owner(state: State, area: int, seat: int | None) -> None:
    _check_quiet(state, area)
    for contingent in state.standing_in(area):
        if not state.allied(contingent.seat, seat):
            raise Illegal(f"{state.title(contingent)} holds {area}, which keeps it for its side. Move it first.", "2.1")
    if seat is None:
        state.owners.pop(area, None)
    else:
        _check_playing(state, seat)
        state.owners[area] = seat
    _clear_defenses(state, area)


def end_battle(state: State, area: int, winner: int) -> None:
    """As if the other side had left the field."""
    battle = state.battle_in(area)
    if battle is None:
        others = listed(str(other.area) for other in state.battles)
        raise Illegal(f"There is no battle in {area}." + (f" There is fighting in {others}." if others else ""))
    if battle.party(winner).seat != winner:
        raise Illegal(f"The battle in {area} is between {listed(state.name(one.seat) for one in battle.parties)}.")
    step = Step(state)
    battles.conclude(step, battle, battle.party(winner))
    ending.carry_on(step)


def _check_playing(state: State, seat: int) -> None:
    if seat not in state.playing:
        raise Illegal(f"{state.name(seat)} is out of the war.", "2.10")


def _check_quiet(state: State, area: int) -> None:
    logistics.check_area(state, area)
    if state.battle_in(area):
        raise Illegal(f"A battle is being fought in {area}. End it first.", "5.1")


def _contingent(state: State, seat: int, army: int) -> Contingent:
    if contingent := state.army(seat, army):
        return contingent
    others = listed(one.name for one in state.armies(seat)) or "no contingent"
    raise Illegal(f"{state.name(seat)} has no {army_name(army)}. It has {others}.")


def _recount(state: State, force: Force, counts: Force) -> Force:
    named = {state.table[name].name: count for name, count in counts.items()}
    if any(count < 0 for count in named.values()):
        raise Illegal("A count cannot be below 0.")
    if forces.is_fixed(state.table, named):
        raise Illegal("Defenses are built in place, and are never part of a contingent or a reserve.", "2.6")
    return {name: count for name, count in {**force, **named}.items() if count}


def _clear_defenses(state: State, area: int) -> None:
    """2.6: they are destroyed when the area is lost."""
    if (defenses := state.defenses.get(area)) and not state.allied(defenses.seat, state.owners.get(area)):
        ledger.raze(state, area, defenses.force)

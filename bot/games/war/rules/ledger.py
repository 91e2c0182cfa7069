"""1.1: every way in which troops pass between the field, the reserve, the prisoners and the dead."""

from bot.games.war.content.kinds import Force, common, minus, plus
from bot.games.war.rules import forces
from bot.games.war.state import Battle, Contingent, Defenses, Party, State


def enlist(state: State, contingent: Contingent) -> None:
    nation = state.nations[contingent.seat]
    nation.reserve = minus(nation.reserve, contingent.force)
    state.contingents = sorted([*state.contingents, contingent], key=lambda one: (one.seat, one.number))


def to_reserve(state: State, seat: int, force: Force) -> None:
    state.nations[seat].reserve = plus(state.nations[seat].reserve, force)


def bury(state: State, seat: int, force: Force) -> None:
    state.nations[seat].dead = plus(state.nations[seat].dead, force)


def lose(state: State, battle: Battle, party: Party, force: Force) -> None:
    """Defenses are on their builder's list, who may be an ally."""
    troops = forces.mobile(state.table, force)
    party.lost = plus(party.lost, force)
    if contingent := state.army(party.seat, party.army):
        had = forces.spared(state.table, contingent.force) if party.cut_off else []
        contingent.force = minus(contingent.force, troops)
        bury(state, party.seat, troops)
        # 2.9: an encircled contingent that loses its supply units is short of supplies from then on.
        gone = [domain for domain in had if domain not in forces.spared(state.table, contingent.force)]
        contingent.starved += tuple(domain for domain in gone if domain not in contingent.starved)
    if works := minus(force, troops):
        raze(state, battle.area, works)


def raze(state: State, area: int, force: Force) -> None:
    defenses = state.defenses[area]
    defenses.force = minus(defenses.force, force)
    bury(state, defenses.seat, force)
    if not defenses.force:
        del state.defenses[area]


def imprison(state: State, captor: int, guard: Contingent | None, seat: int, force: Force) -> None:
    def added(held: dict[int, Force]) -> dict[int, Force]:
        return held | {seat: plus(held.get(seat, {}), force)} if force else held

    if guard:
        guard.prisoners = added(guard.prisoners)
    else:
        state.nations[captor].camps = added(state.nations[captor].camps)


def release(state: State, held: dict[int, Force]) -> None:
    for seat in sorted(held):
        to_reserve(state, seat, held[seat])


def disband(state: State, contingent: Contingent) -> None:
    """Its troops return to the reserve, and its prisoners go to its nation's camps."""
    to_reserve(state, contingent.seat, contingent.force)
    for seat in sorted(contingent.prisoners):
        imprison(state, contingent.seat, None, seat, contingent.prisoners[seat])
    state.contingents = [other for other in state.contingents if other is not contingent]


def restore(state: State, area: int, defenses: Defenses) -> None:
    """Undoes the razing of a withdrawn nation's defenses."""
    nation = state.nations[defenses.seat]
    if force := common(defenses.force, nation.dead):
        nation.dead = minus(nation.dead, force)
        state.defenses[area] = Defenses(defenses.seat, force)

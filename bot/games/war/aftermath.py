"""4.4 and 5.4: what follows a battle of either kind, and 2.1: who then owns the area."""

from bot.games.war import forces, ledger, logistics
from bot.games.war.battles import Battle, Party
from bot.games.war.kinds import Force, plus
from bot.games.war.state import Contingent, Trail
from bot.games.war.step import Step, battle_topic


def claim(step: Step, contingent: Contingent) -> str:
    """2.1: an area goes to whoever holds it alone, unless an ally owns it. Returns the words for that, if any."""
    state, area = step.state, contingent.area
    owner = state.owners.get(area)
    if state.allied(contingent.seat, owner):
        return ""
    state.owners[area] = contingent.seat
    what = "the city" if area in state.map.cities else "it"
    return f" and takes {what}" + (f" from {state.name(owner)}" if owner else "")


def conclude(step: Step, battle: Battle, winner: Party | None) -> None:
    """With no winner, both sides have been destroyed."""
    state, topic = step.state, battle_topic(battle.area)
    loser = battle.foe(winner.seat) if winner else battle.attacker
    victor = winner or battle.defender
    held, beaten = state.army(victor.seat, victor.army), state.army(loser.seat, loser.army)
    freed, taken = battle.captured(victor.seat), battle.captured(loser.seat)
    if freed and held:
        held.force = plus(held.force, freed)
        step.tell(topic, f"{state.name(victor.seat)} frees {step.table.text(freed)}, who rejoin {held.name}.", "4.4")
    if beaten:
        taken = plus(taken, _drive_off(step, battle, loser, beaten, held))
    if taken:
        ledger.imprison(state, victor.seat, held, loser.seat, taken)
        step.tell(topic, f"{state.name(victor.seat)} keeps {step.table.text(taken)} as prisoners.", "4.4")
    state.battles = [other for other in state.battles if other is not battle]
    if winner is battle.attacker and (defenses := state.defenses.get(battle.area)):
        step.tell(topic, f"The defenses are destroyed: {step.table.text(defenses.force)}.", "2.6")
        ledger.raze(state, battle.area, defenses.force)
    if held:
        _stand(step, battle, held)


def _drive_off(step: Step, battle: Battle, party: Party, beaten: Contingent, held: Contingent | None) -> Force:
    """4.4: the loser gives up the winner's own, and falls back or surrenders. Returns what surrenders."""
    state, topic, winner = step.state, battle_topic(battle.area), battle.foe(party.seat).seat
    refuge = logistics.refuge(state, beaten, party) if beaten.force else None
    guarded, beaten.prisoners = beaten.prisoners, {}
    for seat in sorted(guarded):
        if state.allied(winner, seat):
            ledger.to_reserve(state, seat, guarded[seat])
            step.tell(
                topic, f"{step.table.text(guarded[seat])} are freed, and join {state.name(seat)}'s reserve.", "4.4"
            )
        elif refuge:
            ledger.imprison(state, party.seat, beaten, seat, guarded[seat])
        else:
            ledger.imprison(state, winner, held, seat, guarded[seat])
    if refuge:
        state.trails += (Trail(party.seat, battle.area, refuge, retreat=True),)
        beaten.area, beaten.building = refuge, None
        step.tell(topic, f"{state.title(beaten)} falls back to {refuge}{claim(step, beaten)}.", "4.4")
        return {}
    force, beaten.force = beaten.force, {}
    fate = "has no free allied area to fall back to, and surrenders" if force else "is no more"
    step.tell(topic, f"{state.title(beaten)} {fate}.", "4.4")
    ledger.disband(state, beaten)
    return force


def _stand(step: Step, battle: Battle, held: Contingent) -> None:
    state, topic = step.state, battle_topic(battle.area)
    if not held.force:
        step.tell(topic, f"{state.title(held)} is no more.", "4.4")
        ledger.disband(state, held)
        return
    step.tell(topic, f"{state.title(held)} holds {battle.area}{claim(step, held)}.", "2.1")
    if held.building is not None:
        held.building = 0
        step.tell(topic, f"{state.title(held)} was interrupted, and starts its defenses again.", "2.6")


def quit_battle(step: Step, battle: Battle, party: Party) -> None:
    """2.10: a nation that leaves the war takes its free troops home, and the battle is its enemy's."""
    if contingent := step.state.army(party.seat, party.army):
        ledger.disband(step.state, contingent)
    conclude(step, battle, battle.foe(party.seat))


def pull_down(step: Step, area: int) -> None:
    """Defenses go without a fight, even from the Battle Map of an ally who is using them."""
    ledger.raze(step.state, area, step.state.defenses[area].force)
    if battle := step.state.battle_in(area):
        battle.units = [unit for unit in battle.units if not forces.is_fixed(step.table, unit.force)]
        if battle.round and not battle.fighting(battle.defender.seat):
            conclude(step, battle, battle.attacker)

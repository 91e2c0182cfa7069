"""Section 4: a quick battle."""

from collections.abc import Sequence

from bot.games.war import aftermath, aiming, ledger, logistics
from bot.games.war.battles import Battle, Party
from bot.games.war.fire import Aim, Body, Volley
from bot.games.war.kinds import Force, plus
from bot.games.war.orders import Target
from bot.games.war.state import Contingent, State
from bot.games.war.step import Step, battle_topic


def body_of(state: State, contingent: Contingent, area: int, cut_off: bool) -> Body:
    """2.6: one that is building does not fire."""
    return Body(
        contingent.seat,
        state.title(contingent),
        contingent.force,
        state.terrain(area),
        fires=contingent.building is None,
        disorganised=contingent.disorganised_until >= state.turn,
        encircled=logistics.unsupplied(state, contingent, cut_off),
    )


def bodies(state: State, battle: Battle, party: Party, targets: Sequence[Target] = ()) -> list[Body]:
    table, side = state.table, []
    if contingent := state.army(party.seat, party.army):
        side.append(body_of(state, contingent, battle.area, party.cut_off))
    if works := state.works_of(battle, party):
        side.append(Body(party.seat, "the defenses", works, state.terrain(battle.area)))
    for body in side:
        body.still = party.origin is None
        body.aims = [Aim(table[one.kind].name, table[one.at].name, one.count) for one in targets]
    return side


def volleys(state: State, battle: Battle, targets: dict[int, list[Target]]) -> list[Volley]:
    """4.2: one exchange, with the area's terrain. `targets` is by seat."""
    attackers, defenders = (bodies(state, battle, party, targets.get(party.seat, ())) for party in battle.parties)
    return aiming.exchange(state.table, attackers, defenders)


def fight(step: Step, battle: Battle, targets: dict[int, list[Target]]) -> None:
    state, topic = step.state, battle_topic(battle.area)
    losses = step.shoot(topic, f"battle in {battle.area}", volleys(state, battle, targets))
    for party in battle.parties:
        lost: Force = {}
        for body, force in losses.items():
            lost = plus(lost, force) if body.seat == party.seat else lost
        ledger.lose(state, battle, party, lost)
    left = [party for party in battle.parties if state.forces_of(battle, party)]
    if len(left) == 2:
        # 4.3: the attacker is odd, and the majority of three dice wins, whatever the losses.
        rolls = [step.dice.roll(f"battle in {battle.area}: die {die}") for die in (1, 2, 3)]
        odd = sum(roll % 2 for roll in rolls) >= 2
        winner = battle.attacker if odd else battle.defender
        text = (
            f"The dice show {', '.join(map(str, rolls))}, mostly {'odd' if odd else 'even'}: {state.name(winner.seat)}"
        )
        step.tell(topic, f"{text} wins the quick battle.", "4.3", toll(state, battle))
        aftermath.conclude(step, battle, winner)
        return
    text = f"Only {state.name(left[0].seat)} is left, and wins the quick battle." if left else "Neither side is left."
    step.tell(topic, text, "4.3", toll(state, battle))
    aftermath.conclude(step, battle, left[0] if left else None)


def toll(state: State, battle: Battle) -> list[str]:
    return [f"{state.name(party.seat)} lost {state.table.text(party.lost)}." for party in battle.parties]

"""The fire that orders would bring, from the code that resolves it. The enemy is taken to give no orders."""

from collections.abc import Sequence

from bot.engine.errors import Illegal
from bot.games.war import logistics, quick, rounds
from bot.games.war.fire import Volley
from bot.games.war.orders import Order, Target
from bot.games.war.plans import RoundPlan
from bot.games.war.state import Battle, Contingent, Party, State, View
from bot.games.war.step import Step


def quick_battle(view: View, draft: Sequence[Order], battle: Battle) -> list[Volley]:
    targets = [order for order in draft if isinstance(order, Target) and order.area == battle.area]
    return quick.volleys(view.board, battle, {view.seat or 0: targets})


def attack(state: State, contingent: Contingent, area: int) -> list[Volley]:
    """A quick battle, if the contingent moved into the area and whoever is there stayed."""
    logistics.check_area(state, area)
    enemies, defenses = logistics.enemies_in(state, contingent.seat, area), state.defenses.get(area)
    if enemies:
        defender = Party(enemies[0].seat, enemies[0].number, None, logistics.is_cut_off(state, enemies[0].seat, area))
    elif defenses and state.hostile(contingent.seat, defenses.seat):
        defender = Party(defenses.seat, None)
    else:
        raise Illegal(f"There is no enemy of {state.name(contingent.seat)} in {area}, so there would be no battle.")
    cut_off = logistics.is_cut_off(state, contingent.seat, area)
    attacker = Party(contingent.seat, contingent.number, contingent.area, cut_off)
    return quick.volleys(state, Battle(area, attacker, defender), {})


def round_of(view: View, draft: Sequence[Order], battle: Battle) -> list[Volley]:
    """After the moves of both sides, the enemy's by its standing orders."""
    state = view.board.copy()
    plans = {view.seat: RoundPlan(View(state, view.seat), draft)} if view.seat else {}
    copied = state.battle_in(battle.area)
    assert copied is not None
    return rounds.Round(Step(state), copied, plans).manoeuvre()


def damage(volleys: Sequence[Volley], seat: int) -> tuple[float, float]:
    """The fighting strength that a side is expected to destroy, and to lose. Where several volleys share a target,
    the sum of their means is capped at its number."""
    kills: dict[tuple[int, str], tuple[Volley, float]] = {}
    for volley in volleys:
        key = (id(volley.target), volley.at.name)
        kills[key] = volley, min(volley.present, (kills[key][1] if key in kills else 0) + volley.expected)
    dealt = sum(count * volley.at.worth for volley, count in kills.values() if volley.firer.seat == seat)
    return dealt, sum(count * volley.at.worth for volley, count in kills.values() if volley.target.seat == seat)

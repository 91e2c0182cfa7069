"""The fire that orders would bring, from the code that resolves it. The enemy is taken to give no orders."""

from collections.abc import Sequence
from functools import reduce

from msgspec import structs

from bot.games.war.content.kinds import Force, plus
from bot.games.war.orders import Move, Order, Plan, Target
from bot.games.war.rules import battles, logistics
from bot.games.war.rules.battle_map import rounds
from bot.games.war.rules.fire import Volley
from bot.games.war.rules.step import Step
from bot.games.war.state import Battle, Contingent, Party, State, View


def quick_battle(view: View, draft: Sequence[Order], battle: Battle) -> list[Volley]:
    targets = [order for order in draft if isinstance(order, Target) and order.area == battle.area]
    return battles.quick_volleys(view.board, battle, {view.seat or 0: targets})


def attacks(plan: Plan) -> list[tuple[Contingent, int]]:
    """Each contingent that is ordered into an enemy or its defenses, less what it leaves behind, and the area."""
    board, found = plan.board, []
    for order in plan.given(Move):
        guarded = order.to in board.defenses and board.hostile(plan.seat, board.defenses[order.to].seat)
        if guarded or logistics.enemies_in(board, plan.seat, order.to):
            found.append(
                (structs.replace(plan.armies[order.army], force=plan.force(order.army), building=None), order.to)
            )
    return found


def meeting(board: State, contingent: Contingent, area: int) -> tuple[State, Battle]:
    """The battle of one of `attacks`, if the enemy stays where it is."""
    enemies = logistics.enemies_in(board, contingent.seat, area)
    if enemies:
        defender = Party(enemies[0].seat, enemies[0].number, None, logistics.is_cut_off(board, enemies[0].seat, area))
    else:
        defender = Party(board.defenses[area].seat, None)
    cut_off = logistics.is_cut_off(board, contingent.seat, area)
    attacker = Party(contingent.seat, contingent.number, contingent.area, cut_off)
    return structs.replace(board, contingents=[contingent, *enemies]), Battle(area, attacker, defender)


def round_of(view: View, draft: Sequence[Order], battle: Battle) -> tuple[list[Volley], Force]:
    """The fire after both sides' moves, the enemy's by its standing orders, and what the viewer gives up before it."""
    state = view.board.copy()
    plans = {view.seat: Plan(View(state, view.seat), draft)} if view.seat else {}
    copied = state.battle_in(battle.area)
    assert copied is not None
    played, own = rounds.Round(Step(state), copied, plans), copied.fighting(view.seat or 0)
    given_up = [unit.force for unit in own if played.gives_up(unit)]
    return played.manoeuvre(), reduce(plus, given_up, {})


def damage(volleys: Sequence[Volley], seat: int) -> tuple[float, float]:
    """About how much fighting strength a side destroys, and loses. `chances` is exact, but too slow for a receipt."""
    kills: dict[tuple[int, str], tuple[Volley, float]] = {}
    for volley in volleys:
        key = (id(volley.target), volley.at.name)
        kills[key] = volley, min(volley.present, (kills[key][1] if key in kills else 0) + volley.expected)
    dealt = sum(count * volley.at.worth for volley, count in kills.values() if volley.firer.seat == seat)
    return dealt, sum(count * volley.at.worth for volley, count in kills.values() if volley.target.seat == seat)

"""2.8: the ready-made line-up."""

from math import ceil

from bot.games.war.content.kinds import CONTINGENT_LIMITS, Class
from bot.games.war.orders import Raise
from bot.games.war.plans import TurnPlan
from bot.games.war.rules import forces, logistics

FIELDED = 0.8
"""The share of an army that it fields. The rest replaces losses."""


def line_up(plan: TurnPlan) -> list[Raise]:
    """Full contingents in the areas nearest to an enemy, and a fleet if there is a coast, beside the plan's own."""
    board, table, plan = plan.board, plan.table, plan.copy()
    near = board.map.distances(area for area, owner in sorted(board.owners.items()) if board.hostile(plan.seat, owner))
    sites = sorted(plan.sites(), key=lambda area: (near.get(area, 0), area))
    counts = table.by_class(plan.nation.reserve)
    needed = max(counts[class_] / most for class_, most in CONTINGENT_LIMITS.items() if class_ is not Class.SHIPS)
    wanted = ceil(needed * FIELDED) - len(plan.raised)
    orders: list[Raise] = []

    def attempt(order: Raise) -> None:
        if plan.allows(order):
            plan.take(order)
            orders.append(order)

    land = [area for area in sites if not board.map.is_sea(area)]
    ports = [area for area in sites if board.map.is_sea(area)] or [one for one in land[::-1] if board.map.is_coast(one)]
    afloat = any(forces.of_class(table, raised.force, Class.SHIPS) for raised in plan.raised.values())
    port = ports[0] if ports and counts[Class.SHIPS] and not afloat and (len(sites) > 1 or not needed) else None
    for area in [area for area in land if area != port][: max(wanted, 0)]:
        attempt(Raise(plan.next_number(), area))
    if port:
        # It takes at most half of what is left, so that there is a reserve.
        ships = forces.of_class(table, plan.reserve, Class.SHIPS)
        half = {name: count // 2 for name, count in plan.reserve.items() if count > 1} | ships
        attempt(Raise(plan.next_number(), port, table.troops(logistics.fleet(board, half))))
    return orders

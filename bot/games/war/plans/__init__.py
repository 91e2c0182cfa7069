"""Whether an order is legal, given the board and the rest of its nation's draft. Each stage has a plan of its own."""

from collections.abc import Sequence

from bot.games.war.orders import Order
from bot.games.war.plans.base import Plan
from bot.games.war.plans.engagement import EngagementPlan
from bot.games.war.plans.fielding import FieldingPlan
from bot.games.war.plans.rounds import RoundPlan
from bot.games.war.plans.turns import TurnPlan
from bot.games.war.state import Stage, View

__all__ = ["EngagementPlan", "FieldingPlan", "Plan", "RoundPlan", "TurnPlan", "plan_for"]

_PLANS: dict[Stage, type[Plan]] = {
    Stage.DEPLOYMENT: TurnPlan,
    Stage.TURN: TurnPlan,
    Stage.ENGAGEMENT: EngagementPlan,
    Stage.FIELDING: FieldingPlan,
    Stage.ROUND: RoundPlan,
}


def plan_for(view: View, draft: Sequence[Order] = ()) -> Plan:
    return _PLANS[view.board.stage](view, draft)

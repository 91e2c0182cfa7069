"""4.1 and 4.2: how a battle is to be fought, and the targets of a quick one."""

from bot.engine.errors import Illegal
from bot.engine.prose import listed
from bot.games.war.content.kinds import Class
from bot.games.war.orders import Fight, Order, Target
from bot.games.war.plans.base import Plan, few
from bot.games.war.rules import phases


class EngagementPlan(Plan):
    def targets(self, area: int) -> list[Target]:
        return [order for order in self.given(Target) if order.area == area]

    def budget(self) -> str:
        areas = listed(str(battle.area) for battle in self.battles)
        return f"in {areas}, each kind with no target fires at the best one" if areas else "no battle of yours"

    def _check(self, order: Order) -> None:
        if isinstance(order, Fight):
            self.battle(order.area)
            if order.on_map and self.board.settings.battles == "quick":
                raise Illegal("This war is played with quick battles only.", "4.1")
            for earlier in self.given(Fight):
                if earlier.area == order.area:
                    raise Illegal(f"Your draft has “{earlier}” already. Cancel that order to change it.", "4.1")
        elif isinstance(order, Target):
            self._check_target(order)
        else:
            raise self._untimely()

    def _check_target(self, order: Target) -> None:
        board, table, battle = self.board, self.table, self.battle(order.area)
        ours, theirs = board.forces_of(battle, battle.party(self.seat)), board.forces_of(battle, battle.foe(self.seat))
        kind, target = table[order.kind], table[order.at]
        if phases.is_building(board, battle.party(self.seat)):
            raise Illegal(f"Your contingent in {order.area} was caught building, and cannot fire.", "2.6")
        if kind.name not in ours:
            raise Illegal(f"You have no {kind.plural} in {order.area}. You have {table.text(ours)}.", "4.2")
        if target.name not in theirs:
            instead = few([other.plural for other, _ in table.groups(theirs) if kind.ratio(other)]) or "nothing there"
            raise Illegal(
                f"The enemy has no {target.plural} in {order.area}. {kind.plural} can attack {instead}.", "4.2"
            )
        self._check_can_attack(kind, target, theirs)
        orders = [*self.targets(order.area), order]
        same = [one for one in orders if table[one.kind] is kind]
        if any(table[one.at] is target for one in same[:-1]):
            raise Illegal(f"Your {kind.plural} target {target.plural} already, and roll once for each target.", "3.2")
        foot = [one for one in orders if table[one.kind].class_ is Class.INFANTRY]
        crossing = sum(one.count or 0 for one in foot if table[one.at].class_ is not Class.INFANTRY)
        self._check_firers(kind, ours[kind.name], [one.count for one in same], crossing)

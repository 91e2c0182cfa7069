"""What the plans of every stage share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import Self, TypeVar

from bot.boards.hexes import Hex
from bot.engine.errors import Illegal
from bot.engine.prose import listed
from bot.games.war.content.kinds import MOST_CROSSING, Force, Kind, Troops
from bot.games.war.orders import Armistice, Auto, Command, Order, Submit
from bot.games.war.rules import phases
from bot.games.war.state import Battle, Stage, View

T = TypeVar("T")
FEW = 8
"""How many alternatives a refusal lists."""

_NOW = {
    Stage.DEPLOYMENT: ("The nations are deploying: raise contingents, or say “Deploy automatically”.", "2.8"),
    Stage.TURN: ("This is a War Map turn: contingents move, retreat, build defenses or supply.", "2.3"),
    Stage.ENGAGEMENT: ("Battles are about to begin: choose how to fight, and name targets.", "4.1"),
    Stage.FIELDING: ("The sides are deploying on the Battle Map: place units, or say “Deploy automatically”.", "5.2"),
    Stage.ROUND: ("This is a round on the Battle Map, and only its units take orders.", "5.1"),
}


def few(items: Sequence[object]) -> str:
    return listed(map(str, items), "or", FEW)


class Plan(ABC):
    """Its attributes are replaced and never changed, so that a copy is cheap."""

    def __init__(self, view: View, draft: Sequence[Order] = ()) -> None:
        if view.seat is None:
            raise Illegal("Only a player can give orders.")
        self.view = view
        self.board = view.board
        self.table = view.board.table
        self.seat = view.seat
        self.nation = view.board.nations[view.seat]
        self.automatic = phases.automatic(self.board, self.seat)
        self.may_act = view.seat in phases.awaited(view.board) or bool(self.automatic)
        self.battles = [battle for battle in self.board.battles_of(self.seat) if not battle.party(self.seat).auto]
        """Those in which it gives orders."""
        self.orders: tuple[Order, ...] = ()
        self.singled_out = False
        """The message that is being read names one of its forces, so a lone "Entrench" may be meant for that one."""
        self._begin()
        for order in draft:
            self.take(order)

    def _begin(self) -> None:  # noqa: B027
        """Sets up the running account."""

    def copy(self) -> Self:
        return copy(self)

    def take(self, order: Order) -> None:
        self.orders += (order,)
        if isinstance(order, Command):
            self.battles = [*self.battles, *(battle for battle in self.automatic if battle.area == order.area)]

    def given(self, kind: type[T]) -> list[T]:
        return [order for order in self.orders if isinstance(order, kind)]

    def allows(self, order: Order) -> bool:
        try:
            self.check(order)
        except Illegal:
            return False
        return True

    def check_awaited(self) -> None:
        if self.board.outcome or self.nation.out is not None:
            raise Illegal("The war is over." if self.board.outcome else f"{self.nation.colour} is out of the war.")
        if not self.may_act and not self.board.battles:
            raise Illegal("The fighting is over.", "5.4")
        if not self.may_act:
            why = "You have nothing to decide in" if self.board.battles_of(self.seat) else "The War Map waits for"
            raise Illegal(f"{why} the fighting in {listed(str(one.area) for one in self.board.battles)}.", "5.1")

    def check(self, order: Order) -> None:
        self.check_awaited()
        if isinstance(order, Armistice):
            self._check_armistice(order)
        elif isinstance(order, Auto) and self.board.battles:
            self.battle(order.area)
            self._once(order)
            self._once(Auto(order.area, not order.for_now))
            self._once(Command(order.area))
        elif isinstance(order, Command):
            self._once(order)
            if all(battle.area != order.area for battle in self.automatic):
                raise Illegal(f"The bot is not fighting for you in {order.area}.", "5.5")
        elif isinstance(order, Submit):
            self._once(order)
        else:
            self._check(order)

    @abstractmethod
    def _check(self, order: Order) -> None: ...

    @abstractmethod
    def budget(self) -> str:
        """What is left to give orders to."""

    def _untimely(self) -> Illegal:
        text, rule = _NOW[self.board.stage]
        return Illegal(f"That order is for another phase. {text}", rule)

    def _once(self, order: Order) -> None:
        if order in self.orders:
            raise Illegal(f"Your draft has “{order}” already.")

    def _check_armistice(self, order: Armistice) -> None:
        if earlier := self.given(Armistice):
            raise Illegal(f"Your draft has “{earlier[0]}” already. Cancel that order to change it.", "2.10")
        if order.offered == self.nation.offers_armistice:
            text = "Your offer of an armistice stands already." if order.offered else "You have offered no armistice."
            raise Illegal(text, "2.10")

    def battle(self, area: int | None) -> Battle:
        for battle in self.battles:
            if battle.area == area:
                return battle
        if any(battle.area == area for battle in self.board.battles_of(self.seat)):
            raise Illegal(f"The battle in {area} is being fought for you. Take command of it first.", "5.5")
        raise Illegal(f"You have no battle in {area}. You are fighting in {few([one.area for one in self.battles])}.")

    def _force(self, troops: Troops) -> Force:
        if not troops or any(count < 1 for _, count in troops):
            raise Illegal("Name at least one of each kind that you list.")
        return self.table.force(troops)

    def _check_on_field(self, battle: Battle, place: Hex) -> None:
        if place not in battle.field.ground:
            last = Hex.at(battle.field.field.columns - 1, battle.field.field.rows - 1)
            raise Illegal(f"There is no hex {place.number}. The Battle Map runs from 0101 to {last.number}.", "5.1")

    def _check_can_attack(self, kind: Kind, target: Kind, among: Force) -> None:
        if kind.ratio(target) is None:
            others = [other.plural for other, _ in self.table.groups(among) if kind.ratio(other)]
            instead = (
                f"Here they can attack {few(others)}." if others else "There is nothing here that they can attack."
            )
            raise Illegal(f"{kind.plural} cannot attack {target.plural}. {instead}", "1.3")

    def _check_firers(self, kind: Kind, has: int, counts: Sequence[int | None], crossing: int) -> None:
        """3.2: `counts` are all the orders for one group, and `crossing` the infantry sent against other classes."""
        named = [count for count in counts if count is not None]
        if any(count < 1 for count in named):
            raise Illegal("At least one must fire.", "3.2")
        if counts.count(None) > 1 or (None in counts and sum(named) == has):
            raise Illegal(f"Those {kind.plural} have a target already. To split their fire, give numbers.", "3.2")
        if sum(named) > has:
            raise Illegal(f"That makes {sum(named):,} firing, of {kind.counted(has)}, and nobody fires twice.", "3.2")
        if crossing > MOST_CROSSING:
            raise Illegal(f"At most {MOST_CROSSING} infantry fire at another class, not {crossing:,}.", "3.2")

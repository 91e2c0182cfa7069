"""Whether an order is legal, given the board and the rest of its faction's draft."""

from collections.abc import Sequence
from copy import copy
from typing import Self

from bot.engine.errors import Illegal
from bot.engine.prose import counted, listed
from bot.games.empires.orders import (
    Attack,
    BuildFleet,
    Construct,
    Give,
    Join,
    Move,
    Order,
    Passage,
    Rent,
    Sell,
    StayOut,
    Trade,
)
from bot.games.empires.pieces import (
    CONSTRUCTIONS,
    FLEETS,
    TECHNETIUM_PRICE,
    Construction,
    Fleet,
    Force,
    Goods,
    fleets_text,
)
from bot.games.empires.state import Holding, View

_FEW = 6
"""How many alternatives a refusal lists."""


class Plan:
    def __init__(self, view: View, draft: Sequence[Order] = ()) -> None:
        if view.seat is None:
            raise Illegal("Only a player can give orders.")
        self.board = view.board
        self.seat = view.seat
        self.faction = view.board.factions[view.seat]
        self.cash = self.faction.cash
        self.technetium = self.faction.technetium
        self.orders: tuple[Order, ...] = ()
        self.moves: tuple[Move, ...] = ()
        for order in draft:
            self.take(order)

    def copy(self) -> Self:
        return copy(self)

    def take(self, order: Order) -> None:
        cash, technetium = _cost(order)
        self.cash -= cash
        self.technetium -= technetium
        self.orders += (order,)
        if isinstance(order, Move):
            self.moves += (order,)

    def unmoved(self, region: str) -> Force:
        """3.2: the fleets there that have no move yet."""
        force = self.board.force(self.seat, region)
        for move in self.moves:
            if move.origin == region:
                force -= Force.of(move.count, move.kind)
        return force

    def holds(self, region: str) -> bool:
        """Whether it will have a fleet there after movement."""
        return any(move.destination == region for move in self.moves) or bool(self.unmoved(region))

    def fights_in(self, region: str) -> bool:
        """4.5: whether it will have a fleet there that is not staying out."""
        willing = StayOut(region) not in self.orders
        arriving = [move for move in self.moves if move.destination == region and not move.stay_out]
        return any(move.join for move in arriving) or (willing and bool(arriving or self.unmoved(region)))

    def rented(self, region: str) -> bool:
        """6.2: a change is in force at once."""
        holding = self.board.holdings.get(region)
        if holding is None or holding.owner != self.seat:
            return False
        return holding.rented != (Rent(region, not holding.rented) in self.orders)

    def ally(self, region: str) -> str | None:
        """The side that it has said it will join there."""
        for order in self.orders:
            if isinstance(order, Join) and order.region == region:
                return order.faction
        return next((move.join for move in self.moves if move.destination == region and move.join), None)

    def attack(self, region: str) -> Attack | None:
        return next((order for order in self.orders if isinstance(order, Attack) and order.region == region), None)

    def rivals(self) -> list[str]:
        return [self.board.name(seat) for seat in self.board.playing if seat != self.seat]

    def stations(self, kind: Fleet) -> dict[str, int]:
        """Where it has fleets of this type that have no move yet."""
        counts = {region: self.unmoved(region)[kind] for region in self.board.forces_of(self.seat)}
        return {region: count for region, count in counts.items() if count}

    def allows(self, order: Order) -> bool:
        try:
            self.check(order)
        except Illegal:
            return False
        return True

    def check(self, order: Order) -> None:
        if isinstance(order, Move | Sell | Give | Trade):
            if order.count < 1 or (isinstance(order, Trade) and order.return_count < 1):
                raise Illegal("A count is a whole number, from 1 up.")
        elif order in self.orders and not isinstance(order, BuildFleet):
            raise Illegal("That order is in your draft already.")
        match order:
            case Move():
                self._check_move(order)
            case BuildFleet():
                self._check_fleet(order)
            case Construct(kind=Construction.TDA):
                self._check_claim(order.region)
            case Construct():
                self._check_construction(order)
            case Attack():
                self._check_attack(order)
            case Join() | StayOut():
                self._check_stance(order)
            case Rent():
                self._check_rent(order)
            case Give() | Trade():
                self._rival(order.faction, "deal with")
                if isinstance(order, Trade) and order.goods == order.return_goods:
                    raise Illegal("A trade is cash for technetium, or technetium for cash.", "6.4")
            case Passage():
                self._check_passage(order)
        self._check_purse(order)

    def _check_purse(self, order: Order) -> None:
        cash, technetium = _cost(order)
        left = " left" if self.orders else ""
        if technetium > self.technetium:
            raise Illegal(f"That takes {technetium} technetium, and you have {self.technetium}{left}.")
        if cash > self.cash:
            to_sell = -((self.cash - cash) // TECHNETIUM_PRICE)
            hint = f" Selling {to_sell} technetium would cover it." if to_sell <= self.technetium - technetium else ""
            raise Illegal(f"That takes {cash} cash, and you have {self.cash}{left}.{hint}")

    def _check_move(self, move: Move) -> None:
        origin, destination, star_map = move.origin, move.destination, self.board.map
        if move.kind is Fleet.DEFENSE:
            raise Illegal("A defense fleet never moves. Regular and capital ship fleets do.", "3.2")
        if move.count > self.unmoved(origin)[move.kind]:
            raise self.too_few(move.kind, origin)
        if not star_map.adjacent(origin, destination):
            route = star_map.route(origin, destination)
            problem = f"{destination} is {len(route)} moves from {origin}" if route else f"It is in {origin} already"
            reach = listed(star_map.neighbours(origin), "or")
            raise Illegal(f"{problem}. A fleet crosses one border a turn: from there, to {reach}.", "3.2")
        if self.rented(destination):
            raise Illegal(f"{destination} is rented out, so your fleets cannot enter. Unrent it to move in.", "6.2")
        if move.join:
            self._check_side(move.join, destination)
        self._check_still_possible(move, origin)

    def too_few(self, kind: Fleet, origin: str) -> Illegal:
        name, had, left = FLEETS[kind].name, self.board.force(self.seat, origin)[kind], self.unmoved(origin)[kind]
        if left < had:
            reason = f"Of your {fleets_text(had, kind)} in {origin}, {left or 'none'} can still move this turn."
            return Illegal(reason, "3.2")
        if had:
            return Illegal(f"You have only {fleets_text(had, kind)} in {origin}.")
        if any(move.destination == origin and move.kind is kind for move in self.moves):
            return Illegal(f"Your {name} only reaches {origin} this turn, and a fleet moves once a turn.", "3.2")
        if BuildFleet(kind, origin) in self.orders:
            return Illegal(f"The {name} that you are building in {origin} can move next turn.", "3.1")
        stations = listed((f"{count} in {region}" for region, count in self.stations(kind).items()), most=_FEW)
        elsewhere = f"You have {stations}." if stations else "You have none that can move."
        return Illegal(f"You have no {name} in {origin}. {elsewhere}")

    def _check_still_possible(self, order: Move | StayOut, region: str) -> None:
        """An order may not take away the fleets that an earlier one needs."""
        for earlier in self.orders:
            if isinstance(earlier, Attack | Join | StayOut | Construct) and earlier.region == region:
                after = self.copy()
                after.take(order)
                if isinstance(earlier, Attack | Join):
                    broken = not after.fights_in(region)
                else:
                    needs = isinstance(earlier, StayOut) or (
                        earlier.kind is Construction.TDA and self._claims_need_fleets
                    )
                    broken = needs and not after.holds(region)
                if broken:
                    raise Illegal(f"That leaves no fleet for “{earlier}”. Cancel that order first, or keep one for it.")

    @property
    def _claims_need_fleets(self) -> bool:
        return self.board.settings.claims == "fleet"

    def _own(self, region: str, rule: str) -> Holding:
        holding = self.board.holdings.get(region)
        if holding is None or holding.owner != self.seat:
            whose = f"belongs to {self.board.name(holding.owner)}" if holding else "is unowned"
            if Construct(Construction.TDA, region) in self.orders:
                whose = "is not yours until its TDA is finished, next turn"
            yours = listed(self.board.regions_of(self.seat), most=_FEW) or "none"
            raise Illegal(f"{region} {whose}. Your regions: {yours}.", rule)
        return holding

    def _check_yard(self, region: str, yard: Construction, product: str, rule: str) -> None:
        holding = self.board.holdings.get(region)
        if not (holding and holding.owner == self.seat and holding.finished(yard)):
            yards = [name for name in self.board.regions_of(self.seat) if self.board.holdings[name].finished(yard)]
            where = f"You have one in {listed(yards, most=_FEW)}." if yards else "You have none."
            needs = f"A {product} needs a finished {CONSTRUCTIONS[yard].name} of yours"
            raise Illegal(f"{needs}, and {region} has none. {where}", rule)
        self._check_not_rented(region)

    def _check_not_rented(self, region: str) -> None:
        if self.rented(region):
            raise Illegal(f"{region} is rented out, so nothing can be built there. Unrent it to build.", "6.2")

    def _check_fleet(self, order: BuildFleet) -> None:
        facts = FLEETS[order.kind]
        self._check_yard(order.region, facts.yard, facts.name, "2")
        if order in self.orders:
            raise Illegal(f"{order.region} is building a {facts.name} already: one of each type a turn.", "3.1")

    def _check_claim(self, region: str) -> None:
        board = self.board
        if (owner := board.owner(region)) is not None:
            whose = "your" if owner == self.seat else f"{board.name(owner)}'s"
            free = listed((name for name in board.map.names if name not in board.holdings), most=_FEW + 1)
            raise Illegal(f"{region} has {whose} TDA already. Unowned regions: {free or 'none'}.", "2.1")
        if self._claims_need_fleets and not self.holds(region):
            raise Illegal(f"In this game a TDA needs a fleet of yours in the region. Move one to {region}.", "2.2")

    def _check_construction(self, order: Construct) -> None:
        name = CONSTRUCTIONS[order.kind].name
        if self._own(order.region, "2").has(order.kind):
            raise Illegal(f"{order.region} has a {name} already, finished or begun. A region holds one.", "2.1")
        if order.kind is Construction.CSAA:
            self._check_yard(order.region, Construction.TOWER, name, "2")
        self._check_not_rented(order.region)

    def _check_attack(self, attack: Attack) -> None:
        region, board = attack.region, self.board
        enemy = self._rival(attack.faction, "attack")
        if attack.target:
            name, holding = CONSTRUCTIONS[attack.target].name, board.holdings.get(region)
            if holding is None or holding.owner != enemy:
                whose = f"belongs to {board.name(holding.owner)}" if holding else "is unowned"
                raise Illegal(f"{attack.faction} has no {name} in {region}, which {whose}.")
            if not holding.has(attack.target):
                there = listed(f"a {CONSTRUCTIONS[kind].name}" for kind in Construction if holding.has(kind))
                raise Illegal(f"{attack.faction} has no {name} in {region}, only {there}.")
        self._check_presence(region, "4.1")
        if attack.target is Construction.TDA:
            shields = [CONSTRUCTIONS[kind].name for kind, left in board.holdings[region].works.items() if not left]
            shields += ["fleets"] if board.force(enemy, region) else []
            if shields:
                guards = f"{attack.faction}'s {listed(shields)} in {region}"
                raise Illegal(f"The TDA cannot be attacked while it is shielded. First destroy {guards}.", "4.3")
        if earlier := self.attack(region):
            raise Illegal(f"You get one attack a region each turn, and you have ordered “{earlier}”.", "4.1")
        if self.ally(region) == attack.faction:
            raise Illegal(f"You have ordered fleets to join {attack.faction} in {region}.", "4.5")

    def _check_presence(self, region: str, rule: str) -> None:
        if self.fights_in(region):
            return
        if self.holds(region):
            raise Illegal(f"Your fleets in {region} are under orders to stay out of battle.", "4.5")
        near = [
            name
            for name in self.board.map.neighbours(region)
            if self.unmoved(name).regular or self.unmoved(name).capital
        ]
        hint = f"Move one in from {listed(near, 'or')}." if near else "None of yours can reach it this turn."
        raise Illegal(f"You will have no fleet in {region} after movement. {hint}", rule)

    def _check_stance(self, order: Join | StayOut) -> None:
        if isinstance(order, Join):
            self._check_side(order.faction, order.region)
        self._check_presence(order.region, "4.5")
        if any(isinstance(other, Join | StayOut) and other.region == order.region for other in self.orders):
            raise Illegal(f"You have told your fleets in {order.region} what to do already. Cancel that first.", "4.5")
        if isinstance(order, StayOut):
            self._check_still_possible(order, order.region)

    def _check_side(self, faction: str, region: str) -> None:
        self._rival(faction, "join")
        if (ally := self.ally(region)) not in (None, faction):
            raise Illegal(f"Your fleets in {region} are joining {ally}, and they fight for one side.", "4.5")
        if (attack := self.attack(region)) and attack.faction == faction:
            raise Illegal(f"You are attacking {faction} in {region}, so you cannot join it there.", "4.5")

    def _check_rent(self, order: Rent) -> None:
        region = order.region
        holding = self._own(region, "6.2")
        if self.rented(region) != holding.rented:
            raise Illegal(f"Your draft changes the rent of {region} already. Cancel that order instead.", "6.2")
        if order.out == holding.rented:
            raise Illegal(f"{region} is {'rented out already' if order.out else 'not rented out'}.", "6.2")
        for earlier in self.orders if order.out else ():
            moves_in = isinstance(earlier, Move) and earlier.destination == region
            if moves_in or (isinstance(earlier, BuildFleet | Construct) and earlier.region == region):
                raise Illegal(f"You cannot use a rented region, and you have ordered “{earlier}”.", "6.2")

    def _check_passage(self, order: Passage) -> None:
        self._rival(order.faction, "give passage to")
        if not self.board.map.nodes:
            raise Illegal("This map has no jump nodes, so nobody needs passage.", "3.4")
        if order.region and not self.board.map.node_at(order.region):
            nodes = listed(("–".join(node) for node in self.board.map.nodes), most=8)
            raise Illegal(f"{order.region} has no jump node. They are {nodes}.", "3.4")

    def _rival(self, name: str, deed: str) -> int:
        seat = self.board.seat_of(name)
        if seat is None or seat == self.seat or self.board.factions[seat].out is not None:
            problem = f"You are {name}" if seat == self.seat else f"{name} is not in the game"
            raise Illegal(f"{problem}. You can {deed} {listed(self.rivals(), 'or')}.")
        return seat


def _cost(order: Order) -> tuple[int, int]:
    """Cash and technetium. 6.3: a sale's cash can be spent in the same turn."""
    match order:
        case BuildFleet():
            return FLEETS[order.kind].cost, FLEETS[order.kind].technetium
        case Construct():
            return CONSTRUCTIONS[order.kind].cost, 0
        case Sell():
            return -order.count * TECHNETIUM_PRICE, order.count
        case Give() | Trade():
            return (order.count, 0) if order.goods is Goods.CASH else (0, order.count)
    return 0, 0


def budget(view: View, draft: Sequence[Order]) -> str:
    plan = Plan(view, draft)
    idle = sum(sum(plan.stations(kind).values()) for kind in (Fleet.REGULAR, Fleet.CAPITAL))
    return f"{plan.cash} cash, {plan.technetium} technetium, {counted(idle, 'fleet')} free to move"

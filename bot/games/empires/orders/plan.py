"""A faction's account of its draft: its cash, its fleets, and what they have been told."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from bot.engine import orders
from bot.engine.errors import Illegal, Impossible
from bot.engine.prose import listed
from bot.engine.treaties.orders import Treat
from bot.engine.treaties.talks import Talks
from bot.games.empires.pieces import (
    CONSTRUCTIONS,
    FLEETS,
    MOBILE,
    Construction,
    Fleet,
    Force,
    Goods,
    fleets_text,
)
from bot.games.empires.state import Holding, View

FEW = 6
"""How many alternatives a refusal lists."""


class Plan(orders.Plan):
    def __init__(self, view: View) -> None:
        if view.seat is None:
            raise Illegal("Only a player can give orders.")
        self.board = view.board
        self.figures = view.board.figures
        self.seat = view.seat
        self.later = view.later
        self.faction = view.board.factions[view.seat]
        self.cash = self.faction.cash
        self.technetium = self.faction.technetium
        self.moves: tuple[Any, ...] = ()
        self.ceded: tuple[Any, ...] = ()
        self.builds: dict[tuple[Fleet | Construction, str], Any] = {}
        self.attacks: dict[str, Any] = {}
        self.stances: dict[str, Any] = {}
        """In each region, the order to join a faction or to stay out."""
        self.rents: frozenset[str] = frozenset()
        """The regions whose rent changes."""

    @cached_property
    def talks(self) -> Talks:
        return self.board.talks()

    def check(self, order: Any) -> None:
        if isinstance(order, Treat):
            order.check(self)
            return
        if order in self.orders and not order.repeatable:
            raise Illegal("That order is in your draft already.")
        order.check(self)
        cash, technetium = order.cost(self.figures)
        left = " left" if self.orders else ""
        if technetium > self.technetium:
            raise Illegal(f"That takes {technetium} technetium, and you have {self.technetium}{left}.")
        if cash > self.cash:
            price = self.figures.technetium_price
            to_sell = -((self.cash - cash) // price) if price else 0
            covers = 0 < to_sell <= self.technetium - technetium
            hint = f" Selling {to_sell} technetium would cover it." if covers else ""
            raise Illegal(f"That takes {cash} cash, and you have {self.cash}{left}.{hint}")

    def take(self, order: Any) -> None:
        super().take(order)
        cash, technetium = (0, 0) if isinstance(order, Treat) else order.cost(self.figures)
        self.cash -= cash
        self.technetium -= technetium

    def held(self, goods: Goods) -> int:
        return self.cash if goods is Goods.CASH else self.technetium

    def unmoved(self, region: str) -> Force:
        """3.2: the fleets there that have no move yet, and are not being ceded."""
        force = self.board.force(self.seat, region)
        for move in self.moves:
            if move.origin == region:
                force -= Force.of(move.count, move.kind)
        for gift in self.ceded:
            if gift.region == region:
                force -= Force.of(gift.count, gift.kind)
        return force

    def holds(self, region: str) -> bool:
        """Whether it will have a fleet there after movement."""
        return any(move.destination == region for move in self.moves) or bool(self.unmoved(region))

    def fights_in(self, region: str) -> bool:
        """4.5: whether it will have a fleet there that is not staying out."""
        willing = region not in self.stances or self.stances[region].faction
        arriving = [move for move in self.moves if move.destination == region and not move.stay_out]
        return any(move.join for move in arriving) or bool(willing and (arriving or self.unmoved(region)))

    def fronts(self) -> list[str]:
        """Where it has fleets, or is sending some."""
        return sorted({*self.board.forces_of(self.seat), *(move.destination for move in self.moves)})

    def near(self, region: str) -> list[str]:
        """The rivals that have fleets there, or next to it."""
        fleets = self.board.fleets
        seats = {seat for name in (region, *self.board.map.neighbours(region)) for seat in fleets.get(name, ())}
        return [self.board.name(seat) for seat in sorted(seats - {self.seat})]

    def rented(self, region: str) -> bool:
        """6.2: a change is in force at once."""
        holding = self.board.holdings.get(region)
        return holding is not None and holding.owner == self.seat and holding.rented != (region in self.rents)

    def ally(self, region: str) -> str | None:
        """The side that it has said it will join there."""
        sides = [self.stances[region].faction] if region in self.stances else []
        return next(filter(None, (*sides, *(move.join for move in self.moves if move.destination == region))), None)

    def rivals(self) -> list[str]:
        return [self.board.name(seat) for seat in self.board.playing if seat != self.seat]

    def stations(self, kind: Fleet) -> dict[str, int]:
        """Where it has fleets of this type that have no move yet."""
        counts = {region: self.unmoved(region)[kind] for region in self.board.forces_of(self.seat)}
        return {region: count for region, count in counts.items() if count}

    def too_few(self, kind: Fleet, origin: str) -> Illegal:
        name, had, left = FLEETS[kind].name, self.board.force(self.seat, origin)[kind], self.unmoved(origin)[kind]
        if left < had:
            reason = f"Of your {fleets_text(had, kind)} in {origin}, {left or 'none'} can still move this turn."
            return Illegal(reason, "3.2")
        if had:
            return Illegal(f"You have only {fleets_text(had, kind)} in {origin}.")
        if any(move.destination == origin and move.kind is kind for move in self.moves):
            return Illegal(f"Your {name} only reaches {origin} this turn, and a fleet moves once a turn.", "3.2")
        if (kind, origin) in self.builds:
            return Illegal(f"The {name} that you are building in {origin} can move next turn.", "3.1")
        stations = listed((f"{count} in {region}" for region, count in self.stations(kind).items()), most=FEW)
        elsewhere = f"You have {stations}." if stations else "You have none that can move."
        return Illegal(f"You have no {name} in {origin}. {elsewhere}")

    def check_still_possible(self, order: Any, region: str) -> None:
        """An order may not take away the fleets that an earlier one needs."""
        claim = self.builds.get((Construction.TDA, region)) if self.claims_need_fleets else None
        for earlier in filter(None, (self.attacks.get(region), self.stances.get(region), claim)):
            after = self.after([order])
            if not (after.fights_in(region) if getattr(earlier, "faction", None) else after.holds(region)):
                raise Illegal(f"That leaves no fleet for “{earlier}”. Cancel that order first, or keep one for it.")

    @property
    def claims_need_fleets(self) -> bool:
        return self.board.settings.claims == "fleet"

    def own(self, region: str, rule: str) -> Holding:
        holding = self.board.holdings.get(region)
        if holding is None or holding.owner != self.seat:
            whose = f"belongs to {self.board.name(holding.owner)}" if holding else "is unowned"
            if (Construction.TDA, region) in self.builds:
                whose = "is not yours until its TDA is finished, next turn"
            yours = listed(self.board.regions_of(self.seat), most=FEW) or "none"
            raise Illegal(f"{region} {whose}. Your regions: {yours}.", rule)
        return holding

    def check_yard(self, region: str, yard: Construction, product: str, rule: str) -> None:
        holding = self.board.holdings.get(region)
        if not (holding and holding.owner == self.seat and holding.finished(yard)):
            yards = [name for name in self.board.regions_of(self.seat) if self.board.holdings[name].finished(yard)]
            where = f"You have one in {listed(yards, most=FEW)}." if yards else "You have none."
            needs = f"A {product} needs a finished {CONSTRUCTIONS[yard].name} of yours"
            raise Illegal(f"{needs}, and {region} has none. {where}", rule)
        self.check_not_rented(region)

    def check_not_rented(self, region: str) -> None:
        if self.rented(region):
            raise Illegal(f"{region} is rented out, so nothing can be built there. Unrent it to build.", "6.2")

    def check_presence(self, region: str, rule: str) -> None:
        if self.fights_in(region):
            return
        if self.holds(region):
            raise Illegal(f"Your fleets in {region} are under orders to stay out of battle.", "4.5")
        near = self.bases(self.board.map.neighbours(region))
        hint = f"Move one in from {listed(near, 'or')}." if near else "None of yours can reach it this turn."
        raise Illegal(f"You will have no fleet in {region} after movement. {hint}", rule)

    def bases(self, regions: Iterable[str]) -> list[str]:
        """Those with a fleet that can still move."""
        return [region for region in regions if any(self.unmoved(region)[kind] for kind in MOBILE)]

    def check_side(self, faction: str, region: str) -> None:
        self.rival(faction, "join")
        if (ally := self.ally(region)) not in (None, faction):
            raise Illegal(f"Your fleets in {region} are joining {ally}, and they fight for one side.", "4.5")
        if (attack := self.attacks.get(region)) and attack.faction == faction:
            raise Illegal(f"You are attacking {faction} in {region}, so you cannot join it there.", "4.5")

    def rival(self, name: str, deed: str) -> int:
        seat = self.board.seat_of(name)
        if seat is None or seat == self.seat or self.board.factions[seat].out is not None:
            problem = f"You are {name}" if seat == self.seat else f"{name} is not in the game"
            raise Impossible(f"{problem}. You can {deed} {listed(self.rivals(), 'or')}.")
        return seat

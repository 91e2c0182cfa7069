"""Whether an order is legal. It judges by the seat's view alone, so a refusal cannot tell anything hidden."""

from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from bot.engine.errors import Illegal
from bot.engine.prose import listed
from bot.games.minewars.content.island import (
    CITY,
    CLUSTERED,
    DECOY,
    ITEM_NAMES,
    KIND_NAMES,
    MINE,
    NO_ITEM,
    WATER,
    geography,
)
from bot.games.minewars.orders import (
    Ban,
    BuildTower,
    Capture,
    Deploy,
    Flag,
    Harvest,
    OnTile,
    Order,
    Reveal,
    Strike,
    Unflag,
    tiles_of,
)
from bot.games.minewars.rules import money
from bot.games.minewars.rules.bans import VOTES
from bot.games.minewars.rules.money import Prices, coins
from bot.games.minewars.state import COLOURS, Player, cell_of, name_of
from bot.games.minewars.state.view import View


def why_idle(view: View) -> Illegal | None:
    """Why the seat can give no order at all."""
    if view.outcome:
        return Illegal("The game is over.")
    if view.me is None or view.me.out is not None:
        return Illegal("You are out of the game.", "5.9")
    if view.stunned:
        return Illegal(f"A mine has stunned you: no orders until round {view.me.stunned_through + 1}.", "5.4")
    return None


class Plan:
    def __init__(self, view: View, act: Callable[[Order], View] | None = None) -> None:
        """With no `act`, nothing happens, and each order is supposed to go well."""
        self.view = view
        self.votes: list[str] = []
        self.needless: list[Capture] = []
        """Captures of tiles that an earlier order of the same message had won by the way."""
        self.uncleared: set[str] = set()
        """The tiles of this message's refused strikes and reveals, which a capture after them was counting on."""
        self._first, self._act, self._land, self._prices = view, act, geography(view.island), Prices(view)
        self._named: list[Order] = []

    @property
    def me(self) -> Player:
        assert self.view.me
        return self.view.me

    def copy(self) -> Self:
        """It never acts."""
        other = type(self)(self.view)
        other.votes, other.uncleared = self.votes.copy(), self.uncleared.copy()
        return other

    def take(self, order: Order) -> None:
        if isinstance(order, Ban):
            self.votes.append(order.city)
        elif isinstance(order, Capture) and self._won_by_the_way(order):
            self.needless.append(order)
        else:
            self.view = self._act(order) if self._act else self._supposing(order)
        if isinstance(order, Strike | Reveal):
            self.uncleared.difference_update(tiles_of(order))
        self._named.append(order)

    def check(self, order: Order) -> None:
        try:
            self._check(order)
        except Illegal:
            if isinstance(order, Strike | Reveal):
                self.uncleared.update(tiles_of(order))
            raise

    def _check(self, order: Order) -> None:
        if refusal := why_idle(self.view):
            raise refusal
        if isinstance(order, Ban):
            self._check_ban(order.city)
        elif not self.view.round:
            raise Illegal("Play has not begun. For now, vote on which cities to ban, or say “done”.", "4.1")
        elif isinstance(order, Strike):
            self._check_strike(order)
        elif not (isinstance(order, Capture) and self._won_by_the_way(order)):
            self._check_on_tile(order, self._land_at(order.tile))

    def _won_by_the_way(self, order: Capture) -> bool:
        cell = cell_of(self.view.island, order.tile)
        won = cell is not None and self.view.owns(cell) and not self._first.owns(cell)
        return won and order not in self._named

    def _check_ban(self, name: str) -> None:
        if self.view.round:
            raise Illegal("The ban stage is over.", "4.1")
        numbers = {city.name: city.number for city in self.view.island.cities}
        if name not in numbers:
            raise Illegal(f"The cities are numbered 1 to {len(numbers)}.", "4.1")
        if numbers[name] in self.view.banned:
            raise Illegal(f"{name} is banned already.", "4.3")
        if name in self.votes:
            raise Illegal(f"You have voted for {name} already.", "4.1")
        if len(self.votes) >= VOTES:
            raise Illegal(f"You have two votes, and gave them to {listed(self.votes)}. Cancel one first.", "4.1")

    def _land_at(self, name: str) -> int:
        island = self.view.island
        if (cell := cell_of(island, name)) is None:
            raise Illegal(f"{name} is off the map, which runs from A1 to {name_of(island, len(island.kinds) - 1)}.")
        kind = self.view.kinds[cell]
        if kind == WATER:
            raise Illegal(f"{name} is water.", "1.1")
        if kind in CLUSTERED:
            raise Illegal(f"{name} is {KIND_NAMES[kind]}, which is taken by owning all the land next to it.", "5.6")
        if kind == CITY:
            raise Illegal(f"{name} is a city, which falls to whoever holds its six neighbours.", "5.7")
        return cell

    def _check_on_tile(self, order: OnTile, cell: int) -> None:
        name, view = order.tile, self.view
        if isinstance(order, Unflag):
            if cell not in self.me.flags:
                raise Illegal(f"You have no flag on {name}.", "5.3")
        elif isinstance(order, Capture | Flag | Reveal):
            if view.owns(cell):
                earlier = not self._first.owns(cell)
                raise Illegal(f"This message takes {name} already." if earlier else f"{name} is yours already.")
        elif not view.owns(cell):
            hint = f" To mark it as dangerous, say “Flag {name}”." if isinstance(order, Deploy) else ""
            raise Illegal(f"{name} is not your land.{hint}", "6.3" if isinstance(order, Deploy) else _rule(order))
        match order:
            case Capture():
                self._check_capture(name, cell)
            case Flag() if cell in self.me.flags:
                raise Illegal(f"You have flagged {name} already.", "5.3")
            case Reveal():
                self._check_sight(name, cell, "6.5")
                self._afford("Revealing a tile", self._prices.reveal, "6.5")
            case Deploy(item=item):
                self._check_deploy(name, cell, item)
            case Harvest() | BuildTower():
                self._check_work(order, cell)

    def _check_capture(self, name: str, cell: int) -> None:
        view = self.view
        if not any(map(view.owns, self._land.around[cell])):
            raise Illegal(f"{name} is not next to a tile of yours.", "5.2")
        if cell in self.me.flags:
            raise Illegal(f"You flagged {name}. If you do mean it, say “Unflag {name}, then capture {name}”.", "5.3")
        if name in self.uncleared:
            raise Illegal(f"The order before it was refused, so {name} may be mined. Send this alone to risk it.")
        if cell in view.protected:
            rival = COLOURS[int(view.owners[cell])]
            raise Illegal(f"{rival} captured {name} in this round, so it is protected until the next.", "5.2")
        if self.me.captures >= money.CAPTURES:
            raise Illegal("You have made your six captures in this round.", "5.2")

    def _check_deploy(self, name: str, cell: int, item: str) -> None:
        there = self.view.items[cell]
        if cell in self.view.towers or (there != NO_ITEM and (there, item) != (DECOY, MINE)):
            raise Illegal(f"{name} has a {ITEM_NAMES.get(there, 'watch tower')} on it already.", "6.3")
        if self.me.deploys >= money.DEPLOYS:
            raise Illegal("You have deployed your three items in this round.", "6.3")
        self._afford(f"A {ITEM_NAMES[item]}", self._prices.item(item), "6.3")

    def _check_work(self, order: Harvest | BuildTower, cell: int) -> None:
        name, view, region = order.tile, self.view, self._land.regions[cell]
        if not view.owns(self._land.cities[region]):
            city = view.island.cities[region - 1].name
            raise Illegal(f"{name} is in the region of {city}, which is not your city.", _rule(order))
        if isinstance(order, BuildTower):
            if cell in view.towers or view.items[cell] != NO_ITEM:
                raise Illegal(f"{name} has a {ITEM_NAMES.get(view.items[cell], 'watch tower')} on it already.", "6.7")
            self._afford("A watch tower", self._prices.tower, "6.7")
        elif view.kinds[cell] not in money.HARVEST:
            raise Illegal(f"{name} is {KIND_NAMES[view.kinds[cell]]}, and has nothing left to harvest.", "6.6")
        elif self.me.harvests >= money.HARVESTS:
            raise Illegal("You have harvested in this round already.", "6.6")

    def _check_strike(self, order: Strike) -> None:
        for name in order.tiles:
            self._check_sight(name, self._land_at(name), "6.4")
        if self.me.strikes >= money.STRIKES:
            raise Illegal("You have made your strike in this round. One strike can name several tiles.", "6.4")
        self._afford("That strike", self._prices.strike(len(order.tiles)), "6.4")

    def _check_sight(self, name: str, cell: int, rule: str) -> None:
        if not self.view.sight[cell]:
            raise Illegal(f"{name} is out of your sight.", rule)

    def _afford(self, what: str, price: int, rule: str) -> None:
        if price > self.me.purse:
            raise Illegal(f"{what} costs {coins(price)}, and you have {self.me.purse:,}.", rule)

    def _supposing(self, order: Order) -> View:
        """The view after an order that meets no mine, and leads to nothing further."""
        view, me, prices = self.view, self.me, self._prices
        if isinstance(order, Strike):
            return replace(view, me=replace(me, strikes=1, purse=me.purse - prices.strike(len(order.tiles))))
        assert isinstance(order, OnTile)
        cell = self._land_at(order.tile)
        match order:
            case Capture():
                owners, items = _with(view.owners, cell, str(view.seat)), _with(view.items, cell, NO_ITEM)
                return replace(view, owners=owners, items=items, me=replace(me, captures=me.captures + 1))
            case Deploy(item=item):
                me = replace(me, deploys=me.deploys + 1, purse=me.purse - prices.item(item))
                return replace(view, items=_with(view.items, cell, item), me=me)
            case BuildTower():
                return replace(view, towers=(*view.towers, cell), me=replace(me, purse=me.purse - prices.tower))
            case Harvest():
                me = replace(me, harvests=1, purse=me.purse + money.HARVEST[view.kinds[cell]])
            case Reveal():
                me = replace(me, purse=me.purse - prices.reveal)
            case _:
                me = replace(me, flags=tuple(sorted({*me.flags} ^ {cell})))
        return replace(view, me=me)


def _rule(order: OnTile) -> str:
    return "6.6" if isinstance(order, Harvest) else "6.7"


def _with(cells: str, cell: int, mark: str) -> str:
    return cells[:cell] + mark + cells[cell + 1 :]

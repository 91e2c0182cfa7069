"""The menus. An entry tells what the player's own map shows of a tile, and leaves the deduction to them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from bot.engine.contract import Choice
from bot.engine.errors import Illegal
from bot.engine.prose import shortened
from bot.games.minewars.content.island import DECOY, ITEM_NAMES, KIND_NAMES, LAND, MINE, geography
from bot.games.minewars.orders import (
    Ban,
    BuildTower,
    Capture,
    Deploy,
    Flag,
    Harvest,
    Order,
    Reveal,
    Strike,
    Unflag,
    menus,
)
from bot.games.minewars.orders.plan import Plan, why_idle
from bot.games.minewars.rules import money
from bot.games.minewars.state import COLOURS, frontier, name_of
from bot.games.minewars.state.view import View

_MOST_PAID = 50
"""Tiles offered for a paid order: two pages, of the nearest. Captures and flags are all offered."""
_LABEL = 100


def choices(view: View, draft: Sequence[Order]) -> list[Choice]:
    if why_idle(view):
        return []
    plan = Plan(view)
    for order in draft:
        plan.take(order)
    return list(_in_a_round(plan) if view.round else _bans(plan))


def _legal(plan: Plan, order: Order) -> bool:
    try:
        plan.check(order)
    except Illegal:
        return False
    return True


def _bans(plan: Plan) -> Iterator[Choice]:
    land = geography(plan.view.island)
    for city in plan.view.island.cities:
        if _legal(plan, Ban(city.name)):
            facts = f"at {city.place.name}, {land.resources[city.number]} resources"
            yield Choice((f"Ban {city.number}. {shortened(city.name, 50)} ({facts})",), str(Ban(city.name)))


def _in_a_round(plan: Plan) -> Iterator[Choice]:
    view, me = plan.view, plan.me
    prices, land = money.Prices(view), geography(view.island)
    edge = frontier.nearest_first(view, frontier.frontier(view))
    own = frontier.nearest_first(view, frontier.own_land(view))
    seen = frontier.nearest_first(view, frontier.in_sight(view))

    def menu(title: str, order: Callable[[str], Order], cells: Iterable[int], most: int | None) -> Iterator[Choice]:
        offers = ((cell, order(name_of(view.island, cell))) for cell in cells)
        for cell, offer in islice((offer for offer in offers if _legal(plan, offer[1])), most):
            yield Choice((title, describe(view, cell)), str(offer))

    at_the_edge = [*menu("Capture", Capture, edge, None), *menu("Flag", Flag, edge, None)]
    yield from at_the_edge
    yield from _by_front(view, edge, at_the_edge)
    yield from menu("Unflag", Unflag, frontier.nearest_first(view, me.flags), None)
    for item in (MINE, DECOY):
        if me.deploys < money.DEPLOYS and (price := prices.item(item)) <= me.purse:
            title = f"Deploy a {ITEM_NAMES[item]} ({price:,})"
            yield from menu(title, _deploying(item), _where_it_matters(view, own), _MOST_PAID)
    if me.strikes < money.STRIKES and prices.strike(1) <= me.purse:
        yield from menu(f"Strike a tile ({prices.strike(1):,})", lambda name: Strike((name,)), seen, _MOST_PAID)
        yield from _sieges(plan)
    if prices.reveal <= me.purse:
        yield from menu(f"Reveal ({prices.reveal:,})", Reveal, seen, _MOST_PAID)
    home = [cell for cell in own if view.owns(land.cities[land.regions[cell]])]
    if me.harvests < money.HARVESTS:
        richest = sorted(home, key=lambda cell: -money.HARVEST.get(view.kinds[cell], 0))
        yield from menu("Harvest (pays 100, fertile 250)", Harvest, richest, _MOST_PAID)
    if prices.tower <= me.purse:
        yield from menu(f"Build a watch tower ({prices.tower:,})", BuildTower, home, _MOST_PAID)


def _by_front(view: View, edge: Sequence[int], offered: Sequence[Choice]) -> Iterator[Choice]:
    """The same captures and flags again, under the close-up that shows them."""
    assert view.me
    if view.me.last is not None and menus.in_one_picture(view, view.me.last, edge):
        return
    by_sentence = {choice.sentence: choice for choice in offered}
    for front in menus.fronts(view, edge):
        above = (menus.MENU, menus.title(view, front))
        for order in (Capture, Flag):
            for cell in front.cells:
                if choice := by_sentence.get(str(order(name_of(view.island, cell)))):
                    yield Choice((*above, *choice.path), choice.sentence)


def _deploying(item: str) -> Callable[[str], Order]:
    return lambda name: Deploy(name, item)


def _where_it_matters(view: View, own: Sequence[int]) -> list[int]:
    """The border and the land around cities come before the interior."""
    land = geography(view.island)
    exposed = {near for cell in (*frontier.frontier(view), *land.cities.values()) for near in land.around[cell]}
    return sorted(own, key=lambda cell: cell not in exposed)


def _sieges(plan: Plan) -> Iterator[Choice]:
    """The one strike of several tiles that is often wanted."""
    view = plan.view
    land, prices = geography(view.island), money.Prices(view)
    for city in view.island.cities:
        cells = [cell for cell in land.around[land.cities[city.number]] if view.sight[cell] and not view.owns(cell)]
        order = Strike(tuple(name_of(view.island, cell) for cell in cells))
        if len(cells) > 1 and _legal(plan, order):
            label = f"{shortened(city.name, 30)}: {', '.join(order.tiles)} ({prices.strike(len(cells)):,})"
            yield Choice(("Strike around a city", label), str(order))


def describe(view: View, cell: int) -> str:
    """As in "K12 · Red's · fertile · beside 1, 2*"."""
    assert view.me
    land, owner = geography(view.island), view.owners[cell]
    facts = [name_of(view.island, cell)]
    if owner.isdigit() and int(owner) not in (0, view.seat):
        facts.append(f"{COLOURS[int(owner)]}'s")
    if view.kinds[cell] != LAND:
        facts.append(KIND_NAMES[view.kinds[cell]])
    if view.items[cell] in ITEM_NAMES:
        facts.append(f"your {ITEM_NAMES[view.items[cell]]}")
    if cell in view.me.revealed:
        facts.append(f"last seen: {ITEM_NAMES.get(view.me.revealed[cell], 'empty')}")
    facts += [word for word, cells in (("flagged", view.me.flags), ("tower", view.towers)) if cell in cells]
    if not view.owns(cell) and (digits := [digit for near in land.around[cell] if (digit := view.digit(near))]):
        facts.append(f"beside {', '.join(digits)}")
    facts += [f"next to {city.name}" for city in view.island.cities if land.cities[city.number] in land.around[cell]]
    return shortened(" · ".join(facts), _LABEL)

"""The legal next orders, arranged for menus and autocomplete."""

from collections.abc import Iterator, Sequence

from bot.engine.contract import Choice
from bot.engine.reading.admission import MOST_ORDERS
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
    MOBILE,
    TECHNETIUM_PRICE,
    Construction,
    Fleet,
    Goods,
    fleets_text,
)
from bot.games.empires.plan import Plan
from bot.games.empires.state import View

Offers = Iterator[tuple[tuple[str, ...], Order]]


def choices(view: View, draft: Sequence[Order]) -> list[Choice]:
    if not _may_order(view, draft):
        return []
    plan = Plan(view, draft)
    offers = (*_moves(plan), *_builds(plan), *_battles(plan), *_economy(plan), *_diplomacy(plan))
    return [Choice(path, str(order)) for path, order in offers if plan.allows(order)]


def top_choices(view: View, draft: Sequence[Order]) -> list[Choice]:
    """The first choice of each kind. A large empire has hundreds, and every receipt shows the top menu."""
    if not _may_order(view, draft):
        return []
    plan, firsts = Plan(view, draft), dict[str, Choice]()
    for offers, kinds in ((_moves, 1), (_builds, 1), (_battles, 2), (_economy, 2), (_diplomacy, 1)):
        enough = len(firsts) + kinds
        for path, order in offers(plan):
            if path[0] not in firsts and plan.allows(order):
                firsts[path[0]] = Choice(path, str(order))
                if len(firsts) == enough:
                    break
    return list(firsts.values()) if len(firsts) > 1 else choices(view, draft)


def _may_order(view: View, draft: Sequence[Order]) -> bool:
    return view.seat in view.board.playing and not view.board.outcome and len(draft) < MOST_ORDERS


def _amounts(most: int, steps: Sequence[int] = (1, 2, 3, 5, 10)) -> list[int]:
    """A few handy amounts, from which any other can be made by ordering twice."""
    return sorted({amount for amount in (*steps, most // 2, most) if 0 < amount <= most})


def _moves(plan: Plan) -> Offers:
    for origin in plan.board.forces_of(plan.seat):
        force = plan.unmoved(origin)
        for destination in plan.board.map.neighbours(origin):
            for kind in MOBILE:
                for count in _amounts(force[kind]):
                    path = ("Move", f"From {origin}", f"{fleets_text(count, kind)} to {destination}")
                    yield path, Move(count, kind, origin, destination)


def _builds(plan: Plan) -> Offers:
    board = plan.board
    regions = board.regions_of(plan.seat)
    for kind in Fleet:
        facts = FLEETS[kind]
        price = f"{facts.cost} cash" + (f", {facts.technetium} technetium" if facts.technetium else "")
        for region in regions:
            if board.holdings[region].finished(facts.yard):
                yield ("Build", f"{facts.name.capitalize()} ({price})", f"In {region}"), BuildFleet(kind, region)
    for work, (name, cost, _) in CONSTRUCTIONS.items():
        sites = (
            [site for site in board.map.names if site not in board.holdings] if work is Construction.TDA else regions
        )
        for region in sites if cost <= plan.cash else ():
            yield ("Build", f"{name} ({cost} cash)", f"In {region}"), Construct(work, region)


def _battles(plan: Plan) -> Offers:
    board = plan.board
    for region in sorted({*board.forces_of(plan.seat), *(move.destination for move in plan.moves)}):
        place = f"In {region}"
        nearby = {seat for name in (region, *board.map.neighbours(region)) for seat in board.present(name)}
        others = [board.name(seat) for seat in sorted(nearby - {plan.seat})]
        holding = board.holdings.get(region)
        if holding and holding.owner != plan.seat:
            owner = board.name(holding.owner)
            for kind in filter(holding.has, Construction):
                yield ("Attack", place, f"{owner}'s {CONSTRUCTIONS[kind].name}"), Attack(owner, kind, region)
        for other in others:
            coming = "" if other in map(board.name, board.present(region)) else ", if they come"
            yield ("Attack", place, f"{other}'s fleets{coming}"), Attack(other, None, region)
            yield ("Take sides", place, f"Join {other}"), Join(other, region)
        if others:
            yield ("Take sides", place, "Stay out of battle"), StayOut(region)


def _economy(plan: Plan) -> Offers:
    for region in plan.board.regions_of(plan.seat):
        rent = Rent(region, not plan.board.holdings[region].rented)
        yield ("Rent", str(rent)), rent
    for count in _amounts(plan.technetium):
        yield ("Sell", f"{count} technetium for {count * TECHNETIUM_PRICE} cash"), Sell(count)


def _diplomacy(plan: Plan) -> Offers:
    for rival in plan.rivals():
        granted = plan.faction.passage.get(plan.board.seat_of(rival) or 0, ())
        if len(granted) < len(plan.board.map.nodes):
            yield ("Diplomacy", rival, "Grant passage"), Passage("grant", rival)
        if granted:
            yield ("Diplomacy", rival, "Revoke passage"), Passage("revoke", rival)
        for count in _amounts(plan.cash, (5, 10, 25)):
            yield ("Diplomacy", rival, f"Give {count} cash"), Give(count, Goods.CASH, rival)
        for count in _amounts(plan.technetium, (1, 2)):
            yield ("Diplomacy", rival, f"Give {count} technetium"), Give(count, Goods.TECHNETIUM, rival)
        for price in (TECHNETIUM_PRICE, 2 * TECHNETIUM_PRICE):
            buy = Trade(price, Goods.CASH, 1, Goods.TECHNETIUM, rival)
            yield ("Diplomacy", rival, f"Trade {price} cash for 1 technetium"), buy
            sell = Trade(1, Goods.TECHNETIUM, price, Goods.CASH, rival)
            yield ("Diplomacy", rival, f"Trade 1 technetium for {price} cash"), sell

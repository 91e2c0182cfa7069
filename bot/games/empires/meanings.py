"""What each kind of clause could mean. Where something was left out, every way of filling it is offered."""

from collections.abc import Iterator, Sequence
from typing import Literal

from bot.engine.errors import Ambiguous, Illegal, Unreadable
from bot.engine.prose import listed
from bot.engine.reading.grammar import Clause, Filled
from bot.engine.reading.words import ALL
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
    Force,
    Goods,
    fleets_text,
)
from bot.games.empires.plan import Plan

PLAIN_FLEET = "fleet"
"""Section 8: a regular fleet, unless it is "all fleets"."""
SHIPS = "ships"
EVERYTHING = "everything"
EVERYONE = "everyone"
HOME = "home"
CORE = "core"

Meanings = Iterator[Order | tuple[Order, ...]]


def _region(clause: Clause, slot: str, plan: Plan) -> str | None:
    value: str | None = clause.value(slot)
    return {HOME: plan.faction.home, CORE: plan.board.map.core}.get(value, value) if value else None


def _factions(clause: Clause, plan: Plan) -> list[str]:
    return [clause.value("whom")] if "whom" in clause.slots else plan.rivals()


def move(clause: Clause, plan: Plan) -> Meanings:
    origin, destination = _region(clause, "from", plan), _region(clause, "to", plan) or clause.aim
    what = clause.slots.get("what")
    if clause.spread and what and what.count != 1 and not (what.count == ALL and clause.spread[0] == "from"):
        raise Ambiguous("I cannot tell how many that is for each region. Give each its own number.")
    ways = [(origin, destination)]
    if origin and not destination and clause.slots["from"].marker is None:
        ways.append((None, origin))  # "send a fleet home"
    routes = [route for way in ways for route in _routes(*way, what, plan)]
    if not routes:
        if not destination:
            raise Unreadable("Say where from and where to, as in “Move 1 fleet from Stain to Khanid”.")
        borders = listed(plan.board.map.neighbours(destination), "or")
        raise Illegal(f"No such fleet of yours can reach {destination}: it would have to be in {borders}.", "3.2")
    if not destination and clause.slots.get("from") and clause.slots["from"].marker:
        reach = listed(plan.board.map.neighbours(routes[0][0]), "or")
        raise Ambiguous(f"Say where to. From {origin}, a fleet can reach {reach}.")
    stay_out = clause.rider is not None and clause.rider.shape == "stay out"
    sides: Sequence[str | None] = _factions(clause.rider, plan) if clause.rider and not stay_out else [None]
    takes_all = what is not None and (what.count == ALL or what.value == EVERYTHING)
    for side in sides:
        options = [
            tuple(Move(count, kind, start, end, stay_out, side) for count, kind in group)
            for start, end in routes
            for group in _fleets(what, start, plan, clause)
        ]
        if takes_all and not origin and len(options) > 1:
            raise Ambiguous(f"Say where from: {listed((option[0].origin for option in options), 'or')}.")
        yield from options


def _routes(origin: str | None, destination: str | None, what: Filled | None, plan: Plan) -> list[tuple[str, str]]:
    if origin and destination:
        return [(origin, destination)]
    kinds = _kinds(what)
    if destination:
        near = plan.board.map.neighbours(destination)
        return [(start, destination) for start in near if any(plan.unmoved(start)[kind] for kind in kinds)]
    if origin and any(plan.unmoved(origin)[kind] for kind in kinds):
        return [(origin, end) for end in plan.board.map.neighbours(origin)]
    return [(origin, origin)] if origin else []


def _kinds(what: Filled | None) -> tuple[Fleet, ...]:
    if what is None or what.value in (None, SHIPS, EVERYTHING):
        return MOBILE
    if what.value == PLAIN_FLEET:
        counted = what.count not in (None, ALL) or what.article == "a"
        return (Fleet.REGULAR,) if counted else MOBILE
    return (Fleet(what.value),)


def _fleets(what: Filled | None, origin: str, plan: Plan, clause: Clause) -> list[list[tuple[int, Fleet]]]:
    """Each group of fleets in `origin` that the words could point at."""
    kinds = _kinds(what)
    count = None if what is None else 1 if what.count is None and what.article == "a" else what.count
    there = [(plan.unmoved(origin)[kind], kind) for kind in kinds if plan.unmoved(origin)[kind]]
    if count is not None and count != ALL:
        clause.assumed = len(kinds) > 1
        if len(kinds) > 1 and len(there) > 1 and count == sum(number for number, _ in there):
            return [there]
        return [[(count, kind)] for kind in kinds]
    clause.assumed = True
    if not there:
        return [[(1, kinds[0])]]  # refused by the plan, which says where the fleets are
    if what and (count == ALL or what.value == EVERYTHING):
        clause.assumed = len(kinds) > 1
        return [there]
    if what and not what.plural and what.article is None:
        return [[(1, kinds[0])]]
    if what and what.plural and what.article and (len(there) == 1 or what.value == SHIPS):
        return [there]
    if there[0][0] == 1 and len(there) == 1:
        return [there]
    raise Ambiguous(f"Say how many. In {origin} you can move {listed(fleets_text(*pair) for pair in there)}.")


def build(clause: Clause, plan: Plan) -> Meanings:
    what = clause.slots.get("what")
    if what is None or what.value in (None, EVERYTHING):
        raise Unreadable("Say what to build: a regular, defense or capital ship fleet, a TDA, a tower or a CSAA.")
    if what.value == CORE:
        raise Illegal("The Yulai Core can be neither built nor destroyed.", "2.5")
    if what.article == "each":
        raise Unreadable("Name each one, as in “Build a fleet, a defense fleet and a capital in Paradis”.")
    one_each = clause.spread is not None and what.count == clause.spread[1]
    if what.count not in (None, 1) and not one_each:
        if what.kind == "construction":
            raise Illegal("A region holds one construction of each kind. Name a region for each.", "2.1")
        raise Illegal("A region builds one fleet of each type a turn. Order 1, or name a region for each.", "3.1")
    region = _region(clause, "where", plan)
    if what.kind == "construction":
        yield from _constructions(Construction(what.value), region, clause, plan)
        return
    kinds = list(Fleet) if what.value == SHIPS else [Fleet.REGULAR if what.value == PLAIN_FLEET else Fleet(what.value)]
    for kind in kinds:
        regions = plan.board.regions_of(plan.seat)
        yards = [name for name in regions if plan.board.holdings[name].finished(FLEETS[kind].yard)]
        yield from (BuildFleet(kind, name) for name in ([region] if region else yards or [plan.faction.home]))


def claim(clause: Clause, plan: Plan) -> Meanings:
    if clause.value("what") not in (None, Construction.TDA):
        raise Unreadable("A region is claimed with a TDA, as in “Build a TDA in Khanid”.")
    yield from _constructions(Construction.TDA, _region(clause, "where", plan), clause, plan)


def _constructions(kind: Construction, region: str | None, clause: Clause, plan: Plan) -> Meanings:
    board = plan.board
    if region:
        sites = [region]
    elif kind is Construction.TDA:
        unowned = [name for name in board.map.names if name not in board.holdings]
        sites = [clause.topic] if clause.topic in board.map.names else unowned or [plan.faction.home]
    else:
        sites = board.regions_of(plan.seat)
        ready = [name for name in sites if not board.holdings[name].has(kind)]
        if kind is Construction.CSAA:
            ready = [name for name in ready if board.holdings[name].finished(Construction.TOWER)]
        sites = ready or [plan.faction.home]
    if len(legal := [site for site in sites if plan.allows(Construct(kind, site))]) > 1:
        raise Ambiguous(f"Say where to build the {CONSTRUCTIONS[kind].name}: {listed(legal, 'or', most=8)}.")
    yield from (Construct(kind, site) for site in sites)


def attack(clause: Clause, plan: Plan) -> Meanings:
    target = clause.slots.get("what")
    if CORE in (clause.value("what"), clause.value("where")) and not (target and target.value != CORE):
        raise Illegal("The Yulai Core can be neither built nor destroyed. Attack a faction's fleets there.", "2.5")
    if target and target.article == "my":
        raise Illegal("You cannot attack what is your own.")
    if target and target.kind == "fleet" and (target.count not in (None, ALL) or target.value in tuple(Fleet)):
        clause.assumed = True  # 4.1: an attack is on all of a faction's fleets there
    named = _region(clause, "where", plan) or (clause.topic if clause.topic in plan.board.map.names else None)
    origin = _region(clause, "from", plan)
    if origin and "where" not in clause.slots and clause.slots["from"].marker != "from":
        named = origin  # "my fleet in Feyth attacks the tower"
    if origin and not named:
        raise Unreadable("Say which region to attack in, as in “Attack the tower in Feyth”.")
    regions = [named] if named else [name for name in plan.board.map.names if plan.holds(name)]
    found = False
    for region in regions:
        for order in _targets(clause, region, plan, named is not None):
            found = True
            for moves in _approaches(clause, origin, region, plan):
                orders: tuple[Order, ...] = (*moves, order)
                yield orders
    if not found:
        where = f"in {named}" if named else "where you have fleets"
        raise Illegal(f"I see no such target {where}. Name one, as in “Attack The Swarm's fleets in Khanid”.", "4.1")


def _targets(clause: Clause, region: str, plan: Plan, named: bool) -> list[Attack]:
    """What stands there now. Fleets that are not there yet are a target only if the words leave no other."""
    board, target, whom = plan.board, clause.slots.get("what"), clause.value("whom")
    holding = board.holdings.get(region)
    standing = [Attack(board.name(seat), None, region) for seat in board.present(region) if seat != plan.seat]
    if holding and holding.owner != plan.seat:
        standing += [Attack(board.name(holding.owner), kind, region) for kind in Construction if holding.has(kind)]
    kind = Construction(target.value) if target and target.kind == "construction" else None
    fitting = [
        order for order in standing if whom in (None, order.faction) and (target is None or order.target is kind)
    ]
    clause.assumed |= whom is None or target is None
    if fitting or not named:
        return fitting
    if whom:
        return [Attack(whom, kind, region)]
    if kind:
        return [Attack(board.name(holding.owner), kind, region)] if holding else []
    near = {seat for name in board.map.neighbours(region) for seat in board.present(name)}
    near |= {holding.owner} if holding else set()
    return [Attack(board.name(seat), None, region) for seat in sorted(near - {plan.seat})] if target else []


def _approaches(clause: Clause, origin: str | None, region: str, plan: Plan) -> list[tuple[Move, ...]]:
    """ "…with 2 fleets from Impass" is a move as well."""
    using = clause.slots.get("using")
    if origin and origin != region:
        clause.assumed = True
        groups = _fleets(using, origin, plan, clause)
        return [tuple(Move(count, kind, origin, region) for count, kind in group) for group in groups]
    if using and plan.holds(region) and using.value != EVERYTHING:
        there = plan.unmoved(region)
        for move in plan.moves:
            there += Force.of(move.count if move.destination == region else 0, move.kind)
        kinds = tuple(Fleet) if using.value in (None, SHIPS, PLAIN_FLEET) else (Fleet(using.value),)
        total = sum(count for _, count in there.counts())
        if sum(there[kind] for kind in kinds) != total or using.count not in (None, ALL, total):
            raise Illegal(
                f"All your fleets in {region} take part in an attack, and you will have {there} there.", "4.5"
            )
    return [()]


def join(clause: Clause, plan: Plan) -> Meanings:
    yield from (Join(faction, region) for region in _fronts(clause, plan) for faction in _factions(clause, plan))


def stay_out(clause: Clause, plan: Plan) -> Meanings:
    yield from (StayOut(region) for region in _fronts(clause, plan))


def _fronts(clause: Clause, plan: Plan) -> list[str]:
    if region := _region(clause, "where", plan):
        return [region]
    return [name for name in plan.board.map.names if plan.holds(name)]


def rent(clause: Clause, plan: Plan) -> Meanings:
    region = _region(clause, "where", plan)
    regions = [region] if region else plan.board.regions_of(plan.seat)
    yield from (Rent(name, clause.shape != "unrent") for name in regions)


def _amount(said: Filled, goods: Goods, plan: Plan) -> int:
    held = plan.cash if goods is Goods.CASH else plan.technetium
    if said.count == ALL or (said.count is None and said.article == "my"):
        if not held:
            raise Illegal(f"You have no {goods} left.")
        return held
    if said.count is None and said.article != "a" and held != 1:
        raise Ambiguous(f"Say how much {goods}. You have {held}.")
    return 1 if said.count is None else said.count


def _goods(said: Filled) -> list[Goods]:
    return [Goods(said.value)] if said.value else list(Goods)


def sell(clause: Clause, plan: Plan) -> Meanings:
    what = clause.slots.get("what")
    if what is None or what.value == Goods.CASH:
        raise Unreadable("The market buys technetium, as in “Sell 2 technetium”.")
    count = _amount(what, Goods.TECHNETIUM, plan)
    clause.assumed = what.value is None or what.count is None
    price = clause.slots.get("price")
    if price and (
        price.value == Goods.TECHNETIUM or price.count not in (None, TECHNETIUM_PRICE * (1 if clause.each else count))
    ):
        raise Illegal(f"The market pays {TECHNETIUM_PRICE * count} cash for that. For other terms, trade.", "6.3")
    yield Sell(count)


def give(clause: Clause, plan: Plan) -> Meanings:
    what = clause.slots.get("what")
    if what is None:
        raise Unreadable("Cash or technetium can be given, as in “Give 10 cash to The Swarm”.")
    if clause.spread:
        raise Ambiguous("I cannot tell whether that is for each or between them. Say “each”, or give two amounts.")
    clause.assumed = what.value is None or what.count is None
    for goods in _goods(what):
        yield from (Give(_amount(what, goods, plan), goods, faction) for faction in _factions(clause, plan))


def trade(clause: Clause, plan: Plan) -> Meanings:
    mine, theirs = clause.slots.get("what"), clause.slots.get("return")
    if clause.shape == "buy":
        mine, theirs = theirs, mine
        if mine is None or "whom" not in clause.slots:
            example = "“Trade 10 cash for 2 technetium with The Swarm”"
            raise Illegal(f"Technetium is bought only from other players, as in {example}.", "6.3")
    if not (mine and theirs and (mine.value or theirs.value)) or (
        theirs.count in (None, ALL) and theirs.article != "a"
    ):
        raise Unreadable("A trade needs both amounts, as in “Trade 10 cash for 2 technetium with The Swarm”.")
    if clause.each or theirs.article == "my":
        raise Ambiguous("Give both totals, yours first, as in “Trade 10 cash for 2 technetium with The Swarm”.")
    clause.assumed = not (mine.value and theirs.value) or clause.shape == "buy"
    goods = Goods(mine.value) if mine.value else _other(Goods(theirs.value))
    wanted = Goods(theirs.value) if theirs.value else _other(goods)
    wanted_count = 1 if theirs.count is None else theirs.count
    for faction in _factions(clause, plan):
        yield Trade(_amount(mine, goods, plan), goods, wanted_count, wanted, faction)


def _other(goods: Goods) -> Goods:
    return Goods.TECHNETIUM if goods is Goods.CASH else Goods.CASH


def passage(clause: Clause, plan: Plan) -> Meanings:
    region, beyond = _region(clause, "where", plan), _region(clause, "beyond", plan)
    if beyond and not (region and plan.board.map.node_between(region, beyond)):
        raise Illegal("Passage is for a jump node. Name the region at either end of one.", "3.4")
    change: Literal["grant", "revoke"] = "revoke" if clause.shape == "revoke" else "grant"
    if clause.value("whom") == EVERYONE:
        yield tuple(Passage(change, faction, region) for faction in plan.rivals())
    else:
        yield from (Passage(change, faction, region) for faction in _factions(clause, plan))

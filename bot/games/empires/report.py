"""What a player is told: the statblock of section 9, and the lines under a draft."""

from collections.abc import Iterator, Mapping, Sequence

from bot.drawing.palette import SIDE_COLOURS
from bot.engine.contract import Statblock
from bot.engine.prose import counted, listed
from bot.engine.treaties import Gift
from bot.engine.treaties import orders as treaties
from bot.games.empires.orders import Attack, Construct, Move, Order, Passage, Trade
from bot.games.empires.orders.plan import Plan
from bot.games.empires.pieces import CONSTRUCTIONS, Construction, Fleet
from bot.games.empires.rules.income import cash_income, technetium_income
from bot.games.empires.state import State, View

_FLEET_LABELS = {Fleet.REGULAR: "Fleets", Fleet.DEFENSE: "Defense Fleets", Fleet.CAPITAL: "Capital Ship Fleets"}


def statblocks(board: State, players: Mapping[int, str]) -> list[Statblock]:
    return [_statblock(board, seat, players.get(seat, "nobody")) for seat in sorted(board.factions)]


def _statblock(board: State, seat: int, player: str) -> Statblock:
    faction, cash, technetium = board.factions[seat], cash_income(board, seat), technetium_income(board, seat)
    lines = (
        ("Player", player),
        ("Regions controlled", str(len(board.regions_of(seat)))),
        ("Mining towers controlled", _constructions(board, seat, Construction.TOWER)),
        ("CSAAs controlled", _constructions(board, seat, Construction.CSAA)),
        *((label, _fleets(board, seat, kind)) for kind, label in _FLEET_LABELS.items()),
        ("Income", str(cash)),
        ("Cash", str(faction.cash)),
        ("Technetium income", str(technetium)),
        ("Technetium", str(faction.technetium)),
        *((label, text) for label, text in _further_lines(board, seat) if text),
    )
    holdings, fleets = [board.holdings[region] for region in board.regions_of(seat)], board.forces_of(seat).values()
    totals = (
        ("Mining towers controlled", str(sum(held.finished(Construction.TOWER) for held in holdings))),
        ("CSAAs controlled", str(sum(held.finished(Construction.CSAA) for held in holdings))),
        *((label, str(sum(force[kind] for force in fleets))) for kind, label in _FLEET_LABELS.items()),
        ("Income", f"+{cash.total}"),
        ("Technetium income", f"+{technetium.total}"),
    )
    return Statblock(seat, f"{faction.name}: {faction.colour}", SIDE_COLOURS[faction.colour], lines, totals)


def _constructions(board: State, seat: int, kind: Construction) -> str:
    regions = [region for region in board.regions_of(seat) if board.holdings[region].finished(kind)]
    return ", ".join(f"1 in {region}" for region in regions) or "0"


def _fleets(board: State, seat: int, kind: Fleet) -> str:
    forces = board.forces_of(seat)
    return ", ".join(f"{force[kind]} in {region}" for region, force in forces.items() if force[kind]) or "0"


def _further_lines(board: State, seat: int) -> Iterator[tuple[str, str]]:
    faction = board.factions[seat]
    holdings = {region: board.holdings[region] for region in board.regions_of(seat)}
    work = (
        f"{CONSTRUCTIONS[kind].name} in {region} ({counted(turns, 'turn')} left{', waiting' if held.rented else ''})"
        for region, held in holdings.items()
        for kind in Construction
        if (turns := held.works.get(kind))
    )
    yield "Under construction", ", ".join(work)
    yield "Rented out", ", ".join(region for region, held in holdings.items() if held.rented)
    yield "Breached TDAs", ", ".join(region for region, held in holdings.items() if held.breached)
    grants = sorted(faction.passage.items())
    yield "Passage granted", ", ".join(f"{board.name(other)} ({_nodes(board, ends)})" for other, ends in grants)
    yield "Treaties", board.talks().summary(seat)
    if faction.core_turns and board.figures.core_turns and faction.out is None:
        yield "Yulai Core", f"held for {faction.core_turns} of {counted(board.figures.core_turns, 'turn')}"
    yield (
        "Regions garrisoned",
        str(len(board.garrisoned(seat))) if board.counts_garrisons and faction.out is None else "",
    )
    yield "Out of the game", "" if faction.out is None else f"since turn {faction.out}"


def _nodes(board: State, ends: list[str]) -> str:
    if len(ends) == len(board.map.nodes):
        return "every jump node"
    return listed("–".join(node) for node in sorted(board.map.nodes) if node[0] in ends)


def budget(view: View, draft: Sequence[Order]) -> str:
    plan = Plan(view).after(draft)
    idle = sum(force.regular + force.capital for force in map(plan.unmoved, view.board.forces_of(plan.seat)))
    return f"{plan.cash} cash, {plan.technetium} technetium, {counted(idle, 'fleet')} free to move"


def warnings(view: View, draft: Sequence[Order]) -> list[str]:
    plan = Plan(view).after(draft)
    found = [warning for order in draft for warning in _about(order, plan)]
    treats = any(isinstance(order, treaties.Treat) for order in draft)
    of_treaties = treaties.warnings(view.board.talks(), plan.seat, draft) if treats else ()
    return list(dict.fromkeys([*of_treaties, *found, *_battles_ahead(view, plan)]))


def _about(order: Order, plan: Plan) -> Iterator[str]:
    board = plan.board
    match order:
        case Move(origin=origin, destination=destination):
            escorted = any(
                (move.kind, move.origin, move.destination) == (Fleet.CAPITAL, origin, destination)
                for move in plan.moves
            )
            allies = plan.talks.treaties.partners(Gift.PASSAGE, plan.seat, secretly=True)
            blockers = [seat for seat in board.blockers(plan.seat, origin, destination) if seat not in allies]
            if blockers and not escorted:
                who = listed(map(board.name, blockers))
                yield (
                    f"The jump from {origin} to {destination} is closed by {who}. It fails unless you are granted "
                    "passage or send a capital ship fleet with it. (Rule 3.3)"
                )
        case Construct(kind=Construction.TDA, region=region):
            if others := [board.name(seat) for seat in board.present(region) if seat != plan.seat]:
                yield f"Your TDA in {region} fails, refunded, if {listed(others, 'or')} keeps a fleet there. (Rule 2.4)"
            elif region == board.map.core and board.figures.contested_refund < 100:
                lost = board.figures.tda_cost - board.figures.tda_cost * board.figures.contested_refund // 100
                yield f"If a rival claims {region} too, both claims fail, and you lose {lost} cash. (Rule 2.4)"
            for other in plan.orders:
                if (
                    isinstance(other, Attack)
                    and other.target is Construction.TDA
                    and board.holdings[other.region].breached
                ):
                    yield f"If you destroy the TDA in {other.region}, your own new TDAs fail, refunded. (Rule 2.3)"
        case Attack(target=None, faction=faction, region=region):
            if faction not in map(board.name, board.present(region)):
                yield f"{faction} has no fleet in {region} now. Your attack lapses if none comes. (Rule 4.1)"
        case Trade():
            reply = Trade(order.return_count, order.return_goods, order.count, order.goods, plan.faction.name)
            yield f"The trade happens only if {order.faction} orders “{reply}”. (Rule 6.4)"
        case Passage(change="grant", faction=faction):
            yield f"Passage for {faction} stands until you revoke it. (Rule 3.4)"
        case Passage(change="revoke", faction=faction):
            granted = any(isinstance(other, Passage) and other.change == "grant" for other in plan.orders)
            if not granted and not plan.faction.passage.get(board.seat_of(faction) or 0):
                yield f"{faction} has no passage from you to revoke."


def _battles_ahead(view: View, plan: Plan) -> Iterator[str]:
    """4.5: under open orders, whoever moves into a battle is told of it, and of what their fleets will do."""
    for seat, orders in sorted(view.declared.items()):
        for attack in orders:
            if isinstance(attack, Attack) and plan.holds(attack.region):
                battle = f"{view.board.name(seat)} is attacking {attack.faction} in {attack.region}."
                yield f"{battle} {_conduct(attack, plan)} (Rule 4.5)"


def _conduct(attack: Attack, plan: Plan) -> str:
    region = attack.region
    attacked = attack.faction == plan.faction.name
    if attacked and attack.target is None:
        return "Your fleets there will have to fight."
    if not plan.fights_in(region):
        return "Your fleets there will stay out. Cancel that instruction to have them fight."
    if attacked:
        return f"Your fleets there will defend, unless you order “Stay out of battle in {region}”."
    if plan.attacks.get(region):
        return "Your fleets there will make their own attack."
    if ally := plan.ally(region):
        return f"The fleets that you told to join {ally} will fight on its side."
    friends = map(plan.board.name, plan.talks.treaties.partners(Gift.JOINT_DEFENCE, plan.seat, secretly=True))
    if attack.faction in friends:
        return "Your fleets there will defend your ally, unless you have a treaty with the attacker too."
    return f"Your fleets there will stay out, unless you pick a side, as in “Join {attack.faction} in {region}”."

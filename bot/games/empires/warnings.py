"""Orders that are legal but may fail, or may not do what their player hopes."""

from collections.abc import Iterator, Sequence

from bot.engine.prose import listed
from bot.games.empires.orders import Attack, Construct, Move, Order, Passage, Trade
from bot.games.empires.pieces import Construction, Fleet
from bot.games.empires.plan import Plan
from bot.games.empires.state import View


def warnings(view: View, draft: Sequence[Order]) -> list[str]:
    plan = Plan(view, draft)
    found = [warning for order in draft for warning in _about(order, plan)]
    return list(dict.fromkeys([*found, *_battles_ahead(view, plan)]))


def _about(order: Order, plan: Plan) -> Iterator[str]:
    board = plan.board
    match order:
        case Move(origin=origin, destination=destination):
            escorted = any(
                (move.kind, move.origin, move.destination) == (Fleet.CAPITAL, origin, destination)
                for move in plan.moves
            )
            if not escorted and (blockers := board.blockers(plan.seat, origin, destination)):
                who = listed(map(board.name, blockers))
                yield (
                    f"The jump from {origin} to {destination} is closed by {who}. It fails unless you are granted "
                    "passage or send a capital ship fleet with it. (Rule 3.3)"
                )
        case Construct(kind=Construction.TDA, region=region):
            if others := [board.name(seat) for seat in board.present(region) if seat != plan.seat]:
                yield f"Your TDA in {region} fails, refunded, if {listed(others, 'or')} keeps a fleet there. (Rule 2.4)"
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
    if plan.attack(region):
        return "Your fleets there will make their own attack."
    if ally := plan.ally(region):
        return f"The fleets that you told to join {ally} will fight on its side."
    return f"Your fleets there will stay out, unless you pick a side, as in “Join {attack.faction} in {region}”."

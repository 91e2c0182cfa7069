"""From the words of a clause to the orders that it could mean."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.boards.hexes import Facing, Hex
from bot.engine.errors import Ambiguous, Illegal
from bot.engine.prose import listed
from bot.engine.reading.grammar import Clause, Filled
from bot.engine.reading.subjects import said_together
from bot.engine.reading.words import ALL
from bot.games.duel.flight import clear_run, targets
from bot.games.duel.orders import Deploy, Fire, Move, Order, shortest_turn, turns
from bot.games.duel.plan import FORWARD, Plan, hexes_text, line_up
from bot.games.duel.state import Ship, rival
from bot.games.duel.words import CELL, FACING, SHIP, UP, facing_in

FOE, WAY, DISTANCE, TIMES, SHOTS, AUTO = "foe", "way", "distance", "times", "shots", "auto"
ANY, EVERY, BOTH = "any", "every", "both"

Orders = tuple[Order, ...]
Meanings = Callable[[Clause, Plan], Iterator[Orders]]


def _known(name: str, plan: Plan, seat: int) -> str:
    if name not in (names := plan.settings.names(seat)):
        raise Illegal(f"There is no {name} in this game. That side has {listed(names)}.")
    return name


def _subjects(clause: Clause) -> list[str]:
    """Whom a clause is for, as it or the sentence before it has them."""
    name = clause.value(SHIP)
    if name not in (None, ANY, BOTH):
        return [name]
    plural = clause.each or name == BOTH
    before = said_together(replace(clause, each=plural), (SHIP,))
    if len(before) == 1 and not plural:
        return _subjects(before[0])
    names = list(dict.fromkeys(it.value(SHIP) for it in reversed(before) if it.value(SHIP) not in (None, ANY, BOTH)))
    return [BOTH] if plural and len(names) < 2 and EVERY not in names else names


def _ships(clause: Clause, plan: Plan) -> list[Ship]:
    """The ships named here or earlier in the sentence, or else the one that had the last order."""
    plan.check_stage(deploying=False)
    fleet = plan.board.fleet(plan.seat)
    names = _subjects(clause) if plan.settings.ships > 1 or clause.value(SHIP) not in (None, ANY, BOTH) else []
    if names and not {EVERY, BOTH} & set(names):
        return [plan.ship(_known(name, plan, plan.seat)) for name in names]
    if not fleet:
        raise Illegal("You have no ship on the board.", "1.7")
    if EVERY in names or len(fleet) == 1 or (BOTH in names and len(fleet) == 2):
        return fleet
    if names or not plan.orders:
        raise Ambiguous(f"Say which ship: {listed((ship.name for ship in fleet), 'or')}.")
    clause.assumed = True
    return [plan.ship(plan.orders[-1].ship)]


def _by_ship(meaning: Callable[[Clause, Plan, Ship], Orders]) -> Meanings:
    def meanings(clause: Clause, plan: Plan) -> Iterator[Orders]:
        orders: Orders = ()
        plan = plan.copy()
        for ship in _ships(clause, plan):
            for order in meaning(clause, plan, ship):
                plan.check(order)
                plan.take(order)
                orders += (order,)
        yield orders

    return meanings


def _amount(filled: Filled | None) -> int | None:
    if filled and filled.value is not None and filled.count is not None:
        raise Ambiguous("That gives two numbers. Give one.")
    if filled and filled.value is None and filled.count is None and filled.article == "a":
        return 1
    return None if filled is None else filled.count if filled.value is None else int(filled.value)


def _rotation(plan: Plan, ship: Ship, clockwise: int) -> Orders:
    if clockwise:
        plan.check_rotation(ship, abs(clockwise))
    return turns(plan.called(ship.name), clockwise)


@_by_ship
def turn(clause: Clause, plan: Plan, ship: Ship) -> Orders:
    way, facing = clause.slots.get(WAY), facing_in(clause)
    counts = [count for count in (way.count if way else None, _amount(clause.slots.get(TIMES))) if count is not None]
    if len(counts) > 1 or any(count < 1 for count in counts):
        raise Ambiguous("Say by how many sides, as in “turn left twice”.")
    sides = counts[0] // 60 if counts and counts[0] % 60 == 0 else counts[0] if counts else None
    if facing is not None:
        if facing == ship.facing:
            raise Illegal(f"{ship.name} faces {facing.word} already, so leave the turn out.")
        clockwise = shortest_turn(ship.facing, facing)
        if (way and ship.facing.turned(way.value * abs(clockwise)) != facing) or sides not in (None, abs(clockwise)):
            needs = f"{'right' if clockwise > 0 else 'left'} by {abs(clockwise)}"
            raise Ambiguous(f"To face {facing.word}, {ship.name} turns {needs}. Say one or the other.")
        return _rotation(plan, ship, clockwise)
    if way is None:
        plan.check_rotation(ship, 1)
        left, right = (ship.facing.turned(side).word for side in (-1, 1))
        raise Ambiguous(f"Say which way: left, to face {left}, or right, to face {right}.")
    clause.assumed |= way.value == 3
    return _rotation(plan, ship, way.value * (sides or 1))


@_by_ship
def move(clause: Clause, plan: Plan, ship: Ship) -> Orders:
    plan.check_may_move(ship)
    first = clause.slots.get("first")
    if WAY in clause.slots or (
        first and (FACING in clause.slots or (first.count is not None and DISTANCE in clause.slots))
    ):
        raise Illegal("A ship moves only straight ahead, after any rotation. Say “turn left, move 3”.", "1.4")
    if clause.value("origin") not in (None, ship.at):
        raise Illegal(f"{ship.name} is at {ship.at.name}, not {clause.value('origin').name}.")
    if clause.value(FACING) == UP and ship.facing is not Facing.NORTH:
        raise Ambiguous(f"“Up” could be north, or ahead, which is {ship.facing.word}. Say which.")
    facing, hexes = facing_in(clause), _amount(clause.slots.get(DISTANCE))
    if first:
        facing = ship.facing.turned(first.value)
        hexes = first.count if hexes is None else hexes  # in "left ahead 3", the reader counts the "left"
    if (place := clause.value(CELL)) is not None:
        bearing, distance = _line_to(ship, place), ship.at.distance(place)
        if facing not in (None, bearing) or hexes not in (None, distance):
            raise Ambiguous(f"{place.name} is {hexes_text(distance)} to the {bearing.word}. Say one or the other.")
        facing, hexes = bearing, distance
    facing = ship.facing if facing is None else facing
    rotation = _rotation(plan, ship, shortest_turn(ship.facing, facing))
    drifts = plan.settings.drift == "on" or plan.settings.speed == 1
    clause.assumed |= bool(rotation) or hexes in (None, ALL)
    if hexes is None and not drifts:
        raise Ambiguous(f"Say how far, from 0 to {plan.settings.speed}, as in “move {plan.settings.speed}”.")
    if hexes is None or hexes == ALL:
        hexes = plan.settings.speed if drifts else max(1, clear_run(plan.board, ship, facing))
    return (*rotation, Move(plan.called(ship.name), hexes))


def _line_to(ship: Ship, place: Hex) -> Facing:
    distance = ship.at.distance(place)
    for side in range(6):
        if ship.at.step(ship.facing.turned(side), distance) == place:
            return ship.facing.turned(side)
    raise Illegal(f"{place.name} is not in a straight line from {ship.at.name}, and a ship moves straight.", "1.4")


@_by_ship
def stay(clause: Clause, plan: Plan, ship: Ship) -> Orders:
    return (Move(plan.called(ship.name), 0),)


@_by_ship
def fire(clause: Clause, plan: Plan, ship: Ship) -> Orders:
    count = _amount(clause.slots.get(TIMES))
    count = max(1, plan.left(ship).shots) if count == ALL else 1 if count is None else count
    if not 1 <= count <= plan.settings.shots:
        raise Illegal(f"That is {count} shots, and a ship has {plan.settings.shots} a turn.", "1.5")
    return (Fire(plan.called(ship.name), _aim(clause, plan, ship)),) * count


def _aim(clause: Clause, plan: Plan, ship: Ship) -> Hex:
    target, where = clause.slots.get("target"), clause.value("where")
    if target and target.kind == FOE and target.value == EVERY:
        raise Ambiguous("A shot has one target. Name each, as in “Alpha fires at Romeo, Bravo fires at Sierra”.")
    if target and target.kind == SHIP and target.value != ANY:
        raise Illegal("That is your own ship.", "1.5")
    if target and target.kind == FOE and target.value != ANY:
        enemy = plan.board.named(_known(target.value, plan, rival(plan.seat)))
        if enemy is None:
            raise Illegal(f"{target.value} is no longer on the board.", "1.7")
        if where not in (None, enemy.at):
            raise Illegal(f"{enemy.name} is at {enemy.at.name}, not {where.name}.")
        return enemy.at
    if target and target.kind == CELL:
        if where is not None:
            raise Ambiguous("That names two hexes. A shot has one target.")
        return Hex(*target.value)
    if where is not None:
        return Hex(*where)
    if target and target.kind == SHIP and target.article != "the":
        raise Illegal("That is your own ship.", "1.5")
    enemies, open_to_it = plan.board.fleet(rival(plan.seat)), targets(plan.board, ship)
    if len(open_to_it) > 1:
        names = listed((f"{enemy.name} at {enemy.at.name}" for enemy in open_to_it), "or")
        raise Ambiguous(f"{ship.name} could fire at {names}. Say which.")
    if not enemies:
        raise Illegal("No enemy is left.", "1.5")
    clause.assumed |= len(enemies) > 1
    return min((enemy.at for enemy in open_to_it or enemies), key=ship.at.distance)


def deploy(clause: Clause, plan: Plan) -> Iterator[Orders]:
    plan.check_stage(deploying=True)
    name, place, facing = clause.value(SHIP), clause.value(CELL), facing_in(clause)
    if clause.rider:
        if facing is not None:
            raise Ambiguous("That gives two facings. Give one.")
        facing = facing_in(clause.rider)
    if AUTO in clause.slots:
        if place is not None or facing is not None or name not in (None, ANY, EVERY, BOTH):
            raise Ambiguous("Either give a ship its hex, or say “deploy automatically” for all that are left.")
        if not plan.undeployed:
            raise Illegal("You have nothing left to deploy. End your turn, or cancel an order to change it.", "1.1")
        yield tuple(line_up(plan))
        return
    if place is None or (name in (EVERY, BOTH) and plan.settings.ships > 1):
        raise Ambiguous(f"Give each ship a hex, as in “{plan.deployment_example}”, or say “deploy automatically”.")
    if name in (None, ANY, EVERY, BOTH):
        name = (plan.undeployed or plan.settings.names(plan.seat))[0]
        clause.assumed |= plan.settings.ships > 1
    clause.assumed |= facing is None
    called = plan.called(_known(name, plan, plan.seat))
    yield (Deploy(called, place, FORWARD[plan.seat] if facing is None else facing),)
